"""A plan with its value: the result that finding and evaluating share."""

from typing import Any, Self

import numpy as np
from pydantic import Field

from tools.causal.estimates import Estimate
from tools.causal.study import Study
from tools.charts import theme
from tools.charts.bars import bar_chart
from tools.charts.series import Scale, Series
from tools.charts.tree import tree_chart
from tools.conditions import select
from tools.figures import (
    Interval,
    action_name,
    amount,
    capitalised,
    outcome_change,
    outcome_level,
    outcome_name,
    significant,
)
from tools.groups import OTHERS
from tools.policy.accounts import Level, Money, Totals, levels_of, money_of, totals_of
from tools.policy.appraisal import Appraisal
from tools.policy.rules import Policy, Rule, is_tree
from tools.policy.terms import Terms, currency, money, spend
from tools.policy.wording import between, rule_lines
from tools.result import Chart, Finding, Result
from tools.table import Schema

MOST_BARS = 7


class PlanResult(Result, frozen=True):
    policy_id: str
    rules: list[Rule]
    value: float
    value_interval: Interval
    current_value: float
    gain: float
    gain_interval: Interval
    beats_today: bool
    average_cost: float
    current_cost: float
    evaluation_rows: int
    exploratory: bool
    levels: list[Level]
    money: Money | None
    totals: Totals
    terms: Terms = Field(exclude=True)
    branching: bool = Field(exclude=True)
    overall: float = Field(exclude=True)  # today's outcome on every row

    @classmethod
    def of(
        cls, study: Study, policy: Policy, seen: Appraisal, audience: int | None, **more: Any
    ) -> Self:
        rows, terms = len(seen.rule), policy.terms
        shares = np.bincount(seen.rule + 1, minlength=len(policy.rules) + 1)[1:] / rows
        rules = [
            rule.model_copy(update={"share": float(share)})
            for rule, share in zip(policy.rules, shares, strict=True)
        ]
        policy = policy.model_copy(update={"rules": rules})
        value, cost = seen.value, significant(seen.plan.cost.mean(), 12)
        gain = seen.change
        if study.table.schema.sign < 0:
            gain = Estimate(-gain.value, gain.error, (-gain.interval[1], -gain.interval[0]))
        earnings = money_of(seen, terms) if terms.in_money else None
        return cls(
            rows=rows,
            policy=policy,
            policy_id=policy.id,
            rules=rules,
            value=value.value,
            value_interval=value.interval,
            current_value=seen.current_value,
            gain=gain.value,
            gain_interval=gain.interval,
            beats_today=seen.advantage.interval[0] > 0,
            average_cost=cost,
            current_cost=seen.today.cost.mean(),
            evaluation_rows=seen.judges.sum(),
            exploratory=policy.origin == "edited",
            levels=levels_of(study, rules, select(study.table.frame, policy.conditions)),
            money=earnings,
            totals=totals_of(audience or rows, cost, gain, earnings),
            terms=terms,
            overall=seen.today.outcome.mean(),
            branching=is_tree(rules, study.table.frame),
            **more,
        )

    def tell(self, schema: Schema) -> Finding:
        schema = self.terms.restate(schema, [level.value for level in self.levels])
        details = rule_lines(self.rules, schema)
        if self.terms.spends:
            details.append(
                f"Spend: {spend(self.average_cost, schema)} each on average, "
                f"against {spend(self.current_cost, schema)} today."
            )
        if self.money:
            details.append(f"{capitalised(self._outcome(schema))}.")
        if self.money or self.totals.audience != self.rows:
            details.append(self._total(schema))
        return Finding(
            verdict=self._verdict(schema),
            details=details,
            caveats=self.caveats(schema),
            explanation=(
                "Each row meets one rule, which gives its action. The plan’s figure estimates what "
                "would have happened had these rows been treated by the rules, and today’s is what "
                "did happen to the same rows. “Likely” is a 95% interval: when it spans zero, the "
                "difference may be luck."
            ),
        )

    def caveats(self, schema: Schema) -> list[str]:
        caveats = []
        if self.exploratory:
            caveats.append("Exploratory: this plan was changed after seeing results, so test it.")
        if self.evaluation_rows < self.rows:
            caveats.append(
                f"For a fair check, {self.evaluation_rows:,} rows had no part in choosing the "
                f"plan. Today they are at {outcome_level(self.current_value, schema)}, and all "
                f"{self.rows:,} at {outcome_level(self.overall, schema)}."
            )
        if self.terms.objective == "profit" and not schema.costs_declared:
            caveats.append("No costs were given, so each action or unit was counted as costing 1.")
        if not self.terms.spends:
            caveats.append(
                f"It takes “{schema.action}” to be paid for each unit of “{schema.outcome}”."
            )
        return caveats

    def charts(self, schema: Schema) -> list[Chart]:
        shown = sorted(self.levels, key=lambda level: (-level.share, -level.current_share))
        kept = shown[: max(MOST_BARS, sum(level.share > 0 for level in shown))]
        levels = [level for level in self.levels if level in kept]
        labels = [action_name(level.value, schema) for level in levels]
        today, plan = [each.current_share for each in levels], [each.share for each in levels]
        if len(kept) < len(shown):
            labels, today, plan = [*labels, OTHERS], [*today, 1 - sum(today)], [*plan, 0]
        series = [
            Series("This plan", plan, colour=theme.BLUE),
            Series("Today", today, colour=theme.GREY),
        ]
        outcome = self._outcome(schema)
        bars = bar_chart("Who gets what", labels, series, Scale("Share of rows", "%"), outcome)
        menu = [level.value for level in self.levels]
        return [bars, tree_chart(self.rules, schema, menu, self.branching)]

    def _outcome(self, schema: Schema) -> str:
        return (
            f"{outcome_name(schema)}: {outcome_level(self.value, schema)} under the plan, "
            f"{outcome_level(self.current_value, schema)} today"
        )

    def _verdict(self, schema: Schema) -> str:
        figures, sign = self.money or self, 1 if self.money else schema.sign
        level, change = (money, money) if self.money else (outcome_level, outcome_change)
        name = f"{self.terms.name} per row" if self.money else outcome_name(schema)
        move = f"from {level(figures.current_value, schema)} to {level(figures.value, schema)}"
        kept = " on the rows kept aside to check it" * (self.evaluation_rows < self.rows)
        # Where less is better, money counts only losses, so its levels would read as a deficit.
        levels_tell = not self.money or schema.sign > 0
        low, high = figures.gain_interval
        if low > 0 or high < 0:
            verb = "raises" if sign * figures.gain > 0 else "lowers"
            lead = "This plan" if low > 0 else "This plan does worse than today: it"
            size = change(abs(figures.gain), schema)
            span = between(*(change(end, schema) for end in sorted([abs(low), abs(high)])))
            move = f", {move}" * levels_tell
            return f"{lead} {verb} {name} by {size} (likely {span}){move}{kept}."
        span = between(*(change(end, schema) for end in sorted([sign * low, sign * high])))
        unsure = f"but the change could be anywhere from {span}"
        unsure += " points" * (schema.binary_outcome and not self.money)
        move = move if levels_tell else f"by {change(figures.gain, schema)}"
        return f"{self.no_gain} It would move {name} {move}{kept}, {unsure}."

    @property
    def no_gain(self) -> str:
        return "This plan is not shown to beat today’s."

    def _total(self, schema: Schema) -> str:
        totals = self.totals
        gain, ends, name = totals.gain * schema.sign, totals.gain_interval, outcome_name(schema)
        unit = "" if schema.binary_outcome else schema.columns[schema.outcome].unit
        ends = tuple(sorted(end * schema.sign for end in ends))  # type: ignore[assignment]
        if totals.money_gain is not None and totals.money_gain_interval:
            gain, ends = totals.money_gain, totals.money_gain_interval
            name, unit = self.terms.name, currency(schema)
        span = between(*(amount(end, unit) for end in ends))
        cost = f", for a spend of {spend(totals.cost, schema)}" * self.terms.spends
        return (
            f"Across {totals.audience:,}: {name} {'+' * (gain > 0)}{amount(gain, unit)} "
            f"against today (likely {span}){cost}."
        )
