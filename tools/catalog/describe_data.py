"""What the table holds, and plain breakdowns of its outcome."""

import numpy as np
from pydantic import BaseModel, Field

from tools.arrays import Array
from tools.causal.estimates import mean_interval
from tools.causal.study import Study
from tools.charts.bars import bar_chart
from tools.charts.series import Scale, Series, outcome_scale
from tools.conditions import Condition
from tools.figures import Interval, listing, outcome_level, outcome_name, share
from tools.groups import Group, group_actions, group_rows
from tools.profiles import Profile, profile, profiles
from tools.refusal import Refusal
from tools.registry import Request, Scope, tool
from tools.result import Chart, Finding, Result
from tools.table import SMALLEST_GROUP, Schema

MOST_LINES = 12


class DescribeRequest(Request, frozen=True):
    by: str | None = Field(default=None, description="Which column should I break it down by?")
    column: str | None = Field(default=None, description="Which column should I describe?")
    show_error: bool = True


class Part(BaseModel, frozen=True):
    label: str
    conditions: list[Condition]
    rows: int
    value: float  # the mean of the outcome, or of the column averaged
    interval: Interval | None


class Description(Result, frozen=True):
    value: float
    share_of_table: float
    columns: list[Profile]
    by: str | None = None
    groups: list[Part]
    averaged: str | None = None  # the column that `value` and the groups give, if not the outcome
    about_outcome: bool = Field(default=True, exclude=True)  # or about the column's own values

    def tell(self, schema: Schema) -> Finding:
        if self.by is None:
            return self._overview(schema)
        schema = _about(schema, self.averaged)
        lines = [self._line(part, schema) for part in self.groups]
        if not self.about_outcome:
            column = self.columns[0]
            return Finding(
                verdict=f"{column.name}: {column.summary}.",
                details=[column.description] * bool(column.description) + lines,
                explanation="Each bar is the share of rows with that value. The very highest and "
                "lowest values, and any held by under 10 rows, are pooled so that nobody can be "
                "singled out.",
            )
        return Finding(
            verdict=self._contrast(schema),
            details=lines,
            caveats=[self._warning(schema)],
            explanation=f"Each bar is the plain average of {outcome_name(schema)} in that group, "
            "and a black line shows how far chance alone could move it. Nothing is adjusted, so a "
            "gap may come from anything else in which the groups differ.",
        )

    def _overview(self, schema: Schema) -> Finding:
        action, outcome, *others = self.columns
        part = f" ({share(self.share_of_table)} of the table)" * (self.share_of_table < 1)
        listed = [action, outcome, *others[: MOST_LINES - 2]]
        details = [f"{column.name}: {column.summary}" for column in listed]
        if rest := [column.name for column in others[MOST_LINES - 2 :]]:
            details.append(f"Also: {listing(rest, most=40)}")
        after = [column.name for column in others if column.role == "after_action"]
        return Finding(
            verdict=f"{schema.title} has {self.rows:,} rows{' like these' * bool(part)}{part} and "
            f"{len(self.columns)} columns. The action is {action.name}, and the outcome is "
            f"{outcome.name}, which averages {outcome_level(self.value, schema)}.",
            details=details,
            caveats=[f"Known only after the action, so never used in effects: {listing(after)}."]
            * bool(after),
            explanation="The action is what you choose, and the outcome is what you want to "
            f"{'raise' if schema.sign > 0 else 'lower'}. Any other column can pick out rows or "
            "break the outcome down. Single rows are never shown.",
        )

    def _line(self, part: Part, schema: Schema) -> str:
        size = f"{part.rows:,} rows ({share(part.rows / self.rows)})"
        level = f"{outcome_level(part.value, schema)}, " * self.about_outcome
        return f"{part.label}: {level}{size}"

    def _contrast(self, schema: Schema) -> str:
        measure = outcome_scale(schema).title
        if len(self.groups) == 1:
            level = outcome_level(self.value, schema)
            return f"{measure} is {level}. These rows are too few or alike to split by {self.by}."
        low, *_, high = sorted(self.groups, key=lambda part: part.value)
        blurred = low.interval and high.interval and low.interval[1] > high.interval[0]
        return (
            f"By {self.by}, the {measure[0].lower()}{measure[1:]} is highest for {high.label} "
            f"({outcome_level(high.value, schema)}) and lowest for {low.label} "
            f"({outcome_level(low.value, schema)}). Overall it is "
            f"{outcome_level(self.value, schema)}."
        ) + " The gap may be chance." * bool(blurred)

    def _warning(self, schema: Schema) -> str:
        if self.averaged:
            why = "the groups differ in other ways too"
        elif self.by == schema.action and schema.stops_on_success:
            why = "attempts stop at the first success, so more of them will always look worse"
        elif self.by == schema.action and schema.randomised:
            return "This is a plain breakdown. Ask for the effect to see each gap and its range."
        elif schema.columns[str(self.by)].role == "after_action":
            why = f"{self.by} is known only after the action"
        else:
            why = "the groups differ in other ways too"
        return f"This is a plain breakdown, not an effect: {why}."

    def charts(self, schema: Schema) -> list[Chart]:
        if len(self.groups) < 2:
            return []
        labels, subtitle = [part.label for part in self.groups], f"{self.rows:,} rows"
        if not self.about_outcome:
            shares = Series("Rows", [part.rows / self.rows for part in self.groups])
            scale = Scale("Share of rows", "%")
            return [bar_chart(f"Rows by {self.by}", labels, [shares], scale, subtitle)]
        scale = outcome_scale(_about(schema, self.averaged))
        intervals = [part.interval for part in self.groups]
        levels = Series(scale.title, [part.value for part in self.groups], intervals)
        subtitle += ". A plain breakdown, not an effect"
        return [bar_chart(f"{scale.title} by {self.by}", labels, [levels], scale, subtitle)]


@tool("Describe the data", causal=False, then=("select_features", "show_causal_effect"))
def describe_data(scope: Scope, request: DescribeRequest) -> Description:
    """List the columns and their values, or break the outcome down by one of them."""
    study, schema, rows = scope.study, scope.schema, np.flatnonzero(scope.mask)
    name, table = request.by or request.column, study.table
    if name and name not in (schema.action, schema.outcome):
        schema.askable(name)
    averaged, values = _averaged(schema, request), study.outcome
    if averaged:
        values = table.frame[averaged].to_numpy(float)
        rows = rows[~np.isnan(values[rows])]
        if len(rows) < SMALLEST_GROUP:
            raise Refusal(f"“{averaged}” is blank in nearly all of these rows. Widen a condition.")
    groups, binary = [], _about(schema, averaged).binary_outcome
    if name == schema.action:
        groups = group_actions(table, rows)
    elif name:
        groups = group_rows(table, name, rows, most=20 if schema.columns[name].levels else 12)
    return Description(
        rows=len(rows),
        value=values[rows].mean(),
        share_of_table=len(rows) / len(study.outcome),
        columns=[profile(table, name, rows)] if name else profiles(table, rows),
        by=name or None,
        groups=[_part(group, study, values, binary, request.show_error) for group in groups],
        averaged=averaged,
        about_outcome=bool(request.by) and name != (averaged or schema.outcome),
    )


def _averaged(schema: Schema, request: DescribeRequest) -> str | None:
    """The number to break down in place of the outcome, as in “average age by region”."""
    name = request.column
    if not (request.by and name) or name in (request.by, schema.action, schema.outcome):
        return None
    return name if schema.askable(name).type == "number" else None


def _about(schema: Schema, averaged: str | None) -> Schema:
    return schema.model_copy(update={"outcome": averaged}) if averaged else schema


def _part(group: Group, study: Study, values: Array, binary: bool, show_error: bool) -> Part:
    clusters = None if study.clusters is None else study.clusters[group.rows]
    mean = mean_interval(values[group.rows], clusters)
    low, high = mean.interval
    if binary:
        reach = 3 / len(group.rows)  # with no successes at all, the rate may still be this high
        low, high = max(0, min(low, 1 - reach)), min(1, max(high, reach))
    return Part(
        label=group.label,
        conditions=group.conditions,
        rows=len(group.rows),
        value=mean.value,
        interval=(low, high) if show_error and np.isfinite(mean.error) else None,
    )
