"""Which columns drive the outcome."""

import numpy as np
from pydantic import BaseModel, Field

from tools.causal.selection.drivers import find_drivers
from tools.charts.bars import bar_chart
from tools.charts.curves import Mark, curve_chart
from tools.charts.series import Scale, Series
from tools.figures import listing, outcome_name, share
from tools.refusal import Refusal
from tools.registry import Request, Scope, tool
from tools.result import Chart, Finding, Result
from tools.table import Schema

MOST_SHOWN = 12
FEW_ROWS = 1000


class FeatureRequest(Request, frozen=True):
    column: str | None = Field(default=None, description="Which column are you asking about?")


class Driver(BaseModel, frozen=True):
    column: str
    importance: float  # its share of what the selected columns explain


class Fit(BaseModel, frozen=True):
    columns: int
    explained: float  # on held-out rows
    error: float


class Asked(BaseModel, frozen=True):
    column: str
    matters: bool
    linked_alone: bool


class Features(Result, frozen=True):
    selected: list[str]
    ranking: list[Driver]
    interactions: list[list[str]]
    considered: int
    chosen: Fit
    cross_validation: list[Fit]
    asked: Asked | None

    def tell(self, schema: Schema) -> Finding:
        outcome = outcome_name(schema)
        details = [
            f"{_described(driver.column, schema)}: {share(driver.importance)} of what is explained"
            for driver in self.ranking[:5]
        ]
        if rest := self.selected[5:]:
            details.append(f"Also: {listing(rest)}")
        details += [f"{listing(pair)} act together" for pair in self.interactions[:2]]
        caveats = [f"These columns predict {outcome}; changing one need not change it."]
        few = ["With so few rows, only a strong driver can show."] * (self.rows < FEW_ROWS)
        return Finding(
            verdict=self._answer(self.asked, outcome) if self.asked else self._summary(outcome),
            details=details,
            caveats=caveats * bool(self.selected) + few,
            explanation=(
                f"Rows that got the same action are compared to see which columns predict "
                f"{outcome}, in a line, a curve or a pair. Each bar is what a column adds to the "
                "stronger ones, so of two that say the same thing only one ranks high. The curve "
                "tests each number of columns on rows that the fit never saw: where it flattens, "
                "further columns are noise. Effects are still adjusted for every column."
            ),
        )

    def _summary(self, outcome: str) -> str:
        if not self.selected:
            return f"No column predicts {outcome} better than chance in these rows."
        top = self.selected[:3]
        lead = "drivers of {} are" if len(top) > 1 else "driver of {} is"
        count = len(self.selected)
        tally = f"{count} of {self.considered} columns {'matter' if count > 1 else 'matters'}."
        return f"The main {lead.format(outcome)} {listing(top)}. {tally}"

    def _answer(self, asked: Asked, outcome: str) -> str:
        if asked.matters:
            place = self.selected.index(asked.column)
            return (
                f"Yes, {asked.column} matters for {outcome}. It ranks {place + 1} of "
                f"{self.considered}, with {share(self.ranking[place].importance)} of what the "
                "columns explain."
            )
        if asked.linked_alone and self.selected:
            return (
                f"Not by itself: {asked.column} goes with {outcome}, but adds nothing clear once "
                "the other columns are known."
            )
        return f"These rows show no sign that {asked.column} matters for {outcome}."

    def charts(self, schema: Schema) -> list[Chart]:
        if not self.selected:
            return [self._plot(schema)] if len(self.cross_validation) > 1 else []
        shown, asked = self.ranking[:MOST_SHOWN], self.asked.column if self.asked else None
        if asked and asked not in self.selected[:MOST_SHOWN]:
            found = [driver for driver in self.ranking if driver.column == asked]
            shown += found or [Driver(column=asked, importance=0)]
        faded = [asked not in (None, driver.column) for driver in shown]
        ranking = bar_chart(
            f"What drives {outcome_name(schema)}",
            [driver.column for driver in shown],
            [Series("Importance", [driver.importance for driver in shown], faded=faded)],
            Scale("Share of what the columns explain", "%"),
            f"{len(self.selected)} of {self.considered} columns kept",
        )
        return [ranking] if asked else [ranking, self._plot(schema)]

    def _plot(self, schema: Schema) -> Chart:
        fits = self.cross_validation
        bands = [(fit.explained - fit.error, fit.explained + fit.error) for fit in fits]
        return curve_chart(
            "How many columns are worth keeping",
            [fit.columns for fit in fits],
            [Series("Cross-validation", [fit.explained for fit in fits], bands)],
            Scale("Columns kept"),
            Scale(f"Variation in {outcome_name(schema)} explained", "%"),
            "Cross-validated on rows that the fit never saw",
            marks=[Mark("chosen", self.chosen.columns, self.chosen.explained)],
        )


def _described(name: str, schema: Schema) -> str:
    description = schema.columns[name].description.rstrip(".")
    return f"{name} ({description})" if 0 < len(description) <= 60 else name


@tool("What drives it?", then=("show_causal_effect", "compare_segments"))
def select_features(scope: Scope, request: FeatureRequest) -> Features:
    """Find the columns that drive the outcome, or say whether one of them matters."""
    schema, name = scope.schema, request.column
    if name is not None:
        _check_column(name, schema)
    found = find_drivers(scope.study, np.flatnonzero(scope.mask))
    shown = {column.name for column in schema.covariates if column.visible}
    selected = [column for column in found.importance if column in shown]
    asked = None
    if name is not None:
        asked = Asked(column=name, matters=name in selected, linked_alone=name in found.linked)
    return Features(
        rows=scope.rows,
        selected=selected,
        ranking=[Driver(column=c, importance=found.importance[c]) for c in selected],
        interactions=[list(pair) for pair in found.pairs if shown.issuperset(pair)],
        considered=len(shown),
        chosen=Fit(**found.chosen._asdict()),
        cross_validation=[Fit(**trial._asdict()) for trial in found.trials],
        asked=asked,
    )


def _check_column(name: str, schema: Schema) -> None:
    if name == schema.action:
        raise Refusal(f"“{name}” is the action. Ask for its effect instead.", "column")
    if schema.askable(name).role == "after_action":
        raise Refusal(
            f"“{name}” is known only after the action, so it may be a result rather than a "
            f"driver. Ask for a breakdown by {name} instead.",
            "column",
        )
