"""Who responds most, and whom to leave alone."""

import numpy as np
from pydantic import Field

from tools.causal.segments.comparison import Breakdown, by_column, discover
from tools.causal.segments.contrast import all_contrasts, main_contrasts
from tools.causal.segments.report import Segment, Segments
from tools.refusal import Refusal
from tools.registry import Request, Scope, tool
from tools.table import Value


class SegmentRequest(Request, frozen=True):
    by: str | None = Field(default=None, description="Which column should I compare by?")
    action_level: Value | None = None
    baseline: Value | None = None
    show_error: bool = True


@tool("Who responds most?", then=("run_optimize", "check_evidence"))
def compare_segments(scope: Scope, request: SegmentRequest) -> Segments:
    """Find who responds most and whom to leave alone, or show the effect by a column."""
    rows, by = np.flatnonzero(scope.mask), request.by
    if by is not None and scope.schema.askable(by).role == "after_action":
        raise Refusal(
            f"“{by}” is known only after the action, so grouping by it would distort the effect. "
            "Use a column known beforehand.",
            "by",
        )
    offered = all_contrasts(scope.study, rows, request.action_level, request.baseline)
    if not offered:
        raise Refusal("Every row got the same action, so only a test can tell who responds.")
    contrasts = main_contrasts(offered, rows)
    found = by_column(contrasts, rows, by) if by else discover(contrasts, rows)
    return Segments(
        rows=len(rows),
        baseline=contrasts[0].baseline,
        by=by,
        differs=any(breakdown.best is not None for breakdown in found),
        groups=[segment for breakdown in found for segment in _segments(breakdown, scope)],
        other_actions=len(offered) - len(contrasts),
        show_error=request.show_error,
    )


def _segments(breakdown: Breakdown, scope: Scope) -> list[Segment]:
    return [
        Segment(
            label="these rows" if scope.conditions and not group.conditions else group.label,
            conditions=[*scope.conditions, *group.conditions],
            rows=len(group.rows),
            action=breakdown.contrast.action,
            effect=effect.value if effect else None,
            effect_interval=effect.interval if effect else None,
            comparable=comparable,
            responds="most" if at == breakdown.best else "least" if at == breakdown.worst else None,
        )
        for at, (group, effect, comparable) in enumerate(breakdown.responses)
    ]
