"""Parameters that the plan tools share."""

from pydantic import Field

from tools.policy.rules import Policy
from tools.policy.terms import Terms
from tools.refusal import Refusal
from tools.registry import Request, Scope


class MoneyRequest(Request, Terms, frozen=True):
    audience: int | None = Field(
        default=None, ge=1, le=10**12, description="How many customers is the plan for?"
    )


def saved_policy(scope: Scope, policy_id: str) -> Policy:
    if policy_id not in scope.policies:
        raise Refusal(f"There is no saved plan “{policy_id}”. Find or describe one first.")
    return scope.policies[policy_id]
