"""Rows that no split or meter can tell apart, added together once so that every sum is shorter."""

import numpy as np
import pandas as pd

from tools.policy.axes import Axis
from tools.policy.histograms import (
    Codes,
    Floats,
    Rows,
    Slots,
    Sums,
    histogram,
    look_ahead,
    split_sums,
)
from tools.policy.problem import Problem
from tools.policy.screening import as_slots, coarse_bins
from tools.policy.splits import Splits

MOST_CELLS = 50_000  # for merging and for looking ahead; sums always use every row
COUNT, NOISE = 0, 1


class Cells:
    """Where merging would save little, each row is a cell.

    Column j owns the slots from starts[j] on: one for each of its bins, and the last for the rest.
    """

    def __init__(self, problem: Problem, axes: list[Axis]) -> None:
        cost, *others = problem.gauges
        self._of_row = _alike([a.codes for a in axes] + [gauge.groups for gauge in others])
        some: Rows | slice = slice(None)
        if self._of_row is not None:
            some = np.unique(self._of_row, return_index=True)[1]
        self.codes = np.array([axis.codes[some] for axis in axes])
        sizes = np.array([axis.size for axis in axes], np.uint8)
        self._places = np.minimum(self.codes, sizes[:, None])
        self.starts = np.append(0, np.cumsum(sizes + 1, dtype=np.intp))
        self._slots = as_slots(self._places, self.starts[:-1])
        coarse = [coarse_bins(a, 8 if a.ordered else 16)[a.codes[some]] for a in axes]
        self._coarse_starts = np.cumsum([0] + [int(each.max()) + 1 for each in coarse])
        self._coarse_slots = as_slots(np.array(coarse), self._coarse_starts[:-1])
        self._ordered = np.array([axis.ordered for axis in axes])
        self._fewest_rows = problem.fewest_rows

        by_action = problem.reward, problem.blocked, problem.tried, cost.amounts
        values = np.column_stack([np.ones_like(problem.noise), problem.noise, *by_action])
        self.values = self.merged(values)
        self._gauges = [(cost.groups[some], 1, self.values)]
        self._gauges += [(g.groups[some], g.size, self.merged(g.amounts)) for g in others]

    def merged(self, values: Sums) -> Sums:
        """Values by row, as sums by cell."""
        if self._of_row is None:
            return values
        rows, nobody = np.arange(len(values)), np.zeros(len(values), np.uint8)
        sums = histogram(self._of_row, self.codes.shape[1], nobody, 1, rows, values)[0]
        return np.asarray(sums, np.float32)

    def sums(self, cells: Rows) -> Floats:
        """By slot: count, noise, then by action the reward, blocked, tried and meters."""
        by_meter = [
            sums
            for groups, size, amounts in self._gauges
            for sums in histogram(self._slots, self.starts[-1], groups, size, cells, amounts)
        ]
        return np.concatenate(by_meter, axis=1)

    def look_ahead(self, cells: Rows, splits: Splits, guide: Sums) -> Floats:
        """What each side of each split of these cells earns as one rule and as two."""
        step = len(cells) // MOST_CELLS + 1
        some, starts = np.ascontiguousarray(cells[::step]), self._coarse_starts
        earned = []
        for column in np.unique(splits.columns):
            masks, places = splits.masks[splits.columns == column], self._places[column]
            size = self.starts[column + 1] - self.starts[column]
            pairs = histogram(self._coarse_slots, starts[-1], places, size, some, guide)
            alone = np.array([0, size]), np.zeros(len(masks), int)
            sides = split_sums(pairs.reshape(size, -1), *alone, masks)
            sides = sides.reshape(len(masks), 2, starts[-1], -1)
            earned.append(look_ahead(sides, starts, self._ordered, self._fewest_rows / step))
        return np.concatenate(earned) * step


def _alike(columns: list[Codes]) -> Slots | None:
    """Each row's cell, or None if there would be too many."""
    cells = np.zeros(len(columns[0]), np.intp)
    for codes in columns:
        cells, distinct = pd.factorize(cells << 8 | codes)
        if len(distinct) > min(MOST_CELLS, 0.7 * len(cells)):
            return None
    return cells.astype(np.uint16)[:, None].copy()
