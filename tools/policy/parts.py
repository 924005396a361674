"""The rules that each side of a split could be: one for each action that is allowed there."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tools.causal.effects import MOST_UNSUPPORTED
from tools.policy.cells import COUNT, NOISE
from tools.policy.histograms import Floats, Rows
from tools.table import SMALLEST_GROUP


class Parts(NamedTuple):
    """Amounts are divided by the number of all rows."""

    shares: Floats  # by part
    noise: Floats
    choices: Rows  # how many rules it has
    actions: Rows  # by rule
    reward: Floats
    meters: Floats  # by rule and meter

    @staticmethod
    def join(several: list["Parts"]) -> "Parts":
        return Parts(*map(np.concatenate, zip(*several, strict=True)))


def parts_of(sides: Floats, banned: NDArray[np.bool_], rows: int) -> Parts:
    """`sides` holds the sums of `Cells` by split and side, and `banned` is by action too."""
    sums, banned = sides.reshape(-1, sides.shape[2]), banned.reshape(-1, banned.shape[2])
    # Compiled code would keep another module's constants after they had changed.
    rules = _rules(sums, banned, rows, MOST_UNSUPPORTED * sums[:, COUNT], SMALLEST_GROUP)
    return Parts(sums[:, COUNT] / rows, sums[:, NOISE] / rows, *rules)


@njit(cache=True, nogil=True)
def _rules(
    sums: Floats, banned: NDArray[np.bool_], rows: int, most_blocked: Floats, fewest_tried: int
) -> tuple[Rows, Rows, Floats, Floats]:
    count = banned.shape[1]
    reward, blocked, tried, used = 2, 2 + count, 2 + 2 * count, 2 + 3 * count
    choices, actions, rule = np.zeros(len(sums), np.intp), np.empty(banned.size, np.intp), 0
    rewards = np.empty(banned.size)
    meters = np.empty((banned.size, (sums.shape[1] - used) // count))
    for part, action in np.ndindex(banned.shape):
        supported = sums[part, blocked + action] <= most_blocked[part]
        known = sums[part, tried + action] > fewest_tried - 0.5
        if supported and known and not banned[part, action]:
            actions[rule], rewards[rule] = action, sums[part, reward + action] / rows
            for meter in range(meters.shape[1]):
                meters[rule, meter] = sums[part, used + meter * count + action] / rows
            choices[part] += 1
            rule += 1
    return choices, actions[:rule].copy(), rewards[:rule].copy(), meters[:rule].copy()
