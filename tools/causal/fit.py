"""Fit a study. This is the only door to the heavy imports."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from tools.arrays import Array
from tools.causal.attempts import fit_attempts
from tools.causal.context import Context
from tools.causal.doses import fit_doses
from tools.causal.levels import fit_levels
from tools.causal.study import Study
from tools.figures import listing
from tools.refusal import Refusal
from tools.table import Table
from tools.truth import by_truth

MOST_THREADS = 4  # each holds a model's rows in memory
MOST_AMOUNTS = 12  # more values than this make a dose,
MOST_COUNTS = 24  # or than this, if they are whole numbers


def fit_study(table: Table) -> Study:
    return _fit(table, _successes(table) if table.schema.stops_on_success else None)


def fit_other_outcome(study: Study, name: str) -> Study:
    schema, frame = study.table.schema, study.table.frame
    column = schema.askable(name)
    if column.type not in ("number", "boolean") or frame[name].isna().any():
        raise Refusal(f"“{name}” needs a number, or a yes or no, in every row. Use another column.")
    cells = frame[name]
    if column.levels:
        if (yes := by_truth(column.levels).get(True)) is None:
            raise Refusal(
                f"“{name}” holds {listing(column.levels)}, and neither plainly means yes. "
                "Add the dataset again with yes and no in that column."
            )
        cells = cells == yes
    outcome, won = cells.to_numpy(float), None
    if schema.stops_on_success:
        won = _successes(study.table)
        if len(np.unique(outcome[~won])) > 1:
            raise Refusal(
                f"Attempts stop at a success, so the data cannot say what “{name}” would be after "
                "fewer or more of them. Use a column that only a success changes."
            )
    columns = schema.columns | {
        schema.outcome: schema.columns[schema.outcome].model_copy(update={"role": "after_action"}),
        name: column.model_copy(update={"role": "outcome", "levels": []}),
    }
    changes = {"columns": columns, "outcome": name, "success": None, "outcome_value": None}
    table = Table(schema.model_copy(update=changes), frame.assign(**{name: outcome}))
    return _fit(table, won, study)


def _fit(table: Table, won: Array | None, earlier: Study | None = None) -> Study:
    # One thread a model, so that no sum depends on how many cores there are.
    threads = min(MOST_THREADS, os.cpu_count() or 1)
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(threads) as pool:
        context = Context.of(table, pool, earlier)
        if won is not None:
            return fit_attempts(context, won)
        return fit_doses(context) if _is_dose(table) else fit_levels(context)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def _successes(table: Table) -> Array:
    """Where less is better, as with churn, the success that ends the attempts is a no."""
    outcome = table.frame[table.schema.outcome].to_numpy(float)
    won: Array = outcome == 0 if table.schema.sign < 0 else outcome > 0
    return won


def _is_dose(table: Table) -> bool:
    if table.schema.columns[table.schema.action].levels:
        return False
    values = table.frame[table.schema.action].unique()
    return len(values) > (MOST_COUNTS if (values % 1 == 0).all() else MOST_AMOUNTS)
