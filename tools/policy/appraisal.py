"""What a plan is worth, from rows that had no say in its rules."""

import math
from dataclasses import dataclass, replace

import numpy as np

from tools.arrays import Array
from tools.causal.effects import Side
from tools.causal.estimates import Estimate, mean_interval
from tools.causal.study import Study
from tools.conditions import Mask, select
from tools.figures import Interval
from tools.policy.rules import Policy, first_match
from tools.policy.terms import Terms
from tools.refusal import Refusal
from tools.table import SMALLEST_GROUP, Value

JUDGE = 0  # the fold that never chooses a plan, and so can judge any


@dataclass(frozen=True)
class Course:
    """What follows, row by row, from some way of acting."""

    outcome: Array  # for a plan, its doubly robust score
    cost: Array
    earned: Array  # the objective, where more is better


@dataclass(frozen=True)
class Appraisal:
    """All arrays cover the rows appraised; estimates use the `judges` among them."""

    plan: Course
    today: Course
    rule: Array  # -1 where the plan does not apply, and today's course goes on
    supported: Mask
    judges: Mask
    clusters: Array | None
    doubt: float  # the outcome's error that these rows cannot show, as for an effect
    rate: float  # the most that a unit of the outcome earns
    limits: Interval

    def mean(self, values: Array, doubt: float = 0) -> Estimate:
        clusters = None if self.clusters is None else self.clusters[self.judges]
        return mean_interval(values[self.judges], clusters, doubt)

    @property
    def current_value(self) -> float:
        return float(self.today.outcome[self.judges].mean())

    @property
    def value(self) -> Estimate:
        return self.mean(self.plan.outcome, self.doubt).within(*self.limits)

    @property
    def change(self) -> Estimate:
        """The plan's outcome less today's."""
        possible = (limit - self.current_value for limit in self.limits)
        return self.mean(self.plan.outcome - self.today.outcome, self.doubt).within(*possible)

    @property
    def advantage(self) -> Estimate:
        """The plan's objective less today's."""
        return self.mean(self.plan.earned - self.today.earned, self.doubt * self.rate)

    def lead(self, other: "Appraisal") -> Estimate:
        """The objective less another plan's, paired row by row."""
        return self.mean(self.plan.earned - other.plan.earned)


def on_terms(study: Study, terms: Terms) -> Study:
    """The study with the costs that the terms state."""
    schema = terms.restate(study.table.schema, study.actions)
    if schema is study.table.schema:
        return study
    return replace(study, table=replace(study.table, schema=schema))


def appraise(
    study: Study, policy: Policy, mask: Mask | None = None, held_out: bool | None = None
) -> Appraisal:
    """Value a plan on the rows that it covers, or on `mask`.

    Unless `held_out` says otherwise, only a plan that owes nothing to the data uses every row.
    """
    study, terms = on_terms(study, policy.terms), policy.terms
    schema, frame = study.table.schema, study.table.frame
    covered = select(frame, policy.conditions)
    rows = np.flatnonzero(covered if mask is None else mask)
    held_out = policy.origin != "described" if held_out is None else held_out
    judges = study.folds[rows] == JUDGE if held_out else np.ones(len(rows), bool)
    clusters = None if study.clusters is None else study.clusters[rows]
    check_judges(judges, clusters)

    outcome, cost = study.outcome[rows], study.cost[rows]
    given = frame[schema.action].array[rows]
    today = Course(outcome, cost, terms.earned(outcome, cost, given, schema))
    plan = Course(today.outcome.copy(), today.cost.copy(), today.earned.copy())
    rule = np.where(covered, first_match(policy.rules, frame), -1)[rows]
    supported, doubts = np.ones(len(rows), bool), []
    actions = [each.action for each in policy.rules]
    for action in dict.fromkeys(actions):
        gets = np.array([each == action for each in actions] + [False])[rule]
        if (under := np.flatnonzero(gets)).size:
            scores = study.scores([action], rows[under])
            outcome, cost = scores.raw[:, 0], scores.cost[:, 0]
            plan.outcome[under], plan.cost[under] = outcome, cost
            plan.earned[under] = terms.earned(outcome, cost, action, schema)
            supported[under] = scores.supported[:, 0]
            doubts.append(_doubt(study, action, rows[gets & judges]) / judges.sum())
    rate = float(np.abs(terms.rate(actions, schema)).max())
    doubt = math.hypot(*doubts)
    return Appraisal(plan, today, rule, supported, judges, clusters, doubt, rate, study.limits)


def _doubt(study: Study, action: Value, rows: Array) -> float:
    """In the sum over these rows."""
    mask = np.zeros(len(study.folds), bool)
    mask[rows] = True
    return Side(study, action, mask, rows).doubt * len(rows)


def check_judges(judges: Mask, clusters: Array | None) -> None:
    if judges.sum() < SMALLEST_GROUP:
        raise Refusal(
            "These rows are too few to keep some aside and check a plan on them. "
            "Widen a condition or remove one."
        )
    if clusters is not None and np.ptp(clusters[judges]) == 0:
        raise Refusal(
            "These rows come from too few separate groups to check a plan on them. "
            "Widen a condition or remove one."
        )
