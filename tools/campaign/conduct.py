"""What really happened in a test, where the file shows it: the actions given, and the money."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from tools.arrays import Array
from tools.campaign.listing import rule_of
from tools.campaign.plans import plan_columns
from tools.campaign.trial import difference
from tools.causal.actions import cost_of
from tools.causal.estimates import Estimate
from tools.causal.study import Study
from tools.conditions import Mask
from tools.figures import plain
from tools.policy.appraisal import Appraisal, appraise
from tools.policy.rules import Policy, Rule

NEARLY_ALL = 0.95
MOST = 0.8


@dataclass(frozen=True)
class Conduct:
    study: Study
    policy: Policy
    frame: pd.DataFrame  # the tested rows that have an outcome
    held: Mask

    @cached_property
    def given(self) -> "pd.Series[float] | pd.Series[str] | None":
        """Each row's action, unless the file lacks some."""
        cells = self.frame.get(self.study.table.schema.action)
        return None if cells is None or cells.hasnans else cells

    @cached_property
    def followed(self) -> float | None:
        """The share of the plan's group that got what the plan said."""
        if self.given is None or any(name not in self.frame for name in plan_columns(self.policy)):
            return None
        rule, kept = rule_of(self.policy, self.frame), np.zeros(len(self.frame), bool)
        for index, each in enumerate(self.policy.rules):
            cells = self.given[rule == index]
            if isinstance(cells.dtype, pd.CategoricalDtype):
                kept[rule == index] = cells == plain(each.action)
            elif self.study.table.schema.stops_on_success:
                kept[rule == index] = cells.between(min(float(each.action), 1), each.action)
            else:
                kept[rule == index] = np.isclose(cells, float(each.action), rtol=0.02)
        return float(kept[~self.held].mean())

    @property
    def shows_actions(self) -> bool:
        """False too where the action column looks left over from before the test."""
        return self.given is not None and (self.followed is None or self.followed >= MOST)

    @cached_property
    def against_control(self) -> bool:
        """Whether the holdout got nothing, where today some of its like get something."""
        schema, frame = self.study.table.schema, self.study.table.frame
        if self.given is None:
            return False
        today = frame[schema.action][rule_of(self.policy, frame) >= 0]
        rates = [(cells == schema.control).mean() for cells in (today, self.given[self.held])]
        return bool(rates[0] < NEARLY_ALL <= rates[1])

    @cached_property
    def expected(self) -> Appraisal:
        """The plan, against whatever the holdout got."""
        seen = appraise(self.study, self.policy)
        if not self.against_control:
            return seen
        rules = [Rule(action=self.study.table.schema.control)]
        control = appraise(self.study, self.policy.model_copy(update={"rules": rules}))
        return replace(seen, today=control.plan)

    def earnings(self, outcome: Array, clusters: Array | None) -> Estimate | None:
        """The gain in money for each row: at the costs seen, or failing that those forecast."""
        terms = self.policy.terms
        schema = terms.restate(self.study.table.schema, self.study.actions)
        if self.given is not None and self.shows_actions:
            codes, actions = pd.factorize(self.given)
            earned = terms.earned(
                outcome, cost_of(list(actions), schema)[codes], self.given, schema
            )
        elif terms.spends:
            cost = np.where(
                self.held, self.expected.today.cost.mean(), self.expected.plan.cost.mean()
            )
            earned = terms.earned(outcome, cost, None, schema)
        else:
            return None
        return difference(earned, self.held, clusters)
