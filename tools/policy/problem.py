"""The search's input and output, as plain arrays."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tools.policy.axes import Axis
from tools.policy.histograms import Codes, Floats, Sums

FORBIDDEN = 1e6  # one such row outweighs the share of unsupported rows that a rule may have


@dataclass(frozen=True)
class Gauge:
    """Something that a plan uses up, by row and action. Each group of rows is one meter."""

    amounts: Sums
    groups: Codes
    size: int = 1


@dataclass(frozen=True)
class Ban:
    """Actions that no rule may give if it could ever meet a row in these bins."""

    actions: NDArray[np.bool_]
    bins: dict[str, int]  # by column, a mask


@dataclass(frozen=True)
class Problem:
    """Maximise the mean reward while `weights @ meters <= bounds`.

    A meter is a gauge's sum over one group, divided by the number of all rows. Meter 0 is cost.
    """

    axes: list[Axis]
    reward: Sums  # by row and action
    expected: Sums  # the reward without its noise, as far as a model knows it
    noise: Sums  # by row: the variance of a difference between two actions' rewards
    blocked: Sums  # by row and action: 1 where unsupported, or FORBIDDEN
    tried: Sums  # by row and action: 1 where the row really got it
    gauges: list[Gauge]
    weights: Floats
    bounds: Floats
    budget: float = np.inf
    fewest_rows: int = 1
    required: frozenset[str] = frozenset()  # columns that screening must keep
    bans: tuple[Ban, ...] = ()
    # By column and bin: the bins that must never get a cheaper action.
    dearer: dict[str, NDArray[np.uint64]] = field(default_factory=dict)

    @property
    def rows(self) -> int:
        return len(self.reward)

    @cached_property
    def scale(self) -> float:
        """About how much the choice of action matters to a row."""
        spread = np.ptp(self.expected[:: self.rows // 2000 + 1], axis=1).mean()
        return float(spread + np.sqrt(self.noise.mean() / self.rows)) or 1.0

    def charges(self, meter_prices: Floats, rows: slice = slice(None)) -> Sums:
        """What each action would be charged in each row, at these prices."""
        total = np.zeros_like(self.reward[rows])
        ends = np.cumsum([gauge.size for gauge in self.gauges])
        for gauge, prices in zip(self.gauges, np.split(meter_prices, ends[:-1]), strict=True):
            if prices.any():
                total += prices.astype(np.float32)[gauge.groups[rows], None] * gauge.amounts[rows]
        return total

    def guide(self, meter_prices: Floats) -> Sums:
        """Rewards net of charges, where a blocked action is clearly the worst."""
        charges = self.charges(meter_prices)
        guide: Sums = self.reward - charges
        if (rows := np.flatnonzero(self.blocked @ np.ones(guide.shape[1], np.float32))).size:
            worst = (self.expected[rows] - charges[rows]).min(axis=1, keepdims=True)
            blocked = self.blocked[rows]
            penalised = worst - self.scale * np.minimum(blocked, 20)
            guide[rows] = np.where(blocked > 0, penalised, guide[rows])
        return guide


@dataclass(frozen=True)
class Leaf:
    path: tuple[tuple[Axis, int], ...]  # from the root: a column and the mask of its bins
    action: int


@dataclass(frozen=True)
class Tree:
    leaves: list[Leaf]
    worth: float  # the mean reward, less the allowance for noise
    proven: bool  # no tree on these bins is worth more
    idle: frozenset[str]  # columns that screening found to be far behind the rest
