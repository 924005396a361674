"""A message while its filters are being read, and which words point at which column."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import product

from agent.understanding.phrases.table.hits import Hit
from agent.understanding.phrases.table.meaning import Likeness, Meaning
from agent.understanding.phrases.table.mentions import Mention
from agent.understanding.phrases.table.profiles import Profile
from agent.understanding.phrases.table.vocabulary import DESCRIPTION_PART, WHOLE, Vocabulary
from agent.understanding.phrases.text.bounds import COMPARISON
from agent.understanding.phrases.text.sentence import Sentence
from tools.conditions import Condition

REACH = 9  # tokens
FADE = 0.85  # for each word passed on the way
OWN = 0.3  # what a phrase's own words count: “older than”, “months ago”
CLOSE = 0.82  # a rival that scores this share of the best is as good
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
    hinted: set[int]  # the tokens of the phrase in question, if there is one
    closed: set[int]  # tokens that belong to something else
    anchors: set[int] = field(default_factory=set)  # tokens that are a filter of their own

    def __post_init__(self) -> None:
        self.cues: dict[int, dict[str, float]] = defaultdict(dict)  # token, column, strength
        self._likeness: dict[str, Likeness] = {}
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

    def likeness(self, spans: Sequence[tuple[int, int]]) -> list[Likeness]:
        """How close each run of tokens lies to everything in the table."""
        phrases = [self.sentence.quote(*span) for span in spans]
        new = [phrase for phrase in dict.fromkeys(phrases) if phrase not in self._likeness]
        self._likeness.update(zip(new, self.meaning.likeness(new), strict=True))
        return [self._likeness[phrase] for phrase in phrases]

    def cue(self, index: int, column: str) -> float:
        return self.cues[index].get(column, 0)

    def can_filter(self, column: str) -> bool:
        return self.profiles[column].column.visible

    def prior(self, column: str) -> float:
        return PRIORS.get(self.profiles[column].column.role, 1)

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


def leaders(scores: dict[str, float]) -> list[str]:
    """The best, and any rivals too close to pass over."""
    ranked = sorted(scores, key=lambda name: -scores[name])
    return [name for name in ranked if scores[name] >= CLOSE * scores[ranked[0]] > 0]
