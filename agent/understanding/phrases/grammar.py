"""The way in: a grammar for a table, and what can be asked of a message that it has read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from agent.actions import Choice, Clarify, SetConditions
from agent.understanding.phrases import logic
from agent.understanding.phrases.amounts import find_amounts
from agent.understanding.phrases.bounds import Point
from agent.understanding.phrases.claims import read_claims
from agent.understanding.phrases.roles import Slot, Referee
from agent.understanding.phrases.dates import find_periods
from agent.understanding.phrases.levels import find_levels
from agent.understanding.phrases.meaning import Embed, Meaning
from agent.understanding.phrases.mentions import find_hits, find_mentions
from agent.understanding.phrases.scene import Claim, Scene, leaders
from agent.understanding.phrases.sentence import Sentence
from agent.understanding.phrases.spelling import Speller
from agent.understanding.phrases.tokens import Span
from agent.understanding.phrases.vocabulary import Vocabulary
from tools.conditions import Condition, describe
from tools.table import Schema, Value

AROUND_FILTERS = ("row", "neutral", "kind", "except", "left_out", "only", "not", "from")
Segments = Mapping[str, Sequence[Condition]]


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
        self, text: str, segments: Segments | None = None, today: date | None = None
    ) -> "Message":
        return Message(self, self._speller.read(text), segments or {}, today or date.today())


class Message:
    def __init__(
        self, grammar: Grammar, sentence: Sentence, segments: Segments, today: date
    ) -> None:
        self._vocabulary, self._meaning = grammar.vocabulary, grammar.meaning
        self._sentence, self._today = sentence, today
        self._hits = find_hits(sentence, self._vocabulary)
        points: list[Point] = [*find_periods(sentence, today), *find_amounts(sentence)]
        self.mentions = find_mentions(sentence, self._vocabulary, self._hits, points, segments)

    def filters(
        self, hints: Iterable[Span] = (), taken: Iterable[Span] = (), within: Span | None = None
    ) -> Filters:
        """Read the filters outside `taken`. `hints` and `within` are thought to hold some."""
        scene = self._scene([*hints, *filter(None, [within])], taken, within)
        claims = read_claims(scene)
        sides = logic.contrasts(scene, claims)
        claims = [claim for claim in claims if claim not in sides]
        claims = logic.apply_or(scene, logic.apply_negation(scene, claims))
        sure = [condition for claim in claims if not claim.doubt for condition in claim.readings[0]]
        return Filters(
            list({condition.model_dump_json(): condition for condition in sure}.values()),
            [self._question(claim) for claim in claims if claim.doubt],
            [self._sentence.span(claim.start, claim.end) for claim in claims],
        )

    def is_only_filters(self) -> bool:
        """Whether it names a group of rows and says nothing else."""
        scene, sentence = self._scene((), (), None), self._sentence
        claims = read_claims(scene)
        rest = (index for index in range(len(sentence)) if index not in scene.used)
        small = all(sentence.is_function(i) or sentence.has(i, *AROUND_FILTERS) for i in rest)
        acts = any(m.kind in ("action", "level") and m.sure for m in self.mentions)
        sure = any(not claim.doubt for claim in claims) and not logic.contrasts(scene, claims)
        return sure and small and not acts and not sentence.any(0, len(sentence), "asking")

    def repair(self, slots: Sequence[Slot]) -> list[Slot]:
        """A tagger's slots, with the roles and edges that the table's own words bear out."""
        return Referee(self._scene((), (), None)).repair(slots)

    def contrasted(self) -> str | None:
        """The column of “cell vs landline”."""
        scene = self._scene([(0, len(self._sentence.text))], (), None)
        return min(
            (
                name
                for claim in logic.contrasts(scene, read_claims(scene))
                for name in claim.columns
            ),
            default=None,
        )

    def columns(self, span: Span) -> list[str]:
        """The column that a span names, itself or by a value. Several where it is unclear."""
        scene = self._scene([span], (), span)
        strengths: dict[str, dict[int, float]] = defaultdict(dict)
        for hit in scene.hits:
            for sense in hit.senses if hit.size or len(scene.hinted) == 1 else ():
                for index in range(hit.start, hit.end):
                    held = strengths[sense.column]
                    held[index] = max(
                        held.get(index, 0), sense.strength * (0.8 if sense.values else 1)
                    )
        scores = {
            name: sum(held.values())
            * (1 if scene.can_filter(name) else 0.8)
            * scene.prior(name) ** 0.3
            for name, held in strengths.items()
        }
        if any(mention.point or mention.segment for mention in scene.mentions):
            if read := {name for claim in read_claims(scene) for name in claim.columns}:
                return sorted(read)
        if scores:
            return leaders(scores)[:5]
        near = self._meaning.nearest(self._sentence.text[slice(*span)])
        return leaders({s.column: s.strength for s in reversed(near) if s.strength > 0.42})[:5]

    def levels(self, span: Span | None = None) -> list[Value]:
        """The values of the action that are named, in order."""
        return find_levels(self._scene(filter(None, [span]), (), span))

    def number(self, span: Span) -> float | None:
        for mention in self._scene((), (), span).mentions:
            if mention.number is not None:
                return mention.number / 100 if mention.unit == "percent" else mention.number
        inside = self._sentence.inside(span)
        return next((a.value for a in find_amounts(self._sentence) if a.end - 1 in inside), None)

    def _scene(self, hints: Iterable[Span], taken: Iterable[Span], within: Span | None) -> Scene:
        sentence = self._sentence
        closed = {index for span in taken for index in sentence.inside(span)}
        if within:
            closed |= set(range(len(sentence))) - set(sentence.inside(within))
        hinted = {index for span in hints for index in sentence.inside(span)} - closed
        mentions = [m for m in self.mentions if not closed.issuperset(range(m.start, m.end))]
        if not within:
            mentions = [m for m in mentions if closed.isdisjoint(range(m.start, m.end))]
        hits = [hit for hit in self._hits if closed.isdisjoint(range(hit.start, hit.end))]
        return Scene(
            sentence, self._vocabulary, self._meaning, self._today, mentions, hits, hinted, closed
        )

    def _question(self, claim: Claim) -> Clarify:
        schema = self._vocabulary.schema
        choices = [
            Choice(label=describe(reading, schema), actions=[SetConditions(conditions=reading)])
            for reading in claim.readings
        ]
        phrase = self._sentence.quote(claim.start, claim.end)
        return Clarify(phrase=phrase, question=claim.doubt, choices=choices)
