"""The search on plain arrays, against trying every tree."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.causal.estimates import Z95
from tools.conditions import select
from tools.policy import candidates, splits
from tools.policy.axes import EVERY_BIN, make_axis
from tools.policy.enumeration import OVERRUN
from tools.policy.histograms import pair_sums
from tools.policy.limits import with_budget
from tools.policy.problem import Gauge, Problem
from tools.policy.search import best_tree
from tools.policy.splits import BITS, threshold_splits
from tools.table import Column

COSTS = np.array([0, 0.4, 1])


def every_tree(cells, reward, leaves):
    """The total reward, cost and squared cost of every tree, by its number of rules."""

    @cache
    def trees(rows, size):
        rows = np.array(rows)
        if size == 1:
            return np.column_stack([reward[rows].sum(0), len(rows) * COSTS, len(rows) * COSTS**2])
        found = [np.empty((0, 3))]
        for column in cells[rows].T:
            for cut in np.unique(column)[:-1]:
                for lefts in range(1, size):
                    left = trees(tuple(rows[column <= cut]), lefts)
                    right = trees(tuple(rows[column > cut]), size - lefts)
                    found.append((left[:, None] + right).reshape(-1, 3))
        return np.concatenate(found)

    everyone = tuple(range(len(cells)))
    return np.concatenate([trees(everyone, size) for size in range(1, leaves + 1)]) / len(cells)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("budget", [None, 0.15, 0.35])
def test_a_tree_called_proven_is_the_best_of_all(monkeypatch, seed, budget):
    monkeypatch.setattr(candidates, "RULE_SHARE", 0)
    rng = np.random.default_rng(seed)
    cells = rng.integers(0, 4, (600, 3))
    reward = (rng.normal(size=(4, 4, 4, 3)) + COSTS)[tuple(cells.T)].astype(np.float32)
    axes = [make_axis(Column(name="x", type="number"), pd.Series(each)) for each in cells.T]
    cost = Gauge(np.tile(COSTS, (600, 1)).astype(np.float32), np.zeros(600, np.uint8))
    quiet, allowed = np.zeros(600, np.float32), np.zeros_like(reward)
    no_limits = np.zeros((0, 1)), np.zeros(0)
    problem = Problem(axes, reward, reward, quiet, allowed, allowed + 10, [cost], *no_limits)
    worth, spent, square = every_tree(cells, reward, 4).T
    if budget is not None:
        problem = with_budget(problem, budget)
        risky = spent + Z95 * np.sqrt(np.abs(square - spent**2) / 600)
        worth = worth[(spent <= budget) & (risky <= OVERRUN * budget)]

    tree = best_tree(problem, 4)

    assert tree.proven
    assert tree.worth == pytest.approx(worth.max(), abs=1e-5)


numbers = st.floats(-1e9, 1e9) | st.sampled_from([np.nan, 0, 0.1, 0.3, 1e-9])


@given(st.lists(numbers, min_size=2, max_size=200))
def test_a_split_reads_as_conditions_that_select_its_very_rows(values):
    frame = pd.DataFrame({"x": np.array(values, float)})
    axis = make_axis(Column(name="x", type="number"), frame["x"])
    for mask in threshold_splits(0, axis).masks.tolist():
        for side in (mask, EVERY_BIN ^ mask):
            inside = (BITS & np.uint64(side) != 0)[axis.codes]
            assert (select(frame, axis.conditions(side)) == inside).all()


def test_thresholds_are_round():
    values = pd.Series(np.random.default_rng(0).lognormal(10.5, 0.5, 20_000))
    cuts = make_axis(Column(name="income", type="number"), values).cuts
    assert {20_000, 30_000, 40_000, 50_000} <= set(cuts)
    assert all(cut % 100 == 0 for cut in cuts)


def test_few_categories_are_split_every_way():
    masks = splits.every_set(0, (0, 1, 2, 3)).masks.tolist()
    assert {min(mask, 15 ^ mask) for mask in masks} == set(range(1, 8))


@pytest.mark.parametrize("column", [4, 5])
def test_joint_histograms_match_counting_pair_by_pair(column):
    rng = np.random.default_rng(column)
    codes, values = rng.integers(0, 8, (6, 500), np.uint8), rng.normal(size=(500, 4)).astype("f")
    sums = pair_sums(8 * codes[::2] + codes[1::2], 2, values)[column - 4]
    for other in range(column):
        counted = np.zeros((8, 8, 4))
        np.add.at(counted, (codes[column], codes[other]), values)
        assert sums[other] == pytest.approx(counted)
