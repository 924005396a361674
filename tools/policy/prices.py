"""What a unit of each limit is worth, by column generation."""

from collections.abc import Callable

import highspy
import numpy as np

from tools.policy.histograms import Floats
from tools.policy.problem import Problem

ROUNDS = 40
HIGHEST_PRICE = 100  # in units of the problem's scale
CLOSE = 1e-4

# At given prices of the meters: the worth and the meters of the best plan that ignores limits.
Oracle = Callable[[Floats], tuple[float, Floats]]


def find_prices(problem: Problem, oracle: Oracle) -> Floats:
    """The price of each limit that bounds a plan's worth most tightly."""
    count = len(problem.bounds)
    prices = best = np.zeros(count)
    if not count:
        return best
    master, lowest = _master(count), np.inf
    for _ in range(ROUNDS):
        worth, meters = oracle(prices @ problem.weights)
        if not np.isfinite(worth):
            break
        excess = problem.weights @ meters - problem.bounds
        if (bound := worth - float(prices @ excess)) < lowest:
            lowest, best = bound, prices
        entries = np.append(excess, 1)
        master.addCol(-worth / problem.scale, 0, np.inf, count + 1, np.arange(count + 1), entries)
        master.run()
        if lowest / problem.scale + master.getObjectiveValue() < CLOSE:
            break
        prices = np.maximum(-np.array(master.getSolution().row_dual[:count]), 0) * problem.scale
    return best


def row_prices(problem: Problem) -> Floats:
    """A first guess: the prices if every row could get its own action."""
    rows = slice(None, None, problem.rows // 2000 + 1)
    expected = problem.expected[rows] - 10 * problem.scale * (problem.blocked[rows] > 0)
    index = np.arange(len(expected))

    def oracle(meter_prices: Floats) -> tuple[float, Floats]:
        chosen = (expected - problem.charges(meter_prices, rows)).argmax(axis=1)
        meters = [
            np.bincount(gauge.groups[rows], gauge.amounts[rows][index, chosen], gauge.size)
            for gauge in problem.gauges
        ]
        return float(expected[index, chosen].mean()), np.concatenate(meters) / len(index)

    return find_prices(problem, oracle)


def _master(count: int) -> highspy.Highs:
    """The best mixture of the plans seen so far, where a limit may be broken at a high price."""
    master = highspy.Highs()  # type: ignore[no-untyped-call]
    master.setOptionValue("output_flag", False)
    master.setOptionValue("presolve", "off")
    master.setOptionValue("threads", 1)
    for limit in range(count):
        master.addRow(-np.inf, 0, 0, [], [])
        master.addCol(HIGHEST_PRICE, 0, np.inf, 1, [limit], [-1])
    master.addRow(1, 1, 0, [], [])
    return master
