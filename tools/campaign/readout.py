"""A test's result, in words and as a picture."""

import math
from typing import Self

from pydantic import BaseModel, Field

from tools.causal.estimates import Z95, Estimate
from tools.charts.intervals import interval_chart
from tools.charts.series import Series, change_scale
from tools.figures import (
    Interval,
    action_name,
    capitalised,
    is_clear,
    moved,
    outcome_level,
    outcome_name,
    ranged,
    share,
)
from tools.policy.terms import Terms, money
from tools.result import Chart, Finding, Result
from tools.table import Schema


class Figure(BaseModel, frozen=True):
    value: float
    interval: Interval
    error: float = Field(exclude=True)

    @classmethod
    def of(cls, estimate: Estimate | None) -> Self | None:
        return cls(**estimate._asdict()) if estimate else None


class Readout(Result, frozen=True):
    plan_rows: int
    holdout_rows: int
    blank_outcomes: int | None  # None for fewer than can be shown
    value: float
    holdout_value: float
    effect: float  # the plan's group less the holdout
    effect_interval: Interval
    forecast: Figure | None = None  # of the same difference
    money: Figure | None = None  # for each row, where the plan's objective is money
    against_control: bool = False
    holdout_share: float
    planned_share: float | None
    split_as_planned: bool | None  # None where the planned share is not known
    sound: bool
    warnings: list[str]
    error: float = Field(exclude=True)
    terms: Terms = Field(default=Terms(), exclude=True)

    def tell(self, schema: Schema) -> Finding:
        got = action_name(schema.control, schema) if self.against_control else None
        details = [
            f"Plan: {outcome_level(self.value, schema)} over {self.plan_rows:,} rows",
            f"Holdout{f' (given {got})' if got else ''}: "
            f"{outcome_level(self.holdout_value, schema)} over {self.holdout_rows:,} rows",
        ]
        if self.forecast:
            forecast = ranged(self.forecast.value, self.forecast.interval, schema)
            details.append(f"Forecast against {got or 'today'}: {forecast}")
        if self.split_as_planned and self.planned_share:
            details.append(f"The split was as planned: {share(self.planned_share)} held out.")
        return Finding(
            verdict=self._verdict(schema),
            details=details,
            caveats=self.warnings,
            explanation=(
                "The groups were drawn at random, so the gap between them is what the plan caused. "
                "Rows count in the group they were drawn for, whatever they then got. “Likely” is "
                "a 95% range: where it spans zero, the gap may be luck. Test and forecast are in "
                "line when they differ by no more than their two ranges allow."
            ),
        )

    def _verdict(self, schema: Schema) -> str:
        name, change = outcome_name(schema), (self.effect, self.effect_interval, schema)
        verb = "raised" if self.effect > 0 else "lowered"
        low, high = self.money.interval if self.money else self.effect_interval
        if not self.sound:
            return (
                "Do not rely on this test until the warning below is explained. As it stands, the "
                f"plan’s group differs from the holdout in {name} by {ranged(*change)}."
            )
        lead = "The test cannot tell the plan from the holdout"
        if is_clear((low, high)):
            better = (low > 0) == (self.money is not None or schema.sign > 0)
            lead = "The plan worked" if better else "The plan did worse than the holdout"
        found = f"the gap in {name} is {ranged(*change)}"
        if is_clear(self.effect_interval):
            found = f"it {verb} {name} {moved(*change)}"
        if self.money:
            gain = "+" * (self.money.value > 0) + money(self.money.value, schema)
            span = f"likely {money(low, schema)} to {money(high, schema)}"
            return (
                f"{lead}: {self.terms.name} per row is {gain} ({span}). "
                f"{capitalised(found)}{self._beside_forecast(schema)}."
            )
        return f"{lead}: {found}{self._beside_forecast(schema)}."

    def _beside_forecast(self, schema: Schema) -> str:
        if self.forecast is None:
            return ""
        gap = self.effect - self.forecast.value
        if abs(gap) > Z95 * math.hypot(self.error, self.forecast.error):
            return f", {'better' if schema.sign * gap > 0 else 'worse'} than forecast"
        if is_clear(self.effect_interval):
            return ", in line with the forecast"
        return ", which does not rule the forecast out"

    def charts(self, schema: Schema) -> list[Chart]:
        rows = {"Test": (self.effect, self.effect_interval)}
        if self.forecast:
            rows["Forecast"] = self.forecast.value, self.forecast.interval
        values, intervals = zip(*rows.values(), strict=True)
        series = Series("Change", values, intervals, faded=[label != "Test" for label in rows])
        title = "The test against the forecast" if self.forecast else "What the test found"
        subtitle = "The plan’s group less the holdout"
        return [interval_chart(title, list(rows), [series], change_scale(schema), subtitle)]
