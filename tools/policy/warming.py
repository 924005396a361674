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
    nothing, no_limits = np.zeros_like(reward), np.zeros((0, 1))
    noise = np.ones(rows, np.float32)
    problem = Problem([axis], reward, reward, noise, nothing, [cost], no_limits, np.zeros(0))
    best_tree(with_budget(problem, 0.9), 3)
