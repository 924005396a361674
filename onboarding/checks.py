"""Each column's role, and why any was left out."""

from onboarding.columns import Typed
from onboarding.metadata import Metadata
from tools.table import Role


def review(columns: dict[str, Typed], metadata: Metadata) -> tuple[dict[str, Role], list[str]]:
    roles: dict[str, Role] = {}
    for name, typed in columns.items():
        given, distinct = metadata.column(name), typed.values.nunique()
        unique = typed.type == "category" and distinct > 0.9 * len(typed.values)
        ignored = given.include is False or unique or distinct < 2
        roles[name] = (
            "ignored" if ignored else "after_action" if given.after_action else "covariate"
        )
    return roles | {metadata.action: "action", metadata.outcome: "outcome"}, []
