"""The saved plan that a campaign tool works on."""

from tools.conditions import check, describe, select
from tools.policy.requests import saved_policy
from tools.policy.rules import Policy
from tools.refusal import Refusal
from tools.registry import Scope


def plan_in_scope(scope: Scope, policy_id: str) -> Policy:
    """The plan keeps its own conditions, and any further ones in force narrow it."""
    check(scope.conditions, scope.schema, causal=True)
    policy = saved_policy(scope, policy_id)
    if off := [name for name in plan_columns(policy) if scope.schema.columns[name].hidden]:
        raise Refusal(f"This plan uses “{off[0]}”, which is now turned off. Ask for a new plan.")
    further = [each for each in scope.conditions if each not in policy.conditions]
    if not further:
        return policy
    if not (scope.mask & select(scope.study.table.frame, policy.conditions)).any():
        raise Refusal(
            f"This plan is for rows where {describe(policy.conditions, scope.schema)}, and none of "
            f"those has {describe(further, scope.schema)}. Ask for a new plan, or remove that."
        )
    return policy.model_copy(update={"conditions": policy.conditions + further})


def plan_columns(policy: Policy) -> list[str]:
    conditions = policy.conditions + [each for rule in policy.rules for each in rule.conditions]
    return list(dict.fromkeys(condition.column for condition in conditions))


def covered_rows(scope: Scope, policy: Policy) -> int:
    return int(select(scope.study.table.frame, policy.conditions).sum())
