"""The change that a test of a plan must be able to find."""

from typing import NamedTuple

import numpy as np

from tools.campaign.power import Noise, Trial
from tools.causal.estimates import Estimate
from tools.causal.study import Study
from tools.conditions import select
from tools.figures import is_clear, outcome_change, share
from tools.policy.appraisal import appraise
from tools.policy.rules import Policy
from tools.refusal import Refusal


class Target(NamedTuple):
    size: float
    cautious: float  # what to size for, in case the forecast is too high
    phrase: str
    change: Estimate  # the forecast: the plan's outcome less today's
    clear: bool  # whether the forecast of what the plan aims at differs from no change


def find_target(study: Study, policy: Policy, effect: float | None = None) -> Target:
    seen, terms, schema = appraise(study, policy), policy.terms, study.table.schema
    if effect:
        phrase = f"the change you named ({outcome_change(effect, schema)})"
        return Target(effect, effect, phrase, seen.change, is_clear(seen.change.interval))
    aim, worth, phrase = seen.change, 1.0, "the forecast ({})"
    if terms.objective == "profit" and terms.outcome_value:
        # Costs are known, so a test of profit is a test of the outcome that it is worth.
        aim, worth = seen.advantage, terms.outcome_value
        phrase = "the forecast gain in net profit (the value of {})"
    size, doubt = abs(aim.value) / worth, (aim.interval[1] - aim.value) / worth
    phrase = phrase.format(outcome_change(size, schema))
    return Target(size, max(size - doubt, size / 2), phrase, seen.change, is_clear(aim.interval))


def plan_trial(study: Study, policy: Policy, target: Target, rows: int, units: int) -> Trial:
    noise = Noise.of(study, policy, np.flatnonzero(select(study.table.frame, policy.conditions)))
    if not noise.variance:
        raise Refusal(
            f"“{study.table.schema.outcome}” never varies among these rows, so a test cannot be "
            "sized from them. Widen a condition or remove one."
        )
    return Trial(noise, rows, units, 1 if target.change.value >= 0 else -1)


def power_warnings(study: Study, policy: Policy, rows: int, units: int, held: float) -> list[str]:
    """A holdout is often sized before the real audience is known, so the list checks it again."""
    if units < 4:
        return ["The holdout is far too small to prove the plan."]
    try:
        target = find_target(study, policy)
        least = plan_trial(study, policy, target, rows, units).detectable(held)
    except Refusal:
        return ["The data is too thin to say whether this holdout is large enough."]
    warning = (
        f"Among these rows, a holdout of {share(held)} detects only a change of "
        f"{outcome_change(least, study.table.schema)} or more: too little to prove "
        f"{target.phrase}. Size the test again for this audience."
    )
    return [warning] if least > target.size else []
