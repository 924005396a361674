"""Attempts that stop at the first success. The action is "try up to k times".

Two models work on one row for each attempt made: the chance that it succeeds, and the chance
that a failure is followed by another. Either being right is enough.
"""

import numpy as np

from tools.arrays import Array
from tools.causal.context import FOLDS, Context
from tools.causal.learning.links import Link
from tools.causal.learning.model import learn
from tools.causal.learning.peers import borrowed
from tools.causal.levels import ordered_lever
from tools.causal.study import THIN, Arm, Study, own, stacked, weigh
from tools.table import SMALLEST_GROUP, Value

MOST_ATTEMPTS = 20


def fit_attempts(context: Context, won: Array) -> Study:
    """`won` marks the rows whose last attempt succeeded."""
    made = context.table.frame[context.table.schema.action].to_numpy(float).astype(int)
    enough = max(SMALLEST_GROUP, len(made) // 200)
    most = max([1] + [k for k in range(1, MOST_ATTEMPTS + 1) if (made >= k).sum() >= enough])
    hazards, persistence = _models(context, made, won, most)
    tried = made > 0
    reach = np.ones(len(made)) if tried.all() else context.expect(tried * 1.0, Link.LOGIT)
    prize, blank = _expected(context, won & tried), _expected(context, ~won & tried)
    luck = context.outcome - np.where(won, prize, blank)

    hazard, failing, extra = own(hazards, context.folds), np.ones(len(made)), np.zeros(len(made))
    unmoved = np.cumprod(1 - hazards, 1, out=hazards)
    waiting = own(unmoved, context.folds)
    fits = (blank - prize) * unmoved + prize
    smooth, arms = own(fits, context.folds), []
    for k in range(most):
        reached, wins = made > k, won & (made == k + 1)
        weight = reached / np.maximum(reach, THIN / 3)
        failing = failing * (1 - hazard[k]) - weight * (wins - hazard[k])
        extra += weight * wins * luck
        raw = (prize + (blank - prize) * failing + extra).astype(np.float32)
        supported = (reach >= THIN) & (reached.sum() >= SMALLEST_GROUP)
        arms.append(Arm(raw, smooth[k], reach.astype(np.float32), supported, reached))
        reach = reach * persistence[k]
    attempts = np.cumsum(np.vstack([np.ones((1, len(made)), np.float32), waiting[:-1]]), 0)
    actions: list[Value] = list(range(1, most + 1))
    residual = context.outcome - smooth[(made - 1).clip(0, most - 1), np.arange(len(made))]

    if not tried.all():  # leaving people alone is an action of its own
        alone = _expected(context, ~tried)
        arms.insert(0, weigh(alone, 1 - arms[0].chance, ~tried, context.outcome - alone))
        fits = np.concatenate([np.broadcast_to(alone, fits[:, :1].shape), fits], 1)
        actions, attempts = [0, *actions], np.vstack([0 * attempts[0], attempts])
    menu = (context.table, actions, context.folds, residual.astype(np.float32), *stacked(arms))
    return Study(*menu, fits, attempts, context.clusters)


def _expected(context: Context, among: Array) -> Array:
    """The outcome that each row would have as one of these rows."""
    outcome, rows = context.outcome, context.order[among[context.order]]
    link = Link.LOGIT if context.table.schema.binary_outcome else Link.IDENTITY
    model = learn(context.features, outcome, link, rows, search=False)
    expected: Array = model.predict(context.features)[0]
    return expected


def _models(context: Context, made: Array, won: Array, most: int) -> tuple[Array, Array]:
    """Success (folds, attempts, rows), and going on after a failure (attempts, rows)."""
    lengths = made.clip(0, most)
    person = np.repeat(np.arange(len(made)), lengths)
    attempt = np.arange(len(person)) - np.repeat(lengths.cumsum() - lengths, lengths)
    last = attempt + 1 == made[person]
    success, order = last & won[person], np.random.default_rng(0).permutation(len(person))
    features = [feature.take(person) for feature in context.features]
    clusters = None if context.clusters is None else context.clusters[person]
    settings = np.arange(most)
    lever = ordered_lever(settings.astype(float), attempt) if most > 1 else None

    def chances(job: int) -> Array:
        """Jobs are the folds' models of success, then the model of going on."""
        event, counted = (success, np.ones_like(last)) if job < FOLDS else (~last, ~success)
        rows = order[(counted & (context.folds[person] != job))[order]]
        seen = features
        if job == FOLDS and context.table.schema.randomised:
            seen = [feature.take(np.zeros_like(person)) for feature in features[:1]]
        model = learn(seen, event * 1.0, Link.LOGIT, rows, lever, clusters)
        chance = model.predict(context.features[: len(seen)], settings)
        for groups in context.crowds:
            missed = np.bincount(person, counted * (event - chance[attempt, person]), len(made))
            shift = borrowed(groups, missed) * len(made) / counted.sum()
            chance = (chance + shift).clip(chance / 3, (2 + chance) / 3).astype(np.float32)
        return chance

    *hazards, persistence = context.each(chances, range(FOLDS + 1))
    return np.array(hazards), persistence
