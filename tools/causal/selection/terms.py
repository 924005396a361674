"""What the sparse fit sees: cohorts of the action, and a few features for each column."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from tools.arrays import Array
from tools.bands import as_numbers
from tools.causal.study import Study
from tools.table import SMALLEST_GROUP

FOLDS = 5
MOST_ROWS = 100_000
MOST_CELLS = 5_000_000
MOST_COHORTS = 24
MOST_LEVELS = 15
BINS = 48
WAVES = 5


@dataclass(frozen=True)
class Sample:
    """Rows in order of cohort and then fold, so that each cell is one slice."""

    rows: Array  # row numbers in the table
    outcome: Array
    action: Array  # codes of the action given; a mean is taken out within each
    cell: Array  # cohort * FOLDS + fold
    clusters: Array | None

    @cached_property
    def cohorts(self) -> int:
        return int(self.cell[-1]) // FOLDS + 1

    @cached_property
    def cells(self) -> list[slice]:
        ends = np.searchsorted(self.cell, np.arange(self.cohorts * FOLDS + 1))
        return [slice(start, end) for start, end in pairwise(ends)]

    @cached_property
    def by_cohort(self) -> list[slice]:
        firsts, lasts = self.cells[::FOLDS], self.cells[FOLDS - 1 :: FOLDS]
        return [slice(first.start, last.stop) for first, last in zip(firsts, lasts, strict=True)]

    @cached_property
    def _counts(self) -> Array:
        return np.maximum(np.bincount(self.action), 1)

    def centre(self, features: Array) -> Array:
        """(features, rows), less their means under each action: its own effect is not at issue."""
        if len(self._counts) == self.cohorts:
            for part in self.by_cohort:
                features[:, part] -= features[:, part].mean(1, keepdims=True)
            return features
        for feature in features:
            feature -= (np.bincount(self.action, feature) / self._counts)[self.action]
        return features


def draw_sample(study: Study, rows: Array) -> Sample:
    schema, luck = study.table.schema, np.random.default_rng(0)
    most = min(MOST_ROWS, MOST_CELLS // max(1, len(schema.covariates)))
    given, outcome = study.table.frame[schema.action].iloc[rows], study.outcome[rows]
    if schema.stops_on_success:
        # Success ends the attempts, so a cohort is everyone who reached an attempt, not those
        # who stopped at it, and its outcome is success at that attempt.
        made = given.to_numpy(float)
        reached = [np.flatnonzero(made >= attempt) for attempt in range(1, 7)]
        source = np.concatenate(reached) if len(reached[0]) else np.arange(len(rows))
        action = np.repeat(np.arange(6), list(map(len, reached))) if len(reached[0]) else source * 0
        rows, outcome = rows[source], outcome[source] * (made[source] == action + 1)
        cohort = np.minimum(action, 2)
    else:
        action, cohort = _cohorts(given)
    kept = _thin(outcome, most, luck)
    clusters = None if study.clusters is None else pd.factorize(study.clusters[rows[kept]])[0]
    units = pd.factorize(rows[kept])[0] if clusters is None else clusters
    fold = (luck.permutation(units.max() + 1) % FOLDS)[units]
    cell = np.unique(cohort[kept], return_inverse=True)[1] * FOLDS + fold
    order = np.argsort(cell, kind="stable")
    kept, clusters = kept[order], None if clusters is None else clusters[order]
    codes = np.unique(action[kept], return_inverse=True)[1]
    return Sample(rows[kept], _tamed(outcome[kept]), codes, cell[order], clusters)


def _cohorts(given: "pd.Series[float]") -> tuple[Array, Array]:
    """Codes of the action, and of its cohort: rare categories together, doses in three bands."""
    codes, values = pd.factorize(given, sort=True)
    counts = np.bincount(codes)
    if isinstance(given.dtype, pd.CategoricalDtype) or len(values) <= 3:
        rank = np.argsort(np.argsort(-counts, kind="stable"))
        common = (rank < MOST_COHORTS) & (counts >= 5 * SMALLEST_GROUP)
        return codes, np.where(common, rank, MOST_COHORTS)[codes]
    place = ((np.cumsum(counts) - counts / 2) / len(codes))[codes]
    steps = 3 * int(np.clip(len(codes) // 100, 1, 20))
    return (place * steps).astype(int), (place * 3).astype(int)


def _thin(outcome: Array, most: int, luck: np.random.Generator) -> Array:
    """At most `most` rows. A rare outcome's rows say the most, so they are kept first."""
    if len(outcome) <= most:
        return np.arange(len(outcome))
    order = luck.permutation(len(outcome))
    usual = outcome[order] == np.median(outcome)
    rare, rest = order[~usual], order[usual]
    count = min(len(rare), max(most // 2, most - len(rest)))
    return np.sort(np.concatenate([rare[:count], rest[: most - count]]))


def _tamed(outcome: Array) -> Array:
    """A few huge purchases would otherwise drown every pattern."""
    middle = np.median(outcome)
    if not len(unusual := outcome[outcome != middle]):
        return np.zeros(len(outcome))
    low, high = np.quantile(unusual, [0.005, 0.995])
    clipped = np.clip(outcome, min(low, middle), max(high, middle)) - middle
    tamed: Array = clipped / clipped.std()
    return tamed


def column_features(cells: "pd.Series[float]", sample: Sample) -> Array:
    """(features, rows), nearly orthonormal, the plainest first: a trend, then finer curves."""
    picked = cells.iloc[sample.rows]
    if isinstance(picked.dtype, pd.CategoricalDtype):
        codes = pd.factorize(picked.cat.codes)[0]
        counts = np.bincount(codes)
        common = np.argsort(-counts, kind="stable")[:MOST_LEVELS]
        common = common[counts[common] >= max(SMALLEST_GROUP, len(codes) / 500)]
        shapes = (np.arange(len(counts))[:, None] == common).astype(float)
        features = _orthonormal(shapes, counts).take(codes, 1)
        if len(counts) > len(common) + 1:
            features = np.vstack([features, _track_record(codes, sample)])
        return sample.centre(features)
    codes, shapes = _curves(as_numbers(picked))
    counts = np.bincount(codes, minlength=len(shapes))
    return sample.centre(_orthonormal(shapes, counts).take(codes, 1))


def _curves(values: Array) -> tuple[Array, Array]:
    """Each row's bin, and each bin's features: waves over its rank, its value, being blank."""
    blanks = np.isnan(values)
    known = np.sort(values[~blanks][:: len(values) // 5000 + 1])
    if not len(known):
        return np.zeros(len(values), np.intp), np.zeros((1, 0))
    marks = known[np.arange(BINS) * len(known) // BINS]
    after = np.searchsorted(known, marks[:-1][np.diff(marks) == 0], "right")
    edges = np.unique([*marks, *known[np.minimum(after, len(known) - 1)], *known[-1:]])[1:]
    if len(known) > 2 * BINS and known[-1] != known[-SMALLEST_GROUP]:
        edges = np.unique([*edges[:-1], known[-SMALLEST_GROUP]])
    codes = np.where(blanks, len(edges) + 1, np.searchsorted(edges, values, "right"))
    counts = np.bincount(codes, minlength=len(edges) + 2)[:-1]
    rank = (np.cumsum(counts) - counts / 2) / counts.sum()
    level = np.append(known[0], edges) - known[len(known) // 2]
    shapes = np.zeros((len(counts) + 1, WAVES + 2))
    shapes[:-1, :WAVES] = np.cos(np.pi * np.outer(rank, np.arange(1, WAVES + 1)))
    shapes[:-1, WAVES] = level / (np.abs(level).max() or 1)
    shapes[-1, -1] = blanks.sum() >= SMALLEST_GROUP
    return codes, shapes


def _orthonormal(shapes: Array, counts: Array) -> Array:
    """(features, bins) by Gram-Schmidt, without those that repeat earlier ones."""
    weights = counts / counts.sum()
    basis = np.ones((1, len(counts)))
    for shape in shapes.T:
        fresh = shape - (basis @ (weights * shape)) @ basis
        if (size := weights @ fresh**2) > 1e-4:
            basis = np.vstack([basis, fresh / np.sqrt(size)])
    return basis[1:].astype(np.float32)


def _track_record(codes: Array, sample: Sample) -> Array:
    """For thousands of values: the outcome of earlier rows with the same one, never its own."""
    luck = np.random.default_rng(0)
    units = sample.rows if sample.clusters is None else sample.clusters
    turn = luck.permutation(units.max() + 1)[units]
    pairs, pair = np.unique(codes * (turn.max() + 1) + turn, return_inverse=True)
    outcome = sample.centre(sample.outcome[None].copy())[0]
    sums = np.array([np.bincount(pair, outcome), np.bincount(pair)])
    before = np.cumsum(sums, 1) - sums
    level = pairs // (turn.max() + 1)
    total, count = before - before[:, np.searchsorted(level, level)]
    record = (total / (count + 10))[pair]
    return np.array([record / (record.std() or 1)], np.float32)
