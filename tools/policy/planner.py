"""From a study to a plan: the rewards to search on, and the rules that a tree stands for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby
from operator import and_

import numpy as np

from tools.arrays import Array
from tools.causal.study import Study
from tools.conditions import Condition, Mask
from tools.policy.appraisal import JUDGE, check_judges, on_terms
from tools.policy.axes import Axis, make_axis
from tools.policy.constraints import Constraint
from tools.policy.histograms import Sums
from tools.policy.limits import constrain, named_conditions, with_budget
from tools.policy.problem import Gauge, Leaf, Problem, Tree
from tools.policy.rules import Policy, Rule
from tools.policy.search import Search
from tools.policy.terms import Terms
from tools.refusal import Refusal
from tools.table import SMALLEST_GROUP

TRUST = 0.4  # the weight of a row's own outcome, against the model's forecast for it
SMALLEST_SHARE = 0.005


class Planner:
    """Plans for some rows of a study. The judging fold lends its columns, never its outcomes."""

    latest: Search

    def __init__(
        self, study: Study, conditions: Sequence[Condition], mask: Mask, terms: Terms
    ) -> None:
        self.terms = terms.settle(study.table.schema, study.resolve)
        self.study, self.conditions, self.mask = on_terms(study, self.terms), list(conditions), mask
        self.schema = schema = self.study.table.schema
        if len(study.actions) < 2:
            raise Refusal("Everyone got the same action, so only a test can tell what else works.")
        learning = study.folds[mask] != JUDGE
        clusters = None if study.clusters is None else study.clusters[mask]
        check_judges(~learning, clusters)
        check_judges(learning, clusters)

        scores = self.study.scores(rows=mask, without=JUDGE)
        self.costs = scores.cost.mean(axis=0)
        self.cost_unit = float(self.costs.max()) or 1.0  # the search counts cost in these
        expected = self.terms.earned(scores.smooth, scores.cost, scores.actions, schema)
        surprise = (scores.raw - scores.smooth) * self.terms.rate(scores.actions, schema)
        surprise *= scores.supported * (TRUST * learning / learning.mean())[:, None]
        # An unsupported action is presumed the worst, and of two equal actions the cheaper wins.
        expected = np.where(scores.supported, expected, expected.min(axis=1, keepdims=True))
        expected -= expected.mean(axis=1, keepdims=True)
        cost = scores.cost / self.cost_unit
        expected -= 1e-4 * (np.abs(expected).mean() or 1) * cost
        self.base = Problem(
            axes=[],
            reward=_packed(expected + surprise),
            expected=_packed(expected),
            noise=_packed(_noise(surprise, clusters)),
            blocked=_packed(~scores.supported),
            tried=_packed(np.transpose([study.arm(a, mask).got > 0 for a in study.actions])),
            gauges=[Gauge(_packed(cost), np.zeros(len(cost), np.uint8))],
            weights=np.zeros((0, 1)),
            bounds=np.zeros(0),
            fewest_rows=max(SMALLEST_GROUP, int(SMALLEST_SHARE * len(cost))),
        )
        usable = [column.name for column in schema.covariates if column.targetable]
        self.axes = {name: self._axis(name, []) for name in usable if name != schema.cluster}

    def pose(self, budget: float | None, constraints: Sequence[Constraint]) -> Problem:
        named = named_conditions(constraints)
        axes = dict(self.axes)
        for name in axes.keys() & {condition.column for condition in named}:
            axes[name] = self._axis(name, [each for each in named if each.column == name])
        problem = replace(self.base, axes=[axis for axis in axes.values() if np.ptp(axis.codes)])
        for constraint in constraints:
            problem = constrain(problem, constraint, self.study, self.mask)
        return self.within(problem, budget)

    def within(self, problem: Problem, budget: float | None) -> Problem:
        if budget is None or budget >= self.cost_unit * 2:
            return problem
        return with_budget(problem, budget / self.cost_unit)

    def search(
        self, rules: int, budget: float | None, constraints: Sequence[Constraint] = ()
    ) -> Tree | None:
        problem = self.pose(budget, constraints)
        self.latest = Search(problem, rules)
        return self.latest.best(problem)

    def narrow(self, tree: Tree) -> None:
        """Spare later searches the columns that were idle in the search for this tree."""
        self.axes = {name: axis for name, axis in self.axes.items() if name not in tree.idle}

    def policy(self, tree: Tree) -> Policy:
        rules = [
            Rule(conditions=_conditions(leaf), action=self.study.actions[leaf.action])
            for leaf in tree.leaves
        ]
        return Policy(conditions=self.conditions, rules=rules, origin="found", terms=self.terms)

    def _axis(self, name: str, named: Sequence[Condition]) -> Axis:
        cells = self.study.table.frame[name]
        return make_axis(
            self.schema.columns[name], cells if self.mask.all() else cells[self.mask], named
        )


def _packed(array: Array) -> Sums:
    return np.ascontiguousarray(array, np.float32)


def _noise(surprise: Array, clusters: Array | None) -> Array:
    """Each row's share of the variance of a difference between two actions."""
    centred = surprise - surprise.mean(axis=1, keepdims=True)
    noise: Array = 2 * np.einsum("ij,ij->i", centred, centred) / max(surprise.shape[1] - 1, 1)
    if clusters is not None and noise.any():
        together = sum(np.square(np.bincount(clusters, each)).sum() for each in centred.T)
        noise *= max(1, together / np.square(centred).sum())
    return noise


def _conditions(leaf: Leaf) -> list[Condition]:
    """The path to a leaf. Splits in a row on one column become one branch of a multiway split."""
    conditions: list[Condition] = []
    known: dict[str, int] = {}
    for name, run in groupby(leaf.path, lambda step: step[0].column.name):
        axes, masks = zip(*run, strict=True)
        known[name] = reduce(and_, masks, known.get(name, masks[0]))
        conditions += axes[0].conditions(known[name])
    return conditions
