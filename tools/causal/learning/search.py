"""Find the curves, steps and products that the straight lines miss."""

import math
from collections import Counter

import numpy as np

from tools.arrays import Array
from tools.causal.learning.links import Link
from tools.causal.learning.peers import design_effect
from tools.causal.learning.screening import Screen
from tools.causal.learning.terms import Design, Term, distinct, times, without

ROUNDS = 10
PARENTS = 12  # scanned in one round
NOMINEES = 16  # tested in one round, each with its close kin
MOST_TERMS = 70
DEPTH = 3  # covariates in one product
RIDGE = 0.2  # just enough to keep a group with no successes finite


class Search:
    """Each round scans the residuals, tests the nominees exactly and takes one Newton step."""

    def __init__(
        self,
        design: Design,
        target: Array,
        link: Link,
        base: list[Term],
        contrasts: list[Term],
        clusters: Array | None,
    ) -> None:
        """`base[0]` is the constant. Rows of one cluster must be adjacent."""
        self.design, self.target, self.link, self.base = design, target, link, base
        self.roots: list[Term] = [(), *contrasts]
        self.columns = len(design.features) - bool(contrasts)
        self.screen = Screen(design, self.columns)
        self.clusters, self.plain = clusters, {factor for term in base for factor in term}
        self.sizes = dict.fromkeys(base, 0.0) | {(): link.score(float(target.mean()))}
        self.score = np.full(design.size, self.sizes[()])
        self.found: list[Term] = []  # strongest first
        self.scans: Counter[Term] = Counter()
        self.next_triple = 0  # the round of the next scan of all triples

    def run(self) -> dict[Term, float]:
        """Every term's coefficient."""
        self._step([], *self.link.slopes(self.target, self.score))
        for turn in range(ROUNDS):
            residual, weight = self.link.slopes(self.target, self.score)
            before = set(self.found)
            pool = self._nominees(residual, weight, turn)
            if not pool and self.link is Link.IDENTITY:
                break
            gain = self._step(pool, residual, weight)
            self.design.keep_only(self.sizes)
            if gain < 4 and (turn or before == set(self.found)):
                break
        return self.sizes

    def _bar(self, term: Term) -> float:
        """The chi-square that a term must reach: more, the more like it there were to try."""
        free = len(set(term) - self.plain)
        return 2 * math.log(len(self.design.codes)) + 3.5 * (len(term) - 1) + 3 + 2 * min(free, 2)

    def _fits(self, term: Term) -> bool:
        actions = [column for column, _ in term].count(self.columns)
        return actions <= 1 and len(term) - actions <= DEPTH

    def _nominees(self, residual: Array, weight: Array, turn: int) -> list[Term]:
        hints: list[Term] = []
        pool = [self.screen.sharpened(t, self.sizes[t], residual, weight) for t in self.found]
        pairs = self.screen.pairs(self.roots, residual) if turn in (0, 2) else []
        for gain, parent, one, other in pairs[:3]:
            if gain > self._bar(times(parent, one, other)) - 6:
                hints += [times(parent, one), times(parent, other)]
                pool.append(times(parent, one, other))
        if turn == self.next_triple and (triple := self.screen.triple(residual)):
            hints += [without(triple, factor) for factor in triple]
            pool += [triple, *hints[-3:]]
            self.next_triple += 2
        kin = [part for term in self.found for part in (term, *(without(term, f) for f in term))]
        waiting = sorted(distinct(kin + self._strong_lines()), key=self.scans.__getitem__)
        parents = distinct(self.roots + hints + waiting)[: PARENTS + len(self.roots)]
        self.scans.update(parents)
        noise = self.link.noise(residual, weight)
        ranked = [
            (gain - self._bar(term) / 2, parent, factor)
            for gain, parent, factor in self.screen.extensions(parents, residual, weight, noise)
            if self._fits(term := times(parent, factor)) and term not in self.sizes
        ]
        taken: Counter[int] = Counter()
        for margin, parent, (column, shape) in sorted(ranked, reverse=True):
            if margin < 0 or taken.total() == NOMINEES:
                break
            if taken[column] < 4:  # one strong column must not crowd out the rest
                taken[column] += 1
                pool += self._variants(parent, column, shape)
        return distinct(filter(self._fits, pool), self.sizes)

    def _strong_lines(self) -> list[Term]:
        lines = [term for term in self.base if term and term[0][0] < self.columns]
        return sorted(lines, key=lambda term: -abs(self.sizes[term]))[:4]

    def _variants(self, parent: Term, column: int, shape: int) -> list[Term]:
        """A nominee, its other side, and the simpler terms that might explain it instead."""
        term, opposite = (
            times(parent, (column, shape)),
            self.design.features[column].opposite(shape),
        )
        if not parent:
            return [term]
        other = times(parent, (column, 0 if opposite is None else opposite))
        return [*(without(term, factor) for factor in term), term, other]

    def _step(self, pool: list[Term], residual: Array, weight: Array) -> float:
        """Choose among the found and the nominated terms. Returns the gain, net of their bars."""
        terms, fixed = [*self.base, *self.found, *pool], len(self.base)
        root, noise = np.sqrt(weight), self.link.noise(residual, weight)
        matrix, scaled = self.design.matrix(terms, root), residual / root
        gram, old = matrix @ matrix.T, np.array([self.sizes.get(term, 0.0) for term in terms])
        pull = matrix @ scaled + gram @ old
        gram[np.diag_indices(len(terms))] += RIDGE * min(noise, 1)
        bars = np.array([self._bar(term) for term in terms[fixed:]])
        bars *= noise * self._inflation(matrix[fixed:], scaled, root, noise)

        # Take the base out of every other term, so that the choice works on a small matrix.
        solved = np.linalg.solve(gram[:fixed, :fixed], np.c_[gram[:fixed, fixed:], pull[:fixed]])
        rest = np.c_[gram[fixed:, fixed:], pull[fixed:]] - gram[fixed:, :fixed] @ solved
        room = min(MOST_TERMS, self.design.size // 15)
        chosen, sizes, gain = stepwise(rest, bars, len(self.found), room)
        new = np.zeros(len(terms))
        new[fixed + chosen] = sizes
        new[:fixed] = solved[:, -1] - solved[:, chosen] @ sizes

        change = (new - old) @ matrix / root
        stride = self.link.stride(self.target, self.score, change)
        self.score += stride * change
        new = old + stride * (new - old)
        self.found = [terms[fixed + index] for index in chosen]
        if stride < 1:  # half a step leaves half of each dropped term
            self.found = distinct(self.found + list(self.sizes), self.base)
        sized = dict(zip(terms, new.tolist(), strict=True))
        self.sizes = {term: sized[term] for term in self.base + self.found}
        return gain / noise

    def _inflation(self, matrix: Array, scaled: Array, root: Array, noise: float) -> Array:
        """How much noisier each term's rows are than the link assumes: outliers, or clusters."""
        squares = scaled**2 / noise
        inflation = np.array([(row * squares) @ row / (row @ row + 1e-9) for row in matrix])
        if self.clusters is not None and len(matrix):
            centred = matrix - np.outer(matrix @ root / (root @ root), root)
            inflation = np.maximum(inflation, design_effect(centred, scaled, self.clusters))
        return inflation.clip(1)


def stepwise(system: Array, bars: Array, held: int, room: int) -> tuple[Array, Array, float]:
    """Best-subset regression on [Gram | pull] by sweeps, starting from the first `held` terms.

    Terms enter at a third of their bar and must then clear all of it, which lets a better form
    of a term replace it. Returns the chosen (strongest first), their sizes and the net gain.
    """
    inside, count = np.zeros(len(bars), bool), len(bars)
    floor = 1e-5 * system.diagonal() + 1e-9

    def gains() -> Array:
        pivots = np.abs(system.diagonal())
        gain: Array = system[:, count] ** 2 / np.maximum(pivots, 1e-300)
        return gain * (inside | (pivots > floor))

    def sweep(index: int) -> float:
        sign, pivot = (-1 if inside[index] else 1), system[index, index]
        row = system[index].copy()
        system[:] -= np.outer(row[:count] / pivot, row)
        system[index], system[:, index] = sign * row / pivot, sign * row[:count] / pivot
        system[index, index] = -1 / pivot
        inside[index] ^= True
        return float(sign * (row[count] ** 2 / abs(pivot) - bars[index]))

    for index in range(held):
        sweep(index)
    total = 0.0
    for entry in (1 / 3, 1):
        while inside.sum() < room + 8 and count:
            margins = np.where(inside | (gains() <= entry * bars), -np.inf, gains() - bars)
            if margins.max() == -np.inf:
                break
            total += sweep(int(margins.argmax()))
        while inside.any():
            margins = np.where(inside, gains() - bars, np.inf)
            if margins.min() >= 0 and inside.sum() <= room:
                break
            total += sweep(int(margins.argmin()))
    chosen = np.flatnonzero(inside)
    chosen = chosen[np.argsort(-gains()[chosen], kind="stable")]
    return chosen, system[chosen, count], total
