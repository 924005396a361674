"""Spare the first plan its wait: the search compiles once an install and loads once a process."""

import numpy as np
import pandas as pd

from tools.policy.axes import make_axis
from tools.policy.limits import with_budget
from tools.policy.problem import Gauge, Problem
from tools.policy.search import best_tree
from tools.table import Column


def warm_up() -> None:
    rows = 100
    axis = make_axis(Column(name="x", type="number"), pd.Series(np.arange(rows, dtype=float)))
    reward = np.sin(np.arange(2 * rows, dtype=np.float32)).reshape(rows, 2)
    cost = Gauge(np.abs(reward), np.zeros(rows, np.uint8))
    noise, no_limits = np.ones(rows, np.float32), (np.zeros((0, 1)), np.zeros(0))
    problem = Problem([axis], reward, reward, noise, 0 * reward, 0 * reward + 1, [cost], *no_limits)
    best_tree(with_budget(problem, 0.9), 3)
