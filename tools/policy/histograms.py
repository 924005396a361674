"""The compiled loops that turn rows into sums by bin."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

BINS = 64
PAIR_BINS = 8

Codes = NDArray[np.uint8]
Slots = NDArray[np.uint16]
Rows = NDArray[np.intp]
Masks = NDArray[np.uint64]
Sums = NDArray[np.float32]
Floats = NDArray[np.float64]


@njit(cache=True, nogil=True)
def bin_numbers(values: Floats, cuts: Floats) -> Codes:
    codes = np.empty(len(values), np.uint8)
    for row, value in enumerate(values):
        passed = 0
        for index in range(len(cuts)):  # vectorised, which beats bisecting so few
            passed += value > cuts[index]
        codes[row] = BINS - 1 if np.isnan(value) else passed
    return codes


@njit(cache=True, nogil=True)
def histogram(
    slots: Slots, slot_count: int, groups: Codes, group_count: int, rows: Rows, values: Sums
) -> Floats:
    """The sums of `values` by group and slot. A row has one slot for each column: its bin there."""
    sums = np.zeros((group_count, slot_count, values.shape[1]))
    for row in rows:
        group = groups[row]
        for column in range(slots.shape[1]):
            slot = slots[row, column]
            for channel in range(values.shape[1]):
                sums[group, slot, channel] += values[row, channel]
    return sums


@njit(cache=True, nogil=True)
def pair_sums(twins: Codes, first: int, values: Sums) -> Floats:
    """The joint histograms of the columns 2 * first and the next with each column up to them.

    Each of `twins` holds two columns of 8 bins, so one pass over the rows serves four pairs.
    `values` has four channels.
    """
    sums = np.zeros((2, 2 * first + 2, PAIR_BINS, PAIR_BINS, 4))
    joint, own = np.empty((BINS, BINS, 4)), twins[first]
    for other in range(first + 1):
        joint[:], codes = 0, twins[other]
        for row in range(len(own)):
            here, there = own[row], codes[row]
            for channel in range(4):
                joint[here, there, channel] += values[row, channel]
        halves = np.zeros((2, PAIR_BINS, BINS, 4))
        for here in range(BINS):
            for there in range(BINS):
                for channel in range(4):
                    halves[0, here >> 3, there, channel] += joint[here, there, channel]
                    halves[1, here & 7, there, channel] += joint[here, there, channel]
        for half, here, there in np.ndindex(2, PAIR_BINS, BINS):
            for channel in range(4):
                amount = halves[half, here, there, channel]
                sums[half, 2 * other, here, there >> 3, channel] += amount
                sums[half, 2 * other + 1, here, there & 7, channel] += amount
    return sums


@njit(cache=True, nogil=True)
def _move(inside: Floats, bins: Floats, old: np.uint64, new: np.uint64) -> None:
    """Turn the sum of the bins in one mask into the sum of those in another."""
    changed = old ^ new
    for index in range(len(bins)):
        bit = np.uint64(1) << np.uint64(index if index < len(bins) - 1 else BINS - 1)
        if changed & bit:
            sign = 1.0 if new & bit else -1.0
            for channel in range(len(inside)):
                inside[channel] += sign * bins[index, channel]


@njit(cache=True, nogil=True)
def split_sums(sums: Floats, starts: Rows, columns: Rows, masks: Masks) -> Floats:
    """The sums inside and outside each mask. Splits of one column must be neighbours.

    Column j owns the bins from starts[j] on, and its last stands for a mask's last bit.
    """
    sides = np.empty((len(masks), 2, sums.shape[1]))
    total, inside, old = np.zeros(sums.shape[1]), np.zeros(sums.shape[1]), np.uint64(0)
    _move(total, sums[: starts[1]], old, ~old)
    for split in range(len(masks)):
        if split and columns[split] != columns[split - 1]:
            inside[:], old = 0, np.uint64(0)
        _move(inside, sums[starts[columns[split]] : starts[columns[split] + 1]], old, masks[split])
        old = masks[split]
        for channel in range(len(inside)):
            sides[split, 0, channel] = inside[channel]
            sides[split, 1, channel] = total[channel] - inside[channel]
    return sides


@njit(cache=True, nogil=True, fastmath=True)
def _best_cut(bins: Floats, total: Floats, fewest: float) -> float:
    """The most that one threshold earns. The last channel counts rows."""
    best, actions = -1e300, len(total) - 1
    for index in range(len(bins) - 1):
        if index:
            for channel in range(len(total)):
                bins[index, channel] += bins[index - 1, channel]
        if fewest <= bins[index, actions] <= total[actions] - fewest:
            left = right = -1e300
            for action in range(actions):
                left = max(left, bins[index, action])
                right = max(right, total[action] - bins[index, action])
            best = max(best, left + right)
    return best


@njit(cache=True, nogil=True, fastmath=True)
def _best_set(bins: Floats, total: Floats, fewest: float) -> float:
    """The most earned by moving a set of categories off the best single action."""
    best, usual = -1e300, total[:-1].argmax()
    for action in range(len(total) - 1):
        gain = moved = 0.0
        for index in range(len(bins)):
            if bins[index, action] > bins[index, usual]:
                gain += bins[index, action] - bins[index, usual]
                moved += bins[index, -1]
        if fewest <= moved <= total[-1] - fewest:
            best = max(best, total[usual] + gain)
    return best


@njit(cache=True, nogil=True)
def look_ahead(sides: Floats, starts: Rows, ordered: NDArray[np.bool_], fewest: float) -> Floats:
    """What each side of each split earns as one rule and as two.

    `sides` is by split, side, bin and channel, where column j owns the bins from starts[j] on.
    It is used up.
    """
    earned = np.empty((len(sides), 2, 2))
    total = np.empty(sides.shape[3])
    for split in range(len(sides)):
        for side in range(2):
            total[:] = 0
            for index in range(starts[1]):
                for channel in range(len(total)):
                    total[channel] += sides[split, side, index, channel]
            best = earned[split, side, 0] = total[:-1].max()
            for column in range(len(ordered)):
                bins = sides[split, side, starts[column] : starts[column + 1]]
                if ordered[column]:
                    best = max(best, _best_cut(bins, total, fewest))
                else:
                    best = max(best, _best_set(bins, total, fewest))
            earned[split, side, 1] = best
    return earned
