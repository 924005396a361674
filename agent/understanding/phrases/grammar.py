"""The way in: a grammar for a table, and what can be asked of a message that it has read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from agent.actions import Choice, Clarify, SetConditions
from agent.understanding.phrases.rules.chatter import is_chatter
from agent.understanding.phrases.rules.claims import read_claims
from agent.understanding.phrases.rules.columns import find_columns
from agent.understanding.phrases.rules.joining import added, apply_or, contrasts
from agent.understanding.phrases.rules.levels import find_levels
from agent.understanding.phrases.rules.negation import apply_negation
from agent.understanding.phrases.rules.roles import Referee, Slot
from agent.understanding.phrases.rules.scene import Claim, Scene
from agent.understanding.phrases.rules.unknown import is_strange
from agent.understanding.phrases.table.hits import find_hits
from agent.understanding.phrases.table.meaning import Embed, Meaning
from agent.understanding.phrases.table.mentions import Segments, find_mentions
from agent.understanding.phrases.table.spelling import Speller
from agent.understanding.phrases.table.vocabulary import Vocabulary
from agent.understanding.phrases.text.amounts import find_amounts
from agent.understanding.phrases.text.bounds import Point
from agent.understanding.phrases.text.dates import find_periods
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import Span
from tools.conditions import Condition, describe
from tools.table import Schema, Value

AROUND_FILTERS = "row neutral kind except left_out only not from instead"
ASKS_MORE = "request common setting speaker we"
MOST_COLUMNS = 5


@dataclass(frozen=True)
class Filters:
    conditions: list[Condition]
    questions: list[Clarify]
    spans: list[Span]  # the text that they account for


class Grammar:
    """Build one for a schema and keep it; it is safe to share between threads."""

    def __init__(self, schema: Schema, embed: Embed | None = None) -> None:
        self.vocabulary = Vocabulary(schema)
        self.meaning = Meaning(self.vocabulary, embed)
        self._speller = Speller(self.vocabulary)

    def read(
        self,
        text: str,
        segments: Segments | None = None,
        today: date | None = None,
        in_force: Sequence[Condition] = (),
    ) -> "Message":
        sentence = self._speller.read(text)
        return Message(self, sentence, segments or {}, today or date.today(), in_force)


class Message:
    """Spans are offsets into the text."""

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
        self._hits = find_hits(sentence, self._vocabulary)
        points: list[Point] = [*find_periods(sentence, today), *find_amounts(sentence)]
        self.mentions = find_mentions(sentence, self._vocabulary, self._hits, points, segments)

    def filters(
        self, hints: Iterable[Span] = (), taken: Iterable[Span] = (), within: Span | None = None
    ) -> Filters:
        """Read the filters outside `taken`. `hints` and `within` are thought to hold some."""
        scene = self._scene(hints, taken, within)
        claims = [claim for claim in read_claims(scene) if not is_chatter(scene, claim)]
        sides = contrasts(scene, claims)
        claims = apply_or(scene, apply_negation(scene, [c for c in claims if c not in sides]))
        sure = [condition for claim in claims if not claim.doubt for condition in claim.readings[0]]
        sure = [added(scene, condition) for condition in sure]
        return Filters(
            [condition for number, condition in enumerate(sure) if condition not in sure[:number]],
            [self._question(claim) for claim in claims if claim.doubt],
            [self._sentence.span(claim.start, claim.end) for claim in claims],
        )

    def is_about_table(self) -> bool:
        """Whether it names something in the table, and no word points elsewhere."""
        scene, sentence = self._scene(), self._sentence
        named = any(m.sure and m.senses for m in self.mentions)
        foreign = any(is_strange(scene, index) for index in range(len(sentence)))
        return named and (sentence.holds("jargon") or not foreign)

    def is_only_filters(self, loosely: bool = False) -> bool:
        """Whether it names a group of rows and says nothing else; loosely, asks nothing else."""
        sentence = self._sentence
        scene = self._scene(hints=[(0, len(sentence.text))] * loosely)
        claims = read_claims(scene)
        rest = [index for index in range(len(sentence)) if index not in scene.used]
        rest = [
            i
            for i in rest
            if sentence.tokens[i].key not in self._vocabulary.topic
            or sentence.has(i, "request setting")
        ]
        small = all(sentence.is_function(i) or sentence.has(i, AROUND_FILTERS) for i in rest)
        small = small or (loosely and not any(sentence.has(i, ASKS_MORE) for i in rest))
        acts = any(m.kind in ("action", "level") and m.sure for m in self.mentions)
        outcomes = (m for m in self.mentions if m.kind == "outcome" and (m.sure or loosely))
        acts = acts or any(scene.is_free(m.start, m.end) for m in outcomes)
        sure = any(not claim.doubt for claim in claims) and not contrasts(scene, claims)
        return sure and small and not acts and not sentence.holds("asking")

    def repair(self, slots: Sequence[Slot]) -> list[Slot]:
        """A tagger's slots, with the roles and edges that the table's own words bear out."""
        return Referee(self._scene()).repair(slots)

    def contrasted(self) -> str | None:
        """The column of “cell vs landline”."""
        scene = self._scene(within=(0, len(self._sentence.text)))
        sides = contrasts(scene, read_claims(scene))
        return min((name for side in sides for name in side.columns), default=None)

    def columns(self, span: Span) -> list[str]:
        """The column that a span names, itself or by a value. Several where it is unclear."""
        phrase = self._sentence.text[slice(*span)]
        return find_columns(self._scene(within=span), phrase)[:MOST_COLUMNS]

    def levels(self, span: Span | None = None) -> list[Value]:
        """The values of the action that are named, in order."""
        return find_levels(self._scene(within=span))

    def number(self, span: Span) -> float | None:
        """The first number in a span; a percentage as a fraction."""
        inside = self._sentence.inside(span)
        for amount in find_amounts(self._sentence):
            if any(amount.start <= index < amount.end for index in inside):
                return amount.value / 100 if amount.unit == "percent" else amount.value
        return None

    def _scene(
        self, hints: Iterable[Span] = (), taken: Iterable[Span] = (), within: Span | None = None
    ) -> Scene:
        sentence = self._sentence
        closed = {index for span in taken for index in sentence.inside(span)}
        hinted = {index for span in hints for index in sentence.inside(span)}
        mentions = [mention for mention in self.mentions if closed.isdisjoint(mention.tokens)]
        if within:
            hinted |= set(sentence.inside(within))
            closed |= set(range(len(sentence))) - set(sentence.inside(within))
            mentions = [mention for mention in mentions if not closed.issuperset(mention.tokens)]
        hits = [hit for hit in self._hits if closed.isdisjoint(hit.tokens)]
        known = self._vocabulary, self._meaning, self._today, self._in_force
        return Scene(sentence, *known, mentions, hits, hinted - closed, closed)

    def _question(self, claim: Claim) -> Clarify:
        schema = self._vocabulary.schema
        choices = [
            Choice(label=describe(reading, schema), actions=[SetConditions(conditions=reading)])
            for reading in claim.readings
        ]
        phrase = self._sentence.quote(claim.start, claim.end)
        return Clarify(phrase=phrase, question=claim.doubt, choices=choices)
