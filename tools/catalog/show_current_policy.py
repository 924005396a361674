"""What is done today, and how it turns out."""

import numpy as np
from pydantic import BaseModel

from tools.arrays import Array
from tools.causal.actions import tidy
from tools.charts.bars import bar_chart
from tools.charts.series import Scale, Series
from tools.figures import amount, outcome_level, outcome_name, share
from tools.groups import Group, group_actions
from tools.policy.terms import spend
from tools.registry import Request, Scope, tool
from tools.result import Chart, Finding, Result
from tools.table import SMALLEST_GROUP, Schema, Value


class Level(BaseModel, frozen=True):
    """Rare values are pooled: `value` is then their mean, or null for categories."""

    value: Value | None
    share: float
    pooled: bool = False


class Band(BaseModel, frozen=True):
    label: str
    share: float


class CurrentPolicy(Result, frozen=True):
    value: float
    levels: list[Level]
    bands: list[Band]  # the levels as they are told and drawn
    average_action: float | None
    average_cost: float

    def tell(self, schema: Schema) -> Finding:
        name, level = outcome_name(schema), outcome_level(self.value, schema)
        kpi = f"the rate of {name}" if schema.binary_outcome else f"average {name}"
        ranked = sorted(self.bands, key=lambda band: -band.share)
        details = [f"{band.label}: {share(band.share)} of rows" for band in ranked[:5]]
        if rest := ranked[5:]:
            details.append(f"The rest: {share(sum(band.share for band in rest))} of rows")
        return Finding(
            verdict=f"Today {kpi} is {level}, over {self.rows:,} rows. {self._habit(schema)}",
            details=[*details, *self._spend(schema)],
            explanation=(
                "This is what happened, with nothing estimated. Each bar is the share of rows that "
                f"got that action, and {level} is {kpi} over all of them. It does not say what "
                "the action caused: ask for its effect."
            ),
        )

    def _habit(self, schema: Schema) -> str:
        if len(self.bands) == 1 and not self.levels[0].pooled:
            return f"All of them got {self.bands[0].label}."
        if self.average_action is not None:
            return f"On average {schema.action} is {_with_unit(self.average_action, schema)}."
        pairs = zip(self.bands, self.levels, strict=False)
        named = [band for band, level in pairs if not level.pooled]
        if not named:
            return "No one action is common enough to show."
        top = max(named, key=lambda band: band.share)
        if len(self.bands) > 1 and all(top.share < 1.1 * band.share for band in self.bands):
            return f"They are split about evenly between {len(self.bands)} actions."
        return f"The commonest action is {top.label} ({share(top.share)})."

    def _spend(self, schema: Schema) -> list[str]:
        if not schema.costs_declared:
            return []
        return [f"Spend: {spend(self.average_cost, schema)} each on average"]

    def charts(self, schema: Schema) -> list[Chart]:
        labels, shares = [band.label for band in self.bands], [band.share for band in self.bands]
        subtitle = f"{outcome_name(schema)}: {outcome_level(self.value, schema)}"
        return [
            bar_chart(
                "What is done today",
                labels,
                [Series("Today", shares)],
                Scale("Share of rows", "%"),
                f"{subtitle} over {self.rows:,} rows",
            )
        ]


def _with_unit(value: float, schema: Schema) -> str:
    return amount(value, schema.columns[schema.action].unit)


@tool("What we do today", causal=False, then=("show_causal_effect", "run_optimize"))
def show_current_policy(scope: Scope, request: Request) -> CurrentPolicy:
    """Show today's actions and the outcome that they get."""
    study, rows = scope.study, np.flatnonzero(scope.mask)
    column = scope.schema.columns[scope.schema.action]
    groups = group_actions(study.table, rows)
    given = None if column.levels else study.table.frame[column.name].to_numpy(float)
    if given is None:
        levels = [
            Level(value=group.value, share=len(group.rows) / len(rows), pooled=group.value is None)
            for group in group_actions(study.table, rows, most=500)
        ]
    else:
        levels = _exact_levels(given[rows]) or [_banded(g, given, len(rows)) for g in groups]
    counted = given is not None and column.type == "number"
    return CurrentPolicy(
        rows=len(rows),
        value=study.outcome[rows].mean(),
        levels=levels,
        bands=[Band(label=group.label, share=len(group.rows) / len(rows)) for group in groups],
        average_action=given[rows].mean() if given is not None and counted else None,
        average_cost=study.cost[rows].mean(),
    )


def _exact_levels(given: Array) -> list[Level]:
    """Every common value, or nothing where too few rows share their values."""
    values, counts = np.unique(given, return_counts=True)
    rare = counts < SMALLEST_GROUP
    if counts[rare].sum() > 0.1 * len(given):
        return []
    if 0 < counts[rare].sum() < SMALLEST_GROUP:
        rare[np.where(rare, len(given), counts).argmin()] = True
    levels = [
        Level(value=tidy(value), share=count / len(given))
        for value, count in zip(values[~rare], counts[~rare], strict=True)
    ]
    if rare.any():
        mean = float(np.average(values[rare], weights=counts[rare]))
        levels.append(Level(value=mean, share=counts[rare].sum() / len(given), pooled=True))
    return levels


def _banded(group: Group, given: Array, total: int) -> Level:
    value = float(given[group.rows].mean()) if group.value is None else group.value
    return Level(value=value, share=len(group.rows) / total, pooled=group.value is None)
