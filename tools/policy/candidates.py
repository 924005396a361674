"""A graph of promising groups of rows and their splits, in which millions of trees overlap."""

from dataclasses import dataclass, field

import numpy as np

from tools.policy.axes import EVERY_BIN, REST, Axis
from tools.policy.cells import COUNT, NOISE, Cells
from tools.policy.enumeration import Graph
from tools.policy.histograms import Floats, Rows, Sums, split_sums
from tools.policy.parts import Parts, parts_of
from tools.policy.problem import Problem
from tools.policy.splits import (
    ALL_SUBSETS_UP_TO,
    BITS,
    Splits,
    every_set,
    telling_sets,
    threshold_splits,
)

WIDTHS = (4, 2, 1, 1)  # by depth: how many splits are followed further
FEW_SPLITS = 16  # with no more than this on offer, all are followed
DEEP_COLUMNS = 3
CAUTION = 1.0  # a rule is worth its reward less this many standard errors
RULE_ERRORS = 0.2  # and each further rule must add this part of the whole plan's error
RULE_SHARE = 0.001  # and this part of what the choice of action can change
DOUBT = 2.2  # more errors, for a split on a column that is not shown to matter
PROMISE = 1.5  # the errors that looking ahead must show for a deep group to be followed
UNSPLIT = Splits(np.zeros(1, int), np.array([EVERY_BIN], np.uint64), np.zeros(1))


@dataclass(eq=False)
class Node:
    """The cells in a box, with their sums by slot, and the rules on each side of each split."""

    box: tuple[int, ...]
    depth: int
    cells: Rows
    sums: Floats
    splits: Splits
    parts: Parts
    children: dict[int, tuple["Node", "Node"]] = field(default_factory=dict)


class Candidates:
    def __init__(
        self, problem: Problem, axes: list[Axis], clear: list[bool], meter_prices: Floats
    ) -> None:
        self.problem, self.axes, self.meter_prices = problem, axes, meter_prices
        self.doubts = DOUBT * ~np.array(clear)
        self.actions = problem.reward.shape[1]
        self.exhaustive = len(axes) == len(problem.axes)
        self.cells = Cells(problem, axes)
        self.thresholds = {i: threshold_splits(i, a) for i, a in enumerate(axes) if a.ordered}
        self.nodes: dict[tuple[tuple[int, ...], int], Node] = {}
        cells = np.arange(len(self.cells.values))
        self.root = self._node((EVERY_BIN,) * len(axes), 0, cells, self.cells.sums(cells))
        self.whole = self._parts(self.root.box, self.root.sums, UNSPLIT)

    def grow(self, leaves: int, meter_prices: Floats) -> None:
        """Add the groups that look best two splits ahead at these prices."""
        self.meter_prices = meter_prices
        guide = self.cells.merged(self.problem.guide(meter_prices))
        guide = np.column_stack([guide, self.cells.values[:, COUNT]])
        level = [self.root]
        for depth in range(min(leaves - 2, len(WIDTHS))):
            children = [
                child
                for node in level
                for split in self._promising(node, guide, leaves - depth)
                for child in self._children(node, split)
            ]
            level = list(dict.fromkeys(children))
        if leaves - 2 > len(WIDTHS) and any(len(node.splits) for node in level):
            self.exhaustive = False

    def graph(self) -> Graph:
        """Every side of every split is a part, which can be a rule; part 0 is all the rows."""
        nodes, rows = sorted(self.nodes.values(), key=lambda node: node.depth), self.problem.rows
        number = {node: index for index, node in enumerate(nodes)}
        first = 1 + np.cumsum([0] + [len(node.splits) for node in nodes])
        inner = np.full((first[-1], 2), -1)
        inner[0, 0] = 0
        for node, start in zip(nodes, first, strict=False):
            for split, children in node.children.items():
                inner[start + split] = [number[child] for child in children]
        splits = Splits.join([UNSPLIT, *(node.splits for node in nodes)])
        parts = Parts.join([self.whole, *(node.parts for node in nodes)])
        error = np.sqrt(np.maximum(parts.noise, 0) / rows)
        tolls = splits.tolls * np.hypot(error[::2], error[1::2])
        tolls += self.doubts[splits.columns] * np.minimum(error[::2], error[1::2])
        tolls += RULE_ERRORS * error[0] + RULE_SHARE * self.problem.scale
        worth = parts.reward - CAUTION * error.repeat(parts.choices)
        return Graph(
            first, splits.columns, splits.masks, tolls, inner.ravel(), parts.shares,
            np.append(0, parts.choices.cumsum()), parts.actions, worth, parts.meters,
        )  # fmt: skip

    def _parts(self, box: tuple[int, ...], sums: Floats, splits: Splits) -> Parts:
        """An action is banned on any side of a split whose box overlaps the ban's."""
        banned = np.zeros((len(splits), 2, self.actions), bool)
        for ban in self.problem.bans:
            bins = [ban.bins.get(axis.column.name, EVERY_BIN) for axis in self.axes]
            if (shared := np.array(box, np.uint64) & np.array(bins, np.uint64)).all():
                met = shared[splits.columns, None] & np.column_stack([splits.masks, ~splits.masks])
                banned |= (met != 0)[..., None] & ban.actions
        sides = split_sums(sums, self.cells.starts, splits.columns, splits.masks)
        return parts_of(sides, banned, self.problem.rows)

    def _priced(self, sums: Floats) -> Floats:
        """By slot: what each action earns at today's prices, then the count."""
        blocks = sums[:, 2:].reshape(len(sums), -1, self.actions)
        weights = np.concatenate([[1, -self.problem.scale, 0], -self.meter_prices])
        return np.column_stack([np.einsum("sca,c->sa", blocks, weights), sums[:, COUNT]])

    def _node(self, box: tuple[int, ...], depth: int, cells: Rows, sums: Floats) -> Node:
        priced, starts = self._priced(sums), self.cells.starts
        splits = Splits.join([self._splits(column, priced) for column in range(len(box))])
        sides = split_sums(priced, starts, splits.columns, splits.masks)
        smaller = np.minimum(sides[:, 0, -1], sides[:, 1, -1])
        kept = np.flatnonzero(smaller > self.problem.fewest_rows - 0.5)
        if depth > 1 and len(kept) > FEW_SPLITS:
            self.exhaustive = False
            earned = sides[kept, :, :-1].max(axis=2).sum(axis=1)
            columns = splits.columns[kept]
            best = columns[_best_per_column(columns, earned)[:DEEP_COLUMNS]]
            kept = kept[(columns[:, None] == best).any(axis=1)]
        splits = splits.take(kept)
        parts = self._parts(box, sums, splits)
        self.nodes[box, depth] = Node(box, depth, cells, sums, splits, parts)
        return self.nodes[box, depth]

    def _splits(self, column: int, priced: Floats) -> Splits:
        if column in self.thresholds:
            return self.thresholds[column]
        own = priced[self.cells.starts[column] : self.cells.starts[column + 1]]
        places = own[:, -1].nonzero()[0]
        present = np.where(places == len(own) - 1, REST, places)
        if len(present) <= ALL_SUBSETS_UP_TO:
            return every_set(column, tuple(present.tolist()))
        self.exhaustive = False
        return telling_sets(column, present, own[places, :-1], own[places, -1])

    def _children(self, node: Node, split: int) -> tuple[Node, Node]:
        if split not in node.children:
            column, mask = int(node.splits.columns[split]), node.splits.masks[split]
            inside = (BITS & mask != 0)[self.cells.codes[column][node.cells]]
            cells = node.cells.compress(inside), node.cells.compress(~inside)
            smaller = int(len(cells[1]) < len(cells[0]))
            counted = self.cells.sums(cells[smaller])
            children = []
            for side, bins in enumerate((int(mask), EVERY_BIN ^ int(mask))):
                box = (*node.box[:column], node.box[column] & bins, *node.box[column + 1 :])
                sums = counted if side == smaller else node.sums - counted
                known = self.nodes.get((box, node.depth + 1))
                children.append(known or self._node(box, node.depth + 1, cells[side], sums))
            node.children[split] = children[0], children[1]
        return node.children[split]

    def _promising(self, node: Node, guide: Sums, leaves: int) -> list[int]:
        """The splits of a node that are worth following, each the best of its column."""
        if len(node.splits) <= (FEW_SPLITS if len(self.root.splits) <= FEW_SPLITS else 0):
            return list(range(len(node.splits)))
        self.exhaustive = False
        earned = self.cells.look_ahead(node.cells, node.splits, guide)
        error = np.sqrt(max(node.sums[: self.cells.starts[1], NOISE].sum(), 0))
        (one, two), tolls = (
            earned.transpose(2, 1, 0),
            (node.splits.tolls + self.doubts[node.splits.columns] / 2) * error,
        )
        by_size = [one[0] + one[1], np.maximum(one[0] + two[1], two[0] + one[1]), two[0] + two[1]]
        by_size = [each - tolls for each in by_size[: leaves - 1]]
        unsplit = guide[node.cells, :-1].sum(axis=0).max() if node.depth > 1 else -np.inf
        if by_size[-1].max() - unsplit < PROMISE * error:
            return []
        rankings = [_best_per_column(node.splits.columns, each) for each in reversed(by_size)]
        chosen = rankings[0][: WIDTHS[node.depth]].tolist()
        if node.depth == 0:
            chosen += [int(split) for ranking in rankings[1:] for split in ranking[:2]]
        return list(dict.fromkeys(chosen))


def _best_per_column(columns: Rows, earned: Floats) -> Rows:
    """Each column's best split, best first."""
    order = np.argsort(-earned, kind="stable")
    return order[np.sort(np.unique(columns[order], return_index=True)[1])]
