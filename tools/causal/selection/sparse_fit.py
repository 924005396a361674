"""Least squares in every cohort at once, under a group MCP that keeps or drops a term in all.

It works on Gram matrices, so the rows are read once and every fold is solved together.
"""

from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from tools.arrays import Array
from tools.causal.selection.terms import FOLDS, Sample

CONCAVITY = 2.5  # a term this many times its threshold is no longer shrunk at all
SWEEPS = 8


class Term(NamedTuple):
    columns: tuple[str, ...]  # one, or an interacting pair
    features: slice
    shared: bool  # the same coefficients in every cohort, which a weaker signal can pay for


def chi_square(freedom: Array | float, chance: float) -> Array:
    """What noise exceeds with this chance (Wilson and Hilferty)."""
    spread = 2 / (9 * np.maximum(freedom, 1))
    cube: Array = (1 - spread - NormalDist().inv_cdf(chance) * np.sqrt(spread)) ** 3
    return np.maximum(freedom, 1) * cube


@dataclass(frozen=True)
class Moments:
    """Sums over each (fold, cohort)."""

    gram: Array  # (folds, cohorts, features, features)
    score: Array  # (folds, cohorts, features)

    @classmethod
    def of(cls, features: Array, outcome: Array, sample: Sample) -> "Moments":
        shape = (sample.cohorts, FOLDS, len(features))
        gram = np.array([features[:, cell] @ features[:, cell].T for cell in sample.cells])
        score = np.array([features[:, cell] @ outcome[cell] for cell in sample.cells])
        return cls(gram.reshape(*shape, -1).swapaxes(0, 1), score.reshape(shape).swapaxes(0, 1))

    def whole(self) -> "Moments":
        return Moments(self.gram.sum(0)[None], self.score.sum(0)[None])

    def training(self) -> "Moments":
        """All the rows first, and then all but each fold."""
        pairs = zip(vars(self.whole()).values(), (self.gram, self.score), strict=True)
        return Moments(*(np.concatenate([total, total - part]) for total, part in pairs))

    def explained(self, slopes: Array) -> Array:
        """By fold, how far these slopes lower the sum of squared errors."""
        fitted = (self.gram @ slopes[..., None])[..., 0]
        gain: Array = (slopes * (2 * self.score - fitted)).sum((1, 2))
        return gain


def whiten(gram: Array) -> tuple[Array, Array]:
    """Inverse roots and their ranks. The ridge quietens a feature that few rows have."""
    sizes, axes = np.linalg.eigh(gram.astype(float))
    sizes = np.maximum(sizes, 0)
    ridged = sizes + 2 + 1e-4 * sizes[..., -1:]
    return (axes / np.sqrt(ridged)[..., None, :]).astype(np.float32), (sizes / ridged).sum(-1)


class SparseFit:
    """Block coordinate descent. Each call of `solve` starts from the last."""

    def __init__(self, moments: Moments, terms: list[Term]) -> None:
        self.terms, self.gram = terms, moments.gram
        self.slopes = np.zeros_like(moments.score)
        self.score = moments.score.copy()  # of the residual
        self.roots, self.freedom, self.weights = [], [], []
        for term in terms:
            block = moments.gram[:, :, term.features, term.features]
            root, rank = whiten(block.sum(1, keepdims=True) if term.shared else block)
            self.roots.append(root)
            self.freedom.append(float(rank[0].sum()))
            self.weights.append(np.zeros((*root.shape[:2], 1, root.shape[2]), np.float32))

    def pull(self, index: int) -> Array:
        """The term's unpenalised weights, given all the others."""
        term = self.terms[index]
        score = self.score[:, :, None, term.features]
        pooled = score.sum(1, keepdims=True) if term.shared else score
        pull: Array = self.weights[index] + pooled @ self.roots[index]
        return pull

    def strengths(self) -> Array:
        pulls = map(self.pull, range(len(self.terms)))
        return np.sqrt([np.square(pull).sum((1, 2, 3)).max() for pull in pulls])

    def solve(self, thresholds: Array) -> None:
        for _ in range(SWEEPS):
            ratios = self.strengths() / thresholds
            # The strongest goes first, so that a look-alike does not take its place.
            live = [i for i in np.argsort(-ratios) if ratios[i] > 1 or self.weights[i].any()]
            if max((self._step(i, thresholds[i]) for i in live), default=0) < 0.1:
                return

    def _step(self, index: int, threshold: float) -> float:
        pull, features = self.pull(index), self.terms[index].features
        size = np.sqrt(np.square(pull).sum((1, 2, 3), keepdims=True)) + 1e-9
        weights = pull * np.clip((1 - float(threshold) / size) / (1 - 1 / CONCAVITY), 0, 1)
        change, self.weights[index] = weights - self.weights[index], weights
        moved = float(np.sqrt(np.square(change).sum((1, 2, 3)).max()))
        if moved:
            slopes = change @ self.roots[index].swapaxes(2, 3)
            self.slopes[:, :, features] += slopes[:, :, 0]
            self.score -= (slopes @ self.gram[:, :, features])[:, :, 0]
        return moved / threshold

    @property
    def kept(self) -> list[Term]:
        """The terms in the fit to all the rows."""
        return [term for term, held in zip(self.terms, self.weights, strict=True) if held[0].any()]


def added_gains(moments: Moments, terms: list[Term], noise: float) -> list[tuple[Term, float]]:
    """Terms in forward order, each with the squared error that it removes after those before."""
    gram, score = (part[0].astype(float) for part in vars(moments.whole()).values())
    gains, left = [], list(terms)

    def gain(term: Term) -> float:
        root, rank = whiten(gram[:, term.features, term.features])
        return float(np.square(score[:, None, term.features] @ root).sum() - noise * rank.sum())

    while left:
        best = max(left, key=gain)
        gains.append((best, max(gain(best), noise)))
        left.remove(best)
        root, _ = whiten(gram[:, best.features, best.features])
        along = gram[:, :, best.features] @ root
        score -= (along @ (score[:, None, best.features] @ root).swapaxes(1, 2))[..., 0]
        gram -= along @ along.swapaxes(1, 2)
    return gains
