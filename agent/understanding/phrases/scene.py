"""A message while its filters are being read: what is claimed, and what points at which column."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from agent.understanding.phrases.bounds import COMPARISONS
from agent.understanding.phrases.meaning import Meaning
from agent.understanding.phrases.mentions import Hit, Mention
from agent.understanding.phrases.sentence import Sentence
from agent.understanding.phrases.vocabulary import WHOLE, Vocabulary
from tools.conditions import Condition

REACH = 9
FADE = 0.85  # for each word passed on the way
CLOSE = 0.82  # a rival that scores this share of the best is asked about
BREAKS = ("and", "or", "but", "comma", "stop", "contrast", "except")


@dataclass(frozen=True)
class Claim:
    """Tokens that pick out rows. With a doubt, the readings are the choices to offer."""

    start: int
    end: int
    readings: list[list[Condition]]
    doubt: str = ""
    settled: bool = False  # any “not” before it is already in its reading
    negated: bool = False
    vague: bool = False
    plain: bool = False  # a filter on its wording alone, whatever role a tagger gives it

    @property
    def columns(self) -> set[str]:
        return {condition.column for reading in self.readings for condition in reading}


@dataclass
class Scene:
    sentence: Sentence
    vocabulary: Vocabulary
    meaning: Meaning
    today: date
    mentions: list[Mention]  # those that may be filters
    hits: list[Hit]
    hinted: set[int]
    closed: set[int]  # tokens that have another role
    anchors: set[int] = field(default_factory=set)  # tokens that start a filter of their own
    used: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.cues: dict[int, dict[str, float]] = defaultdict(dict)
        self._bridges: set[int] = set()
        for hit in self.hits:
            share = min(1, (hit.size + 0.5) / (hit.end - hit.start)) * (
                hit.size > 0 or self._long(hit)
            )
            for sense in hit.senses:
                for index in range(hit.start, hit.end) if share and not sense.values else ():
                    held = self.cues[index].get(sense.column, 0)
                    self.cues[index][sense.column] = max(held, sense.strength * share)
            if self._long(hit):
                self._bridges.update(range(hit.start, hit.end))

    @staticmethod
    def _long(hit: Hit) -> bool:
        return hit.end - hit.start > 1

    def is_hinted(self, start: int, end: int) -> bool:
        return not self.hinted.isdisjoint(range(start, end))

    def is_free(self, start: int, end: int) -> bool:
        return self.used.isdisjoint(range(start, end))

    def around(self, start: int, end: int, own: float = 0.3) -> Iterator[tuple[int, float]]:
        """The tokens of the same phrase, with how much each counts."""
        yield from ((index, own) for index in range(start, end))
        yield from self._walk(range(start - 1, max(start - 1 - REACH, -1), -1))
        after = list(self._walk(range(end, min(end + REACH, len(self.sentence)))))
        # In “under 30 earning over 45k”, the word between belongs to what follows it.
        following = after[-1][0] + 1 if after else end
        leads_on = following in self.anchors and self.sentence.has(
            following, *COMPARISONS, "between"
        )
        yield from ((index, weight * (0.4 if leads_on else 1)) for index, weight in after)

    def _walk(self, indices: range) -> Iterator[tuple[int, float]]:
        sentence, weight = self.sentence, 1.0
        for index in indices:
            if index in self.closed or index in self.anchors:
                return
            if index not in self._bridges:
                if sentence.has(index, *BREAKS) or (
                    indices.step > 0 and sentence.has(index, "not")
                ):
                    return
                if sentence.has(index, "relative", "opener"):
                    # “a member for over a year” and “a party with over 4” reach past it, faintly.
                    if indices.step > 0:
                        return
                    weight *= 0.8 if index == indices.start else 0.3
            if index not in self.used:
                yield index, weight
            if sentence.has(index, "row"):
                weight *= 0.6
            elif not sentence.is_function(index):
                weight *= FADE
            elif indices.step > 0 and sentence.has(index, "preposition"):
                weight *= FADE

    def evidence(self, start: int, end: int, own: float = 0.3) -> dict[str, float]:
        scores: dict[str, float] = defaultdict(float)
        for index, weight in self.around(start, end, own):
            for column, strength in self.cues.get(index, {}).items():
                faint = strength < WHOLE and self.sentence.has(index, "row", "last")
                scores[column] += weight * strength * (0.45 if faint else 1)
        return scores

    def likeliest(self, start: int, end: int, strengths: dict[str, float]) -> list[str]:
        """Which of the columns that some words could mean, given the words around them."""
        evidence = self.evidence(start, end, own=0)
        return leaders({n: (s**2 + evidence[n]) * self.prior(n) for n, s in strengths.items()})

    def claim(
        self, start: int, end: int, readings: list[list[Condition]], doubt: str = ""
    ) -> Claim:
        """Claim the tokens, along with the nearby words that only name the same column."""
        columns = {condition.column for reading in readings for condition in reading}
        mine = set(range(start, end))
        near = {index for index, weight in self.around(start, end) if weight > 0.4}
        mine |= {
            i
            for i in near
            if columns & self.cues.get(i, {}).keys() and not self.sentence.has(i, "not")
        }
        for mention in self.mentions:
            tokens = set(range(mention.start, mention.end))
            names_other = mention.sure and mention.senses and columns.isdisjoint(mention.columns)
            if names_other and not any(
                self.vocabulary.profiles[name].is_flag and self.can_filter(name)
                for name in mention.columns
            ):
                names_other = columns.isdisjoint(sense.column for sense in mention.senses)
            if names_other and not tokens & set(range(start, end)):
                mine -= tokens
        self.used |= mine
        self.anchors.update(range(start, end))
        return Claim(min(mine), max(mine) + 1, readings, doubt)

    def can_filter(self, column: str) -> bool:
        return self.vocabulary.schema.columns[column].visible

    def prior(self, column: str) -> float:
        """Columns known before the action are the likelier filters."""
        role = self.vocabulary.schema.columns[column].role
        return {"after_action": 0.42, "outcome": 0.3}.get(role, 1)


def leaders(scores: dict[str, float]) -> list[str]:
    """The best, and any rivals too close to pass over."""
    ranked = sorted(scores, key=lambda name: -scores[name])
    return [name for name in ranked if scores[name] >= CLOSE * scores[ranked[0]] > 0]
