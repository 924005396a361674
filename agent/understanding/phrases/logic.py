"""Joins claims by the words between them: not, except, or, and, versus."""

import math
from dataclasses import replace
from itertools import pairwise

from agent.understanding.phrases.scene import Claim, Scene
from tools.conditions import Condition, Op

OPPOSITE: dict[str, Op] = {
    **{"<": ">=", "<=": ">", ">": "<=", ">=": "<"},
    **{"in": "not_in", "not_in": "in", "==": "not_in"},
}
JOINERS = ("and", "or", "comma")
LONGEST_GAP = 200  # whole numbers that may be listed to leave out a range


def contrasts(scene: Scene, claims: list[Claim]) -> list[Claim]:
    """The sides of “cell vs landline”, which asks for a breakdown and filters nothing."""
    sentence = scene.sentence
    for claim in claims:
        if sentence.has(
            sentence.back(claim.start, "article", "pronoun", "have", "row"), "both_ways"
        ):
            return [claim]
        if claim.vague and sentence.any(claim.end, len(sentence), "ranking", "contrast"):
            return [other for other in claims if other.columns == claim.columns]
    for left, right in pairwise(claims):
        shared = left.columns & right.columns
        versus = sentence.any(left.end, right.start, "contrast")
        compared = sentence.any(0, len(sentence), "comparing", "differing")
        if shared and (versus or (compared and right.start - left.end <= 4)):
            return [claim for claim in claims if claim.columns & shared]
    return []


def apply_negation(scene: Scene, claims: list[Claim]) -> list[Claim]:
    """“Not” turns the next claim; “except” turns a whole list of them."""
    sentence = scene.sentence
    done: list[Claim] = []
    denied = excluded = False
    for previous, claim in pairwise([Claim(0, 0, []), *claims]):
        between = range(previous.end, claim.start)
        lead = _lead(scene, between)
        joined = sentence.any(previous.end, claim.start, *JOINERS)
        same = claim.columns == previous.columns
        listed = all(sentence.has(i, *JOINERS, "article", "row", "preposition") for i in between)
        carried = denied and listed and (same or sentence.any(previous.end, claim.start, "or"))
        denied = carried or _is_denied(scene, claim, lead)
        goes_on = excluded and lead == between and not _excepts(scene, lead)
        if goes_on and not joined and not same:
            done[-1] = _either(scene, done[-1], negate(scene, claim), "leaves out a combination")
            continue
        aside = sentence.has(sentence.ahead(claim.end, "row", "be"), "left_out")
        goes_on = goes_on and not sentence.any(previous.end, claim.start, "only")
        excluded = (
            (
                goes_on
                and (
                    same
                    or not sentence.has(claim.start - 1, "comma")
                    or _list_goes_on(scene, claim)
                )
            )
            or aside
            or _excepts(scene, lead)
        )
        done.append(negate(scene, claim) if denied != excluded else claim)
    return done


def _list_goes_on(scene: Scene, claim: Claim) -> bool:
    return scene.sentence.has(scene.sentence.ahead(claim.end, "row", "comma"), "and", "or")


def _lead(scene: Scene, between: range) -> range:
    """The words before a claim that can bear on it: small ones, and the verb of a “who”."""
    sentence, index = scene.sentence, between.stop
    while index > between.start and index - 1 not in scene.closed:
        word = index - 1
        if sentence.has(word, "except", "cut"):
            return range(sentence.first(word), between.stop)
        acting = scene.vocabulary.schema.action in scene.cues.get(word, ()) and not sentence.has(
            word, "row"
        )
        small = sentence.is_function(word) or sentence.has(word, "not", "row", "neutral", "kind")
        subject = sentence.back(word, "not", "be", "have", "filler", "neutral")
        verb = sentence.has(subject, "relative", "row", "they") and not sentence.has(subject, "if")
        if sentence.has(word, "stop", "but") or not (verb or (small and not acting)):
            break
        index -= 1
    return range(index, between.stop)


def _excepts(scene: Scene, lead: range) -> bool:
    """“Drop students” leaves them out, but “a drop among students” does not."""
    sentence, first = scene.sentence, lead.start
    cut = sentence.has(first, "cut") and not sentence.has(first + 1, "preposition")
    cut = cut and not sentence.any(first, lead.stop, "for")
    return bool(lead) and (cut or sentence.has(first, "except"))


def _is_denied(scene: Scene, claim: Claim, lead: range) -> bool:
    sentence = scene.sentence
    said = sentence.ahead(claim.end, "flag", "be", "equal")
    last = said + 1 == len(sentence) or sentence.has(said + 1, *JOINERS, "stop", "only")
    answered = sentence.has(said, "no") and last and said not in scene.anchors
    if answered or (
        sentence.has(claim.end, "zero")
        and (sentence.dashed(claim.end) or sentence.has(claim.end, "nothing"))
    ):
        scene.used.add(said)
        return True
    count = 0
    for index in reversed(range(lead.start, claim.end)):
        if sentence.has(index, "not") and sentence.first(index) == index:
            ours = sentence.has(sentence.back(index, "be", "filler"), "we") and index < claim.start
            count += not ours and index not in scene.used
        elif index < claim.start and sentence.has(index, *JOINERS):
            break
    if sentence.lexicon.language != "en":
        count = min(count, 1)  # “no … ningún”
    return count % 2 == 1 and not claim.settled


def negate(scene: Scene, claim: Claim) -> Claim:
    opposites = [_opposite(scene, reading) for reading in claim.readings]
    readings = [reading for options in opposites for reading in options]
    if len(readings) > len(claim.readings) and not claim.doubt:
        phrase = scene.sentence.quote(claim.start, claim.end)
        doubt = f"Leaving out “{phrase}” leaves separate groups. Which one should I look at?"
        return replace(claim, readings=readings, doubt=doubt)
    return replace(claim, readings=readings, negated=True)


def _opposite(scene: Scene, reading: list[Condition]) -> list[list[Condition]]:
    """The readings that together cover everyone else."""
    flipped = [_flip(scene, condition) for condition in reading]
    if len(flipped) == 2 and (outside := _outside(scene, *flipped)):
        return [[outside]]
    return [[condition] for condition in flipped]


def _flip(scene: Scene, condition: Condition) -> Condition:
    profile = scene.vocabulary.profiles.get(condition.column)
    if profile and profile.on and profile.off and condition in (profile.on, profile.off):
        return profile.off if condition == profile.on else profile.on
    if profile and condition.or_blank and not condition.values:
        column = profile.column
        if column.levels:
            return Condition(column=column.name, op="in", value=[*column.levels])
        return Condition(column=column.name, op=">=", value=column.low or 0)
    op = OPPOSITE[condition.op]
    value = condition.values if op in ("in", "not_in") else condition.value
    return Condition(column=condition.column, op=op, value=value)


def _outside(scene: Scene, one: Condition, other: Condition) -> Condition | None:
    """“Under 25 or over 60” as one condition, where the column holds whole numbers."""
    below, above = sorted((one, other), key=lambda condition: condition.op)
    column = scene.vocabulary.schema.columns.get(one.column)
    if one.column != other.column or not column or not column.whole or column.has_blanks:
        return None
    low, high = below.value, above.value
    if (
        below.op[0] + above.op[0] != "<>"
        or isinstance(low, list | str)
        or isinstance(high, list | str)
    ):
        return None
    first = math.ceil(low) if below.op == "<" else math.floor(low) + 1
    last = math.floor(high) if above.op == ">" else math.ceil(high) - 1
    if not 0 <= last - first < LONGEST_GAP:
        return None
    return Condition(column=column.name, op="not_in", value=[*range(first, last + 1)])


def apply_or(scene: Scene, plain: list[Claim]) -> list[Claim]:
    """Unite values of one column, and ask about an OR that conditions cannot express."""
    done: list[Claim] = []
    for claim in plain:
        for number, earlier in enumerate(done):
            if united := _unite(scene, earlier, claim):
                done[number] = united
                break
        else:
            left = done[-1] if done else None
            if left and _is_or(scene, left, claim):
                done[-1] = _either(scene, left, claim, "joins separate groups")
            else:
                done.append(claim)
    return done


def _is_or(scene: Scene, left: Claim, right: Claim) -> bool:
    sentence = scene.sentence
    if left.doubt or right.doubt or sentence.any(left.end, right.start, "stop"):
        return False
    if left.columns == right.columns and _exclusive(left.readings[0] + right.readings[0]):
        return True
    return not left.negated and sentence.any(left.end, right.start, "or")


def _exclusive(conditions: list[Condition]) -> bool:
    numbers = [(c.op, c.value) for c in conditions if isinstance(c.value, int | float)]
    lows = [value for op, value in numbers if op in (">", ">=", "==")]
    highs = [value for op, value in numbers if op in ("<", "<=", "==")]
    return max(lows, default=-math.inf) > min(highs, default=math.inf)


def _unite(scene: Scene, left: Claim, right: Claim) -> Claim | None:
    if left.doubt or right.doubt or left.columns != right.columns:
        return None
    both = left.readings[0] + right.readings[0]
    if len(both) != 2:
        return None
    one, other = both
    if {one.op, other.op} <= {"in", "=="} or one.op == other.op == "not_in":
        values = list(dict.fromkeys(one.values + other.values))
        shared = [value for value in one.values if value in other.values]
        if shared and not scene.sentence.any(left.end, right.start, *JOINERS):
            values = shared  # “basic 4 year” narrows the family
        if (
            not shared
            and one.op == other.op == "in"
            and left.end == right.start
            and scene.sentence.gap(left.end) == " "
        ):
            return _either(scene, left, right, "names two values of one column")
        op: Op = "not_in" if one.op == "not_in" else "in"
        united = Condition(
            column=one.column, op=op, value=values, or_blank=one.or_blank or other.or_blank
        )
        return replace(left, end=right.end, readings=[[united]])
    outside = _outside(scene, one, other) if _exclusive(both) else None
    return replace(left, end=right.end, readings=[[outside]]) if outside else None


def _either(scene: Scene, left: Claim, right: Claim, why: str) -> Claim:
    readings = left.readings + right.readings
    if len(readings) == 2 and not left.columns & right.columns:
        readings.append(readings[0] + readings[1])
    phrase = scene.sentence.quote(left.start, max(left.end, right.end))
    doubt = f"“{phrase}” {why}, and I filter on one group at a time. Which should it be?"
    return Claim(left.start, right.end, readings, doubt)
