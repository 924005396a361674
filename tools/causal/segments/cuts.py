"""The ways to cut rows in two by one column. Every row falls on exactly one side."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from tools.bands import as_numbers, round_edges
from tools.conditions import Condition
from tools.groups import beside, blank, filled
from tools.table import SMALLEST_GROUP, Column

MOST_LEVELS = 12
MOST_FOR_SETS = 6  # with more levels than this, each is tried only against all the rest


class Cut(NamedTuple):
    yes: Condition
    no: Condition


def column_cuts(column: Column, cells: "pd.Series[float]", bands: int) -> list[Cut]:
    blanks = bool(cells.isna().any())
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return _level_cuts(column.name, cells, blanks)
    values = as_numbers(cells)
    edges = round_edges(values, bands, column.type == "date")
    if column.type == "boolean":
        yes = Condition(column=column.name, op="==", value=1)
        no = Condition(column=column.name, op="==", value=0, or_blank=blanks)
        cuts = [Cut(yes, no)] * len(edges)
    else:
        cuts = [Cut(beside(column, e, True), beside(column, e, False, blanks)) for e in edges]
    if blanks and not np.isnan(values).all():
        cuts.append(Cut(blank(column.name), filled(column, values)))
    return cuts


def _level_cuts(name: str, cells: "pd.Series[float]", blanks: bool) -> list[Cut]:
    counts = cells.value_counts()
    levels = [str(level) for level in counts[counts >= SMALLEST_GROUP].index[:MOST_LEVELS]]
    complete = not blanks and len(levels) == np.count_nonzero(counts)
    largest = len(levels) // 2 if len(levels) <= MOST_FOR_SETS and complete else 1
    cuts = []
    for chosen in (some for size in range(largest) for some in combinations(levels, size + 1)):
        rest = [level for level in levels if level not in chosen]
        if complete and len(rest) == len(chosen) and levels[0] in rest:
            continue  # the same cut, from its other side
        other = Condition(column=name, op="not_in", value=[*chosen])
        if complete and len(rest) <= 3:
            other = Condition(column=name, op="in", value=[*rest])
        cuts.append(Cut(Condition(column=name, op="in", value=[*chosen]), other))
    return cuts
