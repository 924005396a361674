"""What more budget would buy."""

import numpy as np
from pydantic import BaseModel, Field

from tools.charts import theme
from tools.charts.curves import Mark, curve_chart
from tools.charts.series import Scale, Series
from tools.figures import Interval
from tools.policy.appraisal import appraise
from tools.policy.constraints import Constraint
from tools.policy.requests import MoneyRequest
from tools.policy.rules import MOST_RULES
from tools.policy.terms import Terms, cost_unit, spend
from tools.policy.wording import gain_scale, ranged_gain
from tools.refusal import Refusal
from tools.registry import Scope, tool
from tools.result import Chart, Finding, Result
from tools.table import Schema, Value

ENOUGH = 0.98  # of all that spending can add


class CurveRequest(MoneyRequest, frozen=True):
    num_rules: int = Field(default=4, ge=1, le=MOST_RULES)
    constraints: list[Constraint] = Field(default=[], max_length=20)


class Point(BaseModel, frozen=True):
    """The best plan within a budget. `gain` is over today, in the objective."""

    budget: float
    average_cost: float
    gain: float
    gain_interval: Interval


class BudgetCurve(Result, frozen=True):
    objective: str
    num_rules: int
    current_cost: float
    points: list[Point]
    enough_budget: float  # more than this stops paying
    spending_pays: bool  # whether that budget is shown to beat the lowest
    at_limit: bool  # whether it already gives everyone the dearest action that the data supports
    terms: Terms = Field(exclude=True)
    menu: list[Value] = Field(exclude=True)

    @property
    def enough(self) -> Point:
        return next(point for point in self.points if point.budget == self.enough_budget)

    def tell(self, schema: Schema) -> Finding:
        schema = self.terms.restate(schema, self.menu)

        def gain(point: Point) -> str:
            return ranged_gain(point.gain, point.gain_interval, self.terms, schema)

        def line(point: Point) -> str:
            figure = gain(point).replace(f" of {self.terms.name} per row", "")
            return f"{spend(point.budget, schema)} each: {'+' * (point.gain > 0)}{figure} on today"

        budget = spend(self.enough_budget, schema)
        verdict = f"More budget stops paying at about {budget} each"
        if self.at_limit:
            verdict = f"More budget pays all the way to {budget} each, the most that can be spent"
        if not self.spending_pays:
            verdict = f"More budget is not shown to pay beyond the lowest, {budget} each"
        return Finding(
            verdict=f"{verdict}. There the gain over today is {gain(self.enough)}; "
            f"today you spend {spend(self.current_cost, schema)}.",
            details=list(map(line, self.points)),
            explanation=(
                f"Each point is the best plan of up to {self.num_rules} rules within that budget, "
                "valued on rows kept out of the search, so chance can make the line dip. The mark "
                f"is the lowest budget that buys {ENOUGH:.0%} of what spending can add."
            ),
        )

    def charts(self, schema: Schema) -> list[Chart]:
        schema = self.terms.restate(schema, self.menu)
        gains = [point.gain for point in self.points]
        series = Series("Gain", gains, [point.gain_interval for point in self.points], theme.BLUE)
        marks = [Mark("today", self.current_cost, 0)]
        if not self.at_limit:
            marks.append(Mark("more stops paying", self.enough_budget))
        chart = curve_chart(
            "What more budget buys",
            [point.budget for point in self.points],
            [series],
            Scale("Average budget", cost_unit(schema)),
            gain_scale(self.terms, schema),
            marks=marks,
            reference=0,
        )
        return [chart]


@tool("What would more budget buy?", then=("run_optimize",))
def budget_curve(scope: Scope, request: CurveRequest) -> BudgetCurve:
    """Draw the gain against the budget, and mark where more stops paying."""
    # Imported here, since the compiled search is slow to load.
    from tools.policy.frontier import frontier
    from tools.policy.limits import settle
    from tools.policy.planner import Planner

    planner = Planner(scope.study, scope.conditions, scope.mask, request)
    if not planner.terms.spends or np.ptp(planner.costs) == 0:
        raise Refusal(
            "No action here costs more than another, so a budget changes nothing. "
            "Say what each action costs, or ask for the best plan."
        )
    found = frontier(planner, request.num_rules, settle(request.constraints, scope.study))
    seen = {budget: appraise(scope.study, planner.policy(tree)) for budget, tree in found.items()}

    # The search's own rows place the mark, so that the gain shown there is not a lucky peak.
    lowest = min(found)
    wanted = (
        ENOUGH * max(tree.worth for tree in found.values()) + (1 - ENOUGH) * found[lowest].worth
    )
    enough = next((budget for budget, tree in found.items() if tree.worth >= wanted), lowest)
    pays = seen[enough].lead(seen[lowest]).interval[0] > 0
    points = [
        Point(
            budget=budget,
            average_cost=each.plan.cost.mean(),
            gain=each.advantage.value,
            gain_interval=each.advantage.interval,
        )
        for budget, each in seen.items()
    ]
    return BudgetCurve(
        rows=scope.rows,
        objective=planner.terms.name,
        num_rules=request.num_rules,
        current_cost=seen[lowest].today.cost.mean(),
        points=points,
        enough_budget=enough if pays else lowest,
        spending_pays=pays,
        at_limit=pays and enough >= 0.99 * planner.costs.max(),
        terms=planner.terms,
        menu=scope.study.actions,
    )
