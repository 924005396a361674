"""Filters that name values: “gold or silver”, “from BOS to LAX”, “gold and above”."""

from collections.abc import Iterator
from dataclasses import replace

from agent.understanding.phrases.rules.scene import Claim, Scene
from agent.understanding.phrases.rules.support import is_meant, is_small
from agent.understanding.phrases.table.mentions import Mention
from agent.understanding.phrases.table.profiles import among, meanings_in
from agent.understanding.phrases.table.vocabulary import (
    Sense,
)
from agent.understanding.phrases.text.bounds import comparison
from agent.understanding.phrases.text.lexicon import thesaurus
from agent.understanding.phrases.text.sentence import Sentence
from tools.conditions import COMPARE
from tools.table import Column

HELD = 0.2  # for a column that is filtered on already
LONGEST_SCALE = 30
CYCLIC = {"december", "friday"}  # a scale with one of these starts again after its end


def read_values(scene: Scene) -> Iterator[Claim]:
    for group in _lists(scene):
        start, end = group[0].start, group[-1].end
        best = _columns(scene, group) if scene.is_free(start, end) else []
        if not best or not any(is_meant(scene, m, _senses(scene, m)[best[0]]) for m in group):
            continue
        values = {name: [v for m in group for v in _senses(scene, m)[name].values] for name in best}
        if (
            len(group) == 1
            and len(values[best[0]]) == len(scene.profiles[best[0]].column.levels) > 1
        ):
            scene.hinted -= set(range(start, end))  # “weekday”, where every value is one
        elif len(best) == len(group) == 1:
            yield _on_scale(scene, group[0], scene.profiles[best[0]].column, values[best[0]])
        else:
            plain = not scene.sentence.has(start - 1, "by")
            yield scene.claim(start, end, [[among(name, values[name])] for name in best], plain)


def _senses(scene: Scene, mention: Mention) -> dict[str, Sense]:
    sentence = scene.sentence
    small = is_small(sentence, mention)
    marked = sentence.is_capitalised(mention.start) or sentence.has(mention.start - 1, "be equal")
    if (mention.kind == "column" and mention.sure) or (small and not marked and not mention.sure):
        return {}
    return {s.column: s for s in mention.senses if s.values and scene.can_filter(s.column)}


def _shared(scene: Scene, group: list[Mention]) -> list[str]:
    senses = [_senses(scene, mention) for mention in group]
    return [name for name in senses[0] if all(name in each for each in senses)]


def _lists(scene: Scene) -> list[list[Mention]]:
    """Values of one column that stand side by side: “gold, silver or bronze”."""
    sentence = scene.sentence
    groups: list[list[Mention]] = []
    for mention in (mention for mention in scene.mentions if _senses(scene, mention)):
        last = groups[-1][-1].end if groups else mention.start
        joined = last < mention.start and sentence.all(last, mention.start, "and or comma")
        compared = sentence.any(0, mention.start, "comparing between")
        joined = joined and not (groups and _is_corrected(scene, groups[-1], mention))
        if joined and not compared and _shared(scene, [*groups[-1], mention]):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    return groups


def _is_corrected(scene: Scene, group: list[Mention], mention: Mention) -> bool:
    """“Not Leeds, York”, while Leeds is in force."""
    named = (among(name, [*sense.values]) for name, sense in _senses(scene, group[0]).items())
    denied = scene.sentence.has(group[0].start - 1, "not") and scene.sentence.has(
        mention.start - 1, "comma"
    )
    return denied and any(condition in scene.in_force for condition in named)


def _columns(scene: Scene, group: list[Mention]) -> list[str]:
    """The likeliest columns; none where the words rather name a yes/no column."""
    start, end, senses = group[0].start, group[-1].end, _senses(scene, group[0])
    held = [condition.column for condition in scene.in_force]
    strengths = {
        name: senses[name].strength + _direction(scene, start, end, name) + HELD * (name in held)
        for name in _shared(scene, group)
    }
    names = [sense for sense in group[0].senses if not sense.values]
    flags = {
        sense.column: sense.strength for sense in names if scene.profiles[sense.column].is_flag
    }
    return [name for name in scene.likeliest(start, end, flags | strengths) if name in strengths]


def _direction(scene: Scene, start: int, end: int, column: str) -> bool:
    """“From BOS to LAX”, where two columns share their values."""
    sentence, meanings = scene.sentence, scene.profiles[column].meanings
    before = sentence.back(start, "article")
    if sentence.has(before, "to") or (sentence.dashed(start) and start - 1 in scene.used):
        return "destination" in meanings
    leaves = sentence.has(before, "from") or sentence.has(end, "to") or sentence.dashed(end)
    return leaves and "origin" in meanings


def _on_scale(scene: Scene, mention: Mention, column: Column, values: list[str]) -> Claim:
    """One value, or a stretch of a scale: “gold or better”, “March to June”."""
    sentence = scene.sentence
    start, end, op = comparison(sentence, mention.start, mention.end)
    later = _range_end(scene, mention, column.name)
    ranks = _ranks(column) if op != "==" or later else {}
    rank = ranks.get(values[0])
    last = ranks.get(_senses(scene, later)[column.name].values[0]) if later else None
    if later and rank is not None and last is not None:
        cyclic = any(meanings_in(Sentence.of(value)) & CYCLIC for value in ranks)
        wraps = cyclic and rank > last  # “November to February”
        inside = range(last + 1, rank) if wraps else range(min(rank, last), max(rank, last) + 1)
        values = [value for value, at in ranks.items() if (at in inside) != wraps]
        end = later.end
    elif op != "==" and rank is not None:
        values = [value for value, at in ranks.items() if COMPARE[op](at, rank)]
    elif sentence.word(start) == "at" or (end > mention.end and not sentence.has(end - 1, "and")):
        doubt = f"The values of “{column.name}” have no order that I know. Which do you mean?"
        return replace(scene.claim(start, end, [[among(column.name, values)]]), doubt=doubt)
    else:
        start, end = mention.start, mention.end
    return scene.claim(start, end, [[among(column.name, values)]], plain=True)


def _range_end(scene: Scene, mention: Mention, column: str) -> Mention | None:
    sentence, end = scene.sentence, mention.end
    between = sentence.has(mention.start - 1, "between") and not sentence.holds(
        "comparing differing"
    )
    linked = sentence.has(end, "to") or (between and sentence.has(end, "and"))
    if not linked and not sentence.dashed(end):
        return None
    later = (m for m in scene.mentions if m.start == end + linked and column in _senses(scene, m))
    return next(later, None)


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
