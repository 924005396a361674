"""What the fits of all kinds of action share: binned columns, folds, and the two models."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from tools.arrays import Array, unit_codes
from tools.causal.learning.features import MOST_LEVELS, Feature, features_of, number, sets
from tools.causal.learning.links import Link
from tools.causal.learning.model import Lever, Model, learn
from tools.causal.learning.peers import borrowed, likeness
from tools.causal.study import Study
from tools.table import Table

FOLDS = 3
SET_BY_CLUSTER = 0.5  # with this much of its variance between clusters, an action is theirs
SWAYS = 2.5  # standard errors by which a crowd's rows get like actions
MOST_LEANINGS = 8

Item = TypeVar("Item")
Made = TypeVar("Made")


@dataclass(frozen=True)
class Context:
    table: Table
    features: list[Feature]
    crowds: list[Array]  # the codes of categories with too many values for `features`
    clusters: Array | None
    order: Array  # the rows, shuffled
    decided: Array | slice  # the places in `order` of rows whose actions were chosen separately
    folds: Array
    pool: Executor
    earlier: Study | None  # fitted for another outcome, with the same chances of each action

    @classmethod
    def of(cls, table: Table, pool: Executor, earlier: Study | None) -> Self:
        schema, frame, luck = table.schema, table.frame, np.random.default_rng(0)
        order = luck.permutation(len(frame))
        folds = np.empty(len(frame), np.int8)
        folds[order] = np.arange(len(frame)) % FOLDS
        clusters = _codes(frame[schema.cluster]) if schema.cluster else None
        if clusters is not None and clusters.max() + 1 >= FOLDS:
            folds = (luck.permutation(clusters.max() + 1) % FOLDS).astype(np.int8)[clusters]

        # A model cannot learn a cluster that its folds have never seen, but its peers can tell.
        shared = clusters is not None and not _set_by(clusters, frame[schema.action])
        columns = [
            column
            for column in schema.covariates
            if column.name != schema.cluster or not (shared or column.levels)
        ]
        binned = pool.map(features_of, [frame[column.name] for column in columns])
        features = [feature for found in binned for feature in found]
        crowds = [_codes(frame[c.name]) for c in columns if len(c.levels) > MOST_LEVELS]
        if clusters is not None and shared:
            crowds.append(clusters)
        features = features or [sets(np.zeros(len(frame)), 1)]
        decided: Array | slice = slice(None)
        if clusters is not None and not shared:
            decided = np.sort(np.unique(clusters[order], return_index=True)[1])
        return cls(table, features, crowds, clusters, order, decided, folds, pool, earlier)

    @property
    def outcome(self) -> Array:
        return self.table.frame[self.table.schema.outcome].to_numpy(float)

    def each(self, job: Callable[[Item], Made], items: Iterable[Item]) -> list[Made]:
        return list(self.pool.map(job, items))

    def with_leanings(self, assignment: Array) -> Self:
        """For the outcome's models: how each row's store or postcode tends to be treated.

        Without it, what a crowd adds to the outcome would pass for the effect of the action that
        it favours (Mundlak). `assignment` is (facts, rows) about the action.
        """
        swayed = [
            (likeness(groups, fact), groups, fact - fact.mean())
            for groups in self.crowds
            for fact in assignment.astype(float)
        ]
        swayed.sort(key=lambda found: -found[0].z)
        leanings = [
            number((np.bincount(groups, fact) / (np.bincount(groups) + 1 / share - 1))[groups])
            for (share, z), groups, fact in swayed[:MOST_LEANINGS]
            if z > SWAYS
        ]
        return replace(self, features=self.features + leanings)

    def outcome_models(self, lever: Lever | None) -> Iterator[Model]:
        """One for each fold, which never sees it. They are fitted while the caller goes on."""
        outcome, link = self.outcome, self._link(lever)

        def fit(fold: int) -> Model:
            rows = self.order[self.folds[self.order] != fold]
            return learn(self.features, outcome, link, rows, lever, self.clusters)

        return self.pool.map(fit, range(FOLDS))

    def forecasts(self, models: Iterable[Model], settings: Array) -> Array:
        """(folds, settings, rows)"""
        return np.array(self.each(lambda model: model.predict(self.features, settings), models))

    def _link(self, lever: Lever | None) -> Link:
        """Odds for yes or no; ratios for a skewed amount, where they fit better."""
        outcome = self.outcome
        if np.isin(outcome, (0, 1)).all():
            return Link.LOGIT
        if outcome.min() < 0 or np.mean((outcome - outcome.mean()) ** 3) <= outcome.std() ** 3:
            return Link.IDENTITY
        rows = self.order[:10_000]
        columns = [f.take(rows) for f in self.features + ([lever.feature] if lever else [])]

        def misfit(link: Link) -> float:
            model = learn(columns, outcome[rows], link, np.arange(len(rows)), search=False)
            return float(np.abs(outcome[rows] - model.predict(columns)[0]).sum())

        return min((Link.IDENTITY, Link.LOG), key=misfit)

    def expect(self, target: Array, link: Link) -> Array:
        """The mean of a fact about the action, for each row. No outcome is involved."""
        if self.table.schema.randomised:
            return np.full(len(target), target.mean())
        rows = self.order[self.decided]

        def fit(features: list[Feature], search: bool = True) -> Array:
            model = learn(features, target, link, rows, clusters=self.clusters, search=search)
            fitted: Array = model.predict(features)[0].astype(float)
            return fitted

        mean = fit(self.features)
        if link is Link.LOGIT and _miscalibrated(mean[rows], target[rows]):
            # Odds do not add up where chances have a floor, or either of two rules is enough.
            # Bending the plain score comes first: it cannot lift a segment that never got it.
            bent = fit([*self.features, number(_log_odds(fit(self.features, search=False)))])
            if _miscalibrated(bent[rows], target[rows]):
                bent = fit([*self.features, number(_log_odds(bent))])
            mean = bent
        for groups in self.crowds:
            shift = borrowed(groups, target - mean)
            if link is Link.LOGIT:
                usual = (np.bincount(groups, mean) / np.bincount(groups))[groups]
                shift = _log_odds(usual + shift) - _log_odds(usual)
            mean = expit(_log_odds(mean) + shift) if link is Link.LOGIT else mean + shift
        return mean

    def from_peers(self, residual: Array, assignment: Array) -> Array:
        """What a row's store or postcode adds to its outcome, whatever the action.

        `assignment` is (facts, rows) about the action. Where the crowd sways those, shrinking
        would leave part of the confounding in.
        """
        added = np.zeros(len(residual))
        for groups in self.crowds:
            sways = max(likeness(groups, fact.astype(float)).z for fact in assignment) > SWAYS
            added += borrowed(groups, residual - added, shrink=not sways)
        return added.astype(np.float32)


def _miscalibrated(chance: Array, happened: Array) -> bool:
    """Whether, in some band of chances, the rarer event came far more often than forecast."""
    odds = _log_odds(chance)
    bands = 2 * np.abs(odds).clip(max=4).astype(np.intp) + (odds > 0)
    seen = np.bincount(bands, happened != (odds > 0))
    expected = np.bincount(bands, np.minimum(chance, 1 - chance))
    return bool((seen > 1.25 * expected + 2 * np.sqrt(expected) + 2).any())


def _log_odds(chance: Array) -> Array:
    odds: Array = logit(chance.clip(1e-4, 1 - 1e-4))
    return odds


def _codes(cells: pd.Series) -> Array:
    return unit_codes(cells).astype(np.int32)


def _set_by(clusters: Array, action: pd.Series) -> bool:
    named = isinstance(action.dtype, pd.CategoricalDtype)
    fact = action == action.mode().iloc[0] if named else action
    return likeness(clusters, fact.to_numpy(float)).share > SET_BY_CLUSTER
