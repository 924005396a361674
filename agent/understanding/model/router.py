"""Finds the requests in a message, with their intents and slots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray

from agent.understanding.corpus.marked import Span
from agent.understanding.corpus.messages import ALONE
from agent.understanding.model.cues import Cues
from agent.understanding.model.encoder import MOST_TOKENS
from agent.understanding.model.linear import Linear, Scores
from agent.understanding.model.network import NO_ROLE, WORD, Network
from agent.understanding.phrases.linking.linker import Linker
from agent.understanding.phrases.linking.terms import Tag
from tools.refusal import Refusal

LINEAR_WEIGHT = 3.5  # turns the linear model's margins into log odds
NEW_REQUEST = 4  # the log odds that words must gain by standing as a request of their own
NEW_SLOT = 1
SURE = 0.7  # a message is split only where each part is this plain
JOINTS = {*",.;:?!-–—&+", "and", "then", "also", "plus", "y", "und", "et"}


@dataclass(frozen=True)
class Request:
    intent: str
    span: tuple[int, int]
    slots: list[Span]
    confidence: float
    tags: Sequence[Tag] = ()

    def spans(self, *roles: str) -> list[tuple[int, int]]:
        return [(start, end) for role, start, end in self.slots if role in roles]


@dataclass(frozen=True)
class Router:
    network: Network
    linear: Linear
    linker: Linker

    def parse(self, text: str, cues: Cues, priors: Mapping[str, float]) -> list[Request]:
        """The requests in a message, in order. `priors` are log odds for or against intents."""
        found = list(WORD.finditer(text))
        if not found:
            return []
        labels, spans = self.network.labels.intents, [match.span() for match in found]
        words = [self.linear.respelt(match[0], cues) for match in found]
        tokens = self.network.tokenize(words, cues)
        if len(tokens.ids) >= MOST_TOKENS:
            raise Refusal("That message is too long for me to read. Ask in a sentence or two.")
        with torch.inference_mode():
            output = self.network([tokens])
        intents, roles, _ = (scores[0].numpy() for scores in output)
        tags = self.network.tags(text, output[1][0], output[2][0])
        prior = np.array([priors.get(label, 0) for label in labels])

        @cache
        def read(start: int, end: int) -> Request:
            opinion = self.opinions([(" ".join(words[start:end]), cues)])[0]
            scores = intents[start:end].mean(0) + opinion + prior
            request = self._request(spans[start:end], scores, roles[start:end])
            return replace(request, tags=tags[start:end])

        joints = [not JOINTS.isdisjoint(map(str.lower, pair)) for pair in pairwise(["", *words])]
        together = intents[:, ~np.isin(labels, list(ALONE))]
        cuts = _cuts(together, np.where(joints, NEW_REQUEST, np.inf))
        whole = read(0, len(words))
        while len(cuts) > 2 and whole.intent not in ALONE:
            parts = [read(*ends) for ends in pairwise(cuts)]
            doubtful = _doubtful_cut(parts)
            if doubtful is None:
                return parts
            del cuts[doubtful]
        return [whole]

    def opinions(self, texts: list[tuple[str, Cues]]) -> Scores:
        """What the linear model adds to the network's scores for each text."""
        return LINEAR_WEIGHT * self.linear.scores(texts)

    def _request(self, words: list[tuple[int, int]], scores: Scores, roles: Scores) -> Request:
        labels = self.network.labels
        intent = labels.intents[scores.argmax()]
        roles = np.where(np.isin(labels.roles, labels.allowed[intent]), roles, -1e4)
        cuts = _cuts(roles, np.full(len(words), NEW_SLOT))
        slots = [
            Span(role, words[start][0], words[end - 1][1])
            for start, end in pairwise(cuts)
            if (role := labels.roles[roles[start:end].sum(0).argmax()]) != NO_ROLE
        ]
        confidence = 1 / np.exp((scores - scores.max()) / 2).sum()  # two opinions were added
        return Request(intent, (words[0][0], words[-1][1]), slots, float(confidence))


def _cuts(scores: Scores, costs: NDArray[np.float64]) -> list[int]:
    """The ends of the likeliest runs of one label, when a new run has a cost (Viterbi)."""
    best = np.zeros(scores.shape[1])
    paths: list[list[int]] = [[0] for _ in best]
    for index, cost in enumerate(costs):
        leader = int(best.argmax())
        for behind in np.flatnonzero(best < best[leader] - cost):
            best[behind], paths[behind] = best[leader] - cost, [*paths[leader], index]
        best += scores[index]
    return [*paths[int(best.argmax())], len(scores)]


def _doubtful_cut(parts: list[Request]) -> int | None:
    """A clause that is no clear request of its own is only background to its neighbour."""
    for index, part in enumerate(parts[1:], 1):
        if part.intent == parts[index - 1].intent:
            return index
    plainness = [0 if part.intent in ALONE else part.confidence for part in parts]
    weakest = int(np.argmin(plainness))
    return max(weakest, 1) if plainness[weakest] < SURE else None
