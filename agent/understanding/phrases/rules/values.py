"""Filters that name values: “gold or silver”, “from BOS to LAX”, “gold and above”."""

from collections.abc import Iterator
from dataclasses import replace

from agent.understanding.phrases.rules.framing import Framing, framing
from agent.understanding.phrases.rules.scene import Claim, Scene
from agent.understanding.phrases.table.mentions import Mention
from agent.understanding.phrases.table.profiles import among, meanings_in
from agent.understanding.phrases.table.vocabulary import (
    DESCRIPTION_PART,
    FIRM,
    PART,
    SYNONYM,
    WHOLE,
    Sense,
)
from agent.understanding.phrases.text.bounds import COMPARISON, comparison
from agent.understanding.phrases.text.lexicon import thesaurus
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import is_english
from tools.conditions import COMPARE
from tools.table import Column

LONGEST_SCALE = 30
NEVER = max(Framing) + 1
CYCLIC = {"december", "friday"}  # a scale with one of these starts again after its end


def read_values(scene: Scene) -> Iterator[Claim]:
    for group in _lists(scene):
        start, end = group[0].start, group[-1].end
        best = _columns(scene, group) if scene.is_free(start, end) else []
        if not best or not any(_is_meant(scene, mention, best[0]) for mention in group):
            continue
        values = {name: [v for m in group for v in _senses(scene, m)[name].values] for name in best}
        if len(best) == len(group) == 1:
            yield _on_scale(scene, group[0], scene.profiles[best[0]].column, values[best[0]])
        else:
            plain = not scene.sentence.has(start - 1, "by")
            yield scene.claim(start, end, [[among(name, values[name])] for name in best], plain)


def _senses(scene: Scene, mention: Mention) -> dict[str, Sense]:
    sentence = scene.sentence
    small = all(sentence.is_function(i) or len(sentence.word(i)) == 1 for i in mention.tokens)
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
        if joined and not compared and _shared(scene, [*groups[-1], mention]):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    return groups


def _columns(scene: Scene, group: list[Mention]) -> list[str]:
    """The likeliest columns; none where the words rather name a yes/no column."""
    start, end, senses = group[0].start, group[-1].end, _senses(scene, group[0])
    strengths = {
        name: senses[name].strength + _direction(scene, start, end, name)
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


def _is_meant(scene: Scene, mention: Mention, column: str) -> bool:
    """The less telling the words, the more support they need to be a value."""
    sentence, start, end = scene.sentence, mention.start, mention.end
    hinted, sense = scene.is_hinted(start, end), _senses(scene, mention)[column]
    before = sentence.back(start, "be equal not article of")
    cue = max(scene.cue(before, column), scene.cue(end, column))
    if all(sentence.is_function(i) or len(sentence.word(i)) == 1 for i in mention.tokens):
        return mention.sure or cue >= DESCRIPTION_PART * SYNONYM  # “grade A”, “the Plus plan”
    if sentence.all(start, end, "row") or (
        sentence.tokens[start].key in scene.vocabulary.topic and not mention.sure
    ):
        return sense.strength == WHOLE and (hinted or cue > 0)
    telling = mention.sure or any(
        sentence.is_telling(i) and not sentence.has(i, "high low") for i in mention.tokens
    )
    if sentence.word(start - 1) == "whose" and scene.cues[start]:  # what follows is a column's name
        return False
    if sense.strength < FIRM and not telling:
        heads = cue > 0 or (hinted and sentence.has(end, "row kind"))
        return cue >= FIRM or (heads and sense.strength >= PART)
    if hinted or (cue >= DESCRIPTION_PART and not sentence.has(start - 1, "which")):
        return True
    return mention.kind == "value" and framing(scene, start, end) >= _needed(
        scene, mention, telling
    )


def _needed(scene: Scene, mention: Mention, telling: bool) -> int:
    """The framing that a value needs when no tagger vouches for it."""
    sentence, start, end = scene.sentence, mention.start, mention.end
    if sentence.has(end, "speaks object currency") or _modifies(scene, mention):
        return NEVER  # “Finance wants”, “email me”, “a flat £75”, “an executive report”
    spelt = mention.literal and (sentence.is_capitalised(start) or sentence.has(end, "kind"))
    is_month = sentence.has(start, "may") and sentence.has(start - 1, f"preposition {COMPARISON}")
    if spelt or is_month:
        return Framing.NONE
    if not mention.sure:
        return Framing.LOOSE if telling and mention.literal else Framing.CLEAR
    shared = any(not scene.can_filter(sense.column) for sense in mention.senses)
    if sentence.word(start) == "not" or (shared and not mention.literal):
        return Framing.CLEAR
    rare = end - start > 1 or not is_english(sentence.word(start)) or sentence.has(start, "telling")
    return Framing.NONE if rare else Framing.LOOSE


def _modifies(scene: Scene, mention: Mention) -> bool:
    """Whether the word is rather an adjective of what is asked for, or a verb."""
    sentence, end, word = scene.sentence, mention.end, scene.sentence.word(mention.end - 1)
    if word.endswith(("s", "men")) or (sentence.has(end, "row kind") and mention.literal):
        return False
    if mention.sure and mention.literal:
        return sentence.has(mention.start - 1, "one") and sentence.has(end, "common request")
    noun = (
        sentence.has(end, "common request setting")
        or scene.cue(end, scene.action.column.name) >= PART
    )
    return word.endswith("ing") or (
        noun and sentence.has(mention.start - 1, "article") and not sentence.has(end, "row")
    )


def _on_scale(scene: Scene, mention: Mention, column: Column, values: list[str]) -> Claim:
    """One value, or a stretch of a scale: “gold or better”, “March to June”."""
    sentence = scene.sentence
    start, end, op = comparison(sentence, mention.start, mention.end)
    later = _range_end(scene, mention, column.name)
    ranks = _ranks(column) if op != "==" or later else {}
    rank = ranks.get(values[0])
    last = ranks.get(_senses(scene, later)[column.name].values[0]) if later else None
    if later and rank is not None and last is not None:
        wraps = rank > last and any(
            meanings_in(Sentence.of(v)) & CYCLIC for v in ranks
        )  # “November to February”
        inside = range(last + 1, rank) if wraps else range(min(rank, last), max(rank, last) + 1)
        values = [value for value, at in ranks.items() if (at in inside) != bool(wraps)]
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
