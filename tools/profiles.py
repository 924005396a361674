"""A column in one line, without its extremes or rare values: each of those is someone's."""

import numpy as np
import pandas as pd
from pydantic import BaseModel

from tools.arrays import Array
from tools.bands import as_numbers
from tools.figures import amount, listing, share
from tools.groups import group_rows, spell
from tools.table import SMALLEST_GROUP, Column, ColumnType, Role, Table

MOST_ROWS = 200_000  # read for each column in a list of all of them


class Profile(BaseModel, frozen=True):
    name: str
    type: ColumnType
    role: Role
    description: str
    summary: str
    blank_share: float | None  # null where only a few rows are blank, or only a few are not
    mean: float | None = None


def profile(table: Table, name: str, rows: Array) -> Profile:
    column, cells = table.schema.columns[name], table.frame[name].iloc[rows]
    blanks = int(cells.isna().sum())
    few = 0 < min(blanks, len(rows) - blanks) < SMALLEST_GROUP
    mean = None
    if len(rows) - blanks < SMALLEST_GROUP:
        summary = "blank, or nearly always"
    elif column.levels or column.type == "boolean":
        summary = _levels(table, name, rows, cells.nunique())
    else:
        values = as_numbers(cells.dropna())
        mean = None if column.type == "date" else float(values.mean())
        summary = _spread(values, mean, column)
        if blanks:
            summary += "; a few blank" if few else f"; {share(blanks / len(rows))} blank"
    return Profile(
        **column.model_dump(include={"name", "type", "role", "description"}),
        summary=summary,
        blank_share=None if few else blanks / len(rows),
        mean=mean,
    )


def _levels(table: Table, name: str, rows: Array, distinct: int) -> str:
    groups = group_rows(table, name, rows, most=5)
    shares = listing([f"{group.label} {share(len(group.rows) / len(rows))}" for group in groups])
    if distinct > 5:
        return f"{distinct:,} values" + f": {shares}" * (len(groups) > 1)
    return shares if groups[0].conditions else "too few rows to split"


def _spread(values: Array, mean: float | None, column: Column) -> str:
    def written(value: float) -> str:
        exact = column.type == "date" or (column.whole and abs(value) < 10_000)
        return spell(value, column) if exact else amount(float(value), column.unit)

    parts = [] if mean is None else [f"average {amount(mean, column.unit, 4)}"]
    if len(values) >= 3 * SMALLEST_GROUP:
        tail = max(SMALLEST_GROUP, len(values) // 100)
        places = [tail, len(values) // 2, len(values) - 1 - tail]
        low, middle, high = map(written, np.partition(values, places)[places])
        most = "nearly all" if tail < 0.05 * len(values) else "many"
        parts += [f"median {middle}", f"{most} {low}" + f" to {high}" * (low != high)]
    return ", ".join(parts) or "too few rows to describe"


def profiles(table: Table, rows: Array) -> list[Profile]:
    """The action, the outcome and every column that questions may name."""
    schema = table.schema
    if len(rows) > MOST_ROWS:
        rows = np.sort(pd.Series(rows).sample(MOST_ROWS, random_state=0).to_numpy())
    names = [schema.action, schema.outcome, *(column.name for column in schema.visible)]
    return [profile(table, name, rows) for name in names]
