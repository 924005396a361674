"""Rows grouped by one column, with no group small enough to single anyone out."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tools.arrays import Array
from tools.bands import Edge, as_numbers, round_edges
from tools.causal.actions import tidy
from tools.conditions import Condition
from tools.figures import CURRENCIES, action_name, amount
from tools.table import SMALLEST_GROUP, Column, Schema, Table, Value

OTHERS = "all others"


@dataclass(frozen=True)
class Group:
    label: str
    conditions: list[Condition]
    rows: Array  # row numbers in the table
    value: Value | None = None  # where every row has the same one


def group_rows(table: Table, name: str, rows: Array, most: int = 12, bands: int = 6) -> list[Group]:
    """Up to `most` values, or else about `bands` round bands. Each of `rows` is in one group."""
    column, cells = table.schema.columns[name], table.frame[name].iloc[rows]
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return _by_level(name, cells.array, rows, most)
    values = as_numbers(cells)
    few = len(pd.unique(values)) <= most
    edges = round_edges(values, most if few else bands, column.type == "date")
    return _by_band(column, values, rows, edges)


def group_actions(table: Table, rows: Array, most: int = 20) -> list[Group]:
    """The actions as they were given: “3 calls” here is exactly three."""
    schema = table.schema
    column, given = schema.columns[schema.action], table.frame[schema.action].iloc[rows]
    if column.whole and not column.levels and (given < given.min() + 10).mean() > 0.9:
        edges = [Edge(float(value)) for value in np.unique(given)[1:11]]
        groups = _by_band(column, given.to_numpy(float), rows, edges)
    else:
        groups = group_rows(table, schema.action, rows, most, bands=8)
    return [
        Group(_action_label(group, schema), group.conditions, group.rows, group.value)
        for group in groups
    ]


def _action_label(group: Group, schema: Schema) -> str:
    if group.value is not None:
        return action_name(group.value, schema).removeprefix("up to " * schema.stops_on_success)
    if schema.stops_on_success:
        return f"{group.label} {schema.columns[schema.action].unit or 'attempts'}"
    return group.label if group.label == OTHERS else f"{schema.action} {group.label}"


def spell(value: float, column: Column) -> str:
    if column.type == "date":
        return str(np.datetime64(int(value), "D"))
    if column.type == "boolean":
        return "yes" if value else "no"
    if column.unit.lower() in CURRENCIES:
        return amount(float(value), column.unit, 8)
    return f"{value:,.10g}" if abs(value) >= 10_000 else f"{value:.10g}".replace("-", "−")


def blank(name: str) -> Condition:
    return Condition(column=name, op="in", value=[], or_blank=True)


def filled(column: Column, values: Array) -> Condition:
    """Not blank: from a round number below every value, so that the least is not given away."""
    least = np.nanmin(values)
    if column.type == "date":
        floor = np.datetime64(int(least), "D").astype("M8[Y]").astype("M8[D]").astype(float)
    else:
        floor = 0 if least >= 0 else -(10.0 ** len(str(int(-least))))
    return beside(column, Edge(float(floor)), above=True)


def beside(column: Column, edge: Edge, above: bool, or_blank: bool = False) -> Condition:
    """The condition for one side of an edge."""
    op: Any = ((">=", ">") if above else ("<", "<="))[edge.past]
    return Condition(column=column.name, op=op, value=_value(edge.value, column), or_blank=or_blank)


def _value(number: float, column: Column) -> Value:
    return spell(number, column) if column.type == "date" else tidy(number)


def _by_level(name: str, cells: Any, rows: Array, most: int) -> list[Group]:
    codes = cells.codes.astype(np.intp) + 1  # blanks are 0
    counts = np.bincount(codes)
    order = np.argsort(-counts, kind="stable")[:most]
    shown = [code for code in order if counts[code] >= SMALLEST_GROUP]
    left = len(rows) - counts[shown].sum()
    # A pool of under ten rows could be worked out from the totals, so another group joins it.
    if left and shown and (left < SMALLEST_GROUP or len(shown) == most):
        shown.pop()
    groups, named = [], []
    for code in shown:
        if code:
            named.append(level := str(cells.categories[code - 1]))
            condition = Condition(column=name, op="in", value=[level])
            groups.append(Group(level, [condition], rows[codes == code], level))
        elif not left:
            groups.append(Group("blank", [blank(name)], rows[codes == code]))
    if left:
        pooled = ~np.isin(codes, [code for code in shown if code])
        condition = Condition(column=name, op="not_in", value=[*named])
        groups.append(Group(OTHERS, [condition] if named else [], rows[pooled]))
    return groups


def _by_band(column: Column, values: Array, rows: Array, edges: list[Edge]) -> list[Group]:
    blanks = np.isnan(values)
    if (~blanks).sum() < SMALLEST_GROUP:
        return [Group("blank" if blanks.all() else "any value", [], rows)]
    kept: list[Edge] = []
    band, before = np.zeros(len(values), np.int16), int((~blanks).sum())
    for edge in edges:
        beyond = edge.beyond(values)
        if min(after := int(beyond.sum()), before - after) >= SMALLEST_GROUP:
            kept.append(edge)
            band, before = band + beyond, after
    apart = blanks.sum() >= SMALLEST_GROUP  # fewer blanks than that stay in the first band
    band[blanks & apart] = -1
    groups = [
        _band(column, low, high, values[band == index], rows[band == index])
        for index, (low, high) in enumerate(zip([None, *kept], [*kept, None], strict=True))
    ]
    return groups + [Group("blank", [blank(column.name)], rows[blanks])] * bool(apart)


def _band(column: Column, low: Edge | None, high: Edge | None, values: Array, rows: Array) -> Group:
    if (values == values[0]).all():
        value = _value(values[0], column)
        same = Condition(column=column.name, op="==", value=value)
        return Group(spell(values[0], column), [same], rows, value)
    blanks = bool(np.isnan(values).any())
    sides = [(edge, above) for edge, above in ((low, True), (high, False)) if edge]
    conditions = [beside(column, edge, above, blanks) for edge, above in sides]
    if not (sides or blanks):
        conditions = [filled(column, values)]
    return Group(_range(column, low, high) + " or blank" * blanks, conditions, rows)


def _range(column: Column, low: Edge | None, high: Edge | None) -> str:
    dated = column.type == "date"
    if low and high:
        start, end = low.value, high.value
        if dated or (column.whole and start % 1 == end % 1 == 0):
            start, end = start + low.past, end - (not high.past)
        over = "over " * (low.past and start == low.value)
        return f"{over}{spell(start, column)} to {spell(end, column)}"
    if low:
        words = ("from {}", "after {}") if dated else ("{} or more", "over {}")
        return words[low.past].format(spell(low.value, column))
    if high:
        words = ("before {}" if dated else "under {}", "up to {}")
        return words[high.past].format(spell(high.value, column))
    return "any value"
