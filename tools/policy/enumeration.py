"""The best tree in a graph of candidates: dynamic programming bounds a branch-and-bound search."""

from typing import NamedTuple

import numpy as np
from numba import njit

from tools.causal.estimates import Z95
from tools.policy.histograms import BINS, Floats, Masks, Rows

OVERRUN = 1.03  # on as many fresh rows, the budget is this far exceeded once in 40 times
ROUNDING = 1e-7


class Graph(NamedTuple):
    """Split s has the parts 2s and 2s + 1. A node's splits come before those of its children.

    A rule is a part with an action that is allowed there.
    """

    first: Rows  # by node: its first split
    columns: Rows  # by split
    masks: Masks
    tolls: Floats
    inner: Rows  # by part: the node that splits it further, or -1
    shares: Floats
    rules: Rows  # by part: its first rule
    actions: Rows  # by rule
    worth: Floats
    meters: Floats  # by rule and meter


class Limits(NamedTuple):
    weights: Floats
    bounds: Floats
    ceilings: Floats  # by meter: what no subset of the rules may pass
    budget: float
    rows: int
    dearer: Masks  # by column and bin: the bins that must never get a cheaper action
    costs: Floats  # by action


class Bounds(NamedTuple):
    """The most that can be earned at given prices, if limits are ignored."""

    priced: Floats  # by rule
    leaf: Floats  # by part, as one rule
    subtree: Floats  # by node and exact number of rules; the last row, for no node, is -inf


@njit(cache=True, nogil=True)
def best_subtrees(graph: Graph, meter_prices: Floats, leaves: int) -> Bounds:
    priced, leaf = graph.worth.copy(), np.full(len(graph.shares), -np.inf)
    meters, first, inner, tolls = graph.meters, graph.first, graph.inner, graph.tolls
    rules = graph.rules
    for part in range(len(leaf)):
        for rule in range(rules[part], rules[part + 1]):
            net = priced[rule]
            for meter in range(len(meter_prices)):
                net -= meter_prices[meter] * meters[rule, meter]
            priced[rule], leaf[part] = net, max(leaf[part], net)
    subtree = np.full((len(first), leaves + 1), -np.inf)
    for node in range(len(first) - 2, -1, -1):
        for split in range(first[node], first[node + 1]):
            left, right = inner[2 * split], inner[2 * split + 1]
            for lefts in range(1, leaves if left >= 0 else min(leaves, 2)):
                earned = (leaf[2 * split] if lefts == 1 else subtree[left, lefts]) - tolls[split]
                for rights in range(1, leaves - lefts + 1 if right >= 0 else 2):
                    rest = leaf[2 * split + 1] if rights == 1 else subtree[right, rights]
                    subtree[node, lefts + rights] = max(
                        subtree[node, lefts + rights], earned + rest
                    )
    return Bounds(priced, leaf, subtree)


@njit(cache=True, nogil=True)
def _undercuts(dearer: Masks, box: Masks, cheaper_box: Masks) -> bool:
    """Whether a change in one ordered column alone leads from `box` into the cheaper one."""
    apart = 0
    for column in range(len(box)):
        apart += not box[column] & cheaper_box[column]
    for column in range(len(box)):
        if apart == 1 and not box[column] & cheaper_box[column]:
            for index in range(BINS):
                inside = box[column] >> np.uint64(index) & np.uint64(1)
                if inside and dearer[column, index] & cheaper_box[column]:
                    return True
    return False


@njit(cache=True, nogil=True)
def _out_of_order(limits: Limits, boxes: Masks, tasks: Rows, actions: Rows, step: int) -> bool:
    """Whether the rule made at this step breaks a monotone limit against an earlier rule."""
    box, cost = boxes[tasks[step]], limits.costs[actions[step]]
    for earlier in range(step):
        if actions[earlier] >= 0:
            other, other_cost = boxes[tasks[earlier]], limits.costs[actions[earlier]]
            if cost > other_cost and _undercuts(limits.dearer, box, other):
                return True
            if cost < other_cost and _undercuts(limits.dearer, other, box):
                return True
    return False


@njit(cache=True, nogil=True)
def _within(limits: Limits, used: Floats, cost_square: float) -> bool:
    error = np.sqrt(max(cost_square - used[0] ** 2, 0) / limits.rows)
    if used[0] + Z95 * error > OVERRUN * limits.budget + ROUNDING:
        return False
    for limit in range(len(limits.bounds)):
        total = 0.0
        for meter in range(len(used)):
            total += limits.weights[limit, meter] * used[meter]
        if total > limits.bounds[limit] + ROUNDING:
            return False
    return True


@njit(cache=True, nogil=True)
def descend(  # noqa: C901 - one loop, as compiled code that recurses cannot be cached
    graph: Graph, bounds: Bounds, limits: Limits, leaves: int, margin: float, top: float,
    to_beat: float, effort: int,
) -> tuple[Rows, float, int]:  # fmt: skip
    """Try every tree of exactly `leaves` rules that is within `margin` of the priced best.

    A tree that gives up `loss` against that best is worth at most `top - loss`. Returns the best
    tree worth over `to_beat` (each part and its rule in preorder, -1 for a split; empty if none),
    its worth, and the effort left.
    """
    first, inner, tolls, meters = graph.first, graph.inner, graph.tolls, graph.meters
    priced, leaf, subtree = bounds
    steps, ordered, ceilings = 2 * leaves - 1, limits.dearer.any(), limits.ceilings
    # A task is a part to fill with a number of rules. Step i may open the tasks 2i + 1 and 2i + 2.
    parts, sizes, after = np.zeros((3, 2 * steps + 1), np.intp)
    boxes = np.full((2 * steps + 1, len(limits.dearer)), ~np.uint64(0))
    tasks, options, rules, actions = np.zeros((4, steps + 1), np.intp)
    loss, worth, square = np.zeros((3, steps + 1))
    used, found = np.zeros((steps + 1, meters.shape[1])), np.zeros((0, 2), np.intp)
    sizes[0], step = leaves, 0
    while step >= 0 and effort > 0:
        if step == steps:
            if worth[step] > to_beat and _within(limits, used[step], square[step]):
                to_beat, found = worth[step], np.empty((steps, 2), np.intp)
                for done in range(steps):
                    found[done, 0], found[done, 1] = parts[tasks[done]], rules[done]
            step -= 1
            continue
        task, option = tasks[step], options[step]
        part, size, spare = parts[task], sizes[task], min(margin, top - to_beat) - loss[step]
        effort -= 4
        if size == 1:
            rule, end = max(option, graph.rules[part]), graph.rules[part + 1]
            while rule < end and not leaf[part] - priced[rule] <= spare:
                rule += 1
            if rule == end:
                step -= 1
                continue
            options[step], fits = rule + 1, True
            rules[step], actions[step] = rule, graph.actions[rule]
            for meter in range(meters.shape[1]):
                used[step + 1, meter] = used[step, meter] + meters[rule, meter]
                fits &= used[step + 1, meter] <= ceilings[meter] + ROUNDING
            if not fits or (ordered and _out_of_order(limits, boxes, tasks, actions, step)):
                continue
            loss[step + 1] = loss[step] + leaf[part] - priced[rule]
            worth[step + 1] = worth[step] + graph.worth[rule]
            square[step + 1] = square[step] + meters[rule, 0] ** 2 / graph.shares[part]
            tasks[step + 1] = after[task]
        else:
            node, lost = inner[part], np.inf
            split, lefts = first[node] + option // leaves, option % leaves
            while split < first[node + 1] and not lost <= spare:
                lefts, effort = lefts + 1, effort - 1
                if lefts == size or (size > 2 and inner[2 * split] < 0):
                    split, lefts = split + 1, 0
                    continue
                left, right, rights = 2 * split, 2 * split + 1, size - lefts
                lost = subtree[node, size] + tolls[split]
                lost -= leaf[left] if lefts == 1 else subtree[inner[left], lefts]
                lost -= leaf[right] if rights == 1 else subtree[inner[right], rights]
            if not lost <= spare:
                step -= 1
                continue
            options[step] = (split - first[node]) * leaves + lefts
            rules[step] = actions[step] = -1
            left, right = 2 * step + 1, 2 * step + 2
            parts[left], sizes[left], after[left] = 2 * split, lefts, right
            parts[right], sizes[right], after[right] = 2 * split + 1, size - lefts, after[task]
            for column in range(boxes.shape[1] if ordered else 0):
                boxes[left, column] = boxes[right, column] = boxes[task, column]
            boxes[left, graph.columns[split]] &= graph.masks[split]
            boxes[right, graph.columns[split]] &= ~graph.masks[split]
            for meter in range(meters.shape[1]):
                used[step + 1, meter] = used[step, meter]
            loss[step + 1], worth[step + 1] = loss[step] + lost, worth[step] - tolls[split]
            square[step + 1], tasks[step + 1] = square[step], left
        step += 1
        options[step] = 0
    return found, to_beat, effort
