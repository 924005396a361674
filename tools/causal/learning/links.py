"""The three scales on which terms may add up."""

from enum import Enum

import numpy as np

from tools.arrays import Array


class Link(Enum):
    IDENTITY = "amounts"
    LOGIT = "odds"
    LOG = "ratios"

    def mean(self, score: Array) -> Array:
        if self is Link.IDENTITY:
            return score
        grown: Array = np.exp(score.clip(-20, 20))
        return grown if self is Link.LOG else grown / (1 + grown)

    def score(self, mean: float) -> float:
        if self is Link.IDENTITY:
            return mean
        odds = (mean + 1e-6) / (1 if self is Link.LOG else 1 - mean + 1e-6)
        return float(np.log(odds))

    def slopes(self, target: Array, score: Array) -> tuple[Array, Array]:
        """Each row's residual, and its weight in a Newton step."""
        mean = self.mean(score)
        if self is Link.IDENTITY:
            return target - mean, np.ones(len(mean))
        return target - mean, (mean if self is Link.LOG else mean * (1 - mean)) + 1e-9

    def loss(self, target: Array, score: Array) -> float:
        if self is Link.IDENTITY:
            return float(np.square(target - score).sum() / 2)
        grown = np.exp(score.clip(max=50))
        return float((grown if self is Link.LOG else np.log1p(grown)).sum() - target @ score)

    def noise(self, residual: Array, weight: Array) -> float:
        """The variance of a residual for each unit of weight."""
        if self is Link.LOGIT:
            return 1.0
        return max(float(residual @ residual / weight.sum()), 1e-6)

    def stride(self, target: Array, score: Array, change: Array) -> float:
        """How much of a Newton step to take: all of it, unless that makes the fit worse."""
        if self is Link.IDENTITY or np.abs(change).max() < 1:
            return 1.0
        limit = self.loss(target, score) + 10  # pruning and shrinking may cost a little
        strides = (1, 0.5, 0.25, 0.1)
        return next((s for s in strides if self.loss(target, score + s * change) < limit), 0.02)
