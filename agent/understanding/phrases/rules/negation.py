"""“Not” turns the next claim; “except” turns a whole list of them."""

import re
from dataclasses import replace
from itertools import pairwise

from agent.understanding.phrases.rules.joining import JOINERS, either, outside
from agent.understanding.phrases.rules.scene import Claim, Reading, Scene
from agent.understanding.phrases.table.profiles import among
from agent.understanding.phrases.table.vocabulary import PART
from tools.conditions import Condition, Op

OPPOSITE: dict[str, Op] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "not_in": "in"}


def apply_negation(scene: Scene, claims: list[Claim]) -> list[Claim]:
    sentence = scene.sentence
    done: list[Claim] = []
    denied = excluded = False
    for previous, claim in pairwise([Claim(0, 0, []), *claims]):
        gap = previous.end, claim.start
        lead = _lead(scene, *gap)
        same = claim.columns == previous.columns
        listed = sentence.all(*gap, f"{JOINERS} article row preposition")
        listed = listed and not _corrects(scene, previous, claim)
        carried = denied and listed and (same or sentence.any(*gap, "or"))  # “no loan or mortgage”
        denied = carried or _is_denied(scene, claim, lead)
        excepts = _excepts(scene, claim, lead)
        goes_on = (
            excluded and not excepts and lead == previous.end and not sentence.any(*gap, "only")
        )
        if goes_on and not same and not sentence.any(*gap, JOINERS):  # “except women over 60”
            done[-1] = either(scene, done[-1], _negate(scene, claim), "leaves out a combination")
            continue
        excluded = excepts or (goes_on and (same or _is_in_list(scene, claim)))
        done.append(_negate(scene, claim) if denied != excluded else claim)
    return done


def _lead(scene: Scene, floor: int, start: int) -> int:
    """The first of the words that bear on a claim: small ones, and the verb of a “who”."""
    sentence = scene.sentence
    while start > floor and (word := start - 1) not in scene.closed:
        if sentence.has(word, "except cut"):
            return sentence.first(word)
        acts = scene.cue(word, scene.action.column.name) and not sentence.has(word, "row")
        small = sentence.is_function(word) or sentence.has(word, "not row neutral kind")
        subject = sentence.back(word, "not be have filler neutral we")
        is_verb = sentence.has(subject, "relative row they") and not sentence.has(subject, "if")
        if sentence.has(word, "stop but") or not (is_verb or (small and not acts)):
            break
        start -= 1
    return start


def _is_in_list(scene: Scene, claim: Claim) -> bool:
    """After a comma, only a list that goes on to an “and” or an “or” is still being left out."""
    sentence = scene.sentence
    goes_on = sentence.has(sentence.ahead(claim.end, "row comma"), "and or")
    return goes_on or not sentence.has(claim.start - 1, "comma")


def _excepts(scene: Scene, claim: Claim, lead: int) -> bool:
    """“Drop students” leaves them out, but “a drop among students” does not."""
    sentence = scene.sentence
    cut = sentence.has(lead, "cut") and not sentence.has(lead + 1, "preposition")
    amount = sentence.ahead(claim.end + 1, "currency")  # “drop Gold to $5” is about a price
    lowered = sentence.has(claim.end, "to by") and sentence.number(amount) is not None
    cut = cut and not lowered and not sentence.any(lead, claim.start, "for")
    after = sentence.ahead(claim.end, "row be")
    parted = sentence.word(after) == "out" and sentence.any(lead - 1, claim.start, "parts")
    aside = parted or sentence.has(after, "left_out")  # “leave students out”
    but = sentence.back(claim.start, "article preposition")  # “every branch but Leeds”
    save = sentence.word(but) == "but" and sentence.word(but - 2) in ("all", "every", "any")
    return (
        aside
        or (save and but - 1 not in scene.anchors)
        or (lead < claim.start and (cut or sentence.has(lead, "except")))
    )


def _is_denied(scene: Scene, claim: Claim, lead: int) -> bool:
    sentence = scene.sentence
    if _is_denied_after(scene, claim):
        return True
    count = 0
    for index in reversed(range(lead, claim.end)):
        if "(" in sentence.gap(index + 1) and index + 1 < claim.end:
            break  # “no tier yet (basic)”
        if sentence.word(index) == "nothing" and claim.readings == _switched_on(scene, claim):
            count += 1  # “spend nothing on snacks”
        elif sentence.has(index, "not") and sentence.first(index) == index:
            spent = index in scene.used or _is_in_name(scene, index, claim)
            count += not spent and not _is_about_action(scene, index, claim.start)
        elif index < claim.start and sentence.has(index, JOINERS):
            break
    denied = count % 2 == 1 if sentence.lexicon.language == "en" else count > 0  # “no … ningún”
    return denied and not claim.negated


def _switched_on(scene: Scene, claim: Claim) -> list[list[Condition | None]]:
    return [[scene.profiles[name].on] for name in claim.columns if name in scene.profiles]


def _is_in_name(scene: Scene, index: int, claim: Claim) -> bool:
    """The “no” of a count of no-shows."""
    pair = f"{scene.sentence.word(index)}{scene.sentence.tokens[min(index + 1, claim.end - 1)].key}"
    counts = (
        name
        for name in claim.columns
        if name in scene.profiles and not scene.profiles[name].is_flag
    )
    return any(pair in re.sub(r"[\W_]", "", name.casefold()) for name in counts)


def _corrects(scene: Scene, previous: Claim, claim: Claim) -> bool:
    """“Not Leeds, York”, while Leeds is in force."""
    held = any(condition in scene.in_force for one in previous.readings for condition in one)
    return held and scene.sentence.any(previous.end, claim.start, "comma")


def _is_about_action(scene: Scene, index: int, start: int) -> bool:
    """“If we don't call students” and “it doesn't work for men” deny nothing about the group."""
    sentence = scene.sentence
    subject = sentence.back(index, "be have filler")
    if sentence.has(subject, "we"):  # unlike “people we haven't called”
        return subject == 0 or sentence.has(subject - 1, "if stop comma be filler")
    has_verb = not all(map(sentence.is_function, range(sentence.past(index), start)))
    return has_verb and (
        sentence.has(subject, "it") or scene.cue(subject, scene.action.column.name) >= PART
    )


def _is_denied_after(scene: Scene, claim: Claim) -> bool:
    """“Loan = no”, “claim-free”, “spent nothing”."""
    sentence, end = scene.sentence, claim.end
    answer = sentence.ahead(
        end + bool(scene.cues[end].keys() & claim.columns), "flag be equal toggled"
    )
    closes = answer + 1 == len(sentence) or sentence.has(answer + 1, f"{JOINERS} stop only")
    if sentence.has(answer, "no") and closes and answer not in scene.anchors:
        scene.used.add(answer)
        return True
    return sentence.has(end, "zero") and (sentence.dashed(end) or sentence.has(end, "nothing"))


def _negate(scene: Scene, claim: Claim) -> Claim:
    readings = [each for reading in claim.readings for each in _opposites(scene, reading)]
    if len(readings) > len(claim.readings) and not claim.doubt:
        phrase = scene.sentence.quote(claim.start, claim.end)
        doubt = f"Leaving out “{phrase}” leaves separate groups. Which one should I look at?"
        return replace(claim, readings=readings, doubt=doubt)
    return replace(claim, readings=readings, negated=True)


def _opposites(scene: Scene, reading: Reading) -> list[Reading]:
    """The readings that together cover everyone else."""
    flipped = [_flip(scene, condition) for condition in reading]
    if len(flipped) == 2 and (both := outside(scene, *flipped)):
        return [[both]]
    return [[condition] for condition in flipped]


def _flip(scene: Scene, condition: Condition) -> Condition:
    name, profile = condition.column, scene.profiles.get(condition.column)
    if profile and profile.on and profile.off and condition in (profile.on, profile.off):
        return profile.off if condition == profile.on else profile.on
    if profile and not condition.values:  # not blank
        filled = Condition(column=name, op=">=", value=profile.column.low or 0)
        return among(name, profile.column.levels) if profile.column.levels else filled
    op = OPPOSITE.get(condition.op, "not_in")
    return Condition(column=name, op=op, value=condition.values if "in" in op else condition.value)
