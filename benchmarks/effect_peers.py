"""EconML and DoubleML, given small LightGBM models and only the columns that are fair to use."""

from typing import Any

import numpy as np
import pandas as pd
from doubleml import DoubleMLAPOS, DoubleMLData
from econml.dr import LinearDRLearner
from lightgbm import LGBMClassifier, LGBMRegressor

from tools.arrays import Array
from tools.causal.estimates import Z95
from tools.figures import Interval
from tools.table import Table

# n_jobs of 0 is every core, unless OMP_NUM_THREADS says otherwise.
SMALL: dict[str, Any] = {"n_estimators": 60, "num_leaves": 15, "n_jobs": 0, "verbose": -1}


def numbers(table: Table) -> Array:
    """Dummies for the commonest values of a category, and the median for a blank."""
    parts = []
    for column in table.schema.covariates:
        cells = table.frame[column.name]
        if column.levels:
            parts += [cells == level for level in column.levels[1:20]]
        else:
            cells = cells.rank() if column.type == "date" else cells
            parts.append(cells.fillna(cells.median()))
    return np.array(parts, float).T


def arms(table: Table, continuous: bool) -> tuple[Array, list[Any]]:
    """Each row's arm and each arm's action, the baseline first. A dose is cut into fifths."""
    given, control = table.frame[table.schema.action], table.schema.control
    if continuous:
        given = given.groupby(pd.qcut(given, 5), observed=True).transform("median").round(2)
        control = given.median()
    actions = [control, *sorted(set(given) - {control})]
    return pd.Index(actions).get_indexer(np.asarray(given)), actions


class EconML:
    def __init__(self, x: Array, arm: Array, outcome: Array) -> None:
        self.x = x
        self.model = LinearDRLearner(
            model_propensity=LGBMClassifier(**SMALL),
            model_regression=LGBMRegressor(**SMALL),
            random_state=0,
        ).fit(outcome, arm, X=x)

    def interval(self, mask: Array, arm: int) -> Interval:
        low, high = self.model.ate_interval(self.x[mask], T0=0, T1=arm)
        return float(low), float(high)


class DoubleML:
    """It has no call for a subgroup, so this takes the mean of its own scores there."""

    def __init__(self, x: Array, arm: Array, outcome: Array) -> None:
        np.random.seed(0)
        data, levels = DoubleMLData.from_arrays(x, outcome, arm), np.unique(arm).tolist()
        model = DoubleMLAPOS(data, LGBMRegressor(**SMALL), LGBMClassifier(**SMALL), levels).fit()
        self.scores = [one.psi_elements["psi_b"].ravel() for one in model.modellist]

    def interval(self, mask: Array, arm: int) -> Interval:
        change = (self.scores[arm] - self.scores[0])[mask]
        reach = Z95 * change.std() / np.sqrt(len(change))
        return change.mean() - reach, change.mean() + reach
