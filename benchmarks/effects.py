"""Effects against the truth, and against EconML and DoubleML: `python -m benchmarks.effects`."""

import argparse
import resource
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.shared import SHARED
from benchmarks.simulations import KINDS, Business, simulate
from onboarding.metadata import Metadata
from onboarding.tables import build_table
from tools.arrays import Array
from tools.causal.effects import Comparison, Level
from tools.causal.fit import fit_study
from tools.causal.study import Study
from tools.conditions import Condition, select
from tools.registry import Scope, find_tool

FIRST_SEED = 1000  # the method was developed on seeds below this
GROUPS = [
    [],
    [Condition(column="age", op=">", value=55)],
    [Condition(column="tier", op="in", value=["gold"])],
    [Condition(column="income", op="<", value=30_000)],
    [Condition(column="score", op=">", value=700)],
    [
        Condition(column="region", op="in", value=["north"]),
        Condition(column="tenure", op="<", value=24),
    ],
    [
        Condition(column="region", op="in", value=["west"]),
        Condition(column="age", op="<", value=24),
    ],
]


def show(title: str, heads: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def percent(hits: Sequence[float]) -> str:
    return f"{100 * np.mean(hits):.1f}%" if len(hits) else "n/a"


def contrasts(business: Business, study: Study, actions: list[Any]) -> Iterable[Any]:
    """For each group and each action but the first: its mask, arm, truth and our answer."""
    frame = business.frame
    means = [business.mean(frame, action) for action in actions]
    for group in GROUPS:
        mask = select(frame, group)
        comparison = Comparison(study, mask, actions[0])
        for arm in range(1, len(actions)):
            truth = (means[arm] - means[0])[mask].mean()
            yield mask, arm, truth, comparison.brief(actions[arm])


def holds(interval: Any, truth: float) -> bool:
    return bool(interval[0] <= truth <= interval[1])


def coverage(kind: str, options: argparse.Namespace) -> list[str]:
    tally = defaultdict(list)
    for seed in options.seeds:
        business = simulate(kind, options.rows, seed)
        study, frame = fit_study(business.table), business.frame
        actions = list(dict.fromkeys([business.table.schema.control, *business.actions]))
        likely = [business.propensity(frame, action) > 0.05 for action in actions]
        for mask, arm, truth, level in contrasts(business, study, actions):
            if (likely[0] & likely[arm])[mask].mean() >= 0.95:
                tally["answered"].append(level.supported)
            if level.supported:
                tally["all" if mask.all() else "groups"].append(holds(level.effect_interval, truth))
        if business.thin:
            flagged, thin = ~study.arm(actions[-1]).supported, business.thin(frame)
            tally["thin"].append(flagged[thin].mean())
    both = tally["all"] + tally["groups"]
    return [
        kind,
        *map(percent, (both, tally["all"], tally["groups"], tally["answered"], tally["thin"])),
    ]


def beside_peers(kind: str, options: argparse.Namespace) -> list[str]:
    from benchmarks.effect_peers import DoubleML, EconML, arms, numbers

    tally = defaultdict(list)
    for seed in options.seeds[: options.peer_seeds]:
        business = simulate(kind, options.rows, seed)
        study = fit_study(business.table)
        given, actions = arms(business.table, business.continuous)
        data = numbers(business.table), given, study.outcome
        econml, doubleml = EconML(*data), DoubleML(*data)
        level: Level
        for mask, arm, truth, level in contrasts(business, study, actions):
            theirs = doubleml.interval(mask, arm)
            tally["EconML"].append(holds(econml.interval(mask, arm), truth))
            tally["DoubleML"].append(holds(theirs, truth))
            if level.effect_interval:
                tally["ours"].append(holds(level.effect_interval, truth))
                if holds(theirs, truth):
                    tally["width"].append(np.ptp(level.effect_interval) / np.ptp(theirs))
    held = (percent(tally[name]) for name in ("ours", "EconML", "DoubleML"))
    return [kind, *held, f"{np.median(tally['width']):.2f}" if tally["width"] else "n/a"]


def ihdp() -> Iterable[list[str]]:
    from benchmarks.effect_peers import EconML

    errors = defaultdict(list)
    for path in sorted((SHARED / "data" / "ihdp").glob("*.csv")):
        cells = pd.read_csv(path, header=None).add_prefix("c")
        truth, cells = (
            (cells["c4"] - cells["c3"]).to_numpy(),
            cells.drop(columns=["c2", "c3", "c4"]),
        )
        study = fit_study(build_table(cells, Metadata(action="c0", outcome="c1")).table)
        raw = study.scores([0, 1]).raw
        each = (study.forecasts(1) - study.forecasts(0)).mean(0)
        x = cells.to_numpy()[:, 2:]
        theirs = EconML(x, cells["c0"].to_numpy(), study.outcome).model.effect(x)
        for name, mean, rows in (
            ("Nextbest", (raw[:, 1] - raw[:, 0]).mean(), each),
            ("EconML", theirs.mean(), theirs),
        ):
            errors[name].append([abs(mean - truth.mean()), np.sqrt(np.mean((rows - truth) ** 2))])
    for name, found in errors.items():
        yield [name, *(f"{value:.2f}" for value in np.mean(found, 0))]


def seconds(job: Callable[[], Any], repeats: int, clock: Callable[[], float]) -> tuple[float, Any]:
    times = []
    for _ in range(repeats):
        start, made = clock(), job()
        times.append(clock() - start)
    return float(np.median(times)), made


def subgroup(study: Study) -> Any:
    return find_tool("counterfactual").run(Scope(study, GROUPS[1]), {})


def timing(options: argparse.Namespace) -> Iterable[list[str]]:
    from benchmarks.effect_peers import EconML, arms, numbers

    cases = [(kind, 20_000) for kind in ("coupons", "prices", "no_effect", "interaction")]
    cases += [(kind, 200_000) for kind in ("coupons", "no_effect")]
    for kind, rows in cases:
        business, repeats = simulate(kind, rows, FIRST_SEED), 3 if rows < 100_000 else 1
        table, mask = business.table, select(business.frame, GROUPS[1])
        ours, study = seconds(partial(fit_study, table), repeats, options.clock)
        given, actions = arms(table, business.continuous)
        fit = partial(EconML, numbers(table), given, study.outcome)
        theirs, econml = seconds(fit, repeats, options.clock)

        def every_arm(peer: Any = econml, mask: Array = mask, count: int = len(actions)) -> Any:
            return [peer.interval(mask, arm) for arm in range(1, count)]

        quick, slow = (
            1000 * seconds(job, 5, options.clock)[0]
            for job in (partial(subgroup, study), every_arm)
        )
        yield [
            f"{kind}, {rows:,}",
            *(f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}×"),
            *(f"{quick:.1f}", f"{slow:.0f}", f"{slow / quick:.0f}×"),
        ]


def scale(options: argparse.Namespace) -> Iterable[list[str]]:
    for kind, rows in [("coupons", 250_000), *((kind, 1_000_000) for kind in KINDS[:3])]:
        table = simulate(kind, rows, FIRST_SEED, columns=50).table
        fit, study = seconds(partial(fit_study, table), 1, options.clock)
        first = seconds(partial(subgroup, study), 1, options.clock)[0]
        later = seconds(partial(subgroup, study), 3, options.clock)[0]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        times = f"{fit:.1f}", f"{1000 * first:.0f}", f"{1000 * later:.0f}"
        yield [f"{kind}, {rows:,}", *times, f"{peak:.1f}"]
        del table, study


def main() -> None:
    parts = ["scale", "timing", "coverage", "peers", "ihdp"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--rows", type=int, default=20_000)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--peer-seeds", type=int, default=2)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--cpu", action="store_true", help="count processor time, not the clock's")
    options = parser.parse_args()
    options.seeds = range(options.first_seed, options.first_seed + options.seeds)
    options.clock = time.process_time if options.cpu else time.perf_counter
    warnings.simplefilter("ignore")
    tables = {
        "scale": ("Fifty columns", "Table|Fit, s|First subgroup, ms|Later, ms|Peak so far, GB"),
        "timing": ("Speed", "Table|Fit, s|EconML|Faster by|Subgroup, ms|EconML|Faster by"),
        "coverage": (
            f"95% intervals that hold the truth: {options.rows:,} rows, {len(options.seeds)} seeds",
            "Kind|All|Everyone|Subgroups|Answered|Thin segment flagged",
        ),
        "peers": (
            f"Beside the peers: {options.peer_seeds} seeds",
            "Kind|Ours hold|EconML's|DoubleML's|Our width over DoubleML's",
        ),
        "ihdp": ("IHDP, ten files", "Method|Error of the average effect|Error per row (√PEHE)"),
    }
    rows: dict[str, Iterable[list[str]]] = {
        "scale": scale(options),
        "timing": timing(options),
        "coverage": (coverage(kind, options) for kind in options.kinds),
        "peers": (beside_peers(kind, options) for kind in options.kinds),
        "ihdp": ihdp(),
    }
    for part in options.only:
        show(tables[part][0], tables[part][1].split("|"), rows[part])


if __name__ == "__main__":
    main()
