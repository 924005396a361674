"""Stretches of ordered values: “gold or better”, “March to June”."""

from agent.understanding.phrases.rules.scene import Scene
from agent.understanding.phrases.table.hits import Hit
from agent.understanding.phrases.table.profiles import meanings_in
from agent.understanding.phrases.table.vocabulary import FIRM, Sense
from agent.understanding.phrases.text.bounds import comparison
from agent.understanding.phrases.text.lexicon import thesaurus
from agent.understanding.phrases.text.sentence import Sentence
from tools.conditions import COMPARE
from tools.table import Column

LONGEST_SCALE = 30
CYCLIC = {"december", "friday"}  # a scale with one of these starts again after its end


def on_scale(scene: Scene, hit: Hit, sense: Sense) -> tuple[int, int, list[str]] | None:
    """The tokens and values of the stretch that a value begins. No values if they have no order."""
    start, end, op = comparison(scene.sentence, hit.start, hit.end)
    later = _range_end(scene, hit, sense.column)
    if op == "==" and not later:
        return None
    ranks = _ranks(scene.profiles[sense.column].column)
    rank = ranks.get(sense.values[0])
    if later and rank is not None and (last := ranks.get(later[1])) is not None:
        cyclic = any(meanings_in(Sentence.of(value)) & CYCLIC for value in ranks)
        wraps = cyclic and rank > last  # “November to February”
        inside = range(last + 1, rank) if wraps else range(min(rank, last), max(rank, last) + 1)
        return hit.start, later[0], [v for v, at in ranks.items() if (at in inside) != wraps]
    if op != "==" and rank is not None:
        return start, end, [value for value, at in ranks.items() if COMPARE[op](at, rank)]
    trails = end > hit.end and not scene.sentence.has(end - 1, "and")
    return (
        (start, end, []) if trails or (op != "==" and scene.sentence.word(start) == "at") else None
    )


def _range_end(scene: Scene, hit: Hit, column: str) -> tuple[int, str] | None:
    """Where the value that closes a range ends, and which it is."""
    sentence, end = scene.sentence, hit.end
    between = sentence.has(hit.start - 1, "between") and not sentence.holds("comparing differing")
    linked = sentence.has(end, "to") or (between and sentence.has(end, "and"))
    closing = (
        (later.end, sense.values[0])
        for later in scene.hits
        if later.start == end + linked and (linked or sentence.dashed(end))
        for sense in later.senses
        if sense.column == column and sense.values and sense.strength >= FIRM
    )
    return max(closing, default=None)


def _ranks(column: Column) -> dict[str, int]:
    """The values' places on a well-known scale, if nearly all of them are on it."""
    if all(len(level) == 1 and "A" <= level <= "H" for level in column.levels):
        return {level: -ord(level) for level in sorted(column.levels)}  # grades: A is the best
    meanings = {level: meanings_in(Sentence.of(level)) for level in column.levels[:LONGEST_SCALE]}
    for scale in thesaurus().scales:
        ranks = {v: i for i, name in enumerate(scale) for v in meanings if name in meanings[v]}
        if len(ranks) >= max(2, len(column.levels) - 1):
            return ranks
    return {}
