"""How large a holdout must be: 80% power at the 5% level, two-sided."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from tools.arrays import Array
from tools.campaign.trial import rate_difference
from tools.causal.estimates import t95
from tools.causal.study import Study
from tools.policy.rules import Policy, first_match
from tools.table import SMALLEST_GROUP

Z80 = 0.841621
SHARES = [percent / 100 for percent in range(5, 51)]
# A smaller holdout, or one with fewer rare outcomes, is too lumpy for a normal interval.
FEWEST_UNITS = 10
FEWEST_EVENTS = 25


@dataclass(frozen=True)
class Noise:
    """How much the outcome varies among the rows that a plan covers."""

    mean: float
    variance: float
    plan_variance: float
    binary: bool
    skew: float = 0
    likeness: float = 0  # the correlation of two rows in one cluster
    unevenness: float = 1  # of the clusters' sizes: their mean square over their squared mean

    @classmethod
    def of(cls, study: Study, policy: Policy, rows: Array) -> Self:
        outcome = study.outcome[rows]
        mean, variance = float(outcome.mean()), float(outcome.var(ddof=1))
        binary = study.table.schema.binary_outcome
        plan_variance = variance if binary else _plan_variance(study, policy, rows)
        skew = float(np.mean((outcome - mean) ** 3) / variance**1.5) if variance else 0
        together = () if study.clusters is None else _together(outcome, study.clusters[rows])
        return cls(mean, variance, plan_variance, binary, skew, *together)


@dataclass(frozen=True)
class Trial:
    """An audience to split. Its units are its clusters, or else its rows."""

    noise: Noise
    rows: int
    units: int
    direction: int  # of the change looked for: a rate's variance moves with it

    def held_units(self, share: float) -> int:
        return min(max(round(share * self.units), 2), self.units - 2)

    def detectable(self, share: float) -> float:
        noise, held = self.noise, self.held_units(share)
        sizes = held, self.units - held
        if noise.binary and self.units == self.rows:
            groups = np.array(sizes[::-1])
            effect = _detectable_rate(noise.mean, self.direction, groups)
            possible = 0 <= noise.mean + self.direction * effect <= 1
            return effect if possible else _detectable_rate(noise.mean, -self.direction, groups)
        spread = noise.likeness * noise.unevenness + (1 - noise.likeness) * self.units / self.rows
        effect, plan_variance = 0.0, noise.plan_variance
        for _ in range(20):
            parts = spread * noise.variance / sizes[0], spread * plan_variance / sizes[1]
            freedom = sum(parts) ** 2 / sum(
                p**2 / (n - 1) for p, n in zip(parts, sizes, strict=True)
            )
            effect = (t95(freedom) + _t80(freedom)) * math.sqrt(sum(parts))
            if not noise.binary:
                break
            rate = min(max(noise.mean + self.direction * effect, 0), 1)
            plan_variance = rate * (1 - rate)
        return effect

    def smallest_share(self, effect: float) -> float:
        """The least holdout that detects `effect`; where none does, an even split."""
        enough = (s for s in SHARES if self.is_smooth(s) and self.detectable(s) <= effect)
        return next(enough, SHARES[-1])

    def is_smooth(self, share: float) -> bool:
        # Cochran's rule. For a rare event the squared skew is about one over its rate.
        fewest_rows = FEWEST_EVENTS * (self.noise.skew**2 + 4)
        return self.held_units(share) >= FEWEST_UNITS and share * self.rows >= fewest_rows

    def units_needed(self, effect: float) -> int | None:
        """Of their present size, split evenly. None beyond any real audience."""
        units = self.units
        while units < 10**9:
            shortfall = self._with(units).detectable(0.5) / effect if effect else math.inf
            if shortfall <= 1:
                return units
            # The detectable change falls about as the square root of the size.
            units = math.ceil(units * min(max(shortfall, 1.01), 100))
        return None

    def _with(self, units: int) -> "Trial":
        return Trial(self.noise, self.rows * units // self.units, units, self.direction)


def audience_units(clusters: Array, rows: int) -> int:
    """The clusters in an audience, on the cautious side.

    Small ones, such as households, grow in number with the audience. Large ones, such as stores,
    are taken to be no more than the data has.
    """
    known = len(np.unique(clusters))
    size = len(clusters) / known
    return round(rows / size) if size < SMALLEST_GROUP else min(known, round(rows / size))


def _detectable_rate(today: float, direction: int, sizes: Array) -> float:
    """Where the near end of the readout's interval clears zero in 8 tests out of 10.

    That end is noisier than the gap itself, because the interval's width moves with the rates.
    """

    def clearance(rates: Array) -> float:
        return min(direction * end for end in rate_difference(rates.clip(0, 1), sizes).interval)

    effect = 0.0
    for _ in range(8):
        rates = np.array([today + direction * effect, today]).clip(0, 1)
        steps = np.diag(np.sqrt(rates * (1 - rates) / sizes))
        spread = math.hypot(*(clearance(rates + s) - clearance(rates - s) for s in steps)) / 2
        effect = min(effect + Z80 * spread - clearance(rates), 1)
    return effect


def _t80(freedom: float) -> float:
    return Z80 + 0.36 / freedom + 0.17 / freedom**2


def _together(outcome: Array, clusters: Array) -> tuple[float, float]:
    sizes, spread = np.bincount(clusters), outcome - outcome.mean()
    count, squares = np.count_nonzero(sizes), float(np.square(spread).sum())
    pairs = float((sizes * (sizes - 1.0)).sum())
    products = np.square(np.bincount(clusters, spread)).sum() * count / max(count - 1, 1) - squares
    likeness = products / pairs / (squares / len(outcome)) if pairs and squares else 0
    return float(np.clip(likeness, 0, 1)), float(count * np.square(sizes / len(outcome)).sum())


def _plan_variance(study: Study, policy: Policy, rows: Array) -> float:
    """From the rows that got what the plan would give them, weighted to stand for all."""
    outcome, rule = study.outcome[rows], first_match(policy.rules, study.table.frame)[rows]
    weights = np.ones(len(rows))
    for index, each in enumerate(policy.rules):
        arm = study.arm(each.action, rows[rule == index])
        weights[rule == index] = arm.got * arm.supported / np.maximum(arm.chance, 1e-9)
    few = weights.sum() ** 2 <= 100 * np.square(weights).sum()
    if few or study.attempts is not None:
        return float(outcome.var(ddof=1))
    return float(np.cov(outcome, aweights=weights))
