"""The holdout that would prove a plan."""

import numpy as np
from pydantic import Field

from tools.arrays import Array
from tools.campaign.plans import plan_in_scope
from tools.campaign.power import SHARES, Trial, audience_units
from tools.campaign.target import find_target, plan_trial
from tools.charts.curves import Mark, curve_chart
from tools.charts.series import Scale, Series, change_scale
from tools.charts.theme import BLUE, GREY
from tools.conditions import select
from tools.figures import Interval, outcome_change, outcome_name, ranged, share
from tools.refusal import Refusal
from tools.registry import Request, Scope, tool
from tools.result import Chart, Finding, Result
from tools.table import SMALLEST_GROUP, Schema

FEWEST_CLUSTERS = 6


class DesignRequest(Request, frozen=True):
    policy_id: str
    rows: int | None = Field(
        default=None, ge=1, le=10**12, description="How many customers will the campaign cover?"
    )
    audience: int | None = Field(default=None, ge=1, le=10**12, description="Stands in for rows.")
    clusters: int | None = Field(
        default=None, ge=1, description="How many stores, or other clusters, do they fall into?"
    )
    effect: float | None = Field(
        default=None, gt=0, description="What is the least change worth finding?"
    )
    share: float | None = Field(
        default=None, gt=0, lt=1, description="What share would you like to hold out?"
    )


class Design(Result, frozen=True):
    policy_id: str
    audience: int
    holdout_rows: int
    holdout_share: float
    detectable_effect: float
    target_effect: float
    large_enough: bool
    rows_needed: int | None  # split evenly, where the audience is too small
    forecast_gain: float
    forecast_gain_interval: Interval
    clusters: int | None
    holdout_clusters: int | None
    target_phrase: str = Field(exclude=True)
    target_clear: bool = Field(exclude=True)
    sized_for: float | None = Field(exclude=True)  # where that is less than the target
    assumed_audience: bool = Field(exclude=True)
    trial: Trial = Field(exclude=True)

    def tell(self, schema: Schema) -> Finding:
        low, high = sorted(schema.sign * end for end in self.forecast_gain_interval)
        forecast = ranged(schema.sign * self.forecast_gain, (low, high), schema)
        details = [
            "The holdout is treated as you do today and the rest follow the plan, so the test "
            "measures what the forecast does: the plan against today.",
            f"Forecast for {outcome_name(schema)}: {forecast}.",
        ]
        if self.sized_for and self.large_enough:
            details.append(
                "In case the forecast is too high, the size aims at "
                f"{outcome_change(self.sized_for, schema)}."
            )
        if self.clusters:
            details.append(
                f"Rows that share a {schema.cluster} move together, so the holdout is "
                f"{self.holdout_clusters:,} whole groups out of an assumed {self.clusters:,}."
            )
        details.append("Next, ask for the list: it marks who is held out.")
        return Finding(
            verdict=self._verdict(schema),
            details=details,
            caveats=self._caveats(schema),
            explanation=(
                "A holdout is a random part of the audience that does not follow the plan. "
                "“Detects” means that a true change of that size would show clearly in 8 tests out "
                "of 10, while no change would look like one in 1 test out of 20. A larger holdout "
                "detects smaller changes, but forgoes more of the gain; the curve shows the trade. "
                "The size leaves room for the forecast to be too high."
            ),
        )

    def _verdict(self, schema: Schema) -> str:
        split = f"{self.holdout_rows:,} of {self.audience:,} ({share(self.holdout_share)})"
        least = (
            f"{outcome_change(self.detectable_effect, schema)} or more in {outcome_name(schema)}"
        )
        target = self.target_phrase
        if self.large_enough:
            detects = f"That detects a change of {least}: enough for {target}."
            return f"Hold out {split} at random. {detects}"
        if self.trial.detectable(0.5) <= self.target_effect:
            return f"Holding out {split} detects only a change of {least}: too few for {target}."
        more = "No realistic audience would do."
        if self.rows_needed:
            groups = f", from more groups by {schema.cluster}" if self.clusters else ""
            more = f"It would take about {self.rows_needed:,}{groups}, split evenly."
        return (
            f"This audience is too small to prove {target}. Holding out {split} detects only a "
            f"change of {least}. {more}"
        )

    def _caveats(self, schema: Schema) -> list[str]:
        caveats = []
        if self.assumed_audience:
            caveats.append(
                "This assumes an audience the size of the data. Name yours to resize it."
            )
        if not self.target_clear:
            caveats.append("The forecast could be luck, so even a large test may find no change.")
        if self.forecast_gain_interval[1] < 0:
            caveats.append(
                f"The plan is forecast to do worse than today on {outcome_name(schema)}."
            )
        if not self.trial.is_smooth(self.holdout_share):
            caveats.append(
                "So small a holdout hangs on a few results, so its power is approximate."
            )
        return caveats

    def charts(self, schema: Schema) -> list[Chart]:
        shares = sorted({*SHARES[::5], self.holdout_share})
        series = [
            Series("Detectable", [self.trial.detectable(each) for each in shares], colour=BLUE),
            Series("To be found", [self.target_effect] * len(shares), colour=GREY),
        ]
        mark = Mark(f"{self.holdout_rows:,} held out", self.holdout_share, self.detectable_effect)
        change = change_scale(schema)
        scales = Scale("Share held out", "%"), Scale(change.title, change.unit)
        subtitle = f"Audience: {self.audience:,}"
        title = "What a holdout can detect"
        return [curve_chart(title, shares, series, *scales, subtitle, [mark], reference=0)]


@tool("How would we test it?", then=("apply_policy", "check_guardrails", "export"))
def design_test(scope: Scope, request: DesignRequest) -> Design:
    """Size a random holdout that would prove a plan against what you do today."""
    study, sign = scope.study, scope.schema.sign
    policy = plan_in_scope(scope, request.policy_id)
    target = find_target(study, policy, request.effect)
    covered = np.flatnonzero(select(study.table.frame, policy.conditions))
    rows, units = _audience(scope, request, covered)
    trial = plan_trial(study, policy, target, rows, units)
    held_share = request.share or trial.smallest_share(target.cautious)
    held, detectable = trial.held_units(held_share), trial.detectable(held_share)
    needed = trial.units_needed(target.size) if trial.detectable(0.5) > target.size else None
    low, high = sorted(sign * end for end in target.change.interval)
    clustered = study.clusters is not None
    return Design(
        rows=len(covered),
        remember={"holdout_share": held_share} | ({"rows": rows} if request.rows else {}),
        policy_id=request.policy_id,
        audience=rows,
        holdout_rows=round(rows * held / units),
        holdout_share=held_share,
        detectable_effect=detectable,
        target_effect=target.size,
        large_enough=detectable <= target.size,
        rows_needed=needed and _rounded_up(needed * rows // units),
        forecast_gain=sign * target.change.value,
        forecast_gain_interval=(low, high),
        clusters=units if clustered else None,
        holdout_clusters=held if clustered else None,
        target_phrase=target.phrase,
        target_clear=target.clear,
        sized_for=None if request.share or request.effect else target.cautious,
        assumed_audience=not (request.rows or request.audience),
        trial=trial,
    )


def _audience(scope: Scope, request: DesignRequest, covered: Array) -> tuple[int, int]:
    """Its rows, and the units that can be held out."""
    rows = request.rows or request.audience or len(covered)
    if rows < 2 * SMALLEST_GROUP:
        raise Refusal(
            f"A test needs an audience of at least {2 * SMALLEST_GROUP}. Name a larger one."
        )
    if scope.study.clusters is None:
        return rows, rows
    units = min(rows, request.clusters or audience_units(scope.study.clusters[covered], rows))
    if units < FEWEST_CLUSTERS:
        raise Refusal(
            f"A test holds out whole groups by {scope.schema.cluster} and needs {FEWEST_CLUSTERS} "
            f"or more, but this audience would have about {units}. Name a larger one."
        )
    return rows, units


def _rounded_up(count: int) -> int:
    step: int = 10 ** max(len(str(count)) - 2, 0)
    return -(-count // step) * step
