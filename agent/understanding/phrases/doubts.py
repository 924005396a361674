"""Words that pick out rows but say too little: vague ones, and ones that the table lacks."""

from collections.abc import Callable, Iterator
from itertools import groupby

from agent.understanding.phrases.bounds import COMPARISONS
from agent.understanding.phrases.named import among
from agent.understanding.phrases.profiles import Profile
from agent.understanding.phrases.scene import Claim, Scene, leaders
from agent.understanding.phrases.vocabulary import Sense
from tools.conditions import Condition

AGES = {"low": (25, 30, 35), "high": (50, 60, 65)}
LINKS = ("article", "preposition", "filler", "pronoun", "relative", "be", "have", "not", "neutral")
EMPTY = ("row", "request", "except", "cut", "contrast", "last", "this", "nothing")
CLAUSES = ("relative", "opener", "and", "comma")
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
        about_rows = sentence.has(sentence.back(index, "article"), "opener", "only", "if", "except")
        if near and (scene.is_hinted(index, end) or about_rows):
            readings = [r for name in leaders(near)[:2] for r in _thresholds(profiles[name], side)]
            claim = scene.claim(index, end, readings)
            doubt = f"Where should I draw the line for “{sentence.quote(claim.start, claim.end)}”?"
            yield Claim(claim.start, claim.end, readings, doubt, vague=True)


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
    for start, end in _runs(scene, lambda index: _is_strange(scene, index)):
        if (
            not _picks_rows(scene, start, end)
            or _is_attached(scene, start, end)
            or _is_glossed(scene, end)
        ):
            continue
        near = _near(scene, scene.sentence.quote(start, end))
        best, second, *_ = [cosine for cosine, _ in near] + [0, 0]
        if best >= SAME and best - second >= LEAD and not _is_proper(scene, start, end):
            yield scene.claim(start, end, [[near[0][1]]])
        else:
            yield _not_found(scene, start, end)


def _is_strange(scene: Scene, index: int) -> bool:
    sentence = scene.sentence
    if index in scene.used or index in scene.closed or not sentence.word(index)[0].isalpha():
        return False
    named = any(hit.start <= index < hit.end for hit in scene.hits)
    if sentence.has(index, "telling") and index in scene.hinted:
        named = any(m.start <= index < m.end and m.sure for m in scene.mentions)
    return (
        sentence.is_telling(index)
        and not named
        and sentence.tokens[index].key not in scene.vocabulary.topic
    )


def _picks_rows(scene: Scene, start: int, end: int) -> bool:
    """Whether unknown words stand where a filter would."""
    sentence = scene.sentence
    before = sentence.back(start, "article", "be")
    proper, heads = _is_proper(scene, start, end), sentence.has(end, "row", "kind")
    if scene.is_hinted(start, end):
        loose = sentence.number(before) is not None or sentence.has(before, "which")
        return not loose and (
            heads
            or not sentence.is_telling(before)
            or before in scene.used
            or bool(scene.cues.get(before))
            or len(scene.hinted) > end - start
        )
    if sentence.any(start, end, "telling") and not sentence.any(start, end, "high", "low"):
        return True
    if proper and (
        sentence.has(before, "in", "from", "only", "except")
        or (heads or bool(scene.cues.get(end)))
        and sentence.has(before, "for")
    ):
        return True
    if sentence.has(before, "for", "only", "except", "if"):
        return sentence.has(end, "row") or sentence.has(end - 1, "telling")
    return sentence.has(before, "have") and sentence.has(before - 1, "row")


def _is_glossed(scene: Scene, end: int) -> bool:
    """“Detractors (NPS under 7)” says what it means."""
    sentence = scene.sentence
    at = sentence.ahead(end, "row", "comma")
    explained = "(" in sentence.gap(at) or sentence.has(at, "gloss", "equal")
    return explained and not scene.is_free(at, at + 5)


def _is_proper(scene: Scene, start: int, end: int) -> bool:
    sentence = scene.sentence
    capital = sentence.quote(start, end)[0].isupper() and not sentence.text.isupper()
    return capital and start > 0 and sentence.lexicon.language != "de"


def _is_attached(scene: Scene, start: int, end: int) -> bool:
    """The noun or verb of a filter already read: “rural dwellers”, “who browse on the web”."""
    sentence = scene.sentence
    if sentence.any(start, end, "telling") or end - start > 2 or _is_proper(scene, start, end):
        return False
    if start - 1 in scene.used:
        return True
    onward = sentence.ahead(end, *LINKS)
    subject = sentence.back(start, "to", "not", "be", "have", "filler", "article", "neutral", "and")
    plural = sentence.word(end - 1).endswith("s") and not sentence.has(
        subject, "relative", "pronoun"
    )
    modifier = (
        onward == end
        and not sentence.has(end, *COMPARISONS, "between")
        and sentence.number(end) is None
    )
    verb = sentence.word(end - 1).endswith(("ing", "ed")) or sentence.has(
        subject, "relative", "pronoun"
    )
    if modifier and not sentence.has(subject, "relative", "pronoun", "row"):
        return False
    return onward in scene.used and (verb or not plural)


def read_idle_hints(scene: Scene) -> Iterator[Claim]:
    """A filter phrase of known words that came to nothing, such as “same-day bookings”."""
    sentence = scene.sentence
    other = {
        i
        for m in scene.mentions
        if m.kind in ("action", "level", "outcome")
        or (m.senses and scene.prior(m.senses[0].column) < 1)
        for i in range(m.start, m.end)
    }
    columns = {
        i for m in scene.mentions if m.kind == "column" and m.sure for i in range(m.start, m.end)
    }
    for start, end in _runs(scene, lambda index: index in scene.hinted):
        said = [
            i for i in range(start, end) if i not in other | columns and not sentence.has(i, *EMPTY)
        ]
        if (
            scene.is_free(start, end)
            and not sentence.has(start - 1, "which")
            and not _is_glossed(scene, end)
            and any(
                not sentence.is_function(i)
                or (sentence.has(i, "not") and columns & set(range(i, end)))
                for i in said
            )
        ):
            yield _not_found(scene, start, end)
    for start, end in _runs(
        scene, lambda index: index in scene.hinted and not sentence.has(index, *CLAUSES)
    ):
        if (
            scene.is_free(start, end)
            and any(
                sentence.is_telling(i) and i not in other and scene.cues.get(i)
                for i in range(start, end)
            )
            and start - 1 in scene.hinted
        ):
            yield _not_found(scene, start, end)


def _runs(scene: Scene, holds: Callable[[int], bool]) -> list[tuple[int, int]]:
    runs = [list(run) for held, run in groupby(range(len(scene.sentence)), holds) if held]
    return [(run[0], run[-1] + 1) for run in runs]


def _not_found(scene: Scene, start: int, end: int) -> Claim:
    """Offer the values of a column that is named nearby, or else the closest in meaning."""
    phrase, columns = scene.sentence.quote(start, end), scene.vocabulary.schema.columns
    evidence = {
        n: weight
        for n, weight in scene.evidence(start, end).items()
        if scene.can_filter(n) and weight > 0.55
    }
    offered = [
        among(name, [level]) for name in leaders(evidence)[:1] for level in columns[name].levels
    ]
    near = [condition for cosine, condition in _near(scene, phrase) if cosine >= RELATED]
    scene.used.update(range(start, end))
    readings = [[condition] for condition in (offered if 0 < len(offered) <= 6 else near[:4])]
    return Claim(start, end, readings, f"I can’t find “{phrase}” in this data. What do you mean?")


def _near(scene: Scene, phrase: str) -> list[tuple[float, Condition]]:
    found = ((sense.strength, _condition(scene, sense)) for sense in scene.meaning.nearest(phrase))
    return [(cosine, condition) for cosine, condition in found if condition]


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
