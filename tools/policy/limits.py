"""A budget and constraints, restated for the search."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd

from tools.causal.study import Study
from tools.conditions import Condition, Mask, check, respelt, select
from tools.figures import plain
from tools.policy.axes import Axis
from tools.policy.constraints import (
    Constraint,
    Forbid,
    IgnoreColumn,
    MaxShare,
    MinRuleSize,
    Monotone,
    Parity,
)
from tools.policy.histograms import BINS, Floats, Masks
from tools.policy.problem import FORBIDDEN, Ban, Gauge, Problem
from tools.policy.splits import BITS
from tools.refusal import Refusal, blaming
from tools.table import Column, Schema, Value
from tools.truth import NO

MOST_GROUPS = 60
MOST_NUMBER_GROUPS = 12  # a number with more values is grouped by quarters


def settle(constraints: Sequence[Constraint], study: Study) -> list[Constraint]:
    """The constraints, checked, with each action in the dataset's spelling."""
    with blaming("constraints"):
        return [_settle(constraint, study) for constraint in constraints]


def _settle(constraint: Constraint, study: Study) -> Constraint:
    schema = study.table.schema
    match constraint:
        case Forbid():
            conditions = respelt(constraint.conditions, schema)
            check(conditions, schema, causal=True)
            constraint = constraint.model_copy(update={"conditions": conditions})
        case IgnoreColumn() if constraint.column not in schema.columns:
            schema.askable(constraint.column)
        case Parity() | Monotone():
            _check_column(constraint, schema)
    if isinstance(constraint, Forbid | MaxShare) and constraint.action is not None:
        return constraint.model_copy(update={"action": study.resolve(constraint.action)})
    return constraint


def _check_column(constraint: Parity | Monotone, schema: Schema) -> None:
    column = schema.askable(constraint.column)
    check([Condition(column=column.name, op="in", value=[])], schema, causal=True)
    if isinstance(constraint, Parity) and len(column.levels) > MOST_GROUPS:
        raise Refusal(
            f"“{column.name}” has {len(column.levels):,} values, and spend can be evened across "
            f"at most {MOST_GROUPS}. Use a broader column."
        )
    if isinstance(constraint, Monotone):
        check(
            [Condition(column=column.name, op="in", value=[*constraint.order])], schema, causal=True
        )
        if column.type == "category" and len(constraint.order) < 2:
            raise Refusal(
                f"“{column.name}” holds categories, which have no order of their own. "
                "Name them from low to high in “order”."
            )


def named_conditions(constraints: Sequence[Constraint]) -> list[Condition]:
    """The values and thresholds that rules may need in order to keep these constraints."""
    named = []
    for constraint in constraints:
        if isinstance(constraint, Forbid):
            named += constraint.conditions
        elif isinstance(constraint, Monotone) and constraint.order:
            named.append(Condition(column=constraint.column, op="in", value=[*constraint.order]))
    return named


def constrain(problem: Problem, constraint: Constraint, study: Study, mask: Mask) -> Problem:
    frame, cost = study.table.frame, problem.gauges[0]
    match constraint:
        case IgnoreColumn(column=name):
            return replace(problem, axes=[a for a in problem.axes if a.column.name != name])
        case MinRuleSize(share=share):
            fewest = int(np.ceil(share * problem.rows - 1e-9))
            return replace(problem, fewest_rows=max(problem.fewest_rows, fewest))
        case Forbid(conditions=conditions):
            barred = np.outer(select(frame, conditions)[mask], meant(constraint.action, study))
            return replace(
                problem,
                bans=(*problem.bans, *_ban(problem, constraint, study, mask)),
                blocked=np.where(barred, np.float32(FORBIDDEN), problem.blocked),
                required=problem.required | {condition.column for condition in conditions},
            )
        case MaxShare(share=share):
            counted = np.tile(meant(constraint.action, study).astype(np.float32), (problem.rows, 1))
            return _add(problem, Gauge(counted, cost.groups), 0, np.ones((1, 1)), share)
        case Parity(column=name):
            problem = replace(problem, required=problem.required | {name})
            return _even(problem, frame[name][mask], constraint.tolerance)
        case Monotone(column=name):
            dearer = dict(problem.dearer)
            for axis in (axis for axis in problem.axes if axis.column.name == name):
                dearer[name] = dearer.get(name, np.uint64(0)) | _dearer(axis, constraint)
            return replace(problem, dearer=dearer)


def _ban(problem: Problem, forbid: Forbid, study: Study, mask: Mask) -> list[Ban]:
    """Each column is judged alone, so the ban also covers mixes of values that no row has yet."""
    met = {
        name: select(study.table.frame, [c for c in forbid.conditions if c.column == name])[mask]
        for name in {condition.column for condition in forbid.conditions}
    }
    if not all(rows.any() for rows in met.values()):
        return []
    bins = {
        axis.column.name: int(BITS[np.unique(axis.codes[met[axis.column.name]])].sum())
        for axis in problem.axes
        if axis.column.name in met
    }
    return [Ban(meant(forbid.action, study), bins)]


def meant(action: Value | None, study: Study) -> Mask:
    """Which actions of the menu a constraint speaks of."""
    if action is None:
        return np.array([each != study.table.schema.control for each in study.actions])
    return np.array([each == action for each in study.actions])


def with_budget(problem: Problem, budget: float) -> Problem:
    """`budget` is in the units of the cost gauge."""
    weights = np.vstack([problem.weights, np.eye(1, problem.weights.shape[1])])
    return replace(
        problem, weights=weights, bounds=np.append(problem.bounds, budget), budget=budget
    )


def _add(problem: Problem, gauge: Gauge, on_cost: float, own: Floats, bound: float) -> Problem:
    """Add a gauge and limits that weigh its meters by `own` and the overall cost by `on_cost`."""
    before = np.tile(on_cost * np.eye(1, problem.weights.shape[1]), (len(own), 1))
    weights = np.block(
        [[problem.weights, np.zeros((len(problem.bounds), gauge.size))], [before, own]]
    )
    bounds = np.append(problem.bounds, np.full(len(own), bound))
    return replace(problem, gauges=[*problem.gauges, gauge], weights=weights, bounds=bounds)


def _even(problem: Problem, cells: pd.Series, tolerance: float) -> Problem:
    if not isinstance(cells.dtype, pd.CategoricalDtype) and cells.nunique() > MOST_NUMBER_GROUPS:
        cells = np.ceil(4 * cells.rank(pct=True))  # type: ignore[assignment]
    groups = pd.factorize(cells, use_na_sentinel=False)[0]
    means = np.diag(problem.rows / np.bincount(groups))
    gaps = np.array([one - other for one, other in permutations(means, 2)]).reshape(-1, len(means))
    gauge = Gauge(problem.gauges[0].amounts, groups.astype(np.uint8), len(means))
    return _add(problem, gauge, -tolerance, gaps, 0)


def _dearer(axis: Axis, constraint: Monotone) -> Masks:
    rising = list(range(axis.size))
    if not axis.ordered:
        names = [plain(level) for level in axis.levels]
        order = constraint.order or _no_then_yes(axis.column)
        rising = [names.index(name) for name in order if name in names]
    chain = rising if constraint.direction == "up" else rising[::-1]
    dearer = np.zeros(BINS, np.uint64)
    for place, index in enumerate(chain):
        dearer[index] = BITS[chain[place + 1 :]].sum()
    return dearer


def _no_then_yes(column: Column) -> list[str]:
    return sorted(
        column.levels or ["0", "1"], key=lambda level: level.casefold() not in (*NO, "off")
    )
