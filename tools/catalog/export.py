"""A plan's rules, to take elsewhere."""

import sys
from typing import Literal

import pyarrow as pa
from pydantic import Field

from tools.campaign.listing import ACTION, RULE, rule_of
from tools.campaign.plans import covered_rows, plan_in_scope
from tools.campaign.spreadsheet import write_csv
from tools.campaign.sql import case_expression
from tools.conditions import describe
from tools.figures import plain
from tools.policy.answer import PlanResult
from tools.policy.appraisal import appraise
from tools.policy.rules import Policy
from tools.registry import Request, Scope, tool
from tools.result import Attachment, Finding, Report, Result, Section
from tools.table import SMALLEST_GROUP, Schema

Format = Literal["csv", "sql", "pdf"]

FORMS = {"csv": "a CSV file", "sql": "one SQL CASE expression", "pdf": "a PDF"}
HOW_TO_USE = {
    "csv": "Each line is a rule. Read from the top: the first that fits a customer applies.",
    "sql": (
        f"Use it as SELECT *, CASE … END AS {ACTION} FROM your table. It expects numbers in "
        "numeric columns, and dates as dates or as 2026-03-31."
    ),
    "pdf": "It holds the rules, their tree and what the plan is expected to gain.",
}


class ExportRequest(Request, frozen=True):
    policy_id: str
    format: Format = Field(default="csv", description="Which format would you like?")


class Export(Result, frozen=True):
    policy_id: str
    format: Format
    plan: Policy = Field(exclude=True)

    def tell(self, schema: Schema) -> Finding:
        count, details = len(self.plan.rules), [HOW_TO_USE[self.format]]
        if self.plan.conditions:
            others = "NULL" if self.format == "sql" else "no action"
            covered = describe(self.plan.conditions, schema)
            details.append(f"It covers rows where {covered}; all others get {others}.")
        if self.format == "csv":
            details.append("You can also ask for it as SQL or as a PDF.")
        rules = f"are the plan’s {count} rules" if count > 1 else "is the plan’s one rule"
        return Finding(
            verdict=f"Here {rules} as {FORMS[self.format]}.",
            details=details,
            explanation=(
                "The export holds the rules and no customer’s data. It gives each row the action "
                "that the list would, but draws no holdout: for a test, ask for the list."
            ),
        )


@tool("Export the rules", causal=False, then=("apply_policy", "design_test", "check_guardrails"))
def export(scope: Scope, request: ExportRequest) -> Export:
    """Export a plan's rules as CSV, SQL or PDF."""
    policy, form = plan_in_scope(scope, request.policy_id), request.format
    files = []
    if form != "pdf":
        data = _csv(scope, policy) if form == "csv" else _sql(scope, policy)
        files.append(Attachment(f"plan-{request.policy_id}.{form}", data))
    return Export(
        rows=covered_rows(scope, policy),
        attachments=files,
        report=None if files else _report(scope, policy, request.policy_id),
        policy_id=request.policy_id,
        format=form,
        plan=policy,
    )


def _sql(scope: Scope, policy: Policy) -> bytes:
    return f"{case_expression(policy, scope.schema)}\n".encode()


def _csv(scope: Scope, policy: Policy) -> bytes:
    matched, rows = rule_of(policy, scope.study.table.frame), covered_rows(scope, policy)
    lines = []
    for index, rule in enumerate(policy.rules):
        who = describe(policy.conditions + rule.conditions, scope.schema, most=sys.maxsize)
        who += " else" * (index > 0 and who == "everyone")
        count = int((matched == index).sum())
        share = f"{count / rows:.4f}" if count >= SMALLEST_GROUP else ""
        lines.append((str(index + 1), who, plain(rule.action), share))
    columns = [pa.array(cells) for cells in zip(*lines, strict=True)]
    return write_csv([RULE, "conditions", "action", "share"], columns).data


def _report(scope: Scope, policy: Policy, policy_id: str) -> Report:
    schema = scope.schema
    plan = PlanResult.of(scope.study, policy, appraise(scope.study, policy), None)
    footer = f"{describe(policy.conditions, schema)} · {plan.rows:,} rows"
    section = Section("Who gets what", plan.tell(schema), plan.charts(schema)[::-1], footer)
    return Report(f"{schema.title}: the plan", f"Plan {policy_id}", [section])
