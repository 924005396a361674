"""The list: each customer's action."""

from collections import Counter
from pathlib import PurePath

import numpy as np
from pydantic import BaseModel, Field

from tools.arrays import unit_codes
from tools.campaign import listing
from tools.campaign.drift import drift_warnings
from tools.campaign.plans import covered_rows, plan_columns, plan_in_scope
from tools.campaign.target import power_warnings
from tools.conditions import Mask
from tools.figures import action_name, counted, headcount
from tools.policy.rules import Policy
from tools.refusal import Refusal
from tools.registry import Request, Scope, tool
from tools.result import Attachment, Finding, Result
from tools.table import SMALLEST_GROUP, Schema, Upload, Value


class ListRequest(Request, frozen=True):
    policy_id: str
    holdout_share: float | None = Field(
        default=None, ge=0, lt=1, description="What share should be held out, to test the plan?"
    )
    seed: int = Field(default=0, description="Another number draws another holdout.")


class Assigned(BaseModel, frozen=True):
    value: Value
    rows: int | None  # None for fewer than can be shown


class CustomerList(Result, frozen=True):
    policy_id: str
    file_rows: int
    levels: list[Assigned]
    drifted: list[str]
    warnings: list[str]
    held_out: int = Field(exclude=True)
    outside: int = Field(exclude=True)

    def tell(self, schema: Schema) -> Finding:
        details = [
            f"{action_name(level.value, schema)}: {headcount(level.rows or 1)}"
            for level in self.levels
        ]
        if self.held_out:
            whole = f" (whole groups by {schema.cluster})" if schema.cluster else ""
            details.append(
                f"Held out at random{whole}, so left blank: {headcount(self.held_out)}. Treat "
                f"them as you do today, and keep the {listing.GROUP} column for the readout."
            )
        if self.outside:
            details.append(f"Outside the plan, so left blank: {headcount(self.outside)}.")
        listed = counted(self.file_rows, "row")
        verdict = f"The list is ready: {listed}, with the plan’s action and rule added."
        if self.outside == self.file_rows:
            verdict = f"The plan covers none of this file’s {listed}, so every action is blank."
        return Finding(
            verdict=verdict,
            details=details,
            caveats=self.warnings,
            explanation=(
                f"The list is your file in its own order. {listing.ACTION} says what each row "
                f"should get, and {listing.RULE} is the number of the rule that decided it. A "
                "blank action means carry on as you do today."
            ),
        )


@tool("Get the list", causal=False, then=("design_test", "export", "check_guardrails"))
def apply_policy(scope: Scope, request: ListRequest) -> CustomerList:
    """Give each row of a file its action and rule under a plan."""
    if (upload := scope.upload) is None:
        raise Refusal("The list needs a file of customers. Attach one, or name it as “file”.")
    policy = plan_in_scope(scope, request.policy_id)
    listing.require(upload, plan_columns(policy), "the plan uses")
    rule = listing.rule_of(policy, upload.typed)
    covered = rule >= 0
    held, weak = _holdout(scope, upload, request, policy, covered)
    added = listing.added_columns(policy, rule, held, request.holdout_share)
    sheet, renamed = listing.write_list(upload.cells, added)

    drifted, warnings = drift_warnings(scope.study.table, policy, upload.typed)
    warnings += weak + upload.cells.attrs.get("notes", [])
    warnings += [f"Your own “{old}” column is now “{new}”." for old, new in renamed.items()]
    if sheet.defused:
        warnings.append(
            f"A spreadsheet would run {headcount(sheet.defused, 'cells')} as formulas, "
            "so each now starts with an apostrophe."
        )
    counts: Counter[Value] = Counter()
    for index, count in enumerate(np.bincount(rule[covered & ~held]).tolist()):
        counts[policy.rules[index].action] += count
    name = PurePath(upload.name.removesuffix(".gz")).stem
    return CustomerList(
        rows=covered_rows(scope, policy),
        attachments=[Attachment(f"{name}-list.csv", sheet.data, holds_rows=True)],
        remember=request.model_dump(include={"holdout_share"}) if request.holdout_share else {},
        policy_id=request.policy_id,
        file_rows=len(rule),
        levels=[
            Assigned(value=action, rows=count if count >= SMALLEST_GROUP else None)
            for action, count in (+counts).most_common()
        ],
        drifted=drifted,
        warnings=warnings,
        held_out=held.sum(),
        outside=len(rule) - covered.sum(),
    )


def _holdout(
    scope: Scope, upload: Upload, request: ListRequest, policy: Policy, covered: Mask
) -> tuple[Mask, list[str]]:
    """The rows held out, and a warning if they are too few."""
    held, share = np.zeros(len(covered), bool), request.holdout_share
    if not (share and covered.any()):
        return held, []
    units = np.arange(covered.sum())
    if cluster := scope.schema.cluster:
        listing.require(upload, [cluster], "the holdout is drawn by")
        units = unit_codes(upload.typed[cluster][covered])
    held[covered] = listing.draw_holdout(units, share, f"{request.policy_id} {request.seed}")
    return held, power_warnings(scope.study, policy, len(units), int(units.max()) + 1, share)
