"""Cheap scans of the residuals that nominate terms for an exact test."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array

from tools.arrays import Array
from tools.causal.learning.terms import Design, Factor, Term, times, without

WORTH_A_TEST = 5.0  # a chi-square
TRIPLE_ROWS = 2500  # enough to show a product that would bias an effect
TRIPLE_LEADS = 64


class Screen:
    def __init__(self, design: Design, columns: int) -> None:
        """The first `columns` features are covariates."""
        self.design, features = design, design.features
        self.starts = np.cumsum([0] + [feature.probes.shape[1] for feature in features])
        places = np.empty((design.size, len(features)), np.int32)
        for column, (feature, codes) in enumerate(zip(features, design.codes, strict=True)):
            places[:, column] = (feature.coarse + self.starts[column]).take(codes)
        ends = np.arange(0, places.size + 1, len(features), dtype=np.int32)
        cells = (np.ones(places.size, np.float32), places.ravel(), ends)
        self.bins = csc_array(cells, shape=(self.starts[-1], design.size))
        self.leads = [(c, shape) for c in range(columns) for shape in features[c].leads]

    def extensions(
        self, parents: Sequence[Term], residual: Array, weight: Array, noise: float
    ) -> list[tuple[float, Term, Factor]]:
        """The best step and the best other shape of each column, times each parent."""
        values, count = self.design.matrix(parents), len(parents)
        moments = np.empty((2 * count, self.design.size), np.float32)
        np.multiply(values, residual, out=moments[:count], casting="same_kind")
        np.multiply(np.square(values, out=values), weight, out=moments[count:], casting="same_kind")
        sums = (self.bins @ moments.T).astype(float)
        totals = sums[: self.starts[1]].sum(0)
        pull, mass = totals[:count], totals[count:] + 1e-9
        found = []
        for column, feature in enumerate(self.design.features):
            block = sums[self.starts[column] : self.starts[column + 1]]
            first = feature.probes @ block
            mean = first[:, count:] / mass
            spread = feature.probes**2 @ block[:, count:] - mean**2 * mass
            gains = (first[:, :count] - mean * pull) ** 2 / (spread + 1e-4 * mass + 0.2) / noise
            split = len(feature.shapes)
            for start, family in ((0, gains[:split]), (split, gains[split:])):
                if len(family):
                    best = family.max(0)
                    for parent in np.flatnonzero(best > WORTH_A_TEST).tolist():
                        shape = int(feature.probed[start + family[:, parent].argmax()])
                        found.append((float(best[parent]), parents[parent], (column, shape)))
        return found

    @cached_property
    def _standard_leads(self) -> Array:
        leads = np.array([self.design.factor(lead) for lead in self.leads], np.float32)
        leads -= leads.mean(1, keepdims=True)
        leads /= np.sqrt(np.einsum("ij,ij->i", leads, leads) / self.design.size + 1e-3)[:, None]
        return leads

    def pairs(
        self, parents: Sequence[Term], residual: Array
    ) -> list[tuple[float, Term, Factor, Factor]]:
        """The best product of two columns for each parent, though neither may show alone."""
        if len(self.leads) < 2:
            return []
        leads, columns = self._standard_leads, np.array([column for column, _ in self.leads])
        found = []
        for parent, values in zip(parents, self.design.matrix(parents), strict=True):
            signal = (values - values.mean() * bool(parent)) * residual
            gains = ((leads * signal.astype(np.float32)) @ leads.T) ** 2 / (signal @ signal + 1e-12)
            gains *= columns[:, None] < columns
            for place in np.argsort(-gains, axis=None, kind="stable")[:2]:
                one, other = divmod(int(place), len(leads))
                found.append((float(gains[one, other]), parent, self.leads[one], self.leads[other]))
        return sorted(found, reverse=True)

    def triple(self, residual: Array) -> Term:
        """The best product of three columns, if it stands out: no pair of them need show it."""
        if len(self.leads) < 3:
            return ()
        rows = slice(None, None, max(1, self.design.size // TRIPLE_ROWS))
        leads = np.ascontiguousarray(self._standard_leads[:TRIPLE_LEADS, rows])
        columns = np.array([column for column, _ in self.leads[:TRIPLE_LEADS]])
        signal = (residual[rows] / (np.linalg.norm(residual[rows]) + 1e-12)).astype(np.float32)
        found: Term = ()
        best = 6 * np.log(len(leads)) + 4  # about the most that chance gives
        for middle, column in enumerate(columns):
            first, last = np.searchsorted(columns, [column, column + 1])
            if first and last < len(leads):
                gains = ((leads[:first] * (leads[middle] * signal)) @ leads[last:].T) ** 2
                if gains.max() > best:
                    one, other = np.unravel_index(gains.argmax(), gains.shape)
                    best = gains.max()
                    found = (self.leads[one], self.leads[middle], self.leads[last + other])
        return found

    def sharpened(self, term: Term, size: float, residual: Array, weight: Array) -> Term:
        """The term with each threshold moved to where, all else fixed, it fits best."""
        design = self.design
        steps = [factor for factor in term if design.features[factor[0]].is_step(factor[1])]
        if not steps:
            return term
        left = residual + size * design.matrix([term], weight)[0]
        for column, shape in steps:
            feature, rest = design.features[column], without(term, (column, shape))
            values, count = design.matrix([rest])[0], len(feature.values)
            loss = size * values * (size * values * weight - 2 * left)
            below = np.bincount(design.codes[column], loss, count)[: count - 1].cumsum()
            above = bool((shape - len(feature.shapes)) % 2)
            cut = int(below.argmax() if above else below.argmin()) + 1
            term = times(rest, (column, feature.step(cut, above)))
        return term
