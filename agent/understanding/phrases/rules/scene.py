"""A message while its filters are being read: what is claimed, and what points at which column."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import product

from agent.understanding.phrases.table.hits import Hit
from agent.understanding.phrases.table.meaning import Meaning
from agent.understanding.phrases.table.mentions import Mention
from agent.understanding.phrases.table.profiles import Profile
from agent.understanding.phrases.table.vocabulary import DESCRIPTION_PART, WHOLE, Vocabulary
from agent.understanding.phrases.text.bounds import COMPARISON
from agent.understanding.phrases.text.sentence import Sentence
from tools.conditions import Condition

REACH = 9  # tokens
FADE = 0.85  # for each word passed on the way
OWN = 0.3  # what a phrase's own words count: “older than”, “months ago”
CLOSE = 0.82  # a rival that scores this share of the best is asked about
SHARED = 3  # columns
PRIORS = {"after_action": 0.42, "outcome": 0.3}  # what is known beforehand is the likelier filter
BREAKS = "and or but comma stop contrast except cut"

Reading = list[Condition]


@dataclass(frozen=True)
class Claim:
    """Tokens that pick out rows. With a doubt, the readings are the choices to offer."""

    start: int
    end: int
    readings: list[Reading]
    doubt: str = ""
    plain: bool = False  # a filter on its wording alone, whatever role a tagger gives it
    vague: bool = False
    negated: bool = False  # any “not” before it is already in its readings

    @property
    def columns(self) -> set[str]:
        return {condition.column for reading in self.readings for condition in reading}


@dataclass
class Scene:
    sentence: Sentence
    vocabulary: Vocabulary
    meaning: Meaning
    today: date
    in_force: Sequence[Condition]  # the thread's filters, oldest first
    mentions: list[Mention]
    hits: list[Hit]
    hinted: set[int]  # tokens that a tagger took for a filter
    closed: set[int]  # tokens that have another role
    anchors: set[int] = field(default_factory=set)  # tokens that are a filter of their own
    used: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.cues: dict[int, dict[str, float]] = defaultdict(dict)  # token, column, strength
        self._bridges = {index for hit in self.hits if len(hit.tokens) > 1 for index in hit.tokens}
        for hit in (hit for hit in self.hits if not self.sentence.has(hit.start, "correcting")):
            share = min(1, (hit.size + 0.5) / len(hit.tokens))  # small words add little
            names = [s for s in hit.senses if not s.values and (hit.size or len(hit.tokens) > 1)]
            for index, sense in product(hit.tokens, names):
                held = self.cue(index, sense.column)
                self.cues[index][sense.column] = max(held, sense.strength * share)
        for cues in self.cues.values():  # a word in many descriptions says little about any
            weak = {name: cue for name, cue in cues.items() if cue <= DESCRIPTION_PART}
            weak.pop(self.vocabulary.schema.action, None)
            cues.update({name: cue * min(1, SHARED / len(weak)) for name, cue in weak.items()})
        for mention in self.mentions:  # the “fare” of “rival fare” says less about other fares
            if mention.kind == "column" and mention.sure and len(mention.tokens) > 1:
                for cues in (self.cues[index] for index in mention.tokens):
                    cues.update({n: cue / 2 for n, cue in cues.items() if n not in mention.columns})

    @property
    def profiles(self) -> dict[str, Profile]:
        return self.vocabulary.profiles

    @property
    def action(self) -> Profile:
        return self.profiles[self.vocabulary.schema.action]

    def cue(self, index: int, column: str) -> float:
        return self.cues[index].get(column, 0)

    def can_filter(self, column: str) -> bool:
        return self.profiles[column].column.visible

    def prior(self, column: str) -> float:
        return PRIORS.get(self.profiles[column].column.role, 1)

    def is_hinted(self, start: int, end: int) -> bool:
        return not self.hinted.isdisjoint(range(start, end))

    def is_free(self, start: int, end: int) -> bool:
        return self.used.isdisjoint(range(start, end))

    def around(self, start: int, end: int) -> dict[int, float]:
        """The other tokens of the same phrase, with how much each counts."""
        before = dict(self._walk(range(start - 1, max(start - 1 - REACH, -1), -1)))
        after = dict(self._walk(range(end, min(end + REACH, len(self.sentence)))))
        following = max(after, default=end - 1) + 1
        if following in self.anchors and self.sentence.has(following, f"{COMPARISON} between"):
            # In “under 30 earning over 45k”, the word between belongs to what follows it.
            after = {index: 0.4 * weight for index, weight in after.items()}
        return before | after

    def _walk(self, indices: range) -> Iterator[tuple[int, float]]:
        sentence, weight, onward = self.sentence, 1.0, indices.step > 0
        breaks = f"{BREAKS} not relative opener" if onward else BREAKS
        for index in indices:
            loose = index not in self._bridges
            if index in self.closed | self.anchors or (loose and sentence.has(index, breaks)):
                return
            if loose and sentence.has(index, "relative opener"):
                weight *= 0.8 if index == indices.start else 0.3  # “a member for over a year”
            if index not in self.used:
                yield index, weight
            if sentence.has(index, "row"):
                weight *= 0.6
            elif not sentence.is_function(index) or (onward and sentence.has(index, "preposition")):
                weight *= FADE

    def evidence(self, start: int, end: int, own: float = OWN) -> dict[str, float]:
        """How strongly the words around some tokens name each column."""
        scores: dict[str, float] = defaultdict(float)
        weights = self.around(start, end) | dict.fromkeys(range(start, end), own)
        for index, weight in weights.items():
            for column, strength in self.cues[index].items():
                faint = strength < WHOLE and self.sentence.has(index, "row last")
                scores[column] += weight * strength * (0.45 if faint else 1)
        return scores

    def likeliest(self, start: int, end: int, strengths: dict[str, float]) -> list[str]:
        """Which of the columns that some words could mean, given the words around them."""
        evidence = self.evidence(start, end, own=0)
        return leaders({n: (s**2 + evidence[n]) * self.prior(n) for n, s in strengths.items()})

    def claim(self, start: int, end: int, readings: list[Reading], plain: bool = False) -> Claim:
        """Claim the tokens, with the nearby words that name the same column.

        Unless there is just one reading, the claim asks which column is meant.
        """
        columns = {condition.column for reading in readings for condition in reading}
        near = (index for index, weight in self.around(start, end).items() if weight > 0.4)
        naming = {
            i for i in near if columns & self.cues[i].keys() and not self.sentence.has(i, "not")
        }
        others = {i for m in self.mentions if self._names_another(m, columns) for i in m.tokens}
        mine = set(range(start, end)) | (naming - others)
        self.used |= mine
        self.anchors.update(range(start, end))
        doubt = f"Which column is “{self.sentence.quote(start, end)}” about?"
        return Claim(min(mine), max(mine) + 1, readings, "" if len(readings) == 1 else doubt, plain)

    def _names_another(self, mention: Mention, columns: set[str]) -> bool:
        if not (mention.sure and mention.senses) or not columns.isdisjoint(mention.columns):
            return False
        is_flag = any(self.profiles[n].is_flag and self.can_filter(n) for n in mention.columns)
        return is_flag or columns.isdisjoint(sense.column for sense in mention.senses)


def leaders(scores: dict[str, float]) -> list[str]:
    """The best, and any rivals too close to pass over."""
    ranked = sorted(scores, key=lambda name: -scores[name])
    return [name for name in ranked if scores[name] >= CLOSE * scores[ranked[0]] > 0]
