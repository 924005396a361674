"""The stretches of a message that name something in the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agent.understanding.phrases.amounts import Amount, Period
from agent.understanding.phrases.bounds import Point, comparison
from agent.understanding.phrases.sentence import Sentence
from agent.understanding.phrases.tokens import Span, stem, tokenise
from agent.understanding.phrases.vocabulary import FIRM, PART, Sense, Vocabulary
from tools.conditions import Condition

Kind = Literal["column", "value", "action", "level", "outcome", "number", "date", "segment"]
LONGEST = 9


@dataclass(frozen=True)
class Hit:
    """Tokens that the vocabulary knows. Hits overlap; mentions do not."""

    start: int
    end: int
    senses: tuple[Sense, ...]  # strongest first
    size: int  # in words that carry meaning


@dataclass(frozen=True)
class Mention:
    span: Span
    kind: Kind
    start: int  # in tokens
    end: int
    sure: bool = True
    senses: tuple[Sense, ...] = ()
    point: Point | None = None
    segment: tuple[Condition, ...] = ()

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


def find_hits(sentence: Sentence, vocabulary: Vocabulary) -> list[Hit]:
    hits = []
    for start in range(len(sentence)):
        for end, size, keys in _keys(sentence, start):
            found = [sense for key in keys for sense in vocabulary.senses(key)]
            if not size and end - start == 1:  # “IN” is Indiana only as the whole of a value
                found = [sense for sense in found if sense.strength >= FIRM]
            if found:
                found.sort(key=lambda sense: (-sense.strength, not sense.values))
                best = {(s.column, bool(s.values)): s for s in reversed(found)}
                senses = tuple(s for s in dict.fromkeys(found) if s in best.values())
                hits.append(Hit(start, end, senses, size))
    return hits


def _keys(sentence: Sentence, start: int) -> Iterator[tuple[int, int, list[str]]]:
    """For each end, the tokens as stems, as one glued word, and without their small words."""
    stems = glued = content = ""
    size, skips = 0, not sentence.is_function(start)
    for index in range(start, min(start + LONGEST, len(sentence))):
        token = sentence.tokens[index]
        if not token.text[0].isalnum() and sentence.has(index, "stop", "comma", "or", "and"):
            if index == start or sentence.has(index, "stop"):
                return
            skips = skips and token.text == "&"
            continue
        stems, glued = stems + token.key, glued + token.text
        keys = [stems, stem(glued)] if index - start < 3 else [stems]
        if not sentence.is_function(index):
            content, size = content + token.key, size + 1
            keys += [content] * skips
        elif sentence.has(index, "not", "or", "but", "relative", "opener"):
            skips = False
        yield index + 1, size, list(dict.fromkeys(keys))


def find_mentions(
    sentence: Sentence,
    vocabulary: Vocabulary,
    hits: Sequence[Hit],
    points: Sequence[Point],
    segments: Mapping[str, Sequence[Condition]],
) -> list[Mention]:
    """Remembered names first, then the longest reading of each stretch."""
    ranked = [((99, 0.0), mention) for mention in _segments(sentence, segments)]
    dated = any(each.unit == "date" for each in vocabulary.profiles.values())
    for point in points:
        kind: Kind = "date" if isinstance(point, Period) else "number"
        start, end, op = comparison(sentence, point.start, point.end)
        ranged = sentence.number(start - 1 - sentence.has(start - 1, "and", "to")) is not None
        compared = op != "==" or ranged or sentence.has(start - 1, "last")
        compared = compared and (kind == "number" or dated)
        size = point.end - point.start + compared
        span = sentence.span(point.start, point.end)
        mention = Mention(span, kind, point.start, point.end, point=point)
        ranked.append(((size, FIRM + (kind == "date") / 100), mention))
    for hit in hits:
        strength = hit.senses[0].strength
        if not _is_only_cue(sentence, hit, points) and not _hides_value(hit, hits):
            size = hit.end - hit.start if strength >= FIRM else hit.size
            if hit.senses[0].values and _has_company(hit, hits):
                strength = max(strength, FIRM + 0.02)  # “9 years of basic schooling”
            mention = _mention(sentence, vocabulary, hit)
            ranked.append(
                (
                    (size, strength),
                    replace(mention, sure=mention.sure or (size > 1 and strength > FIRM)),
                )
            )
    chosen: list[Mention] = []
    covered: set[int] = set()
    for _, mention in sorted(ranked, key=lambda pair: pair[0], reverse=True):
        if covered.isdisjoint(range(mention.start, mention.end)):
            covered.update(range(mention.start, mention.end))
            chosen.append(mention)
    return sorted(chosen, key=lambda mention: mention.start)


def _is_only_cue(sentence: Sentence, hit: Hit, points: Sequence[Point]) -> bool:
    """Whether the words belong to a number or to a phrase of the grammar first."""
    best = hit.senses[0]
    if sentence.first(hit.start) < hit.start or sentence.past(hit.end - 1) > hit.end:
        return True
    if best.strength < FIRM and not hit.size:
        return True
    crossed = [point for point in points if point.start < hit.end and hit.start < point.end]
    if any(point.start < hit.start for point in crossed):
        return True
    return bool(crossed) and best.strength < FIRM and not (best.values and hit.size > 1)


def _has_company(hit: Hit, hits: Sequence[Hit]) -> bool:
    apart = (other for other in hits if other.start >= hit.end or other.end <= hit.start)
    return any(other.senses[0].column == hit.senses[0].column for other in apart)


def _hides_value(hit: Hit, hits: Sequence[Hit]) -> bool:
    """Whether a column's description is being matched where one of its values is meant."""
    sense = hit.senses[0]
    return not sense.values and any(
        hit.start <= other.start and other.end <= hit.end and other.size and other is not hit
        for other in hits
        if other.senses[0].values
        and other.senses[0].column == sense.column
        and other.senses[0].strength >= max(FIRM, sense.strength)
    )


def _mention(sentence: Sentence, vocabulary: Vocabulary, hit: Hit) -> Mention:
    schema, best = vocabulary.schema, hit.senses[0]
    tied = [sense for sense in hit.senses if sense.strength == best.strength]
    columns = {sense.column for sense in tied}
    kind: Kind = "value" if best.values else "column"
    if schema.action in columns:
        single = any(sense.column == schema.action and len(sense.values) == 1 for sense in tied)
        kind = "level" if single else "action"
    elif schema.outcome in columns and not best.values:
        kind = "outcome"
    tokens = range(hit.start, hit.end)
    everyday = not any(map(sentence.is_telling, tokens))
    shouted = sentence.quote(hit.start, hit.end) in best.values and not sentence.text.isupper()
    shouted = shouted and sentence.quote(hit.start, hit.end)[1:].isupper()
    named = best.strength >= FIRM or (best.strength >= PART and hit.size > 1)
    long = hit.size > 0 and len(tokens) > 1
    plain = not everyday or shouted or long or (kind != "value" and best.strength == 1)
    plain = plain and not any(sentence.tokens[index].guessed for index in tokens)
    span = sentence.span(hit.start, hit.end)
    return Mention(span, kind, hit.start, hit.end, named and plain, hit.senses)


def _segments(sentence: Sentence, segments: Mapping[str, Sequence[Condition]]) -> Iterator[Mention]:
    keys = [token.key.removesuffix("s") for token in sentence.tokens]
    for name in sorted(segments, key=len, reverse=True):
        wanted = [token.key.removesuffix("s") for token in tokenise(name)]
        for start in range(len(keys)):
            if wanted and keys[start : (end := start + len(wanted))] == wanted:
                span = sentence.span(start, end)
                yield Mention(span, "segment", start, end, segment=tuple(segments[name]))
