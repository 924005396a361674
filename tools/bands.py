"""Round places to cut a column of numbers or dates."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from tools.arrays import Array
from tools.figures import significant

SAMPLE = 50_000


class Edge(NamedTuple):
    """The next band starts at `value`, or with `past` just beyond it."""

    value: float
    past: bool = False

    def beyond(self, values: Array) -> Array:
        return values > self.value if self.past else values >= self.value


def as_numbers(cells: "pd.Series[float]") -> Array:
    """Floats with NaN for blanks. A date counts its days since 1970."""
    if cells.dtype.kind != "M":
        return cells.to_numpy(float)
    return np.where(cells.isna(), np.nan, cells.to_numpy("datetime64[D]").astype(float))


def round_edges(values: Array, bands: int, dated: bool = False) -> list[Edge]:
    """Edges that share the rows out about evenly. A very common value gets a band to itself."""
    known = values[~np.isnan(values)]
    known = np.sort(known[:: len(known) // SAMPLE + 1])
    distinct, counts = np.unique(known, return_counts=True)
    if len(distinct) <= bands:
        return [Edge(float(value)) for value in distinct[1:]]
    common = distinct[counts >= max(0.25, 1 / bands) * len(known)]
    edges = {Edge(float(value), past) for value in common for past in (False, True)}
    rest = known[~np.isin(known, common)]
    parts = max(1, round(bands * len(rest) / len(known)))
    for part in range(1, parts):
        low, aim, high = (rest[int(len(rest) * (part + at) / parts)] for at in (-0.35, 0, 0.35))
        edges.add(Edge((_round_day if dated else _round_number)(low, aim, high)))
    return _with_rows_between(sorted(edges), known)


def _with_rows_between(edges: list[Edge], known: Array) -> list[Edge]:
    beyond = [len(known), *(int(edge.beyond(known).sum()) for edge in edges)]
    steps = zip(edges, pairwise(beyond), strict=True)
    return [edge for edge, (before, after) in steps if before > after > 0]


def _round_number(low: float, aim: float, high: float) -> float:
    if low == high:
        return float(aim)
    top = math.ceil(math.log10(max(abs(low), abs(high))))
    steps = (factor * 10.0**power for power in range(top, top - 15, -1) for factor in (1, 0.5))
    for step in steps:
        first, last = math.floor(low / step + 1e-9) + 1, math.floor(high / step + 1e-9)
        if first <= last:
            return significant(min(max(round(aim / step), first), last) * step, 15)
    return float(aim)


def _round_day(low: float, aim: float, high: float) -> float:
    first, last = (np.datetime64(int(day), "D") for day in (low, high))
    for unit in ("datetime64[Y]", "datetime64[M]"):
        starts = np.arange(first.astype(unit) + 1, last.astype(unit) + 1)
        if len(days := starts.astype("datetime64[D]").astype(float)):
            return float(days[np.abs(days - aim).argmin()])
    return float(aim)
