"""The columns that drive the outcome, after Greenewald, Katz-Rogozhnikov and Shanmugam (2021).

Their jointly sparse fit across the action's cohorts is linear. Here each column brings a small
basis of curves, and pairs of columns join when the residual shows that they act together.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tools.arrays import Array
from tools.causal.selection.sparse_fit import Moments, SparseFit, Term, added_gains, chi_square
from tools.causal.selection.terms import Sample, column_features, draw_sample
from tools.causal.study import Study

MOST_COLUMNS = 60  # of more than these, the most promising enter the fit
MOST_PAIRS = 8
PAIR_FEATURES = 160  # the search for pairs costs the square of this
PENALTY_STEPS = 12

Blocks = dict[tuple[str, ...], Array]


class Trial(NamedTuple):
    """One penalty in the cross-validation."""

    columns: int
    explained: float  # the share of the outcome's variation, on rows that the fit did not see
    error: float


@dataclass(frozen=True)
class Selection:
    importance: dict[str, float] = field(default_factory=dict)  # shares, the largest first
    pairs: list[tuple[str, ...]] = field(default_factory=list)
    linked: set[str] = field(default_factory=set)  # with the outcome, when taken alone
    trials: list[Trial] = field(default_factory=list)
    chosen: Trial = Trial(0, 0, 0)  # noqa: RUF009


def select_columns(study: Study) -> list[str]:
    """The drivers that questions may name, strongest first, then any that the admin pinned."""
    columns = study.table.schema.columns
    found = find_drivers(study, np.arange(len(study.outcome)))
    pinned = [name for name, column in columns.items() if column.pinned]
    return [name for name in dict.fromkeys([*found.importance, *pinned]) if columns[name].visible]


def find_drivers(study: Study, rows: Array) -> Selection:
    sample, frame = draw_sample(study, rows), study.table.frame
    outcome = sample.centre(sample.outcome[None].astype(np.float32))[0]
    names = [column.name for column in study.table.schema.covariates]
    blocks: Blocks = {(name,): column_features(frame[name], sample) for name in names}
    blocks = {key: block for key, block in blocks.items() if len(block)}
    if not blocks or outcome.std() < 1e-4:
        return Selection()
    chance = min(0.005, 0.1 / len(blocks))
    alone = _strengths(blocks, outcome, sample, chance)
    entered = _strongest(blocks, alone, MOST_COLUMNS)
    residual = Design(entered, outcome, sample, chance).settle(outcome)
    if len(blocks) > MOST_COLUMNS:  # one that others mask shows only once they are fitted
        entered |= _strongest(blocks, _strengths(blocks, residual, sample, chance), 20)
    design = Design(entered | _pairs(blocks, residual, sample), outcome, sample, chance)
    linked = {key[0] for key, strength in alone.items() if strength > 1}
    return design.cross_validate(design.settle(residual), linked)


class Design:
    """The features of some columns and pairs, and the terms that are made of them."""

    def __init__(self, blocks: Blocks, outcome: Array, sample: Sample, chance: float) -> None:
        self.blocks, self.outcome, self.sample, self.chance = blocks, outcome, sample, chance
        self.features = np.vstack(list(blocks.values()))
        self.moments = Moments.of(self.features, outcome, sample)
        self.terms, start = [], 0
        for key, block in blocks.items():
            whole = slice(start, start + len(block))
            self.terms.append(Term(key, whole, shared=True))
            if sample.cohorts > 1:
                self.terms.append(Term(key, whole, shared=False))
            if len(block) > 3:
                self.terms.append(Term(key, slice(start, start + 2), shared=False))
            start = whole.stop

    def thresholds(self, fit: SparseFit, residual: Array) -> Array:
        """The strength that each term would seldom reach if it were noise."""
        noise = {key: _noise(block, residual, self.sample) for key, block in self.blocks.items()}
        scales = np.array([noise[term.columns] for term in self.terms])
        thresholds: Array = np.sqrt(scales * chi_square(np.array(fit.freedom), self.chance))
        return thresholds

    def settle(self, residual: Array) -> Array:
        """The residual of a fit whose thresholds come from its own noise."""
        fit = SparseFit(self.moments.whole(), self.terms)
        for _ in range(4):
            for penalty in _penalties(fit, thresholds := self.thresholds(fit, residual), 3):
                fit.solve(penalty * thresholds)
            parts = zip(fit.slopes[0], self.sample.by_cohort, strict=True)
            fitted = np.concatenate([slopes @ self.features[:, part] for slopes, part in parts])
            before, residual = residual, self.outcome - fitted
            if residual.var() > 0.7 * before.var():
                break
        return residual

    def cross_validate(self, residual: Array, linked: set[str]) -> Selection:
        fit = SparseFit(self.moments.training(), self.terms)
        thresholds, total = self.thresholds(fit, residual), float(self.outcome @ self.outcome)
        trials = {0: Trial(0, 0, 0)}
        chosen, kept = trials[0], []
        # Penalties under 1 let noise in. They are tried only so that the plot shows it.
        for penalty in [*_penalties(fit, thresholds, PENALTY_STEPS), 0.75, 0.55]:
            fit.solve(penalty * thresholds)
            gains = self.moments.explained(fit.slopes[1:]) / total
            count = len({name for term in fit.kept for name in term.columns})
            trial = Trial(count, float(gains.sum()), float(gains.std(ddof=1) * len(gains) ** 0.5))
            if count and (count not in trials or trial.explained > trials[count].explained):
                trials[count] = trial
            if penalty >= 1 and count and trial.explained > chosen.explained:
                chosen, kept = trial, fit.kept
        trials[chosen.columns] = chosen
        pairs = list(dict.fromkeys(term.columns for term in kept if len(term.columns) > 1))
        importance = self._importance(kept, float(residual.var()) + 1e-9)
        return Selection(importance, pairs, linked, sorted(trials.values()), chosen)

    def _importance(self, kept: list[Term], noise: float) -> dict[str, float]:
        widest = {term.columns: term for term in self.terms if term.shared}
        terms = [widest[key] for key in dict.fromkeys(term.columns for term in kept)]
        gains: dict[str, float] = defaultdict(float)
        for term, gain in added_gains(self.moments, terms, noise):
            for name in term.columns:
                gains[name] += gain / len(term.columns)
        ranked = sorted(gains, key=lambda name: -gains[name])
        return {name: gains[name] / sum(gains.values()) for name in ranked}


def _penalties(fit: SparseFit, thresholds: Array, steps: int) -> Array:
    """From about where the next term would enter, down to the noise."""
    fresh = not fit.kept
    top = 0.9 * (fit.strengths() / thresholds).max() if fresh else 1
    return np.geomspace(top, 1, steps) if top > 1 else np.ones(1)


def _noise(block: Array, residual: Array, sample: Sample) -> float:
    """The residual's variance as this block feels it: uneven, and shared within clusters."""
    sizes = np.einsum("ij,ij->j", block, block)
    noise = float(sizes @ np.square(residual))
    if sample.clusters is not None:
        sums = (np.bincount(sample.clusters, feature * residual) for feature in block)
        noise = max(noise, sum(float(total @ total) for total in sums))
    return max(noise / (float(sizes.sum()) + 1e-9), 0.5 * float(residual.var()), 1e-4)


def _strengths(
    blocks: Blocks, residual: Array, sample: Sample, chance: float
) -> dict[tuple[str, ...], float]:
    """Each block's link with the residual, as a multiple of what noise reaches."""
    sizes = np.array([[part.stop - part.start] for part in sample.by_cohort])
    strengths = {}
    for key, block in blocks.items():
        score = np.array([block[:, part] @ residual[part] for part in sample.by_cohort])
        shared = np.square(score.sum(0)).sum() / sizes.sum() / chi_square(len(block), chance)
        joint = (np.square(score) / sizes).sum() / chi_square(score.size, chance)
        strengths[key] = float(max(shared, joint)) / _noise(block, residual, sample)
    return strengths


def _strongest(blocks: Blocks, strengths: dict[tuple[str, ...], float], most: int) -> Blocks:
    return {key: blocks[key] for key in sorted(blocks, key=lambda key: -strengths[key])[:most]}


def _pairs(blocks: Blocks, residual: Array, sample: Sample) -> Blocks:
    """Every pair is tried, so that one is found even when neither column shows alone."""
    if len(blocks) < 2:
        return {}
    depth = int(np.clip(PAIR_FEATURES // len(blocks), 1, 3))
    keys, plain = list(blocks), [block[:depth] for block in blocks.values()]
    features, sizes = np.vstack(plain), np.array([len(block) for block in plain])
    starts = np.cumsum(sizes) - sizes
    total = variance = joint = np.zeros((len(features), len(features)))
    for part in sample.by_cohort:
        score = (features[:, part] * residual[part]) @ features[:, part].T
        squares = np.square(features[:, part]) * np.abs(residual[part])
        noise = squares @ squares.T + 1e-3
        total, variance, joint = total + score, variance + noise, joint + score**2 / noise
    freedom, chance = np.outer(sizes, sizes), 0.02 / len(keys) ** 2

    def by_pair(statistic: Array, cohorts: int) -> Array:
        summed: Array = np.add.reduceat(np.add.reduceat(statistic, starts), starts, 1)
        return np.triu(summed / chi_square(cohorts * freedom, chance), 1)

    strength = np.maximum(by_pair(total**2 / variance, 1), by_pair(joint, sample.cohorts))
    pairs = {}
    for flat in np.argsort(-strength, None)[: min(MOST_PAIRS, int((strength > 1).sum()))]:
        one, other = divmod(int(flat), len(keys))
        products = (plain[one][:, None] * plain[other]).reshape(-1, len(residual))
        pairs[keys[one] + keys[other]] = sample.centre(products)
    return pairs
