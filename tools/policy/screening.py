"""Which columns change the best action, alone or only as a pair."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from tools.policy.axes import REST, Axis
from tools.policy.histograms import (
    BINS,
    PAIR_BINS,
    Codes,
    Floats,
    Rows,
    Slots,
    Sums,
    histogram,
    pair_sums,
)
from tools.policy.problem import Problem

MOST_ROWS = 60_000
DIRECTIONS = 3
SHORTLIST = 48
CLEAR = 20  # a chi-square that noise seldom reaches
PAIR_ALLOWANCE = 14  # how much higher the best of many pairs scores by luck


class Screened(NamedTuple):
    axes: list[Axis]  # the most telling columns, and those that limits name
    clear: list[bool]  # which of them clearly matter
    idle: frozenset[str] = frozenset()  # columns too far behind to catch up under other limits


def screen(problem: Problem, guide: Sums, leaves: int) -> Screened:
    if not problem.axes:
        return Screened([Axis.constant(problem.rows)], [True])
    step = problem.rows // MOST_ROWS + 1
    codes = np.array([axis.codes[::step] for axis in problem.axes])
    contrasts = _contrasts(guide[::step])
    scores = _single_scores(problem.axes, codes, contrasts)
    if leaves > 1:
        pairs = _pair_scores(problem.axes, codes, contrasts) - PAIR_ALLOWANCE
        scores = np.maximum(scores, np.maximum(pairs.max(axis=0), pairs.max(axis=1)))
    keep = 6 if leaves <= 4 else 8
    named = np.array([axis.column.name in problem.required for axis in problem.axes])
    ranked = np.argsort(-scores, kind="stable")
    kept = [index for place, index in enumerate(ranked) if place < keep or named[index]]
    idle = frozenset(problem.axes[index].column.name for index in ranked[SHORTLIST:])
    clear = named | (scores >= CLEAR)
    return Screened([problem.axes[i] for i in kept], clear[kept].tolist(), idle - problem.required)


def coarse_bins(axis: Axis, most: int) -> Codes:
    """Each bin's coarse bin: runs of numbers, or the commonest categories and then the rest."""
    bins = np.arange(BINS)
    coarse = bins * min(most, axis.size) // axis.size if axis.ordered else bins
    return np.minimum(coarse, min(most - 1, axis.size)).astype(np.uint8)


def as_slots(codes: Codes, starts: Rows) -> Slots:
    """Codes by column and row, as slots by row and column."""
    return np.ascontiguousarray((codes + starts.astype(np.uint16)[:, None]).T)


def _contrasts(guide: Sums) -> Sums:
    """The differences between actions, folded into a few directions of equal variance."""
    actions = guide.shape[1]
    # With many actions, neighbours in order of merit are pooled.
    rank = np.argsort(np.argsort(-guide.mean(axis=0), kind="stable"), kind="stable")
    waves = np.arange(1, min(actions, DIRECTIONS + 1))
    contrasts = guide @ np.cos(np.pi * np.outer(rank + 0.5, waves) / actions).astype(np.float32)
    rounding = 1e-4 * np.abs(contrasts).max() or 1
    contrasts -= contrasts.mean(axis=0, dtype=float)
    scaled: Sums = contrasts / (contrasts.std(axis=0) + rounding)
    return scaled


def _with_variance(contrasts: Sums) -> Sums:
    """Each row brings its own variance, so that a few wild scores cannot pass for a pattern."""
    variance = np.einsum("ij,ij->i", contrasts, contrasts) / contrasts.shape[1]
    return np.column_stack([contrasts, variance])


def _chi_square(sums: Floats) -> Floats:
    squares: Floats = np.einsum("...i,...i->...", sums[..., :-1], sums[..., :-1])
    squares /= np.abs(sums[..., -1]) + 1
    return squares


def _beyond_chance(cells: Floats, directions: int) -> Floats:
    """The chi-square of unordered cells (the last axis), less what their number explains."""
    freedom = (cells > 0).sum(axis=-1) * directions
    excess: Floats = cells.sum(axis=-1) - freedom - 2 * np.sqrt(2 * freedom)
    return excess + 8


def _single_scores(axes: list[Axis], codes: Codes, contrasts: Sums) -> Floats:
    """Score columns one by one. Each clear pattern is taken out of `contrasts`, so that neither
    a copy of its column nor a pair that includes it is credited with it."""
    slots, rows = as_slots(codes, np.arange(len(axes)) * BINS), np.arange(len(contrasts))
    ordered, nobody = np.array([axis.ordered for axis in axes]), np.zeros(len(rows), np.uint8)
    found = np.zeros(len(axes))
    while True:
        sums = histogram(slots, len(axes) * BINS, nobody, 1, rows, _with_variance(contrasts))
        sums = sums.reshape(len(axes), BINS, -1)
        below = sums.cumsum(axis=1)
        cut = (_chi_square(below) + _chi_square(below[:, REST:] - below)).max(axis=1)
        cells = _beyond_chance(_chi_square(sums), contrasts.shape[1])
        scores = np.where(found > 0, 0, np.where(ordered, np.maximum(cut, cells), cells))
        best = scores.argmax()
        if scores[best] < CLEAR or np.count_nonzero(found) == 10:
            return np.maximum(found, scores)
        found[best] = scores[best]
        counts = np.maximum(np.bincount(codes[best], minlength=BINS), 1)
        contrasts -= (sums[best, :, :-1] / counts[:, None]).astype(np.float32)[codes[best]]


def _pair_scores(axes: list[Axis], codes: Codes, contrasts: Sums) -> Floats:
    """For every pair of columns, the clearest pattern in their joint histogram."""
    coarse = np.array([coarse_bins(axis, PAIR_BINS)[codes[i]] for i, axis in enumerate(axes)])
    coarse = np.pad(coarse, ((0, len(axes) % 2), (0, 0)))
    twins, scores = PAIR_BINS * coarse[::2] + coarse[1::2], np.zeros((len(axes), len(axes)))
    values = np.pad(_with_variance(contrasts), ((0, 0), (DIRECTIONS - contrasts.shape[1], 0)))
    both = (sums for twin in range(len(twins)) for sums in pair_sums(twins, twin, values))
    for first, joint in islice(enumerate(both), 1, len(axes)):
        sums = joint[:first]
        corner = sums.cumsum(axis=1).cumsum(axis=2)
        top, left, total = corner[:, :, -1:], corner[:, -1:], corner[:, -1:, -1:]
        quadrants = np.array([corner, top - corner, left - corner, total - top - left + corner])
        cells = _beyond_chance(_chi_square(sums).reshape(first, -1), contrasts.shape[1])
        cut = _chi_square(quadrants).sum(axis=0).max(axis=(1, 2))
        scores[first, :first] = np.maximum(cut, cells)
    return scores
