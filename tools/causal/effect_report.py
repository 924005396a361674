"""The question and the answer that `show_causal_effect` and `counterfactual` share."""

import numpy as np
from pydantic import Field

from tools.causal.effect_charts import draw
from tools.causal.effect_words import Wording
from tools.causal.effects import Comparison, Effects, Level
from tools.causal.study import Study
from tools.refusal import blaming
from tools.registry import Request, Scope
from tools.result import Chart, Finding, Result
from tools.table import Schema, Value


class EffectRequest(Request, frozen=True):
    action_level: Value | None = Field(default=None, description="Which action should I try?")
    baseline: Value | None = Field(default=None, description="What should I compare it with?")
    show_error: bool = Field(default=True, description="Should the chart show the likely ranges?")


class EffectReport(Effects, Result, frozen=True):
    def tell(self, schema: Schema) -> Finding:
        return Wording(self, schema).finding()

    def charts(self, schema: Schema) -> list[Chart]:
        return draw(self, schema)


def report_effects(scope: Scope, request: EffectRequest) -> EffectReport:
    study, schema = scope.study, scope.schema
    asked = _meant(study, request.action_level, "action_level")
    baseline = _meant(study, request.baseline, "baseline")
    if baseline is None:
        baseline = schema.control if len(study.actions) > 1 else study.actions[0]
    actions = list(dict.fromkeys([baseline, *study.actions, *([] if asked is None else [asked])]))
    if not isinstance(baseline, str):
        actions.sort()
    comparison = Comparison(study, scope.mask, baseline)
    levels = [comparison.level(action) for action in actions]
    everyone: list[Level] = []
    if comparison.size < len(scope.mask):
        whole = Comparison(study, np.ones(len(scope.mask), bool), baseline)
        everyone = [whole.brief(level.value) for level in levels if level.supported]
    answered = asked is not None and levels[actions.index(asked)].supported
    change = comparison.against_today(asked) if asked is not None and answered else None
    return EffectReport(
        rows=comparison.size,
        baseline=baseline,
        levels=levels,
        action_level=asked,
        everyone=everyone,
        current_value=study.outcome[comparison.rows].mean(),
        change_from_today=change.value if change else None,
        change_from_today_interval=change.interval if change else None,
        share=comparison.size / len(scope.mask),
        continuous=study.continuous,
        only_action=study.actions[0] if len(study.actions) == 1 else None,
        show_error=request.show_error,
    )


def _meant(study: Study, value: Value | None, parameter: str) -> Value | None:
    with blaming(parameter):
        return None if value is None else study.resolve(value)
