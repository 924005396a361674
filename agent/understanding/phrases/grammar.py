"""The way in: a grammar for a table, and what can be asked of a message that it has read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from agent.actions import Choice, Clarify, SetConditions
from agent.understanding.phrases.linking.choosing import Chooser
from agent.understanding.phrases.linking.linker import Linker
from agent.understanding.phrases.linking.naming import column_facts, level_facts
from agent.understanding.phrases.linking.terms import Hearing, Tag
from agent.understanding.phrases.rules.columns import find_columns
from agent.understanding.phrases.rules.joining import added, apply_or
from agent.understanding.phrases.rules.levels import find_levels
from agent.understanding.phrases.rules.scene import Claim, Scene
from agent.understanding.phrases.table.codes import FAINT, Codes
from agent.understanding.phrases.table.hits import find_hits
from agent.understanding.phrases.table.meaning import Embed, Meaning
from agent.understanding.phrases.table.mentions import Segments, find_mentions
from agent.understanding.phrases.table.spelling import Speller
from agent.understanding.phrases.table.vocabulary import FIRM, WHOLE, Vocabulary
from agent.understanding.phrases.text.amounts import find_amounts
from agent.understanding.phrases.text.bounds import Point
from agent.understanding.phrases.text.dates import find_periods
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import Span, overlaps
from tools.conditions import Condition, describe
from tools.table import Schema, Value

MOST_COLUMNS = 5


@dataclass(frozen=True)
class Filters:
    conditions: list[Condition]
    questions: list[Clarify]
    spans: list[Span]  # the text that they account for


class Grammar:
    """Build one for a schema and keep it; it is safe to share between threads."""

    def __init__(self, schema: Schema, embed: Embed) -> None:
        self.vocabulary = Vocabulary(schema)
        self.meaning = Meaning(self.vocabulary, embed)
        self.codes = Codes(self.vocabulary)
        self._speller = Speller(self.vocabulary)

    def read(
        self,
        text: str,
        segments: Segments | None = None,
        today: date | None = None,
        in_force: Sequence[Condition] = (),
    ) -> "Message":
        sentence = self._speller.read(text)
        visible = {column.name for column in self.vocabulary.schema.visible}
        named = (segments or {}).items()
        usable = {name: group for name, group in named if {c.column for c in group} <= visible}
        return Message(self, sentence, usable, today or date.today(), in_force)


class Message:
    """What the table's own words and the numbers show. Spans are offsets into the text."""

    def __init__(
        self,
        grammar: Grammar,
        sentence: Sentence,
        segments: Segments,
        today: date,
        in_force: Sequence[Condition],
    ) -> None:
        self._vocabulary, self._meaning = grammar.vocabulary, grammar.meaning
        self._sentence, self._today, self._in_force = sentence, today, in_force
        self.text = sentence.text
        self._hits = find_hits(sentence, self._vocabulary)
        points: list[Point] = [*find_periods(sentence, today), *find_amounts(sentence)]
        self.mentions = find_mentions(sentence, self._vocabulary, self._hits, points, segments)
        known = {i for hit in self._hits if hit.best.strength == WHOLE for i in hit.tokens}
        self._guesses = [*grammar.codes.guesses(sentence, known)]

    def named(self) -> dict[str, list[str]]:
        """The phrases that name each part of the table, in its words or in others."""
        found: dict[str, list[str]] = defaultdict(list)
        naming = (one for one in self.mentions if one.senses)
        for mention in (one for one in naming if one.sure or one.senses[0].strength >= FIRM):
            each = self._vocabulary.profiles[mention.columns[0]]
            kind = "flag" if each.is_flag and mention.kind == "column" else mention.kind
            found[kind].append(self._sentence.quote(mention.start, mention.end))
        found["code"] = [
            self._sentence.quote(hit.start, hit.end)
            for hit in self._guesses
            if hit.best.strength > FAINT
        ]
        return found

    def foreign_words(self) -> int:
        """How many words neither the table nor any request would hold."""
        sentence, known = self._sentence, {index for hit in self._hits for index in hit.tokens}
        telling = (i for i in range(len(sentence)) if sentence.is_telling(i) and i not in known)
        return sum(
            sentence.word(i).isalpha() and sentence.tokens[i].key not in self._vocabulary.topic
            for i in telling
        )

    def is_row_noun(self, span: Span) -> bool:
        """Whether it is one word that only says what the rows are: “customers”, “patients”."""
        named = any(hit.best.strength == WHOLE for hit in self.scene(within=[span]).hits)
        first, *others = self._sentence.inside(span) or [-1]
        return self._sentence.has(first, "row") and not (named or others)

    def columns(self, span: Span) -> list[str]:
        """The column that a span names, itself or by a value. Several where it is unclear."""
        return find_columns(self.scene(within=[span], guessing=False))[:MOST_COLUMNS]

    def levels(self, span: Span | None = None) -> list[Value]:
        """The values of the action that are named, in order."""
        return find_levels(self.scene(within=[span] if span else (), guessing=False))

    def number(self, span: Span) -> float | None:
        """The first number in a span; a percentage as a fraction."""
        inside = self._sentence.inside(span)
        for amount in find_amounts(self._sentence):
            if any(amount.start <= index < amount.end for index in inside):
                return amount.value / 100 if amount.unit == "percent" else amount.value
        return None

    def scene(
        self, taken: Iterable[Span] = (), within: Sequence[Span] = (), guessing: bool = True
    ) -> Scene:
        sentence = self._sentence
        closed = {index for span in taken for index in sentence.inside(span)}
        hinted = {index for span in within for index in sentence.inside(span)}
        mentions = [mention for mention in self.mentions if closed.isdisjoint(mention.tokens)]
        if within:
            closed |= set(range(len(sentence))) - hinted
            mentions = [mention for mention in mentions if not closed.issuperset(mention.tokens)]
        hits = self._hits + self._guesses if guessing else self._hits
        hits = [hit for hit in hits if closed.isdisjoint(hit.tokens)]
        known = self._vocabulary, self._meaning, self._today, self._in_force
        return Scene(sentence, *known, mentions, hits, hinted - closed, closed)


@dataclass(frozen=True)
class Linked:
    """A message that the router has heard too, so that its phrases can be tied to the table."""

    message: Message
    tags: Sequence[Tag]
    linker: Linker

    def filters(
        self, taken: Iterable[Span] = (), within: Span | None = None, sure: Sequence[Span] = ()
    ) -> Filters:
        """Read the filters outside `taken`. Each `sure` span holds one, whatever was heard."""
        scene = self.message.scene(taken, [within] if within else ())
        heard = [tag[:2] for tag in self.tags if tag.inside > 0.5]
        missed = [Tag(*span, 1, 1, 0, 1, 0) for span in sure if not overlaps(span, heard)]
        kept = [tag for tag in self.tags if not overlaps(tag[:2], [one[:2] for one in missed])]
        hearing = Hearing(scene.sentence, kept + missed, scene.closed)
        claims = apply_or(scene, Chooser(scene, hearing, self.linker).claims())
        settled = [claim for claim in claims if not claim.doubt]
        plain = [added(scene, claim, one) for claim in settled for one in claim.readings[0]]
        return Filters(
            [one for at, one in enumerate(plain) if one not in plain[:at]],
            [_question(scene, claim) for claim in claims if claim.doubt],
            [scene.sentence.span(claim.start, claim.end) for claim in claims],
        )

    def columns(self, spans: Sequence[Span], among: Sequence[str]) -> list[str]:
        """The column that some phrases name, in any words. Several where it is unclear."""
        scene = self.message.scene(within=spans)
        return self.linker.named(column_facts(scene, among) if scene.hinted else {})

    def levels(self, span: Span) -> list[str]:
        """Likewise the action, where it is one of a list."""
        scene = self.message.scene(within=[span])
        return self.linker.named(level_facts(scene) if scene.hinted else {})


def _question(scene: Scene, claim: Claim) -> Clarify:
    schema = scene.vocabulary.schema
    choices = [
        Choice(label=describe(reading, schema), actions=[SetConditions(conditions=reading)])
        for reading in claim.readings
    ]
    phrase = scene.sentence.quote(claim.start, claim.end)
    return Clarify(phrase=phrase, question=claim.doubt, choices=choices)
