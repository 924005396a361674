"""Plans side by side, on the same rows."""

from itertools import combinations

import numpy as np
from pydantic import BaseModel, Field

from tools.charts import theme
from tools.charts.intervals import interval_chart
from tools.charts.series import Series
from tools.conditions import Mask, select
from tools.figures import Interval, action_name, outcome_level
from tools.policy.appraisal import Appraisal, appraise
from tools.policy.requests import MoneyRequest, saved_policy
from tools.policy.rules import Policy
from tools.policy.terms import Terms, spend
from tools.policy.wording import gain_scale, ranged_gain
from tools.refusal import Refusal
from tools.registry import Scope, tool
from tools.result import Chart, Finding, Result
from tools.table import Schema, Value


class CompareRequest(MoneyRequest, frozen=True):
    policy_ids: list[str] = Field(default=[], max_length=12)
    names: dict[str, str] = Field(default={}, description="What to call each plan, by its id.")


class Entry(BaseModel, frozen=True):
    """`gain` is over today, in the objective."""

    name: str
    policy_id: str | None  # None for the best single action
    value: float
    value_interval: Interval
    gain: float
    gain_interval: Interval
    average_cost: float
    exploratory: bool


class Pair(BaseModel, frozen=True):
    better: str
    worse: str
    difference: float
    difference_interval: Interval


class Comparison(Result, frozen=True):
    objective: str
    current_value: float
    current_cost: float
    evaluation_rows: int
    plans: list[Entry]  # best first
    pairs: list[Pair]
    best_single_action: Value | None
    terms: Terms = Field(exclude=True)
    menu: list[Value] = Field(exclude=True)

    def tell(self, schema: Schema) -> Finding:
        schema = self.terms.restate(schema, self.menu)
        details = [
            f"{plan.name}: {outcome_level(plan.value, schema)}"
            f"{self._spending(plan.average_cost, schema)}. "
            f"Gain over today: {self._said(plan.gain, plan.gain_interval, schema)}."
            for plan in self.plans
        ]
        today = outcome_level(self.current_value, schema)
        details.append(f"Today: {today}{self._spending(self.current_cost, schema)}.")
        details += [
            f"“{pair.better}” over “{pair.worse}”: "
            f"{self._said(pair.difference, pair.difference_interval, schema)}."
            for pair in self.pairs[1 : len(self.plans) - 1]
        ]
        caveats = [
            f"{plan.name} is exploratory: it was changed after seeing results."
            for plan in self.plans
            if plan.exploratory
        ]
        if self.evaluation_rows < self.rows:
            caveats.append(
                f"All are checked on the same {self.evaluation_rows:,} rows, which were kept "
                "aside, so a figure may differ a little from an earlier answer’s."
            )
        if self.best_single_action is None:
            caveats.append("No single action was tried widely enough to give it to everyone.")
        return Finding(
            verdict=self._verdict(schema),
            details=details,
            caveats=caveats,
            explanation=(
                f"Every plan is valued on the same {self.evaluation_rows:,} rows, which chose none "
                "of them. Differences are taken row by row, so two plans can differ clearly even "
                "where their bars overlap. The best single action keeps to no budget."
            ),
        )

    def charts(self, schema: Schema) -> list[Chart]:
        labels = [plan.name + " (exploratory)" * plan.exploratory for plan in self.plans]
        gains = Series(
            "Gain",
            [plan.gain for plan in self.plans],
            [plan.gain_interval for plan in self.plans],
            theme.BLUE,
            faded=[plan.policy_id is None for plan in self.plans],
        )
        scale, subtitle = gain_scale(self.terms, schema), "Right of the line is better than today."
        return [interval_chart("Plans against today", labels, [gains], scale, subtitle)]

    def _said(self, gain: float, interval: Interval, schema: Schema) -> str:
        return ranged_gain(gain, interval, self.terms, schema)

    def _spending(self, cost: float, schema: Schema) -> str:
        return f", spending {spend(cost, schema)} each" * self.terms.spends

    def _verdict(self, schema: Schema) -> str:
        best = self.plans[0]
        gain = self._said(best.gain, best.gain_interval, schema)
        gain += self._spending(best.average_cost, schema)
        verdict = f"“{best.name}” comes first, and beats today by {gain}."
        if best.gain_interval[0] <= 0:
            verdict = f"Nothing here is shown to beat today. “{best.name}” gains most: {gain}."
        if not self.pairs:
            return verdict
        pair = self.pairs[0]
        lead = self._said(pair.difference, pair.difference_interval, schema)
        clear = "It leads" if pair.difference_interval[0] > 0 else "It is not clearly ahead of"
        return f"{verdict} {clear} “{pair.worse}”: {lead}."


@tool("Compare plans", then=("design_test", "budget_curve"))
def compare_policies(scope: Scope, request: CompareRequest) -> Comparison:
    """Compare plans with each other, with today and with the best single action."""
    from tools.policy.planner import Planner  # the compiled search is slow to load

    saved = {each: saved_policy(scope, each) for each in request.policy_ids}
    latest = list(saved.values())[-1].terms if saved else Terms()
    mask = _common_ground(scope, list(saved.values()))
    planner = Planner(scope.study, scope.conditions, mask, request.over(latest))
    plans: list[tuple[str, str | None, Policy]] = [
        (request.names.get(policy_id) or f"Plan {number}", policy_id, policy)
        for number, (policy_id, policy) in enumerate(saved.items(), 1)
    ]
    single = None
    if tree := planner.search(1, None):
        everyone = planner.policy(tree)
        single = everyone.rules[0].action
        plans.append((f"All get {action_name(single, scope.schema)}", None, everyone))
    if not plans:
        raise Refusal(
            "There is no plan to compare, and no single action was tried widely enough to give "
            "it to everyone. Find or describe a plan first."
        )
    ranked = []
    for name, plan_id, policy in plans:
        alike = policy.model_copy(update={"terms": planner.terms})
        seen = appraise(scope.study, alike, mask, held_out=True)
        ranked.append((_entry(name, plan_id, policy, seen), seen))
    ranked.sort(key=lambda each: -each[0].gain)
    return Comparison(
        rows=int(mask.sum()),
        objective=planner.terms.name,
        current_value=seen.current_value,
        current_cost=seen.today.cost.mean(),
        evaluation_rows=seen.judges.sum(),
        plans=[entry for entry, _ in ranked],
        pairs=[_pair(*better, *worse) for better, worse in combinations(ranked, 2)],
        best_single_action=single,
        terms=planner.terms,
        menu=scope.study.actions,
    )


def _common_ground(scope: Scope, policies: list[Policy]) -> Mask:
    """The rows that any of the plans covers. Outside its own, a plan leaves things as they are."""
    if not policies:
        return scope.mask
    frame = scope.study.table.frame
    covered: Mask = scope.mask & np.any([select(frame, p.conditions) for p in policies], axis=0)
    if not covered.any():
        raise Refusal("These plans cover none of the rows now selected. Clear the conditions.")
    return covered


def _entry(name: str, policy_id: str | None, policy: Policy, seen: Appraisal) -> Entry:
    value, gain = seen.value, seen.advantage
    return Entry(
        name=name,
        policy_id=policy_id,
        value=value.value,
        value_interval=value.interval,
        gain=gain.value,
        gain_interval=gain.interval,
        average_cost=seen.plan.cost.mean(),
        exploratory=policy.origin == "edited",
    )


def _pair(better: Entry, ahead: Appraisal, worse: Entry, behind: Appraisal) -> Pair:
    lead = ahead.lead(behind)
    return Pair(
        better=better.name,
        worse=worse.name,
        difference=lead.value,
        difference_interval=lead.interval,
    )
