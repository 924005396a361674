"""What a plan or an action does to the other outcomes."""

from pydantic import BaseModel, Field

from tools.campaign.outcomes import other_outcomes, refit
from tools.campaign.plans import covered_rows, plan_in_scope
from tools.causal.effects import Comparison
from tools.causal.study import Study
from tools.charts.intervals import interval_chart
from tools.charts.series import Series, change_scale
from tools.figures import (
    Interval,
    action_name,
    is_clear,
    listing,
    moved,
    outcome_level,
    outcome_name,
    ranged,
)
from tools.policy.appraisal import appraise
from tools.policy.rules import Policy
from tools.policy.terms import Terms
from tools.registry import Request, Scope, tool
from tools.result import Chart, Finding, Result
from tools.table import Schema, Value

MOST_COLUMNS = 4
MOST_LINES = 8


class GuardrailRequest(Request, frozen=True):
    column: str | None = Field(default=None, description="Which other outcome should I check?")
    policy_id: str | None = None
    action_level: Value | None = Field(default=None, description="Which action, if not the plan?")
    baseline: Value | None = Field(default=None, description="What should I compare it with?")


class SideEffect(BaseModel, frozen=True):
    column: str
    action: Value | None  # None for the plan
    supported: bool = True
    mean: float | None = None
    effect: float | None = None
    effect_interval: Interval | None = None

    @property
    def clear(self) -> bool:
        return is_clear(self.effect_interval)


class Guardrails(Result, frozen=True):
    policy_id: str | None
    baseline: Value | None  # None for today
    columns: list[str]
    effects: list[SideEffect]
    warnings: list[str]
    schemas: dict[str, Schema] = Field(exclude=True)  # with each column as the outcome

    def tell(self, schema: Schema) -> Finding:
        known = [each for each in self.effects if each.supported]
        lines = [self._line(each) for each in sorted(known, key=lambda each: not each.clear)]
        caveats = list(self.warnings)
        if unknown := {self._subject(each): None for each in self.effects if not each.supported}:
            named = listing(list(unknown), "or", most=4)
            caveats.append(f"No figure for {named}: too few rows like these can be compared.")
        if len(lines) > MOST_LINES:
            caveats.append(
                f"{MOST_LINES} of {len(lines)} figures are shown. Name an action for its own."
            )
        return Finding(
            verdict=self._verdict(schema, known),
            details=lines[:MOST_LINES],
            caveats=caveats,
            explanation=(
                "A guardrail is another outcome that should not suffer. Each is estimated as the "
                f"main outcome is, against {self._against(schema)}. “Likely” is a 95% range. Where "
                "it spans zero no change is shown, but look at its ends: harm that large is not "
                "ruled out."
            ),
        )

    def _verdict(self, schema: Schema, known: list[SideEffect]) -> str:
        if not known:
            cause = "this plan" if self.policy_id else schema.action
            return f"The data cannot say what {cause} does to {listing(self.columns, 'or')}."
        sentences: list[str] = []
        last = None
        for name, own in self.schemas.items():
            found = [each for each in known if each.column == name]
            if not found:
                continue
            top = max(found, key=lambda each: (each.clear, abs(each.effect or 0)))
            change, subject = (
                (top.effect or 0, top.effect_interval or (0, 0), own),
                self._subject(top),
            )
            if top.clear:
                verb = "raises" if change[0] > 0 else "lowers"
                text = f"{subject} {verb} {outcome_name(own)} {moved(*change)}"
            elif len(found) > 1:
                text = f"no action clearly changes {outcome_name(own)}"
            else:
                text = (
                    f"{subject} makes no clear difference to {outcome_name(own)}: {ranged(*change)}"
                )
            sentences.append(text.removeprefix(f"{subject} ") if subject == last else text)
            last = subject if text.startswith(subject) else None
        return f"Against {self._against(schema)}, {listing(sentences)}."

    def _line(self, each: SideEffect) -> str:
        own, effect = self.schemas[each.column], each.effect or 0
        levels = [outcome_level((each.mean or 0) - less, own) for less in (effect, 0)]
        change = ranged(effect, each.effect_interval or (0, 0), own)
        return (
            f"{outcome_name(own)} with {self._subject(each)}: {change}, from {' to '.join(levels)}"
        )

    def _subject(self, each: SideEffect) -> str:
        if each.action is None:
            return "this plan"
        return action_name(each.action, self.schemas[each.column])

    def _against(self, schema: Schema) -> str:
        return "today" if self.baseline is None else action_name(self.baseline, schema)

    def charts(self, schema: Schema) -> list[Chart]:
        charts = []
        for name, own in self.schemas.items():
            if shown := [one for one in self.effects if one.column == name and one.supported][:12]:
                effects = [each.effect for each in shown]
                series = Series(name, effects, [each.effect_interval for each in shown])
                labels, title = list(map(self._subject, shown)), f"Effect on {outcome_name(own)}"
                subtitle = f"Against {self._against(schema)}"
                charts.append(interval_chart(title, labels, [series], change_scale(own), subtitle))
        return charts


@tool("Check side effects", then=("design_test", "apply_policy", "check_evidence"))
def check_guardrails(scope: Scope, request: GuardrailRequest) -> Guardrails:
    """Show what a plan or an action does to another outcome, such as spend."""
    study, schema = scope.study, scope.schema
    asked, baseline = (
        None if value is None else study.resolve(value)
        for value in (request.action_level, request.baseline)
    )
    policy_id = request.policy_id if asked is None and baseline is None else None
    policy = plan_in_scope(scope, policy_id) if policy_id else None
    if policy is None and baseline is None:
        baseline = schema.control
    actions = [each for each in study.actions if each != baseline] if asked is None else [asked]
    rows = covered_rows(scope, policy) if policy else scope.rows
    names = other_outcomes(schema, request.column)
    refits = {name: refit(study, name) for name in names[:MOST_COLUMNS]}
    others = {name: each.study for name, each in refits.items() if each.study}
    warnings = [note for each in refits.values() for note in each.notes]
    if rest := names[MOST_COLUMNS:]:
        warnings.append(f"Not checked: {listing(rest)}. Ask for one by name.")
    effects = []
    for other in others.values():
        if policy:
            effects.append(_of_plan(other, policy))
        elif baseline is not None:
            effects += _of_actions(Comparison(other, scope.mask, baseline), actions)
    return Guardrails(
        rows=rows,
        policy_id=policy_id,
        baseline=baseline,
        columns=list(refits),
        effects=effects,
        warnings=warnings,
        schemas={name: other.table.schema for name, other in others.items()},
    )


def _of_plan(study: Study, policy: Policy) -> SideEffect:
    # The plan was chosen on an outcome that may move with this one, so the same rows judge it.
    seen = appraise(study, policy.model_copy(update={"terms": Terms()}))
    return SideEffect(
        column=study.table.schema.outcome,
        action=None,
        mean=seen.value.value,
        effect=seen.change.value,
        effect_interval=seen.change.interval,
    )


def _of_actions(comparison: Comparison, actions: list[Value]) -> list[SideEffect]:
    column, shared = comparison.study.table.schema.outcome, set(SideEffect.model_fields)
    return [
        SideEffect(column=column, action=each, **comparison.level(each).model_dump(include=shared))
        for each in actions
    ]
