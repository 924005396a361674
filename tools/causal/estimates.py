"""A mean with an interval that stays honest for small, skewed and clustered groups."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.figures import Interval

Z95 = 1.959964
Z99 = 2.576
MANY = 100_000  # rows, past which the variance is as good as known


class Estimate(NamedTuple):
    value: float
    error: float
    interval: Interval

    def within(self, least: float, most: float) -> "Estimate":
        value, low, high = (min(max(end, least), most) for end in (self.value, *self.interval))
        return Estimate(value, self.error, (low, high))


def mean_interval(
    values: NDArray[Any], clusters: NDArray[Any] | None = None, doubt: float = 0.0
) -> Estimate:
    """The mean of per-row scores. `doubt` is a further error that the rows cannot show."""
    value = float(values.mean(dtype=np.float64))
    units = len(values)
    spread = values - value if units > MANY else np.subtract(values, value, dtype=np.float64)
    if clusters is not None:
        units = int(np.count_nonzero(np.bincount(clusters)))
        spread = np.bincount(clusters, spread)
    if units < 2:
        return Estimate(value, math.inf, (-math.inf, math.inf))
    squares = np.square(spread, out=spread)
    total = float(squares.sum())
    error = math.hypot(math.sqrt(total * units / (units - 1)) / len(values), doubt)
    # When a few rows carry the variance, it is itself uncertain (Satterthwaite).
    unevenness = 0 if units > MANY else float(np.square(squares).sum()) - total**2 / units
    freedom = min(units - 1, 2 * total**2 / unevenness) if unevenness > 0 else units - 1
    reach = t95(max(freedom, min(units - 1, 4))) * error
    return Estimate(value, error, (value - reach, value + reach))


def t95(freedom: float) -> float:
    """Student's 97.5% point, by a series that spares every answer the import of scipy."""
    if freedom < 3:
        return 12.706 if freedom < 2 else 4.303
    return Z95 + 2.37227 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3 + 1.9 / freedom**4
