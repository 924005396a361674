"""The best tree of at most so many rules that keeps every limit.

Time grows with the rows, and with the square of the columns while they are screened. Effort is
counted in steps, never seconds, so every machine gives the same answer.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tools.policy.axes import EVERY_BIN, Axis
from tools.policy.candidates import Candidates
from tools.policy.enumeration import Bounds, Graph, Limits, best_subtrees, descend
from tools.policy.histograms import BINS, Floats, Rows, Sums
from tools.policy.prices import find_prices, row_prices
from tools.policy.problem import Leaf, Problem, Tree
from tools.policy.screening import screen

EFFORT = 4_000_000  # for each number of rules
SHALLOW = 4
SETTLED = 0.1  # prices that move by less than this fraction bring no new candidates
TIE = 1e-9


class Pool:
    """The candidates on one choice of columns, and the graph and prices that they came to."""

    graph: Graph
    prices: Floats

    def __init__(self, problem: Problem, leaves: int, meter_prices: Floats, guide: Sums) -> None:
        self.leaves = leaves
        self.axes, clear, self.idle = screen(problem, guide, leaves)
        self.candidates = Candidates(problem, self.axes, clear, meter_prices)

    @property
    def complete(self) -> bool:
        return self.candidates.exhaustive or self.leaves == 1

    def grow(self, problem: Problem, prices: Floats) -> None:
        leaves, limits = self.leaves, _limits(problem, self.axes)
        # A shallow graph corrects the first guess at the prices before the full one is grown.
        sizes = [min(leaves, SHALLOW), leaves] if prices.size else [leaves]
        for size in sizes:
            self.candidates.grow(size, prices @ problem.weights)
            self.graph, earlier = self.candidates.graph(), prices
            prices = find_prices(problem, partial(_priced_best, self.graph, limits, leaves))
            if size == leaves and np.abs(prices - earlier).sum() <= SETTLED * prices.sum():
                break
        self.prices = prices

    def best(self, problem: Problem, to_beat: float) -> Tree | None:
        """In the graph as it stands. The bounds and orders may differ from those it grew under."""
        leaves, limits = self.leaves, _limits(problem, self.axes)
        found, worth, finished = _branch(problem, self.graph, limits, leaves, self.prices, to_beat)
        if not len(found):
            return None
        rules = list(_leaves(self.graph, self.axes, iter(found.tolist()), ()))
        return Tree(rules, worth, finished and self.complete, self.idle)


class Search:
    """Keeps its candidates, so that one problem can be solved for several budgets."""

    def __init__(self, problem: Problem, leaves: int) -> None:
        self.problem, self.guess = problem, row_prices(problem)
        meter_prices = self.guess @ problem.weights
        guide = problem.guide(meter_prices)
        self.whole = self.winner = Pool(problem, leaves, meter_prices, guide)
        self.plain = None
        if any(axis.column.name in problem.dearer for axis in self.whole.axes):
            # Candidates are drawn to a column whose order is limited even if they cannot use it.
            self.plain = Pool(unordered(problem), leaves, meter_prices, guide)

    def best(self, problem: Problem, to_beat: float = -np.inf) -> Tree | None:
        """None when no tree was found that keeps the limits and is worth over `to_beat`."""
        guess = self.guess if problem is self.problem else row_prices(problem)
        self.winner = whole = self.whole
        whole.grow(problem, guess)
        if not self.plain:
            return whole.best(problem, to_beat)
        if whole.complete and (tree := whole.best(problem, to_beat)) and tree.proven:
            return tree
        # The plain tree comes quickly, and spares the other search all that is worth less.
        self.plain.grow(problem, guess)
        plain = self.plain.best(problem, to_beat)
        tree = whole.best(problem, plain.worth - TIE * problem.scale if plain else to_beat)
        if tree or not plain:
            return tree
        self.winner = self.plain
        return replace(plain, proven=False)


def best_tree(problem: Problem, leaves: int) -> Tree | None:
    return Search(problem, leaves).best(problem)


def unordered(problem: Problem) -> Problem:
    """Without the columns whose order is limited."""
    axes = [axis for axis in problem.axes if axis.column.name not in problem.dearer]
    return replace(problem, axes=axes, dearer={})


def _limits(problem: Problem, axes: list[Axis]) -> Limits:
    weights, bounds = problem.weights, problem.bounds
    caps = (weights > 0) & (weights >= 0).all(axis=1, keepdims=True)
    ceilings = np.divide(bounds[:, None], weights, np.full(weights.shape, np.inf), where=caps)
    free = np.zeros(BINS, np.uint64)
    dearer = np.array([problem.dearer.get(axis.column.name, free) for axis in axes])
    costs = problem.gauges[0].amounts.mean(axis=0, dtype=float)
    ceiling = ceilings.min(axis=0, initial=np.inf)
    return Limits(weights, bounds, ceiling, float(problem.budget), problem.rows, dearer, costs)


def _by_size(bounds: Bounds) -> Floats:
    """The priced best of exactly 1, 2, 3... rules."""
    return np.append(bounds.leaf[0], bounds.subtree[0, 2:])


def _priced_best(
    graph: Graph, limits: Limits, leaves: int, meter_prices: Floats
) -> tuple[float, Floats]:
    bounds = best_subtrees(graph, meter_prices, leaves)
    by_size = _by_size(bounds)
    if not np.isfinite(by_size.max()):
        return -np.inf, meter_prices
    free = limits._replace(
        bounds=np.empty(0),
        ceilings=np.full_like(limits.ceilings, np.inf),
        budget=np.inf,
        dearer=np.zeros_like(limits.dearer),
    )
    size, tie = int(by_size.argmax()) + 1, TIE * abs(by_size.max())
    found, worth, _ = descend(graph, bounds, free, size, tie, np.inf, -np.inf, EFFORT // 50)
    return worth, graph.meters[found[found[:, 1] >= 0, 1]].sum(axis=0)


def _branch(
    problem: Problem, graph: Graph, limits: Limits, leaves: int, prices: Floats, to_beat: float
) -> tuple[Rows, float, bool]:
    """Try trees ever further from the priced best, until none further could win."""
    bounds = best_subtrees(graph, prices @ problem.weights, leaves)
    tops = _by_size(bounds) + prices @ problem.bounds
    best, worth = np.zeros((0, 2), np.intp), to_beat
    effort = {size: EFFORT for size, top in enumerate(tops, 1) if np.isfinite(top)}
    margin, finished = 1e-4 * problem.scale, True
    while effort:
        for size in list(effort):
            top = tops[size - 1]
            found, worth, left = descend(
                graph, bounds, limits, size, margin, top, worth, effort[size]
            )
            best, effort[size] = found if len(found) else best, left
            if left <= 0 or margin >= top - worth or margin > 1e4 * problem.scale:
                finished &= effort.pop(size) > 0
        margin *= 2
    return best, worth, finished


def _leaves(
    graph: Graph, axes: list[Axis], steps: Iterator[list[int]], path: tuple[tuple[Axis, int], ...]
) -> Iterator[Leaf]:
    part, rule = next(steps)
    if part:
        mask = int(graph.masks[part // 2]) ^ (EVERY_BIN if part % 2 else 0)
        path = (*path, (axes[graph.columns[part // 2]], mask))
    if rule >= 0:
        yield Leaf(path, int(graph.actions[rule]))
    else:
        yield from _leaves(graph, axes, steps, path)
        yield from _leaves(graph, axes, steps, path)
