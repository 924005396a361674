"""What would happen to a group, or under one action."""

from tools.causal.effect_report import EffectReport, EffectRequest, report_effects
from tools.registry import Scope, tool


@tool("Effect for this group", then=("compare_segments", "run_optimize", "check_evidence"))
def counterfactual(scope: Scope, request: EffectRequest) -> EffectReport:
    """Show the effect for a group beside the average, or what one action would bring."""
    return report_effects(scope, request)
