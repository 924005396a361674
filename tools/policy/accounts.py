"""A plan's accounts: who gets each action, and what it earns for each row and in all."""

import numpy as np
import pandas as pd
from pydantic import BaseModel

from tools.causal.estimates import Estimate
from tools.causal.study import Study
from tools.conditions import Mask
from tools.figures import (
    Interval,
)
from tools.policy.appraisal import Appraisal
from tools.policy.rules import Rule
from tools.policy.terms import Terms
from tools.table import Value


class Level(BaseModel, frozen=True):
    value: Value
    share: float
    current_share: float


class Money(BaseModel, frozen=True):
    """The objective for each row, where it is money."""

    objective: str
    value: float
    value_interval: Interval
    current_value: float
    gain: float
    gain_interval: Interval


class Totals(BaseModel, frozen=True):
    audience: int
    cost: float
    gain: float  # in the outcome
    gain_interval: Interval
    money_gain: float | None = None
    money_gain_interval: Interval | None = None


def money_of(seen: Appraisal, terms: Terms) -> Money:
    value, gain = seen.mean(seen.plan.earned, seen.doubt * seen.rate), seen.advantage
    return Money(
        objective=terms.objective or "",
        value=value.value,
        value_interval=value.interval,
        current_value=value.value - gain.value,
        gain=gain.value,
        gain_interval=gain.interval,
    )


def totals_of(audience: int, cost: float, gain: Estimate, earnings: Money | None) -> Totals:
    def scaled(interval: Interval) -> Interval:
        return audience * interval[0], audience * interval[1]

    return Totals(
        audience=audience,
        cost=audience * cost,
        gain=audience * gain.value,
        gain_interval=scaled(gain.interval),
        money_gain=audience * earnings.gain if earnings else None,
        money_gain_interval=scaled(earnings.gain_interval) if earnings else None,
    )


def levels_of(study: Study, rules: list[Rule], mask: Mask) -> list[Level]:
    """Shares by action. Today's numbers count towards the nearest one on the menu."""
    menu = list(dict.fromkeys([*study.actions, *(rule.action for rule in rules)]))
    given = study.table.frame[study.table.schema.action][mask]
    if isinstance(given.dtype, pd.CategoricalDtype):
        counts = given.value_counts().reindex(menu, fill_value=0).to_numpy()
    else:
        menu = sorted(menu)
        points = np.array(menu, float)
        nearest = np.searchsorted((points[1:] + points[:-1]) / 2, given.to_numpy(float))
        counts = np.bincount(nearest, minlength=len(menu))
    return [
        Level(
            value=action,
            share=sum(rule.share or 0 for rule in rules if rule.action == action),
            current_share=count / len(given),
        )
        for action, count in zip(menu, counts, strict=True)
    ]
