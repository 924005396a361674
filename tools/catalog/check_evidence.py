"""How far the effects can be trusted."""

import numpy as np
from pydantic import BaseModel

from tools.causal.evidence.balance import TOLERABLE
from tools.causal.evidence.checks import Check, Evidence, Grade, grade
from tools.causal.segments.contrast import all_contrasts
from tools.charts.intervals import interval_chart
from tools.charts.series import Scale, Series
from tools.charts.theme import BLUE, GREY
from tools.figures import action_name, listing
from tools.registry import Request, Scope, tool
from tools.result import Chart, Finding, Result
from tools.table import Schema, Value

MOST_SHOWN = 8
CHECKS = {  # a check's heading, and what its failure means; the gravest first
    "overlap": ("Overlap", "many rows have no look-alikes that got the other action"),
    "enough_data": ("Enough data", "there is too little data"),
    "placebo": ("Placebo test", "the adjustment finds an effect where there can be none"),
    "balance": ("Balance", "the groups still differ after adjusting"),
    "hidden_cause": ("Hidden causes", "a modest unrecorded cause could change the answer"),
    "randomised": ("Randomised", "the actions may not have been given at random"),
}
ADVICE = {
    "strong": "You can act on these effects, within their ranges.",
    "fair": "Use the effects as a guide, and confirm a big decision with a test.",
    "weak": "Run a test before you spend on these effects.",
}


class EvidenceRequest(Request, frozen=True):
    action_level: Value | None = None
    baseline: Value | None = None


class Balance(BaseModel, frozen=True):
    column: str
    before: float
    after: float


class Trust(Result, frozen=True):
    verdict: Grade
    checks: list[Check]
    baseline: Value
    actions: list[Value]  # those whose balance was checked
    balance: list[Balance]

    def tell(self, schema: Schema) -> Finding:
        details = [
            f"{'✓' if check.passed else '✕'} {CHECKS[check.name][0]}: {check.detail}"
            for check in self.checks
        ]
        caveats = [f"Checked for {self._compared(schema)}."] * bool(self.actions)
        if schema.stops_on_success and not schema.randomised:
            caveats.append(
                "If people were dropped after a firm refusal that the table does not record, "
                "further attempts look better than they are."
            )
        return Finding(
            verdict=f"The evidence is {self.verdict}: {self._why(schema)}. {ADVICE[self.verdict]}",
            details=details,
            caveats=caveats,
            explanation=(
                "An effect is fair only if the rows that got an action are like those that did "
                "not. The chart shows how far they differ in each column, before and after "
                f"adjusting: up to about {TOLERABLE} is good. No check can see a cause that the "
                "table leaves out, so only a randomised test is ever called strong."
            ),
        )

    def _why(self, schema: Schema) -> str:
        if not self.actions:
            return "every row got the same action"
        failed = {check.name: check for check in self.checks if not check.passed}
        if not failed:
            return "this was a randomised test, and it passes every check"
        if set(failed) == {"randomised"} and not schema.randomised:
            return "the checks pass, but this was not a randomised test"
        gravest = [name for name in CHECKS if name in failed]
        return CHECKS[min(gravest, key=lambda name: not failed[name].fatal)][1]

    def _compared(self, schema: Schema) -> str:
        actions = listing([action_name(action, schema) for action in self.actions])
        return f"{actions} against {action_name(self.baseline, schema)}"

    def charts(self, schema: Schema) -> list[Chart]:
        if not (shown := self.balance[:MOST_SHOWN]):
            return []
        series = [
            Series("As they came", [round(gap.before, 2) for gap in shown], colour=GREY),
            Series("Adjusted", [round(gap.after, 2) for gap in shown], colour=BLUE),
        ]
        chart = interval_chart(
            "How alike the compared groups are",
            [gap.column for gap in shown],
            series,
            Scale("Gap between groups, in standard deviations"),
            "The columns that differ most. Closer to zero is better",
            reference=TOLERABLE,
        )
        return [chart]


@tool("Can I trust this?", then=("design_test", "run_optimize"))
def check_evidence(scope: Scope, request: EvidenceRequest) -> Trust:
    """Say how far the effects can be trusted, and why."""
    schema, rows = scope.schema, np.flatnonzero(scope.mask)
    offered = all_contrasts(scope.study, rows, request.action_level, request.baseline)
    if not offered:
        detail = "With nothing to compare, only a test can tell what the action does."
        only = [Check(name="overlap", passed=False, detail=detail)]
        base = schema.control
        return Trust(
            rows=len(rows), verdict="weak", checks=only, baseline=base, actions=[], balance=[]
        )
    evidence = Evidence(schema, offered, rows)
    checks = evidence.checks()
    gaps = sorted(evidence.gaps.items(), key=lambda item: -max(item[1].before, item[1].after))
    return Trust(
        rows=len(rows),
        verdict=grade(checks),
        checks=checks,
        baseline=offered[0].baseline,
        actions=[contrast.action for contrast in evidence.main],
        balance=[
            Balance(column=name, before=gap.before, after=gap.after)
            for name, gap in gaps
            if schema.columns[name].visible
        ],
    )
