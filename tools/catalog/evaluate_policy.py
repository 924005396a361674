"""What a plan of the user's own, or a changed one, would be worth."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import Field

from tools.causal.effects import MOST_UNSUPPORTED
from tools.conditions import check, respelt
from tools.figures import action_name, share
from tools.policy.answer import PlanResult
from tools.policy.appraisal import Appraisal, appraise
from tools.policy.requests import MoneyRequest, saved_policy
from tools.policy.rules import Origin, Policy, Rule, first_match, is_tree
from tools.policy.wording import who
from tools.refusal import Refusal, blaming
from tools.registry import Question, Scope, tool
from tools.table import SMALLEST_GROUP, Schema, Value


class EvaluateRequest(MoneyRequest, frozen=True):
    rules: list[Rule] = Field(
        default=[],
        max_length=64,
        description="Who gets what? Say which action each group gets, and what the rest get.",
    )
    policy_id: str | None = None
    rule_number: int | None = Field(default=None, ge=1, description="Which rule should change?")
    action_level: Value | None = Field(default=None, description="What should that rule give?")

    @classmethod
    def missing(cls, parameters: Mapping[str, Any]) -> list[str]:
        if parameters.get("rules"):
            return []
        if not parameters.get("policy_id"):
            return ["rules"]
        absent = [name for name in ("rule_number", "action_level") if parameters.get(name) is None]
        return absent if len(absent) == 1 else []

    @classmethod
    def ask(cls, name: str, scope: Scope) -> Question:
        actions = scope.study.actions[:12] if name == "action_level" else []
        choices = {action_name(action, scope.schema): action for action in actions}
        return super().ask(name, scope).model_copy(update={"choices": choices})


@tool("Try a plan of your own", then=("compare_policies", "run_optimize", "design_test"))
def evaluate_policy(scope: Scope, request: EvaluateRequest) -> PlanResult:
    """Value a plan that you describe, or a saved plan with one rule changed."""
    if missing := request.missing(dict(request)):
        question = request.ask(missing[0], scope).text
        raise Refusal(f"evaluate_policy needs {missing[0]}. {question}", missing[0])
    policy = _written(scope, request) if request.rules else _changed(scope, request)
    terms = request.over(policy.terms).settle(scope.schema, scope.study.resolve)
    policy = policy.model_copy(update={"terms": terms})
    seen = appraise(scope.study, policy)
    _check_support(policy.rules, seen, scope.schema)
    return PlanResult.of(scope.study, policy, seen, request.audience)


def _written(scope: Scope, request: EvaluateRequest) -> Policy:
    """The request's rules. Rows that none of them meets get the control."""
    rules = []
    with blaming("rules"):
        for rule in request.rules:
            conditions = respelt(rule.conditions, scope.schema)
            rules.append(Rule(conditions=conditions, action=scope.study.resolve(rule.action)))
            _check_conditions(rules[-1], scope.schema)
    frame = scope.study.table.frame
    if (first_match(rules, frame)[scope.mask] < 0).any():
        rules.append(Rule(action=scope.schema.control))
    for saved in scope.policies.values():
        if saved.conditions == list(scope.conditions) and _bare(saved.rules) == rules:
            return saved
    copied = request.rules[0].share is not None or is_tree(rules, frame)
    origin = _origin(rules, scope.policies.values(), copied)
    return Policy(conditions=list(scope.conditions), rules=rules, origin=origin)


def _check_conditions(rule: Rule, schema: Schema) -> None:
    check(rule.conditions, schema, causal=True)
    for condition in rule.conditions:
        if schema.columns[condition.column].protected:
            raise Refusal(
                f"“{condition.column}” is protected, so no rule may use it. Use another column."
            )


def _origin(rules: Sequence[Rule], earlier: Iterable[Policy], copied: bool) -> Origin:
    """Rules that share a column with a plan from the data are taken to be an edit of it."""
    seen = {name for plan in earlier if plan.origin != "described" for name in _columns(plan.rules)}
    if seen & _columns(rules):
        return "edited"
    return "copied" if copied else "described"


def _columns(rules: Sequence[Rule]) -> set[str]:
    return {condition.column for rule in rules for condition in rule.conditions}


def _bare(rules: Sequence[Rule]) -> list[Rule]:
    return [Rule(conditions=rule.conditions, action=rule.action) for rule in rules]


def _changed(scope: Scope, request: EvaluateRequest) -> Policy:
    policy = saved_policy(scope, request.policy_id or "")
    if request.rule_number is None or request.action_level is None:
        return policy
    rules = _bare(policy.rules)
    if request.rule_number > len(rules):
        cause = f"That plan has no rule {request.rule_number}."
        raise Refusal(f"{cause} Pick a number from 1 to {len(rules)}.", "rule_number")
    with blaming("action_level"):
        action = scope.study.resolve(request.action_level)
    old = rules[request.rule_number - 1]
    if old.action == action:
        return policy
    rules[request.rule_number - 1] = Rule(conditions=old.conditions, action=action)
    return policy.model_copy(update={"rules": rules, "origin": "edited"})


def _check_support(rules: Sequence[Rule], seen: Appraisal, schema: Schema) -> None:
    for index, rule in enumerate(rules):
        supported = seen.supported[seen.rule == index]
        if len(supported) >= SMALLEST_GROUP and (~supported).mean() > MOST_UNSUPPORTED:
            group = who(rule.conditions, schema) or "everyone" + " else" * (index > 0)
            raise Refusal(
                f"The data cannot value rule {index + 1} ({group}): {share(1 - supported.mean())} "
                f"of its rows had almost no chance of {action_name(rule.action, schema)}. "
                "Give them another action, or test that one first."
            )
