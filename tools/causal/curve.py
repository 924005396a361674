"""What is kept of a continuous action, so that any dose can be scored later."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tools.arrays import Array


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
    codes: Array  # (rows,) the bin of the dose that each row got
    spline: Array  # (terms, bins) the model's spline, made orthonormal over the rows
    width: Array  # () how far a dose may be from another and still speak for it
    centre: Array  # (rows,) the dose that each row was expected to get
    stratum: Array  # (rows,) rows of one stratum scatter alike round their centres
    offsets: Array  # (offsets,) evenly spaced distances from the centre
    scatter: Array  # (strata, offsets) the mean nearness to a dose at each distance

    def nearness(self, dose: float) -> Array:
        """1 for rows that got this very dose, fading to 0 at `width` away."""
        place = position(dose, self.scale)
        near = np.maximum(1 - ((self.bins - place) / self.width) ** 2, 0)
        seen = self.knots[0] - 1e-9 <= place <= self.knots[-1] + 1e-9
        nearness: Array = (near * seen).astype(np.float32).take(self.codes)
        return nearness

    def chance(self, dose: float) -> Array:
        """The nearness to this dose that each row could expect."""
        start, step = float(self.offsets[0]), float(self.offsets[1] - self.offsets[0])
        place = (float(position(dose, self.scale)) - start - self.centre) / step + 0.5
        column = place.clip(0, len(self.offsets) - 1).astype(np.int32)
        chance: Array = self.scatter.take(self.stratum * len(self.offsets) + column)
        return chance

    def borrowing(self, dose: float, weight: Array) -> Array:
        """The further weight with which each row, through the spline, bears on this dose.

        The rows near a dose cannot check the model's bend between them. Counting what the bend
        owes to every row puts its noise into the interval.
        """
        near = np.bincount(self.codes, weight, len(self.bins))
        if not near.any():
            return np.zeros_like(weight)
        here = [np.interp(position(dose, self.scale), self.bins, term) for term in self.spline]
        unchecked = here - (self.spline * near).sum(1) / near.sum()
        weights: Array = (unchecked[:, None] * self.spline).sum(0).astype(np.float32)[self.codes]
        return weights

    def expected(self, dose: float, rows: Any) -> Array:
        """(folds, rows): every fold's model at this dose."""
        place = float(np.interp(position(dose, self.scale), self.knots, np.arange(len(self.knots))))
        low = min(int(place), len(self.knots) - 2)
        below, above = self.fits[:, low][:, rows], self.fits[:, low + 1][:, rows]
        expected: Array = below + (place - low) * (above - below)
        bends = [[np.interp(position(dose, self.scale), self.bins, bend)] for bend in self.bends]
        expected += np.array(bends, np.float32)
        return expected
