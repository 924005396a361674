"""What is left of the filter phrases: used if its meaning is plain, and else asked about."""

from collections.abc import Callable, Iterator
from itertools import groupby

from agent.understanding.phrases.rules.framing import Framing, framing
from agent.understanding.phrases.rules.scene import Claim, Scene, leaders
from agent.understanding.phrases.table.profiles import among
from agent.understanding.phrases.table.vocabulary import DESCRIPTION_PART, SYNONYM
from agent.understanding.phrases.text.bounds import COMPARISON
from agent.understanding.phrases.text.tokens import is_english
from tools.conditions import Condition

SAME, RELATED, LEAD = 0.54, 0.35, 0.2  # cosines: to use, to offer, and ahead of the next
MOST_CHOICES = 6


def read_unknown(scene: Scene) -> Iterator[Claim]:
    """Words that neither the table nor the grammar knows."""
    for start, end in _runs(scene, lambda index: is_strange(scene, index)):
        if _picks_rows(scene, start, end) and not _is_attached(scene, start, end):
            yield _by_meaning(scene, start, end)


def read_idle_hints(scene: Scene) -> Iterator[Claim]:
    """A hinted phrase of known words that came to nothing, such as “first class passengers”."""
    sentence = scene.sentence
    about = [m for m in scene.mentions if m.senses and m.kind != "value"]
    other = {
        i for m in about if m.kind != "column" or scene.prior(m.columns[0]) < 1 for i in m.tokens
    }
    columns = {index for mention in about if mention.sure for index in mention.tokens} - other
    empty = "row request except cut contrast last this nothing"
    for start, end in _runs(scene, lambda index: index in scene.hinted):
        said = [
            i for i in range(start, end) if i not in other | columns and not sentence.has(i, empty)
        ]
        denied = sentence.any(start, end, "not") and not columns.isdisjoint(range(start, end))
        framed = framing(scene, start, end) == Framing.CLEAR or sentence.any(
            start, end, "row who they"
        )
        everyday = all(sentence.has(i, "common") or sentence.is_function(i) for i in said)
        aside = (
            everyday and not denied and not sentence.any(start, end, "row kind")
        )  # “limited money”
        idle = scene.is_free(start, end) and (framed or start == 0) and not aside
        if (
            idle
            and (denied or not all(map(sentence.is_function, said)))
            and not _is_glossed(scene, end)
        ):
            yield _by_meaning(scene, start, end)
    # The same for a later clause of one: “Tropicana when featured”.
    for start, end in _runs(
        scene, lambda i: i in scene.hinted and not sentence.has(i, "relative opener and")
    ):
        named = any(
            sentence.is_telling(i) and scene.cues[i] for i in set(range(start, end)) - other
        )
        if named and start - 1 in scene.hinted and scene.is_free(start, end):
            yield _by_meaning(scene, start, end)


def _runs(scene: Scene, holds: Callable[[int], bool]) -> list[tuple[int, int]]:
    runs = [list(run) for held, run in groupby(range(len(scene.sentence)), holds) if held]
    return [(run[0], run[-1] + 1) for run in runs]


def is_strange(scene: Scene, index: int) -> bool:
    sentence = scene.sentence
    if index in scene.used | scene.closed or not sentence.word(index).isalpha():
        return False
    known = scene.cues[index] or any(index in m.tokens for m in scene.mentions if m.kind != "date")
    topical = sentence.tokens[index].key in scene.vocabulary.topic
    return sentence.is_telling(index) and not known and not topical


def _picks_rows(scene: Scene, start: int, end: int) -> bool:
    """Whether unknown words stand where a filter would."""
    sentence = scene.sentence
    before = sentence.back(start, "article be")
    if sentence.any(start, end, "telling") and not sentence.any(start, end, "high low"):
        return not sentence.has(end, "speaks")
    if scene.is_hinted(start, end):
        loose = sentence.number(before) is not None or sentence.has(before, "which")
        framed = framing(scene, start, end) or sentence.is_capitalised(start) or start == 0
        return bool(framed) and not loose
    heads = sentence.has(end, "row")
    if sentence.is_capitalised(start):
        heads = heads or sentence.has(end, "kind") or bool(scene.cues[end])
        if sentence.has(before, "in from only except"):
            return True
    closes = sentence.is_function(end) or end == len(sentence)
    if sentence.has(before, "have") and sentence.has(before - 1, "row"):
        return closes
    sorts = any(scene.profiles[name].column.levels for name in scene.cues[before - 1])
    if (
        closes
        and sorts
        and sentence.has(before, "preposition")
        and sentence.has(before - 2, "row who")
    ):
        return True  # “people recruited by radio”
    heads = heads or (
        closes and sentence.is_capitalised(start) and sentence.word(end - 1).endswith("s")
    )
    return sentence.has(before, "for only except if") and (
        heads or sentence.has(end - 1, "telling")
    )


def _is_attached(scene: Scene, start: int, end: int) -> bool:
    """Whether the words only round off a filter that has been read."""
    sentence = scene.sentence
    if _is_glossed(scene, end):
        return True
    if sentence.all(start, end, "aged") and sentence.ahead(end, "row age_of only") in scene.anchors:
        return True
    if sentence.any(start, end, "telling") or sentence.is_capitalised(start) or end - start > 2:
        return False
    # “Rural dwellers”, “3 months in advance”
    trails = sentence.back(start, "in on of article neutral")
    if start - 1 in scene.used or (trails in scene.used and is_english(sentence.word(start))):
        return True
    # “Who browse on the web”, but not “vegetarians over 60” or “left-handed women”
    onward = sentence.ahead(
        end, "article preposition filler pronoun relative be have not neutral but common"
    )
    subject = sentence.back(start, "to not be have filler article neutral and")
    if sentence.has(subject, "relative pronoun") or sentence.has(start - 1, "row"):
        return onward in scene.used
    compared = sentence.has(end, f"{COMPARISON} between") or sentence.number(end) is not None
    return (
        onward in scene.used
        and (onward > end or compared)
        and not sentence.word(end - 1).endswith("s")
    )


def _is_glossed(scene: Scene, end: int) -> bool:
    """“Detractors (NPS under 7)” says what it means."""
    sentence = scene.sentence
    at = sentence.ahead(end + bool(scene.cues[end] and "(" not in sentence.gap(end)), "row comma")
    explained = "(" in sentence.gap(at) or sentence.has(at, "gloss equal")
    return explained and not scene.is_free(at, at + 5)


def _by_meaning(scene: Scene, start: int, end: int) -> Claim:
    phrase = scene.sentence.quote(start, end)
    near = _nearest(scene, phrase)
    best, second, *_ = [cosine for cosine, _ in near] + [0, 0]
    plain = not scene.sentence.is_capitalised(start) and not scene.sentence.any(start, end, "not")
    if plain and best >= SAME and best - second >= LEAD:
        return scene.claim(start, end, [[near[0][1]]])
    offered = _values_nearby(scene, start, end) or [c for cosine, c in near if cosine >= RELATED]
    scene.used.update(range(start, end))
    doubt = f"I can’t find “{phrase}” in this data. What do you mean?"
    return Claim(start, end, [[condition] for condition in offered[:MOST_CHOICES]], doubt)


def _nearest(scene: Scene, phrase: str) -> list[tuple[float, Condition]]:
    found = []
    for sense in scene.meaning.nearest(phrase):
        profile = scene.profiles[sense.column]
        flag = profile.on if profile.is_flag else None
        condition = among(sense.column, [*sense.values]) if sense.values else flag
        if condition and profile.column.visible:
            found.append((sense.strength, condition))
    return found


def _values_nearby(scene: Scene, start: int, end: int) -> list[Condition]:
    """For “the Ultimate plan”, the plans that there are."""
    evidence = scene.evidence(start, end)
    named = {
        n: w for n, w in evidence.items() if scene.can_filter(n) and w >= DESCRIPTION_PART * SYNONYM
    }
    columns = [scene.profiles[name].column for name in leaders(named)[:1]]
    return [among(c.name, [v]) for c in columns if len(c.levels) <= MOST_CHOICES for v in c.levels]
