"""Drivers found, false winners, evidence grades and speed: `python -m benchmarks.drivers`."""

import argparse
import asyncio
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from benchmarks import traps
from benchmarks.shared import SHARED
from benchmarks.simulations import KINDS, simulate
from onboarding.tables import load_table
from tools.causal.fit import fit_study
from tools.causal.selection.drivers import select_columns
from tools.causal.study import Study
from tools.charts.renderer import Renderer
from tools.conditions import select
from tools.registry import Scope, find_tool
from tools.result import Chart
from tools.table import Table

PUBLIC = ("hillstrom", "lalonde_nsw", "bank", "telco", "oj_stores", "lalonde_cps")
TOOLS = "show_current_policy describe_data select_features compare_segments check_evidence".split()  # noqa: SIM905

Row = tuple[object, ...]


def run(study: Study, tool: str, **parameters: Any) -> Any:
    return find_tool(tool).run(Scope(study), parameters)


@cache
def public(name: str) -> Study:
    return fit_study(load_table(SHARED / "data" / f"{name}.yml"))


def simulated(kind: str, rows: int, seed: int) -> tuple[Table, list[str]]:
    business = simulate(kind, rows, seed)
    return business.table, business.drivers


def part(count: float, total: float) -> str:
    return f"{count / total:.1%} ({count:.0f} of {total:.0f})" if total else "none"


def drivers(rows: int, seeds: range) -> Iterator[Row]:
    yield "Business", "True drivers found", "Bystanders kept"
    makers = {kind: partial(simulated, kind) for kind in KINDS}
    makers |= {recipe.__name__: partial(traps.build, recipe) for recipe in traps.FOR_DRIVERS}
    totals = np.zeros(4)
    for name, make in makers.items():
        counts = np.zeros(4)
        for seed in seeds:
            table, truth = make(rows, seed)
            kept = set(select_columns(fit_study(table)))
            bystanders = {column.name for column in table.schema.covariates} - set(truth)
            counts += len(kept & set(truth)), len(truth), len(kept & bystanders), len(bystanders)
        totals += counts
        yield name, part(*counts[:2]), part(*counts[2:])
    yield "All", part(*totals[:2]), part(*totals[2:])


def false_winners(rows: int, seeds: range) -> Iterator[Row]:
    """A quarter of the rows and five times the seeds: small tables are the harder case."""
    yield "Same effect for everyone", "Winner named by the search", "Winner named by a column"
    makers = {"no_effect": partial(simulated, "no_effect")}
    makers |= {recipe.__name__: partial(traps.build, recipe) for recipe in traps.SAME_EFFECT}
    many, totals = range(seeds.start, seeds.start + 5 * len(seeds)), np.zeros(2)
    for name, make in makers.items():
        named = np.zeros(2)
        for seed in many:
            table, truth = make(rows // 4, seed)
            ask = partial(run, fit_study(table), "compare_segments")
            named += ask().differs, ask(by=truth[-1]).differs
        totals += named
        yield name, *(part(count, len(many)) for count in named)
    yield "All", *(part(count, len(many) * len(makers)) for count in totals)


def segments(rows: int, seeds: range) -> Iterator[Row]:
    yield "Business", "Winner named", "It truly beats the loser", "Intervals that hold", "Evidence"
    for kind in KINDS:
        named, right, held, grades = 0, [], [], Counter[str]()
        for seed in seeds:
            business = simulate(kind, rows, seed)
            study = fit_study(business.table)
            result, ends = run(study, "compare_segments"), {}
            for segment in result.segments:
                group = business.frame[select(business.frame, segment.conditions)]
                gains = business.mean(group, segment.action) - business.mean(group, result.baseline)
                low, high = segment.effect_interval
                held.append(low <= gains.mean() <= high)
                ends[segment.action, segment.responds] = study.table.schema.sign * gains.mean()
            pairs = [a for a, end in ends if end == "most" and (a, "least") in ends]
            right += [ends[action, "most"] > ends[action, "least"] for action in pairs]
            named += result.differs
            grades[run(study, "check_evidence").verdict] += 1
        shares = (part(sum(found), len(found)) for found in (right, held))
        told = ", ".join(f"{count} {grade}" for grade, count in grades.most_common())
        yield kind, part(named, len(seeds)), *shares, told


def evidence(rows: int, seeds: range) -> Iterator[Row]:
    yield "Table", "Evidence", "Checks that fail"
    for name in PUBLIC:
        result = run(public(name), "check_evidence")
        yield name, result.verdict, ", ".join(c.name for c in result.checks if not c.passed)


def milliseconds(work: Callable[[], object], repeats: int) -> str:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return f"{1000 * statistics.median(once() for _ in range(repeats)):,.0f}"


def timing(rows: int, seeds: range) -> Iterator[Row]:
    yield "Median ms", *TOOLS
    yield "bank", *(milliseconds(partial(run, public("bank"), tool), 5) for tool in TOOLS)
    for size, width in ((20_000, 500), (1_000_000, 12)):
        study = fit_study(simulate("coupons", size, 0, columns=width).table)
        times = [milliseconds(partial(run, study, tool), 1) for tool in TOOLS]
        yield f"{size:,} rows by {width} columns", *times


def drawing(rows: int, seeds: range) -> Iterator[Row]:
    yield "Median ms a chart", "Ours", "Kaleido's own call, warm"
    studies = [public(name) for name in ("bank", "hillstrom")]
    charts = [c for s in studies for tool in TOOLS for c in run(s, tool).charts(s.table.schema)]
    yield f"{len(charts)} charts", *asyncio.run(_draw(charts))


async def _draw(charts: list[Chart]) -> list[str]:
    from kaleido import Kaleido

    async def median(draw: Callable[[Chart], Any]) -> str:
        times = []
        for chart in charts:
            start = time.perf_counter()
            await draw(chart)
            times.append(time.perf_counter() - start)
        return f"{1000 * statistics.median(times):.0f}"

    async with Renderer() as renderer:
        ours = await median(renderer.png)
    async with Kaleido(mathjax=False) as peer:
        return [ours, await median(lambda chart: peer.calc_fig(chart.figure, {"scale": 2.5}))]


PARTS = {
    make.__name__: make for make in (drivers, false_winners, segments, evidence, timing, drawing)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--timing", action="store_true", help="only the timings")
    parser.add_argument("--rows", type=int, default=20_000)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    for name in ("timing", "drawing") if options.timing else options.only:
        for index, row in enumerate(PARTS[name](options.rows, seeds)):
            print("| " + " | ".join(map(str, row)) + " |", flush=True)
            if index == 0:
                print("|" + "---|" * len(row))
        print()


if __name__ == "__main__":
    main()
