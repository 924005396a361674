"""Who should get what, within a budget."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from tools.causal.study import Study
from tools.figures import CURRENCIES, Interval, action_name, amount, listing, significant
from tools.policy.answer import PlanResult
from tools.policy.appraisal import Appraisal, appraise, on_terms
from tools.policy.constraints import Constraint
from tools.policy.requests import MoneyRequest
from tools.policy.rules import MOST_RULES
from tools.policy.terms import Terms, cost_unit, spend
from tools.policy.wording import gain_range, gain_text
from tools.refusal import Refusal
from tools.registry import Question, Scope, tool
from tools.result import Finding
from tools.table import Schema, Value


class OptimizeRequest(MoneyRequest, frozen=True):
    num_rules: int = Field(ge=1, le=MOST_RULES, description="How many rules may the plan have?")
    average_budget: float | None = Field(
        default=None, ge=0, description="How much can you spend on each customer, on average?"
    )
    total_budget: float | None = Field(
        default=None, ge=0, description="How much can you spend on the whole audience?"
    )
    constraints: list[Constraint] = Field(default=[], max_length=20)

    @model_validator(mode="after")
    def _has_a_budget(self) -> Self:
        given = {name: getattr(self, name) for name in self.model_fields_set}
        if self.missing(given) == ["audience"]:
            raise ValueError("total_budget needs audience, the number of customers that it covers")
        if self.missing(given):
            raise ValueError(
                "give average_budget (null for no limit), or total_budget and audience"
            )
        return self

    @property
    def budget(self) -> float | None:
        """For each row. Where both budgets are given, both hold."""
        limits = [] if self.average_budget is None else [self.average_budget]
        if self.total_budget is not None and self.audience:
            limits.append(self.total_budget / self.audience)
        return min(limits, default=None)

    @classmethod
    def missing(cls, parameters: Mapping[str, Any]) -> list[str]:
        missing = super().missing(parameters)
        if parameters.get("total_budget") is not None:
            return missing + ["audience"] * (parameters.get("audience") is None)
        priced = parameters.get("objective") in ("revenue", "margin")
        return missing + ["average_budget"] * ("average_budget" not in parameters and not priced)

    @classmethod
    def ask(cls, name: str, scope: Scope) -> Question:
        if name == "num_rules":
            text = (
                f"How many rules may the plan have, from 1 to {MOST_RULES}? "
                "Fewer are easier to run."
            )
            return Question(text=text, choices={f"{n} rules": n for n in (2, 4, 6, 8)})
        if name == "audience":
            text = "How many customers does that budget cover?"
            return Question(text=text, choices={f"{scope.rows:,}, as in the data": scope.rows})
        return _ask_budget(scope) if name == "average_budget" else super().ask(name, scope)


class ConstraintCost(BaseModel, frozen=True):
    """How much more of the objective the best plan earns without one constraint."""

    constraint: Constraint
    cost: float
    cost_interval: Interval


class Recommendation(PlanResult, frozen=True):
    num_rules: int
    average_budget: float | None
    proven_best: bool
    constraint_costs: list[ConstraintCost]

    @property
    def no_gain(self) -> str:
        return "No plan is shown to beat today’s."

    def tell(self, schema: Schema) -> Finding:
        finding = super().tell(schema)
        costs = [self._cost_line(each, schema) for each in self.constraint_costs]
        return finding.model_copy(update={"details": finding.details + costs})

    def caveats(self, schema: Schema) -> list[str]:
        caveats = super().caveats(schema)
        if len(self.rules) < self.num_rules:
            caveats.append(
                f"It uses {len(self.rules)} of {self.num_rules} rules: more added nothing."
            )
        if not self.proven_best:
            caveats.append("It is the best plan found, not one proven best.")
        return caveats

    def _cost_line(self, each: ConstraintCost, schema: Schema) -> str:
        said = f"“{each.constraint.describe(schema)}”"
        if each.cost_interval == (0, 0):
            return f"{said} costs nothing."
        likely = gain_range(each.cost_interval, self.terms, schema)
        if each.cost_interval[0] <= 0:
            return f"{said} has no clear cost in gain ({likely})."
        return f"{said} costs {gain_text(each.cost, self.terms, schema)} ({likely})."


@tool("Find the best plan", then=("budget_curve", "compare_policies", "design_test"))
def run_optimize(scope: Scope, request: OptimizeRequest) -> Recommendation:
    """Recommend who should get which action, in a few rules and within a budget."""
    # Imported here, so that asking for the parameters does not wait for the compiled search.
    from tools.policy.lifting import lift_each
    from tools.policy.limits import settle
    from tools.policy.planner import Planner
    from tools.policy.relaxing import insist

    planner = Planner(scope.study, scope.conditions, scope.mask, request)
    constraints = settle(request.constraints, scope.study)
    try:
        tree = insist(planner, request.num_rules, request.budget, constraints)
    except Refusal as refusal:
        if refusal.parameter == "average_budget" and request.budget != request.average_budget:
            refusal.parameter = "total_budget"
        raise
    policy = planner.policy(tree)
    seen = appraise(scope.study, policy)
    costs = []
    for constraint, freer in lift_each(planner, tree, request.budget, constraints):
        without = seen if freer is tree else appraise(scope.study, planner.policy(freer))
        costs.append(_cost(constraint, without, seen))
    return Recommendation.of(
        scope.study,
        policy,
        seen,
        request.audience,
        num_rules=request.num_rules,
        average_budget=request.budget,
        proven_best=tree.proven,
        constraint_costs=costs,
    )


def _cost(constraint: Constraint, without: Appraisal, within: Appraisal) -> ConstraintCost:
    lead = without.lead(within)
    return ConstraintCost(constraint=constraint, cost=lead.value, cost_interval=lead.interval)


def _on_given_terms(scope: Scope) -> Study:
    """Faulty terms are left for the run to refuse."""
    stated = {name: scope.given[name] for name in Terms.model_fields if name in scope.given}
    try:
        return on_terms(scope.study, Terms(**stated).settle(scope.schema, scope.study.resolve))
    except (Refusal, ValidationError):
        return scope.study


def _ask_budget(scope: Scope) -> Question:
    study = _on_given_terms(scope)
    schema = study.table.schema
    today = float(study.cost[scope.mask].mean())
    costs = study.scores(rows=scope.mask.nonzero()[0][:: scope.rows // 2000 + 1]).cost.mean(axis=0)
    if schema.columns[schema.action].type != "number" or schema.costs:
        pairs = zip(study.actions, costs, strict=True)
        unit = cost_unit(schema) if schema.costs_declared else ""
        each = [f"{action_name(action, schema)} {amount(cost, unit)}" for action, cost in pairs]
        counts = f"The budget counts these costs: {listing(each, most=6)}."
    elif schema.costs_declared:
        unit = schema.columns[schema.action].unit.removesuffix("s") or f"unit of {schema.action}"
        counts = f"The budget counts {spend(schema.cost_per_unit, schema)} for each {unit}."
    else:
        made = " made" * schema.stops_on_success
        counts = f"The budget counts {schema.action} in {cost_unit(schema)}{made}."
        if cost_unit(schema).lower() in CURRENCIES:
            counts += " If customers pay that, ask for the plan with the most revenue or margin."
    choices: dict[str, Value | None] = {}
    for label, budget in (("Less", 0.6 * today), ("As today", today), ("More", 1.4 * today)):
        rounded = significant(budget, 3 if budget == today else 2)
        if costs.min() <= rounded < costs.max():
            choices[f"{label}: {spend(rounded, schema)}"] = rounded
    return Question(
        text=f"What is the average budget for each customer? {counts} "
        f"Today you spend {spend(today, schema)} each.",
        choices=choices | {"No limit": None},
    )
