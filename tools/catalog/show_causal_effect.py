"""What the action causes."""

from tools.causal.effect_report import EffectReport, EffectRequest, report_effects
from tools.registry import Scope, tool


@tool("What is the effect?", then=("compare_segments", "run_optimize", "check_evidence"))
def show_causal_effect(scope: Scope, request: EffectRequest) -> EffectReport:
    """Show what each action causes, against the baseline."""
    return report_effects(scope, request)
