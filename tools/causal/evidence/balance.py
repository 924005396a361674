"""How alike the rows behind two actions are, as they came and once weighted."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd

from tools.arrays import Array, some_rows
from tools.bands import as_numbers
from tools.causal.estimates import Estimate, mean_interval
from tools.causal.segments.contrast import Contrast
from tools.causal.study import Arm, Study, least_chance
from tools.table import SMALLEST_GROUP, Value

TOLERABLE = 0.1  # standard deviations, the usual limit
GLARING = 0.25  # outside a randomised test, too large to leave even if chance could explain it
MOST_CELLS = 4_000_000
MOST_LEVELS = 12


class Gap(NamedTuple):
    """A column's largest difference between an action and the baseline, in standard deviations."""

    before: float
    after: float
    uneven_before: bool  # too large, and beyond chance
    uneven_after: bool


@dataclass(frozen=True)
class Weights:
    """Two rows of weights: for the action, and for the baseline."""

    rows: Array
    plain: Array
    adjusted: Array
    clusters: Array | None

    @classmethod
    def of(cls, contrast: Contrast, rows: Array) -> "Weights":
        study, sides = contrast.study, (contrast.action, contrast.baseline)
        pairs = zip(sides, contrast.arms, strict=True)
        plain, adjusted = np.array([_weights(study, *pair, rows) for pair in pairs]).swapaxes(0, 1)
        return cls(rows, plain, adjusted, None if study.clusters is None else study.clusters[rows])

    @property
    def effective(self) -> Array:
        """The number of evenly weighted rows that each side is worth (Kish)."""
        worth: Array = self.adjusted.sum(1) ** 2 / np.maximum((self.adjusted**2).sum(1), 1e-12)
        return worth

    def difference(self, values: Array, adjusted: bool = True) -> Estimate:
        shares = _shares(self.adjusted if adjusted else self.plain)
        means = shares @ values
        pulls = shares * (values - means[:, None])
        return mean_interval(
            means[0] - means[1] + len(values) * (pulls[0] - pulls[1]), self.clusters
        )


def _shares(weights: Array) -> Array:
    shares: Array = weights / np.maximum(weights.sum(1, keepdims=True), 1e-12)
    return shares


def _weights(study: Study, action: Value, arm: Arm, rows: Array) -> tuple[Array, Array]:
    got, chance = arm.got[rows].astype(float), arm.chance[rows].astype(float)
    floor = min(least_chance(arm.got), 1) / 3
    if study.attempts is not None and action in study.actions and action != 0:
        # A row that succeeded early was also treated as "up to k" asks.
        made = study.table.frame[study.table.schema.action].to_numpy(float)[rows]
        early = np.flatnonzero((made > 0) & (made < float(action)) & (study.outcome[rows] > 0))
        got[early] = 1
        chance[early] = study.chance[np.searchsorted(study.actions, made[early]), rows[early]]
    return got, got / np.maximum(chance, floor)


def balance(contrasts: list[Contrast], rows: Array) -> dict[str, Gap]:
    """Every adjusted column's worst gap over these contrasts."""
    table = contrasts[0].study.table
    names = [column.name for column in table.schema.covariates]
    rows = some_rows(rows, MOST_CELLS // max(len(names), 20))
    weights = [Weights.of(contrast, rows) for contrast in contrasts]
    bar = -NormalDist().inv_cdf(0.001 / max(1, len(names) * len(contrasts)))
    gaps = {}
    for name in names:
        features = np.array(list(_features(table.frame[name].iloc[rows])))
        if len(features):
            before, after = (_worst(features, weights, adjusted, bar) for adjusted in (False, True))
            glaring = after[0] > GLARING and not table.schema.randomised
            gaps[name] = Gap(before[0], after[0], before[1], after[1] or glaring)
    return gaps


def _worst(
    features: Array, weights: list[Weights], adjusted: bool, bar: float
) -> tuple[float, bool]:
    largest, uneven = 0.0, False
    for pair in weights:
        shares = _shares(pair.adjusted if adjusted else pair.plain)
        sizes = np.abs(features @ (shares[0] - shares[1]))
        largest = max(largest, size := float(sizes.max()))
        if size > TOLERABLE and not uneven:
            error = pair.difference(features[sizes.argmax()], adjusted).error
            uneven = size > bar * max(error, float(np.linalg.norm(shares[0] - shares[1])))
    return largest, uneven


def _features(cells: "pd.Series[float]") -> Iterator[Array]:
    """Standardised: a number's value and its blanks, or each common level."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        codes = cells.cat.codes.to_numpy().astype(np.intp) + 1
        flags = [codes == code for code in np.argsort(-np.bincount(codes))[:MOST_LEVELS]]
    else:
        values = as_numbers(cells)
        flags = [np.isnan(values)]
        if (~flags[0]).sum() >= SMALLEST_GROUP:
            values = np.clip(values, *np.quantile(values[~flags[0]], [0.001, 0.999]))
            if (spread := np.nanstd(values)) > 1e-12 * np.nanmax(np.abs(values)):
                yield np.nan_to_num((values - np.nanmean(values)) / spread)
    for flag in flags:
        if SMALLEST_GROUP <= (count := int(flag.sum())) <= len(flag) - SMALLEST_GROUP:
            part = count / len(flag)
            yield (flag - part) / (part * (1 - part)) ** 0.5
