import math

import numpy as np
import pytest
from scipy import stats

from tools.causal.estimates import mean_interval, t95


@pytest.mark.parametrize("freedom", [1, 2, 3, 5, 9, 30, 1000])
def test_the_series_matches_students_t(freedom):
    assert t95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.005)


def test_copies_within_a_cluster_add_no_certainty():
    values = np.random.default_rng(0).normal(size=40)
    copied = mean_interval(np.repeat(values, 25), np.repeat(np.arange(40), 25))
    assert copied.error == pytest.approx(stats.sem(values))
    assert copied.interval == pytest.approx(mean_interval(values).interval)


def test_one_cluster_gives_no_interval():
    assert mean_interval(np.arange(20.0), np.full(20, 3)).error == math.inf


def test_a_variance_that_rests_on_one_row_gets_a_wider_interval():
    _, error, (low, high) = mean_interval(np.append(np.zeros(999), 500))
    assert (high - low) / 2 > 2.5 * error
