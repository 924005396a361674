"""Groups that respond differently, split off only on evidence that outlasts the whole search."""

from dataclasses import dataclass, replace
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from tools.arrays import Array, some_rows
from tools.causal.estimates import Z95, mean_interval
from tools.causal.segments.cuts import column_cuts
from tools.conditions import Condition, select
from tools.table import Table

MOST_LEAVES = 5
MOST_DEPTH = 3
MOST_CELLS = 5_000_000
PAIR_CUTS = 100  # the search for pairs costs the square of this
SMALLEST_SHARE = 0.03
NORMAL = NormalDist()


class Split(NamedTuple):
    """One cut, or two in turn where neither shows alone."""

    path: list[tuple[int, bool]]  # a cut's number, and the side of it that is meant
    strength: float  # in standard errors
    bar: float  # the strength that it had to reach


@dataclass(frozen=True)
class Leaf:
    conditions: list[Condition]
    places: Array  # among the searched rows
    luck: float = 0  # standard errors by which being picked may have flattered it


class Search:
    """Every cut of some rows, to be searched for one contrast after another."""

    def __init__(self, table: Table, rows: Array, clusters: Array | None) -> None:
        columns = [column for column in table.schema.covariates if column.targetable]
        rows = some_rows(rows, MOST_CELLS // max(len(columns), 20))
        self.rows, self.clusters = rows, None if clusters is None else clusters[rows]
        self.frame = table.frame[[column.name for column in columns]].iloc[rows]
        bands = 8 if len(columns) <= PAIR_CUTS else 4
        found = [column_cuts(column, self.frame[column.name], bands) for column in columns]
        self.cuts = [cut for cuts in found for cut in cuts]
        self.owner = np.repeat(np.arange(len(found)), list(map(len, found)))
        masks = [cut.yes.selects(self.frame) for cut in self.cuts]
        self.masks = np.array(masks, bool).reshape(len(masks), len(rows))
        uneven = np.abs(self.masks.mean(1) - 0.5)
        each = int(np.clip(PAIR_CUTS // max(len(columns), 1), 1, 3))
        owned = (np.flatnonzero(self.owner == owner) for owner in range(len(found)))
        self.coarse = np.array([c for cuts in owned for c in _spread(cuts, uneven, each)], int)

    def leaves(self, gap: Array, usable: Array, least: int, chance: float) -> list[Leaf]:
        """A partition of the rows. Noise alone splits them with no more than this `chance`."""
        gap, places = gap[self.rows], np.flatnonzero(usable[self.rows])
        least = max(least, int(SMALLEST_SHARE * len(places)))
        root = Leaf([], places)
        leaves = [(root, self._best(root, gap, least, chance))]
        while splits := [
            (split.strength, index, split)
            for index, (_, split) in enumerate(leaves)
            if split and len(leaves) + len(split.path) <= MOST_LEAVES
        ]:
            _, index, split = max(splits)
            parts = self._divide(leaves.pop(index)[0], split)
            full = len(leaves) + len(parts) >= MOST_LEAVES
            leaves += [(p, None if full else self._best(p, gap, least, chance)) for p in parts]
        return [Leaf(self._tidy(leaf.conditions), leaf.places, leaf.luck) for leaf, _ in leaves]

    def _best(self, leaf: Leaf, gap: Array, least: int, chance: float) -> Split | None:
        room = MOST_DEPTH - len(leaf.conditions)
        if room < 1 or len(leaf.places) < 2 * least or not self.cuts:
            return None
        values = gap[leaf.places] - gap[leaf.places].mean()
        if not values.std() > 1e-9:
            return None
        values, masks = (values / values.std()).astype(np.float32), self.masks.take(leaf.places, 1)
        for search in (self._singles, self._pairs)[:room]:
            for split in search(masks, values, least, chance / 2):
                inside = np.all([masks[cut] == side for cut, side in split.path], axis=0)
                strength = min(split.strength, self._clustered(values, inside, leaf.places))
                if strength > split.bar:
                    return split._replace(strength=strength)
        return None

    def _singles(self, masks: Array, values: Array, least: int, chance: float) -> list[Split]:
        powers = np.array([np.ones_like(values), values, values**2])
        sums = np.array([powers @ mask.astype(np.float32) for mask in masks]).T
        strengths = _strengths(sums, len(values), least)
        # Each column gets an equal part of the chance, however many cuts it has.
        tries = np.bincount(self.owner)[self.owner] * len(np.unique(self.owner))
        best = np.argsort(-strengths)[:8]
        return [Split([(int(c), True)], strengths[c], _bar(chance / tries[c])) for c in best]

    def _pairs(self, masks: Array, values: Array, least: int, chance: float) -> list[Split]:
        cuts, owner, size = (
            masks[self.coarse].astype(np.float32),
            self.owner[self.coarse],
            len(values),
        )
        both = np.array([cuts @ cuts.T, (cuts * values) @ cuts.T, (cuts * values**2) @ cuts.T])
        first = both.diagonal(0, 1, 2)[:, :, None]
        second, whole = first.swapaxes(1, 2), np.array([size, 0, size])[:, None, None]
        corners = (both, first - both, second - both, whole - first - second + both)
        counts, columns = np.bincount(owner)[owner], len(np.unique(owner))
        splits = []
        for sums, (one, other) in zip(corners, product((True, False), repeat=2), strict=True):
            side = first[0] if one else size - first[0]
            roomy = (np.minimum(size - side, side - sums[0]) >= least) & (owner[:, None] != owner)
            strengths = _strengths(sums, size, least) * roomy
            for flat in np.argsort(-strengths, None)[:4]:
                i, j = divmod(int(flat), len(cuts))
                tries = max(1, 2 * columns * (columns - 1) * counts[i] * counts[j])
                path = [(int(self.coarse[i]), one), (int(self.coarse[j]), other)]
                splits.append(Split(path, strengths[i, j], _bar(chance / tries)))
        return sorted(splits, key=lambda split: split.bar - split.strength)

    def _clustered(self, values: Array, inside: Array, places: Array) -> float:
        """The strength again, where rows of one cluster share their luck."""
        if self.clusters is None or inside.all() or not inside.any():
            return np.inf
        clusters, part = self.clusters[places], inside.mean()
        if min(np.count_nonzero(np.bincount(clusters[side])) for side in (inside, ~inside)) < 5:
            return 0
        # Not centred within the sides, so that a few clusters cannot vouch for themselves.
        gap = mean_interval(values * np.where(inside, 1 / part, -1 / (1 - part)), clusters)
        return abs(gap.value) / max(gap.interval[1] - gap.value, 1e-12) * Z95

    def _divide(self, leaf: Leaf, split: Split) -> list[Leaf]:
        whole, parts = leaf, []
        for index, side in split.path:
            meant, other = self.cuts[index] if side else self.cuts[index][::-1]
            inside = self.masks[index, leaf.places] == side
            parts.append(Leaf([*leaf.conditions, other], leaf.places[~inside]))
            leaf = Leaf([*leaf.conditions, meant], leaf.places[inside])
        luck, picked = _luck(split.strength, split.bar), len(leaf.places) / len(whole.places)

        def flattered(part: Leaf) -> Leaf:
            """By as much as its mean is correlated with the split, and with those before."""
            size = len(part.places) / len(whole.places)
            link = 1 - picked if part is leaf else size * picked / (1 - picked)
            return replace(part, luck=max(luck * link**0.5, whole.luck * size**0.5))

        return [flattered(part) for part in (*parts, leaf)]

    def _tidy(self, conditions: list[Condition]) -> list[Condition]:
        """Without a condition that another on its column makes needless."""
        for condition in conditions:
            rest = [other for other in conditions if other is not condition]
            same = [other for other in rest if other.column == condition.column]
            if same and condition.selects(self.frame)[select(self.frame, same)].all():
                return self._tidy(rest)
        return conditions


def _strengths(sums: Array, size: int, least: int) -> Array:
    """Each group against the rest, from its count, sum and sum of squares of standard scores.

    Neither side is taken to be quieter than the whole: with skewed outcomes a group that merely
    missed the rare big values would otherwise look both low and certain.
    """
    count, total, squares = sums.astype(float)
    inside, outside = np.maximum(count, 1), np.maximum(size - count, 1)
    spread_in = np.maximum(squares / inside - (total / inside) ** 2, 1)
    spread_out = np.maximum((size - squares) / outside - (total / outside) ** 2, 1)
    error = np.sqrt(spread_in / inside + spread_out / outside)
    allowed = np.minimum(count, size - count) >= least
    strengths: Array = allowed * np.abs(total / inside + total / outside) / error
    return strengths


def _bar(chance: float) -> float:
    return -NORMAL.inv_cdf(chance / 2)


def _luck(strength: float, bar: float) -> float:
    """How much lower a 95% bound lies, given that the split was shown only for passing the bar."""
    for truth in np.arange(strength - Z95, strength - bar, -0.05):
        if NORMAL.cdf(truth - strength) < 0.026 * NORMAL.cdf(truth - bar):
            return float(strength - Z95 - truth)
    return bar - Z95  # the bound that holds for every split at once


def _spread(cuts: Array, uneven: Array, most: int) -> Array:
    """A few of a column's cuts: the most even, and others away from it."""
    if len(cuts) <= most:
        return cuts
    middle = int(uneven[cuts].argmin())
    spread: Array = cuts.take(middle + np.array([0, -2, 2][:most]), mode="clip")
    return np.unique(spread)
