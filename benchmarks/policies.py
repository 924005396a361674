"""Plans against the truth and against STreeD: `python -m benchmarks.policies`.

Regret is the share of the best possible gain (choosing row by row, knowing the truth) that a plan
misses on fresh rows. Gain counts from today's practice, or under a budget from the cheapest action.
STreeD gets the study's own scores on every row, with unsupported actions ruled out.
"""

import argparse
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from timeit import timeit
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.shared import SHARED
from benchmarks.simulations import KINDS, Array, simulate
from bot.warmup import warm_tools
from onboarding.tables import load_table
from tools.causal.fit import fit_study
from tools.policy.rules import first_match
from tools.registry import Scope, find_tool

ROWS = 20_000
BISECTIONS = 8


def _six(most: int, spared: str, even: str, rising: str) -> list[dict[str, Any]]:
    return [
        {"kind": "max_share", "action": most, "share": 0.1},
        {"kind": "forbid", "conditions": [{"column": "job", "op": "in", "value": [spared]}]},
        {"kind": "min_rule_size", "share": 0.02},
        {"kind": "ignore_column", "column": "month"},
        {"kind": "parity", "column": even, "tolerance": 0.1},
        {"kind": "monotone", "column": rising},
    ]


BANK_LIMITS = {
    "Even across 4 groups": _six(5, "student", "marital", "age"),
    "Even across 8 groups": _six(3, "retired", "education", "euribor3m"),
}


@dataclass
class Trial:
    """One simulated business, fitted, with the truth about as many fresh rows."""

    kind: str
    seed: int
    rows: int = ROWS

    def __post_init__(self) -> None:
        self.study = fit_study(simulate(self.kind, self.rows, self.seed).table)
        fresh = simulate(self.kind, self.rows, self.seed, draw=1)
        self.frame, sign = fresh.frame, self.study.table.schema.sign
        self.mean = sign * np.column_stack([fresh.mean(self.frame, a) for a in self.study.actions])
        self.cost = np.column_stack([fresh.cost(self.frame, a) for a in self.study.actions])
        self.index = np.arange(self.rows)
        if self.study.table.schema.stops_on_success:
            chances = np.column_stack([fresh.propensity(self.frame, a) for a in fresh.actions])
            means = np.column_stack([fresh.mean(self.frame, a) for a in fresh.actions])
            self.today = float((-np.diff(chances, append=0) * means).sum(axis=1).mean())
        else:
            self.today = sign * float(fresh.mean(self.frame, self.frame["action"]).mean())

    @cached_property
    def budget(self) -> float:
        """Half of what the best plan would spend beyond the cheapest action."""
        least = self.cost.mean(axis=0).min()
        best = self.spend(self.mean.argmax(axis=1))
        return float(f"{(least + (best if best > least else self.cost.max())) / 2:.3g}")

    def spend(self, chosen: Array) -> float:
        return float(self.cost[self.index, chosen].mean())

    def worth(self, chosen: Array) -> float:
        return float(self.mean[self.index, chosen].mean())

    def regret(self, chosen: Array, budget: float | None) -> float:
        best, floor = self.worth(self.mean.argmax(axis=1)), self.today
        if budget is not None:
            prices = np.geomspace(1e-3, 1, 80) * np.ptp(self.mean, axis=1).max() + 1e-12
            best = min((self.mean - p * self.cost).max(axis=1).mean() + p * budget for p in prices)
            floor = self.mean[:, self.cost.mean(axis=0).argmin()].mean()
        return (best - self.worth(chosen)) / (best - floor) if best - floor > 1e-9 else np.nan

    def plan(self, budget: float | None, rules: int = 4) -> Any:
        parameters = {"num_rules": rules, "average_budget": budget}
        return find_tool("run_optimize").run(Scope(self.study), parameters)

    def measure(self, budget: float | None, rules: int = 4) -> dict[str, Any]:
        plan = self.plan(budget, rules)
        actions = np.array([self.study.actions.index(rule.action) for rule in plan.rules])
        chosen = actions[first_match(plan.rules, self.frame)]
        gain, (low, high) = self.worth(chosen) - self.today, plan.gain_interval
        return {
            "regret": self.regret(chosen, budget),
            "error": (plan.gain - gain) / ((high - low) / 3.92),
            "held": low <= gain <= high,
            "claimed": plan.beats_today,
            "kept": budget is None or self.spend(chosen) <= 1.03 * budget,
            "rules": len(plan.rules),
        }

    def streed(self, budget: float | None) -> Array:
        """Its choices for the fresh rows. It takes no budget, so a price is found by bisection."""
        scores = self.study.scores()
        reward = self.study.table.schema.sign * (scores.raw + scores.smooth) / 2
        reward -= reward.mean(axis=1, keepdims=True)
        reward = np.where(scores.supported, reward, -3 * reward.std())
        known, fresh = self._indicators(self.study.table.frame), self._indicators(self.frame)
        if budget is None:
            return _streed(known, reward, 3)(fresh)
        low, high = 0.0, 2 * np.ptp(scores.smooth, axis=1).mean() / np.ptp(scores.cost.mean(axis=0))
        best = np.full(self.rows, scores.cost.mean(axis=0).argmin())
        for _ in range(BISECTIONS):
            price = (low + high) / 2
            choose = _streed(known, reward - price * scores.cost, 2)
            if scores.cost[self.index, choose(known)].mean() <= budget:
                high, best = price, choose(fresh)
            else:
                low = price
        return best

    def _indicators(self, frame: pd.DataFrame) -> Array:
        known, columns = self.study.table.frame, []
        for column in self.study.table.schema.covariates:
            if column.levels:
                columns += [frame[column.name] == level for level in column.levels[:8]]
            else:
                cuts = known[column.name].quantile(np.arange(1, 8) / 8)
                columns += [frame[column.name] <= cut for cut in cuts]
        return np.column_stack(columns).astype(np.intc)


def _streed(known: Array, reward: Array, depth: int) -> Callable[[Array], Array]:
    from pystreed import STreeDPrescriptivePolicyGenerator

    rows, actions = reward.shape
    given = np.arange(rows) % actions  # its direct method reads only the rewards
    data = np.column_stack([given, np.zeros(rows), np.ones(rows), reward - reward.min()])
    model = STreeDPrescriptivePolicyGenerator(depth, 3, 100, teacher_method="DM")
    model.fit(known, data)
    return lambda indicators: np.asarray(model.predict(indicators))


def quality(seeds: Sequence[int], peer_seeds: int) -> None:
    records = []
    for kind in KINDS:
        for place, seed in enumerate(seeds):
            trial = Trial(kind, seed)
            for budget in (None, trial.budget):
                record = {"kind": kind, "limited": budget is not None, "peer": None, "paired": None}
                record |= trial.measure(budget)
                if place < peer_seeds and kind != "no_effect":
                    peer = trial.regret(trial.streed(budget), budget)
                    record |= {"peer": peer, "paired": record["regret"]}
                records.append(record)
    runs = pd.DataFrame(records)
    for limited, part in runs.groupby("limited"):
        print(
            f"\nFour rules, {'half the budget' if limited else 'no budget'}, {len(seeds)} seeds\n"
        )
        groups = [*part.groupby("kind", sort=False), ("all", part)]
        _table(
            [
                "Kind",
                "Regret",
                "Ours / STreeD, same seeds",
                "Error, SE",
                "Held",
                "Gain claimed",
                "Budget kept",
            ],
            (_summary(str(kind), group) for kind, group in groups),
        )


def _summary(kind: str, runs: pd.DataFrame) -> list[str]:
    mean = runs.drop(columns="kind").astype(float).mean()
    figures = [f"{mean['regret']:.3f}", f"{mean['paired']:.3f} / {mean['peer']:.3f}"]
    rates = [f"{mean[name]:.0%}" for name in ("held", "claimed", "kept")]
    return [kind, *(each.replace("nan", "–") for each in figures), f"{mean['error']:+.2f}", *rates]


def timing(peers: bool) -> None:
    rows = []
    for kind in ("coupons", "prices", "interaction", "attempts", "many_valued"):
        trial = Trial(kind, 100)
        ours = [_seconds(partial(trial.plan, trial.budget, rules), 3) for rules in (4, 8, 16)]
        cells = [f"{each:.2f}" for each in ours] + ["–", "–"]
        if peers and kind in ("coupons", "prices"):  # the other kinds would take STreeD too long
            peer = _seconds(partial(trial.streed, trial.budget), 1)
            cells[3:] = f"{peer:.2f}", f"{peer / ours[0]:.0f}×"
        rows.append([kind, *cells])
    print(f"\nSeconds under a budget at {ROWS:,} rows, validation included\n")
    _table(["Kind", "4 rules", "8 rules", "16 rules", "STreeD, 4 rules", "Ratio"], rows)
    rows = []
    for size in (200_000, 1_000_000):
        scope = Scope(fit_study(simulate("coupons", size, 100).table))
        run = partial(find_tool("run_optimize").run, scope)
        asks = [{"num_rules": rules, "average_budget": 0.6} for rules in (4, 8)]
        rows.append([f"{size:,}", *(f"{_seconds(partial(run, ask), 1):.2f}" for ask in asks)])
    print()
    _table(["Rows of coupons", "4 rules", "8 rules"], rows)


def constrained() -> None:
    scope = Scope(fit_study(load_table(SHARED / "data" / "bank.yml")))
    rows = []
    for name, limits in BANK_LIMITS.items():
        asks = [{"num_rules": n, "average_budget": 3, "constraints": limits} for n in (4, 8, 16)]
        runs = [partial(find_tool("run_optimize").run, scope, ask) for ask in asks]
        rows.append([name, *(f"{timeit(run, number=1):.2f}" for run in runs)])
    print("\nSeconds on the bank with a budget and all six constraints, their costs included\n")
    _table(["Constraints", "4 rules", "8 rules", "16 rules"], rows)


def _seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return float(np.median(times))


def _table(heads: list[str], rows: Iterable[list[str]]) -> None:
    for row in (heads, ["---"] * len(heads), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timing", action="store_true", help="measure only the time")
    parser.add_argument("--constraints", action="store_true", help="time all six on the bank")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--peer-seeds", type=int, default=2, help="0 runs no STreeD")
    options = parser.parse_args()
    warm_tools()
    if options.constraints:
        constrained()
    elif options.timing:
        timing(options.peer_seeds > 0)
    else:
        quality(range(options.first_seed, options.first_seed + options.seeds), options.peer_seeds)


if __name__ == "__main__":
    main()
