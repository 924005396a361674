"""An action with a list of values: offers, channels, or a small count."""

from dataclasses import replace

import numpy as np
import pandas as pd

from tools.arrays import Array
from tools.causal.actions import cost_of, tidy
from tools.causal.context import Context
from tools.causal.learning.features import number, sets
from tools.causal.learning.links import Link
from tools.causal.learning.model import Lever
from tools.causal.study import Study, own, stacked, weigh
from tools.table import SMALLEST_GROUP, Schema, Value


def fit_levels(context: Context) -> Study:
    schema = context.table.schema
    codes, values = pd.factorize(context.table.frame[schema.action], sort=True)
    actions = [value if isinstance(value, str) else tidy(value) for value in values]
    every = np.arange(len(actions))
    got = codes == every[:, None]
    named = isinstance(actions[0], str) and len(actions) > 2
    informed = context.with_leanings(got if named else codes[None])
    models = informed.outcome_models(_lever(codes, actions, schema))
    chance = context.earlier.chance if context.earlier else _chances(context, got)
    fits = informed.forecasts(models, every)
    residual = context.outcome - fits[context.folds, codes, np.arange(len(codes))]
    added = context.from_peers(residual, got)
    fits += added
    residual, smooth = (residual - added).astype(np.float32), own(fits, context.folds)
    arms = stacked([weigh(smooth[a], chance[a], got[a], residual) for a in every])
    return Study(
        context.table, actions, context.folds, residual, *arms, fits, None, context.clusters
    )


def _chances(context: Context, got: Array) -> Array:
    def chance(took: Array) -> Array:
        if min(took.sum(), (~took).sum()) < SMALLEST_GROUP:
            return np.full(len(took), took.mean(), np.float32)
        return context.expect(took.astype(float), Link.LOGIT).astype(np.float32)

    if len(got) == 2:
        second = chance(got[1])
        return np.array([1 - second, second])
    chances = np.array(context.each(chance, got))
    chances /= chances.sum(0)
    return chances


def _lever(codes: Array, actions: list[Value], schema: Schema) -> Lever | None:
    count = len(actions)
    if count == 1:
        return None
    if count > 2 and not isinstance(actions[0], str):
        return ordered_lever(np.array(actions, float), codes)
    feature = sets(codes, count)
    if count <= 5:
        return Lever(feature, feature.base)
    # Too many to learn one by one: let effects also vary with acting at all, and with its cost.
    cost = cost_of(actions, schema)
    acting = np.array([action != schema.control for action in actions], float)
    shared = np.array([acting, (cost - cost.min()) / (np.ptp(cost) or 1)])
    half = np.vstack([feature.probes, shared])
    feature = replace(
        feature, shapes=np.vstack([half, 1 - half]), probes=half, probed=np.arange(len(half))
    )
    return Lever(feature, [len(half) - 2, len(half) - 1], feature.base)


def ordered_lever(values: Array, codes: Array) -> Lever:
    """Each of the rising `values` has its own level, and effects that differ do so smoothly."""
    if len(values) <= 2:
        return Lever(sets(codes, 2), [1])
    feature = number(values[codes], values[1:])
    steps = [feature.step(cut, above=True) for cut in range(1, len(values))]
    return Lever(replace(feature, base=steps), [2, steps[0]])
