"""Fit a study."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, Ridge

from tools.causal.actions import round_doses, tidy
from tools.causal.curve import Curve
from tools.causal.study import Study, dose_arm, weigh
from tools.table import Table


def fit_study(table: Table) -> Study:
    schema, frame = table.schema, table.frame
    n = len(frame)
    parts = [np.zeros((n, 1))]
    for column in schema.covariates:
        cells = frame[column.name]
        if column.levels:
            parts += [(cells == level).to_numpy()[:, None] for level in column.levels[:20]]
        else:
            rank = cells.rank(pct=True).fillna(0.5).to_numpy()[:, None] - 0.5
            parts += [3 * rank, 6 * rank**2, rank > 0]
    x, y = np.hstack(parts).astype(float), frame[schema.outcome].to_numpy(float)
    clusters = (
        pd.factorize(frame[schema.cluster], use_na_sentinel=False)[0] if schema.cluster else None
    )
    folds = np.random.default_rng(0).permutation(n) % 3
    folds = folds if clusters is None else folds[clusters]
    codes, values = pd.factorize(frame[schema.action], sort=True)
    actions = [v if isinstance(v, str) else tidy(v) for v in values]
    everyone = np.arange(n)

    def ridge(x, y, rows, at):
        return np.array(
            [
                Ridge(30).fit(x[rows & (folds != f)], y[rows & (folds != f)]).predict(at)
                if (rows & (folds != f)).any()
                else np.full(len(at), y.mean())
                for f in range(3)
            ],
            np.float32,
        )

    if schema.stops_on_success:
        given = frame[schema.action].to_numpy(float)
        actions = [k for k in range(1, 11) if (given >= k).sum() >= 30]
        got = np.array([given >= k for k in actions])
        alive, fits, made, raw, spent, fix, reach, chance = (
            np.ones((3, n)),
            [],
            [],
            [],
            0,
            0,
            1.0,
            [],
        )
        for k, risk in zip(actions, got):
            won = y * (given == k)
            hazard = ridge(x, won, risk, x).clip(0.001, 0.9)
            spent = spent + alive[folds, everyone]
            alive = alive * (1 - hazard)
            fix = fix + risk / reach / alive[folds, everyone] * (won - hazard[folds, everyone])
            fits.append(1 - alive), made.append(spent), chance.append(np.full(n, reach))
            raw.append(1 - alive[folds, everyone] * (1 - fix))
            reach *= (given > k).sum() / (risk & (won == 0)).sum()
        fits = np.stack(fits, 1)
        return Study(
            table,
            actions,
            folds,
            y * 0,
            np.array(raw),
            fits[folds, :, everyone].T,
            np.array(chance),
            np.array(chance) > 0.015,
            got,
            fits,
            np.array(made),
            clusters,
        )
    curve = None
    if not schema.columns[schema.action].levels and len(actions) > 24:
        given = frame[schema.action].to_numpy(float)
        actions, knots = round_doses(given), np.linspace(given.min(), given.max(), 21)

        def basis(dose):
            z = ((dose - given.mean()) / given.std() * np.ones(n))[:, None]
            return np.hstack([x, z, z**2, z * x])

        fits = ridge(
            basis(given), y, np.ones(n, bool), np.vstack([basis(d) for d in [given, *knots]])
        ).reshape(3, -1, n)
        residual = y - fits[folds, 0, everyone]
        centre = Ridge(30).fit(x, given).predict(x)
        width, offsets = 0.6 * given.std(), np.linspace(-1, 1, 201) * np.ptp(given)
        scatter = np.array(
            [[np.maximum(1 - ((given - centre - o) / width) ** 2, 0).mean() for o in offsets]]
        )
        curve = Curve(
            knots, fits[:, 1:], np.array(width), centre, np.zeros(n, int), offsets, scatter
        )
        arms, fits = [dose_arm(curve, d, given, folds, residual) for d in actions], fits[:, :0]
    else:
        fits = np.stack([ridge(x, y, codes == a, x) for a in range(len(actions))], 1)
        chance = (
            LogisticRegression(max_iter=200).fit(x, codes).predict_proba(x).T
            if len(actions) > 1
            else np.ones((1, n))
        )
        residual = y - fits[folds, codes, everyone]
        arms = [
            weigh(fits[folds, a, everyone], chance[a], codes == a, residual)
            for a in range(len(actions))
        ]
    return Study(
        table, actions, folds, residual, *map(np.array, zip(*arms)), fits, None, clusters, curve
    )


def fit_other_outcome(study: Study, column: str) -> Study:
    schema = study.table.schema.model_copy(update={"outcome": column})
    return fit_study(replace(study.table, schema=schema))
