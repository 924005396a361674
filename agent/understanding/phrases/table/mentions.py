"""The best reading of each stretch of a message that names something. They never overlap."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agent.understanding.phrases.table.hits import Hit
from agent.understanding.phrases.table.vocabulary import (
    DESCRIPTION,
    FIRM,
    PART,
    WHOLE,
    Sense,
    Vocabulary,
)
from agent.understanding.phrases.text.amounts import Amount
from agent.understanding.phrases.text.bounds import COMPARISON, Point, comparison
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import Span, lemma, tokenise
from tools.conditions import Condition
from tools.table import Schema

Kind = Literal["column", "value", "action", "level", "outcome", "number", "date", "segment"]
Segments = Mapping[str, Sequence[Condition]]


@dataclass(frozen=True)
class Mention:
    span: Span
    kind: Kind
    start: int  # in tokens
    end: int
    sure: bool = True  # false for part of a name, an everyday word or a doubtful spelling
    literal: bool = True  # in the table's own words
    senses: tuple[Sense, ...] = ()
    point: Point | None = None
    segment: tuple[Condition, ...] = ()

    @property
    def tokens(self) -> range:
        return range(self.start, self.end)

    @property
    def columns(self) -> tuple[str, ...]:
        best = [sense for sense in self.senses if sense.strength == self.senses[0].strength]
        return tuple(dict.fromkeys(sense.column for sense in best))

    @property
    def number(self) -> float | None:
        return self.point.value if isinstance(self.point, Amount) else None

    @property
    def unit(self) -> str:
        return self.point.unit if isinstance(self.point, Amount) else ""


Ranked = tuple[tuple[int, float], Mention]  # by length, then strength


def find_mentions(
    sentence: Sentence,
    vocabulary: Vocabulary,
    hits: Sequence[Hit],
    points: Sequence[Point],
    segments: Segments,
) -> list[Mention]:
    """Remembered names first, then the longest reading of each stretch."""
    dated = any(each.unit == "date" for each in vocabulary.profiles.values())
    ranked = [_of_point(sentence, point, dated) for point in points]
    ranked += [
        _of_hit(sentence, vocabulary, hit, hits)
        for hit in hits
        if not _is_only_cue(sentence, hit, points) and not _hides_value(hit, hits)
    ]
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    chosen: list[Mention] = []
    covered: set[int] = set()
    for mention in (*_segments(sentence, segments), *(mention for _, mention in ranked)):
        if covered.isdisjoint(mention.tokens):
            covered.update(mention.tokens)
            chosen.append(mention)
    return sorted(chosen, key=lambda mention: mention.start)


def _of_point(sentence: Sentence, point: Point, dated: bool) -> Ranked:
    """In a comparison or a range, “two years” is a number even where it is also a value."""
    start, end = point.start, point.end
    ranged = sentence.number(start - 1 - sentence.has(start - 1, "and to")) is not None
    compared = (
        ranged or comparison(sentence, start, end)[2] != "==" or sentence.has(start - 1, "last")
    )
    kind: Kind = "number" if isinstance(point, Amount) else "date"
    mention = Mention(sentence.span(start, end), kind, start, end, point=point)
    if kind == "date" and not dated:
        return (1, FIRM), mention
    return (end - start + compared, FIRM + (kind == "date") / 100), mention


def _of_hit(sentence: Sentence, vocabulary: Vocabulary, hit: Hit, hits: Sequence[Hit]) -> Ranked:
    hit = _as_level(sentence, vocabulary.schema, hit, hits)
    strength, kind = hit.best.strength, _kind(vocabulary.schema, hit)
    length = len(hit.tokens) if strength >= FIRM else hit.size
    if hit.best.values and hit.size > 1 and _has_company(hit, hits):
        strength = max(strength, FIRM + 0.02)  # “9 years of basic schooling”
    said = sentence.quote(hit.start, hit.end)
    is_code = len(said) > 1 and said.isupper() and not sentence.text.isupper()
    is_code = (is_code and not sentence.has(hit.start, "and or")) or (
        is_code and sentence.has(hit.start - 1, "preposition or comma")
    )
    distinct = any(map(sentence.is_telling, hit.tokens)) or (hit.size > 0 and len(hit.tokens) > 1)
    verb = sentence.has(hit.start, "not") and said.endswith("ed") and strength == WHOLE  # “skipped”
    distinct = distinct or verb or is_code or (kind != "value" and strength == WHOLE)
    firm = strength >= FIRM or (strength >= PART and hit.size > 1)
    sure = firm and distinct and not any(sentence.tokens[index].guessed for index in hit.tokens)
    literal = all(
        lemma(sentence.word(i)) in vocabulary.lemmas
        for i in hit.tokens
        if sentence.is_telling(i) or hit.size == 1
    )
    span = sentence.span(hit.start, hit.end)
    return (length, strength), Mention(span, kind, hit.start, hit.end, sure, literal, hit.senses)


def _as_level(sentence: Sentence, schema: Schema, hit: Hit, hits: Sequence[Hit]) -> Hit:
    """Part of a level's name is that level in “the men's version”, or when set against another."""
    senses = [s for s in hit.senses if s.column == schema.action and len(s.values) == 1]
    before = sentence.back(hit.start, "article")
    levels = [
        o
        for o in hits
        if o.best.column == schema.action and o.best.values and o.best.strength >= FIRM
    ]
    after_one = (sentence.has(before, "contrast or") or sentence.word(before) == "than") and any(
        o.end <= before for o in levels
    )
    before_one = sentence.has(hit.end, "contrast or") and any(
        o.start == sentence.ahead(hit.end, "contrast or article") for o in levels
    )
    reworded = (
        hit.best.column == schema.action and hit.best.strength < DESCRIPTION and not hit.best.values
    )
    spelt = reworded and any(
        sense.strength == PART for sense in senses
    )  # “phoned”, of “phone call”
    if senses and (spelt or after_one or before_one or sentence.has(hit.end, "variant")):
        return replace(hit, senses=(senses[0].at(max(FIRM, senses[0].strength)),))
    return hit


def _kind(schema: Schema, hit: Hit) -> Kind:
    tied = [sense for sense in hit.senses if sense.strength == hit.best.strength]
    if acts := [sense for sense in tied if sense.column == schema.action]:
        return "level" if any(len(sense.values) == 1 for sense in acts) else "action"
    if hit.best.values:
        return "value"
    return "outcome" if any(sense.column == schema.outcome for sense in tied) else "column"


def _is_only_cue(sentence: Sentence, hit: Hit, points: Sequence[Point]) -> bool:
    """Whether the words belong first to a number, or to a phrase of the grammar."""
    weak = hit.best.strength < FIRM
    inside = sentence.first(hit.start) < hit.start or sentence.past(hit.end - 1) > hit.end
    crossed = [point for point in points if point.start < hit.end and hit.start < point.end]
    alone = not hit.best.values and len(hit.tokens) > 1 and sentence.word(hit.end - 1) == "alone"
    if inside or alone or (weak and not hit.size):
        return True
    compared = sentence.has(hit.start, "one") and sentence.has(hit.start - 1, COMPARISON)
    if any(point.start < hit.start + compared and isinstance(point, Amount) for point in crossed):
        return True
    return bool(crossed) and weak and not (hit.best.values and hit.size > 1)


def _has_company(hit: Hit, hits: Sequence[Hit]) -> bool:
    apart = (other for other in hits if other.start >= hit.end or other.end <= hit.start)
    return any(other.best.column == hit.best.column for other in apart)


def _hides_value(hit: Hit, hits: Sequence[Hit]) -> bool:
    """Whether a column's description is being matched where one of its values is meant."""
    least = max(FIRM, hit.best.strength)
    inner = (o.best for o in hits if hit.start <= o.start and o.end <= hit.end and o.size)
    return not hit.best.values and any(
        sense.values and sense.column == hit.best.column and sense.strength >= least
        for sense in inner
    )


def _segments(sentence: Sentence, segments: Segments) -> Iterator[Mention]:
    keys = [token.key.removesuffix("s") for token in sentence.tokens]
    for name in sorted(segments, key=len, reverse=True):
        wanted = [token.key.removesuffix("s") for token in tokenise(name)]
        for start in range(len(keys)):
            if wanted and keys[start : (end := start + len(wanted))] == wanted:
                span = sentence.span(start, end)
                yield Mention(span, "segment", start, end, segment=tuple(segments[name]))
