"""Finds the requests in a message, with their intents and slots."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import torch
from numpy.typing import NDArray

from agent.understanding.corpus.marked import Span
from agent.understanding.corpus.messages import ALONE
from agent.understanding.model.cues import Cues
from agent.understanding.model.linear import Linear, Scores
from agent.understanding.model.network import NO_ROLE, Network

SWITCH_COST = 12  # log odds that a run of words must gain to count as a request of its own
LINEAR_WEIGHT = 4  # turns the linear model's margins into log odds


@dataclass(frozen=True)
class Request:
    intent: str
    span: tuple[int, int]
    slots: list[Span]
    confidence: float

    def spans(self, *roles: str) -> list[tuple[int, int]]:
        return [(start, end) for role, start, end in self.slots if role in roles]


@dataclass(frozen=True)
class Router:
    network: Network
    linear: Linear

    def parse(self, text: str, cues: Cues, barred: Collection[str] = ()) -> list[Request]:
        """The requests in a message, in order. None has a `barred` intent."""
        tokens, labels = self.network.tokenize(text, cues), self.network.labels.intents
        if not tokens.words:
            return []
        with torch.inference_mode():
            intents, roles = (scores[0].numpy() for scores in self.network([tokens]))
        intents[:, np.isin(labels, list(barred))] = -1e4
        runs = _runs(intents, np.isin(labels, list(ALONE)))
        parts = [text[tokens.words[run][0][0] : tokens.words[run][-1][1]] for run in runs]
        return [
            self._request(tokens.words[run], intents[run].mean(0) + opinion, roles[run])
            for run, opinion in zip(runs, self.opinions(parts, cues), strict=True)
        ]

    def opinions(self, texts: list[str], cues: Cues) -> Scores:
        """What the linear model adds to the network's scores for each text."""
        return LINEAR_WEIGHT * self.linear.scores(texts, cues)

    def _request(self, words: list[tuple[int, int]], scores: Scores, roles: Scores) -> Request:
        labels = self.network.labels
        intent = labels.intents[scores.argmax()]
        allowed = np.isin(labels.roles, labels.allowed[intent])
        tagged = zip(np.where(allowed, roles, -np.inf).argmax(1), words, strict=True)
        slots = []
        for role, group in groupby(tagged, key=lambda pair: labels.roles[pair[0]]):
            spans = [span for _, span in group]
            if role != NO_ROLE:
                slots.append(Span(role, spans[0][0], spans[-1][1]))
        confidence = 1 / np.exp((scores - scores.max()) / 2).sum()  # two opinions were added
        return Request(intent, (words[0][0], words[-1][1]), slots, float(confidence))


def _runs(intents: Scores, alone: NDArray[np.bool_]) -> list[slice]:
    """The likeliest split into runs of one intent each, by the Viterbi algorithm."""
    best = np.zeros(intents.shape[1])
    cuts: list[list[int]] = [[0] for _ in best]
    for index, scores in enumerate(intents):
        leader = int(np.where(alone, -np.inf, best).argmax())
        for behind in np.flatnonzero(~alone & (best < best[leader] - SWITCH_COST)):
            best[behind], cuts[behind] = best[leader] - SWITCH_COST, [*cuts[leader], index]
        best += scores
    starts = cuts[int(best.argmax())]
    return [slice(*ends) for ends in zip(starts, [*starts[1:], len(intents)], strict=True)]
