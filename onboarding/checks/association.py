"""How closely one column follows another."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from onboarding.reading.columns import Typed
from tools.conditions import Mask

FEW = 30  # a number with more values than this is a measure, not a set of labels
SAMPLE = 60_000
NEIGHBOURS = 40


@dataclass(frozen=True)
class Sample:
    """A column on some of the rows."""

    type: str
    values: "pd.Series[Any]"

    @classmethod
    def of(cls, typed: Typed, rows: NDArray[np.intp]) -> "Sample":
        return cls(typed.type, typed.values.iloc[rows].reset_index(drop=True))

    @cached_property
    def codes(self) -> NDArray[np.intp]:
        """0, 1, 2… in order of value; a blank is one more value."""
        return pd.factorize(self.values, sort=True, use_na_sentinel=False)[0]

    @cached_property
    def count(self) -> int:
        return int(self.codes.max()) + 1

    @cached_property
    def blank(self) -> Mask:
        return self.values.isna().to_numpy()

    @property
    def ordered(self) -> bool:
        return not isinstance(self.values.dtype, pd.CategoricalDtype)

    @property
    def measured(self) -> bool:
        return self.ordered and self.count > min(FEW, len(self.codes) / 5)

    @cached_property
    def ranks(self) -> NDArray[np.float64]:
        sizes = np.bincount(self.codes)
        return np.asarray((np.cumsum(sizes) - sizes / 2)[self.codes])

    def groups(self, most: int) -> NDArray[np.intp]:
        """Its values, or their quantiles, or its commonest values and the rest."""
        if self.count <= most:
            return self.codes
        if self.ordered:
            bands = (self.ranks * most / len(self.ranks)).astype(np.intp)
            return np.where(self.blank, most, bands)
        return np.minimum(self.codes, most)


def sample_rows(rows: int) -> NDArray[np.intp]:
    return np.sort(np.random.default_rng(0).permutation(rows)[:SAMPLE])


def crosstab(first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.intp]:
    shape = (int(first.max()) + 1, int(second.max()) + 1)
    table = np.bincount(first * shape[1] + second, minlength=shape[0] * shape[1]).reshape(shape)
    return table[table.any(axis=1)][:, table.any(axis=0)]


def misses(table: NDArray[np.intp]) -> tuple[float, float]:
    """Wrong guesses of the column given the row, as a share of all and of blind guessing's."""
    wrong = table.sum() - table.max(axis=1).sum()
    blind = table.sum() - table.sum(axis=0).max()
    return float(wrong / table.sum()), float(wrong / blind) if blind else 1.0


def correlation(first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    if len(first) < 3 or not (first.std() and second.std()):
        return 0.0
    return abs(float(np.corrcoef(first, second)[0, 1]))


def dependence(first: Sample, second: Sample, rows: NDArray[np.intp]) -> float:
    """How many standard deviations the pair is from independence, by a likelihood-ratio test."""
    table = crosstab(
        first.groups(4 if first.ordered else 12)[rows],
        second.groups(4 if second.measured else FEW)[rows],
    )
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    if not freedom:
        return 0.0
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    statistic = max(0.0, 2 * (table * np.log(np.maximum(table, 1) / expected)).sum())
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's normal form of chi-squared
    return float(((statistic / freedom) ** (1 / 3) - 1 + spread) / np.sqrt(spread))


def dependence_given(first: Sample, second: Sample, given: Sample) -> float:
    """The same, among rows that are neighbours in `given`, a number that `first` follows."""
    rows = np.flatnonzero(~(first.blank | given.blank))
    ties = np.random.default_rng(0).random((2, len(rows))) / 4
    blocks = np.argsort(np.argsort(given.ranks[rows] + ties[0])) // NEIGHBOURS
    sign = np.sign(np.cov(first.ranks[rows], given.ranks[rows])[0, 1])
    gaps = pd.Series(first.ranks[rows] - sign * given.ranks[rows] + ties[1], rows)
    places = gaps.groupby(blocks).rank(pct=True).reindex(range(len(first.codes)))
    return dependence(Sample("number", places), second, rows)
