"""Words that pick out rows but say too little: vague ones, and ones that the table lacks."""

from collections.abc import Iterator
from itertools import groupby

from agent.understanding.phrases.named import among
from agent.understanding.phrases.profiles import Profile
from agent.understanding.phrases.scene import Claim, Scene, leaders
from agent.understanding.phrases.vocabulary import Sense
from tools.conditions import Condition

AGES = {"low": (25, 30, 35), "high": (50, 60, 65)}
SAME, RELATED, LEAD = 0.68, 0.3, 0.1  # cosines: to use, to offer, and ahead of the next


def read_vague(scene: Scene) -> Iterator[Claim]:
    """“Young”, “high spenders”: offer thresholds."""
    sentence, profiles = scene.sentence, scene.vocabulary.profiles
    for index in range(len(sentence)):
        side = sentence.which(index, "high", "low")
        if not side or index in scene.closed or not scene.is_free(index, index + 1):
            continue
        end = sentence.past(index)
        near = {
            name: weight * scene.prior(name)
            for name, weight in scene.evidence(index, end).items()
            if scene.can_filter(name) and profiles[name].column.type == "number"
            if any(name in scene.cues.get(i, ()) for i in (index, end, sentence.back(index, "be")))
        }
        about_rows = sentence.any(end, end + 3, "row") or sentence.has(index - 1, "opener", "only")
        if near and (scene.is_hinted(index, end) or about_rows):
            readings = [r for name in leaders(near)[:2] for r in _thresholds(profiles[name], side)]
            claim = scene.claim(index, end, readings)
            doubt = f"Where should I draw the line for “{sentence.quote(claim.start, claim.end)}”?"
            yield Claim(claim.start, claim.end, readings, doubt)


def _thresholds(profile: Profile, side: str) -> list[list[Condition]]:
    column = profile.column
    low, high = float(column.low or 0), float(column.high or 0)
    quartiles = column.quartiles or [low + (high - low) * share for share in (0.25, 0.5, 0.75)]
    half = quartiles[1:] if side == "high" else quartiles[:2]
    rounded = [round(cut) if column.whole and cut < 100 else float(f"{cut:.2g}") for cut in half]
    cuts = AGES[side] if profile.unit == "age" else rounded
    return [
        [Condition(column=column.name, op=">=" if side == "high" else "<=", value=cut)]
        for cut in dict.fromkeys(cuts)
    ]


def read_unknown(scene: Scene) -> Iterator[Claim]:
    """What is left of the filter phrases: used if its meaning is plain, and else asked about."""
    sentence = scene.sentence
    for strange, run in groupby(range(len(sentence)), lambda index: _is_strange(scene, index)):
        indices = list(run)
        start, end = indices[0], indices[-1] + 1
        if not strange or not _picks_rows(scene, start, end):
            continue
        phrase = sentence.quote(start, end)
        near = [(s, c) for s in scene.meaning.nearest(phrase) if (c := _condition(scene, s))]
        cosines = [sense.strength for sense, _ in near] + [0, 0]
        if cosines[0] >= SAME and cosines[0] - cosines[1] >= LEAD and phrase.islower():
            yield scene.claim(start, end, [[near[0][1]]])
        elif not _is_attached(scene, start, end):
            offered = [[condition] for sense, condition in near[:4] if sense.strength >= RELATED]
            scene.used.update(indices)
            yield Claim(
                start, end, offered, f"I can’t find “{phrase}” in this data. What do you mean?"
            )


def _is_strange(scene: Scene, index: int) -> bool:
    sentence = scene.sentence
    if index in scene.used or index in scene.closed or not sentence.word(index)[0].isalpha():
        return False
    if sentence.is_everyday(index) and not sentence.has(index, "telling"):
        return False
    named = any(hit.start <= index < hit.end for hit in scene.hits)
    return not named and sentence.tokens[index].key not in scene.vocabulary.topic


def _picks_rows(scene: Scene, start: int, end: int) -> bool:
    sentence = scene.sentence
    if scene.is_hinted(start, end):
        return True
    before = sentence.back(start, "article")
    proper = sentence.quote(start, end)[0].isupper() and not sentence.text.isupper()
    if proper and sentence.has(before, "in", "from", "only", "except"):
        return sentence.lexicon.language != "de"
    led = sentence.has(before, "opener", "only", "except") and not sentence.has(before, "have")
    return (led and sentence.has(end, "row")) or (
        sentence.has(before, "have") and sentence.has(before - 1, "row")
    )


def _is_attached(scene: Scene, start: int, end: int) -> bool:
    """The noun or verb of a filter already read: “rural dwellers”, “who shop on the web”."""
    sentence = scene.sentence
    if sentence.any(start, end, "telling") or end - start > 2:
        return False
    if sentence.quote(start, end)[0].isupper() and start and sentence.lexicon.language != "de":
        return False
    if start - 1 in scene.used:
        return True
    onward = sentence.ahead(
        end,
        "article",
        "preposition",
        "filler",
        "pronoun",
        "relative",
        "be",
        "have",
        "not",
        "neutral",
    )
    verb = sentence.word(end - 1).endswith(("ing", "ed")) or sentence.has(
        sentence.back(start, "not", "be", "filler"), "relative", "pronoun"
    )
    listed = sentence.has(start - 1, "and", "or")
    counted = sentence.has(onward, "<", "<=", ">", ">=", "between")
    return onward in scene.used and (verb or counted or (onward > end and not listed))


def _condition(scene: Scene, sense: Sense) -> Condition | None:
    profile = scene.vocabulary.profiles[sense.column]
    if not profile.column.visible:
        return None
    return (
        among(sense.column, sense.values)
        if sense.values
        else profile.on
        if profile.is_flag
        else None
    )
