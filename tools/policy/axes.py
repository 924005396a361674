"""A column cut into at most 64 bins, so that any set of its bins is one 64-bit mask."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tools.conditions import Condition, Op
from tools.figures import plain
from tools.policy.histograms import BINS, Floats, bin_numbers
from tools.table import SMALLEST_GROUP, Column, Value

REST = BINS - 1  # the bin of blanks, and of rare and unseen categories
EVERY_BIN = (1 << BINS) - 1
QUANTILES = 54  # leaves room for the cuts that limits name
SAMPLE = 4096
STEPS = np.array([1, 0.5, 0.1, 0.05, 0.01, 0.005, 0.001, 1e-4, 1e-5, 1e-7, 1e-9, 1e-12])


@dataclass(frozen=True)
class Axis:
    """Bin i of a number holds the values up to cuts[i]; bin i of a category holds levels[i]."""

    column: Column
    codes: NDArray[np.uint8]
    levels: list[Value] = field(default_factory=list)
    cuts: Floats = field(default_factory=lambda: np.empty(0))
    roughness: Floats = field(default_factory=lambda: np.empty(0))  # 0 for the roundest cuts
    under: frozenset[float] = frozenset()  # the cuts that stand for “under” the next float

    @classmethod
    def constant(cls, rows: int) -> "Axis":
        """Stands in where no column may be used."""
        return cls(Column(name="", type="number"), np.zeros(rows, np.uint8))

    @property
    def ordered(self) -> bool:
        return not self.levels

    @property
    def size(self) -> int:
        return len(self.cuts) + 1 if self.ordered else len(self.levels)

    def conditions(self, mask: int) -> list[Condition]:
        """The conditions that select exactly these bins."""
        name, rest = self.column.name, bool(mask >> REST)
        inside = [index for index in range(self.size) if mask >> index & 1]
        if not self.ordered:
            named = [level for i, level in enumerate(self.levels) if (i in inside) != rest]
            return [Condition(column=name, op="not_in" if rest else "in", value=sorted(named))]
        if not inside:
            return [Condition(column=name, op="in", value=[], or_blank=True)]
        lower = [self._bound(inside[0] - 1, ">", ">=")] if inside[0] else []
        upper = [self._bound(inside[-1], "<=", "<")] if inside[-1] < len(self.cuts) else []
        return [Condition(column=name, op=op, value=at, or_blank=rest) for op, at in lower + upper]

    def _bound(self, index: int, op: Op, strict_op: Op) -> tuple[Op, Value]:
        cut = float(self.cuts[index])
        if cut in self.under:
            op, cut = strict_op, float(np.nextafter(cut, np.inf))
        if self.column.type == "date":
            return op, str(np.datetime64(int(cut), "D"))
        return op, int(cut) if cut.is_integer() and abs(cut) < 2**53 else cut


def make_axis(column: Column, cells: "pd.Series[Any]", named: Sequence[Condition] = ()) -> Axis:
    """`named` are the conditions on this column that rules must be able to follow exactly."""
    if column.levels or column.type == "boolean":
        return _category_axis(column, cells, [value for each in named for value in each.values])
    dated = column.type == "date"
    values = _days(cells.to_numpy("datetime64[D]")) if dated else cells.to_numpy(float, copy=True)
    cuts, roughness = _round_cuts(values, dated)
    upto, under = _named_cuts(named, dated)
    wanted = [*under, *upto][: REST - 1 - len(cuts)]
    cuts, first = np.unique(np.append(wanted, cuts), return_index=True)
    roughness = np.append(np.zeros(len(wanted)), roughness)[first]
    return Axis(column, bin_numbers(values, cuts), [], cuts, roughness, frozenset(under))


def _category_axis(column: Column, cells: "pd.Series[Any]", named: Sequence[Value]) -> Axis:
    held = pd.Categorical(cells)
    counts = np.bincount(held.codes + 1, minlength=len(held.categories) + 1)[1:]
    counts[held.categories.isin([plain(value) for value in named])] += len(cells)
    kept = np.argsort(-counts, kind="stable")[:REST]
    kept = kept[counts[kept] >= SMALLEST_GROUP]
    bins = np.full(len(counts) + 1, REST, np.uint8)
    bins[kept] = np.arange(len(kept))
    levels = [level if column.levels else int(level) for level in held.categories[kept]]
    return Axis(column, bins[held.codes], levels)


def _days(dates: NDArray[np.datetime64]) -> Floats:
    return np.where(np.isnat(dates), np.nan, dates.astype(float))


def _named_cuts(named: Sequence[Condition], dated: bool) -> tuple[list[float], list[float]]:
    upto, under = [], []
    for condition in named:
        texts = [str(value) for value in condition.values]
        values = _days(np.array(texts, "datetime64[D]")) if dated else np.array(texts, float)
        if condition.op not in ("<", ">="):
            upto += values.tolist()
        if condition.op not in ("<=", ">"):
            under += np.nextafter(values, -np.inf).tolist()
    return upto, under


def _round_cuts(values: Floats, dated: bool) -> tuple[Floats, Floats]:
    """The roundest number in each slice of the column, and how round each is."""
    known = values[np.isfinite(values)]
    if not len(known):
        return np.empty(0), np.empty(0)
    sample = np.sort(known[:: len(known) // SAMPLE + 1])
    edges = np.unique(sample)
    if len(edges) > QUANTILES:
        # Each slice starts at a quantile or just past a heap of equal values.
        picks = sample[(np.linspace(0.004, 0.996, QUANTILES) * len(sample)).astype(int)]
        picks, repeats = np.unique(picks, return_counts=True)
        past = edges[np.minimum(np.searchsorted(edges, picks[repeats > 1]) + 1, len(edges) - 1)]
        edges = np.union1d(picks, past)
    low, high = edges[:-1], edges[1:]
    if len(known) < len(values):  # a cut above every value parts the blanks from the rest
        top = known.max()
        low, high = np.append(low, top), np.append(high, top + abs(top) / 10 + 1e-9)
    if not len(low):
        return np.empty(0), np.empty(0)
    options = _date_options(low) if dated else _number_options(low)
    options = np.column_stack([options, low])
    fits = (options >= low[:, None]) & (options < high[:, None])
    rank = fits.argmax(axis=1)
    cuts = options[np.arange(len(low)), rank] + 0.0  # never −0
    return cuts, np.clip(rank - np.median(rank) + 2, 0, 3)


def _number_options(low: Floats) -> Floats:
    """For each value, the next multiple of ever finer round steps."""
    power = int(np.ceil(np.log10(np.abs(low).max() or 1)))
    steps = STEPS * 10.0**power
    options = np.ceil(low[:, None] / steps - 1e-9) * steps
    decimals = np.ceil(-np.log10(steps) - 1e-9).astype(int)
    return np.column_stack([each.round(d) for each, d in zip(options.T, decimals, strict=True)])


def _date_options(low: Floats) -> Floats:
    """For each day, the last day of its year and of its month."""
    days = low.astype(np.int64).astype("datetime64[D]")
    ends = [(days.astype(f"datetime64[{unit}]") + 1).astype("datetime64[D]") - 1 for unit in "YM"]
    return np.column_stack(ends).astype(float)
