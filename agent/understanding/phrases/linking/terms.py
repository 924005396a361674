"""The stretches of a message that each state one condition, as the router hears them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from agent.understanding.phrases.text.sentence import Sentence

FAINT = 0.3  # a weaker chance than this starts no term
EDGES = "and or comma stop"


class Tag(NamedTuple):
    """A word's place in the text, and the chances that the router gives it."""

    start: int
    end: int
    inside: float  # that it is part of a term
    opens: float  # that it is the first word of one
    denied: float  # that it is part of one that the words around it deny
    filters: float  # that it is part of a phrase that picks out rows
    plain: float  # that it has no role at all


@dataclass(frozen=True)
class Stretch:
    start: int  # in tokens
    end: int

    @property
    def tokens(self) -> range:
        return range(self.start, self.end)

    def shared(self, other: "Stretch") -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))


class Hearing:
    """The router's tags, laid over the grammar's tokens."""

    def __init__(self, sentence: Sentence, tags: Sequence[Tag], closed: set[int]) -> None:
        chances = np.zeros((len(sentence), 5))
        for start, end, inside, opens, *others in tags:
            for index in set(sentence.inside((start, end))) - closed:
                first = sentence.tokens[index].start <= start
                chances[index] = np.maximum(chances[index], (inside, opens * first, *others))
        self.inside, self.opens, self.denied, self.filters, self.plain = chances.T
        runs: list[list[int]] = []
        for index in map(int, np.flatnonzero(self.inside > FAINT)):
            if runs and runs[-1][-1] == index - 1 and self.opens[index] < self.inside[index] / 2:
                runs[-1].append(index)
            else:
                runs.append([index])
        worded = ([index for index in run if not sentence.has(index, EDGES)] for run in runs)
        self.terms = [Stretch(run[0], run[-1] + 1) for run in worded if run]

    def part(self, comparisons: Sequence[Stretch]) -> None:
        """No term holds two comparisons: “under 30 earning 45k or more”."""
        for first, second in pairwise(comparisons):
            for at, term in enumerate(self.terms):
                if term.start < first.end <= second.start < term.end:
                    halves = Stretch(term.start, first.end), Stretch(first.end, term.end)
                    self.terms[at : at + 1] = halves
                    break

    def term_at(self, words: Stretch) -> Stretch:
        """The term that shares most with these words, stretched to hold them all."""
        term = max(
            [term for term in self.terms if term.shared(words)], key=words.shared, default=words
        )
        return Stretch(min(term.start, words.start), max(term.end, words.end))

    def denial(self, words: Stretch) -> float:
        """The chance that these words are denied, if they state a condition."""
        return float(self.denied[words.tokens].sum() / max(self.inside[words.tokens].sum(), 0.05))
