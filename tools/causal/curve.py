"""What is kept of a continuous action, so that any dose can be scored later."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def position(dose: Any, scale: Any) -> Any:
    """Where a dose lies on the curve's axis, which squeezes a long tail above `scale`."""
    return np.arcsinh(dose / scale) if scale else dose


@dataclass(frozen=True)
class Curve:
    """Each row's expected outcome along the doses, and its chance of getting each."""

    scale: Array  # () every distance below is between positions
    knots: Array  # (knots,) rising
    fits: Array  # (folds, knots, rows) the outcome, by the model that never saw each fold
    bins: Array  # (bins,) finer than the knots
    bends: Array  # (folds, bins) what the curve adds to straight lines between knots
    width: Array  # () how far a dose may be from another and still speak for it
    centre: Array  # (rows,) the dose that each row was expected to get
    stratum: Array  # (rows,) rows of one stratum scatter alike round their centres
    offsets: Array  # (offsets,) evenly spaced distances from the centre
    scatter: Array  # (strata, offsets) the mean nearness to a dose at each distance

    def nearness(self, given: Array, dose: float) -> Array:
        """1 for rows that got this very dose, fading to 0 at `width` away."""
        place = position(dose, self.scale)
        near: Array = np.maximum(1 - ((position(given, self.scale) - place) / self.width) ** 2, 0)
        seen = self.knots[0] - 1e-9 <= place <= self.knots[-1] + 1e-9
        return (near * seen).astype(np.float32)

    def chance(self, dose: float, rows: Any) -> Array:
        """The nearness to this dose that each row could expect."""
        step = self.offsets[1] - self.offsets[0]
        place = np.rint((position(dose, self.scale) - self.offsets[0] - self.centre[rows]) / step)
        column = np.clip(place, 0, len(self.offsets) - 1).astype(np.intp)
        chance: Array = self.scatter[self.stratum[rows], column]
        return chance

    def expected(self, dose: float, rows: Any) -> Array:
        """(folds, rows): every fold's model at this dose."""
        place = float(np.interp(position(dose, self.scale), self.knots, np.arange(len(self.knots))))
        low = min(int(place), len(self.knots) - 2)
        below, above = self.fits[:, low][:, rows], self.fits[:, low + 1][:, rows]
        expected: Array = below + (place - low) * (above - below)
        expected += [[np.interp(position(dose, self.scale), self.bins, b)] for b in self.bends]
        return expected
