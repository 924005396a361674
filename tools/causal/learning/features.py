"""Columns binned once, so that any function of one is a look-up table."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from tools.arrays import Array

FINE = 384  # bins of a number: where a threshold may lie
COARSE = 24  # and where the search first looks for one
MOST_LEVELS = 100  # a category's rarer values share one bin, and are left to `peers`
WAVES = 8
EDGE_SAMPLE = 50_000


@dataclass(frozen=True)
class Feature:
    """A shape is a row of `shapes`. Numbers past the last row stand for steps."""

    codes: Array  # (rows,) each row's bin
    shapes: Array  # (shapes, bins)
    base: list[int]  # the shapes that every model holds
    leads: list[int]  # the shapes that stand for the column in the scan of all pairs
    coarse: Array  # (bins,) each bin's coarse bin
    probes: Array  # (probes, coarse bins) what the search scores: the shapes, then steps
    probed: Array  # (probes,) the shape that each stands for
    values: Array  # the mean of each bin of a number, without the last, blank bin; else empty

    def step(self, cut: int, above: bool) -> int:
        return len(self.shapes) + 2 * cut + above

    def is_step(self, shape: int) -> bool:
        return shape >= len(self.shapes)

    def is_curve(self, shape: int) -> bool:
        return len(self.values) > WAVES and not self.is_step(shape)

    @property
    def waves(self) -> range:
        """A number's slower waves, which come just before the shape for its blanks."""
        first = len(self.shapes) - 1 - WAVES
        return range(first, first + 6)

    def opposite(self, shape: int) -> int | None:
        """The other side of a step or of a set of values."""
        if self.is_step(shape):
            return len(self.shapes) + ((shape - len(self.shapes)) ^ 1)
        return None if len(self.values) else (shape + len(self.shapes) // 2) % len(self.shapes)

    def table(self, shape: int) -> Array:
        if not self.is_step(shape):
            table: Array = self.shapes[shape]
            return table
        cut, above = divmod(shape - len(self.shapes), 2)
        table = np.zeros(len(self.coarse))
        table[slice(cut, len(self.values)) if above else slice(cut)] = 1
        return table

    def take(self, rows: Array | slice) -> Self:
        return replace(self, codes=self.codes[rows])


def features_of(cells: pd.Series) -> list[Feature]:
    """None for a constant; a date also gives its weekday and month."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        found = [category(cells.cat.codes.to_numpy(np.intp) + 1)]
    elif cells.dtype.kind == "M":
        calendar = (cells.dt.day_of_week, cells.dt.month)
        found = [category(part.fillna(13).to_numpy(np.intp)) for part in calendar]
        found.append(number((cells - cells.min()).dt.total_seconds().to_numpy(float)))
    else:
        found = [number(cells.to_numpy(float))]
    return [feature for feature in found if feature.codes.min() < feature.codes.max()]


def category(codes: Array, most: int = MOST_LEVELS) -> Feature:
    """Bins run from the commonest value down."""
    counts = np.bincount(codes)
    order = np.argsort(-counts, kind="stable")
    common = counts >= len(codes) / (4 * most) if np.count_nonzero(counts) > most else counts > 0
    bins = np.minimum(np.argsort(order), min(most, int(common.sum())))[codes]
    return sets(bins, int(bins.max()) + 1)


def sets(codes: Array, count: int) -> Feature:
    """Shapes are each value, small sets of values, and then the opposites of all those."""
    sizes = range(1, count // 2 + 1) if 2 <= count <= 7 else [1]
    members = [group for size in sizes for group in combinations(range(count), size)]
    shapes = np.zeros((len(members), count))
    for row, group in zip(shapes, members, strict=True):
        row[list(group)] = 1
    base = list(range(count)) if count != 2 else [1]
    every, bins = np.arange(len(shapes)), np.arange(count)
    both = np.vstack([shapes, 1 - shapes])
    return Feature(codes.astype(np.uint16), both, base, base[:4], bins, shapes, every, np.empty(0))


def number(cells: Array, edges: Array | None = None, blur: float = 0) -> Feature:
    """`blur` smooths the ranks over that distance, so that no shape jumps at a common value."""
    known = np.isfinite(cells)
    if edges is None:
        edges = _edges(cells[known])
    if not known.any():
        return sets(np.zeros(len(cells)), 1)
    count = len(edges) + 1
    filled = np.where(known, cells, np.inf)
    order, codes = np.argsort(filled), np.empty(len(cells), np.intp)  # faster than a search a row
    ends = np.searchsorted(filled[order], [*edges, np.inf])
    codes[order] = np.repeat(np.arange(count + 1), np.diff(ends, prepend=0, append=len(cells)))
    if count <= 2:
        return category(codes)
    sizes = np.bincount(codes, minlength=count + 1)
    share = sizes[:count] / known.sum()
    values = np.bincount(codes, np.where(known, cells, 0))[:count] / sizes[:count]
    rank = np.cumsum(share) - share / 2
    smooth = ndtr((values[:, None] - values) / blur) @ share if blur else rank
    curves = _curves(values, smooth, share)
    shapes = np.zeros((len(curves) + 1, count + 1))
    shapes[:-1, :-1], shapes[-1, -1] = curves, 1
    skewed = float(share @ (curves[0] * curves[1])) < 0.95
    base = [0] + [1] * skewed + [len(curves)] * bool(sizes[-1])

    bands = np.arange(count) if count <= COARSE else (rank * COARSE).astype(int)
    cuts = np.flatnonzero(np.diff(bands)) + 1
    coarse = np.searchsorted([*cuts, count], np.arange(count + 1), side="right")
    # Every model holds the straight line, so a curve is scored by what it adds to one.
    bends = shapes.copy()
    bends[1:, :-1] -= np.outer(bends[1:, :-1] @ (share * curves[0]), curves[0])
    starts = [0, *cuts, count]
    bends = np.add.reduceat(bends * sizes, starts, 1) / np.add.reduceat(sizes, starts).clip(1)
    probes = np.vstack([bends, np.tri(len(cuts), len(starts))])
    probed = np.append(np.arange(len(shapes)), len(shapes) + 2 * cuts)
    return Feature(codes.astype(np.uint16), shapes, base, [2], coarse, probes, probed, values)


def _edges(cells: Array) -> Array:
    """Each bin's lowest value, the first aside. Bins narrow towards the tails."""
    sample = np.sort(cells[:: len(cells) // EDGE_SAMPLE + 1])
    distinct = np.unique(sample)
    if len(distinct) <= FINE:
        return np.unique(cells)[1:] if len(distinct) <= 2 and _few(cells) else distinct[1:]
    places = (1 - np.cos(np.linspace(0, np.pi, FINE))) / 2 * (len(sample) - 1)
    return np.unique(sample[places.astype(int)])[1:]


def _few(cells: Array) -> bool:
    return len(pd.unique(cells)) <= FINE


def _curves(values: Array, rank: Array, share: Array) -> Array:
    """The line, the normal score, the rank, then bends, hinges and waves."""

    def standard(curve: Array) -> Array:
        centred = curve - share @ curve
        scaled: Array = centred / (np.sqrt(share @ centred**2) or 1)
        return scaled

    low, high = np.interp([0.005, 0.995], rank, values)
    line = standard(values.clip(low - 2 * (high - low), high + 2 * (high - low)))
    score = standard(ndtri(rank))
    knots = np.interp([0.04, 0.15, 0.3, 0.5, 0.7, 0.85, 0.96], rank, line)[:, None]
    waves = np.cos(np.pi * np.arange(1, WAVES + 1)[:, None] * rank)
    bends = [line, score, standard(rank), line**2 / 2, score**2 / 2, np.abs(score), score**3 / 4]
    return np.vstack([bends, (line - knots).clip(0), (knots - line).clip(0), waves])
