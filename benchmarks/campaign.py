"""The campaign tools: stated power, drift warnings, guardrails against references, and speed.

python -m benchmarks.campaign [--timing]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.shared import SHARED
from benchmarks.simulations import KINDS, Business, simulate
from onboarding.reading.reader import read_cells
from onboarding.tables import load_table
from onboarding.uploads import read_upload
from tools.arrays import Array
from tools.campaign.drift import drift_warnings
from tools.campaign.listing import draw_holdout, rule_of
from tools.campaign.trial import difference
from tools.causal.fit import fit_study
from tools.causal.study import Study
from tools.policy.rules import Policy, Rule
from tools.registry import Scope, find_tool
from tools.table import Upload

BANK, HILLSTROM = SHARED / "data/bank.yml", SHARED / "data/hillstrom.yml"
BANK_ROWS = SHARED / "data/bank-additional-full.csv.gz"
PLAN = {"num_rules": 4, "average_budget": None}
HILLSTROM_SPEND = {"Mens E-Mail": (0.770, 0.485, 1.055), "Womens E-Mail": (0.424, 0.169, 0.680)}


def call(
    study: Study, tool: str, policy: Policy | None = None, upload: Upload | None = None, **more: Any
) -> Any:
    policies = {policy.id: policy} if policy else {}
    named = {"policy_id": policy.id} if policy else {}
    return find_tool(tool).run(Scope(study, [], policies, upload), named | more)


def table(title: str, header: list[str], rows: list[list[str]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    print(f"\n### {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def planned_outcomes(business: Business, policy: Policy, effect: float) -> Array:
    """Each row's outcome under the plan, moved so that the true gap to today is `effect`."""
    frame = business.frame
    today = frame["outcome"].to_numpy(float)
    if business.table.schema.binary_outcome:
        movable = np.flatnonzero(today == (effect < 0))
        moved = today.copy()
        flipped = np.random.default_rng(0).permutation(movable)[: round(abs(effect) * len(today))]
        moved[flipped] = effect > 0
        return moved
    actions = np.array([rule.action for rule in policy.rules])[rule_of(policy, frame)]
    before, after = business.mean(frame, frame["action"].to_numpy()), business.mean(frame, actions)
    planned = today * after / before if today.min() >= 0 else today + after - before
    return planned - planned.mean() + today.mean() + effect


def found_share(business: Business, planned: Array, design: Any, tests: int) -> float:
    """How many tests of this design, on fresh audiences, show a clear change."""
    luck, today = np.random.default_rng(0), business.frame["outcome"].to_numpy(float)
    cluster = business.table.schema.cluster
    members = list(business.frame.groupby(cluster).indices.values()) if cluster else []
    found = 0
    for test in range(tests):
        rows, units = luck.integers(len(today), size=design.audience), np.arange(design.audience)
        if cluster:
            size = design.audience // design.clusters
            picked = luck.integers(len(members), size=design.clusters)
            rows = np.concatenate([luck.choice(members[each], size) for each in picked])
            units = np.repeat(np.arange(design.clusters), size)
        held = draw_holdout(units, design.holdout_share, str(test))
        outcome = np.where(held, today[rows], planned[rows])
        low, high = difference(outcome, held, units if cluster else None).interval
        found += low > 0 or high < 0
    return found / tests


def power(tests: int = 1000) -> None:
    lines = []
    for kind in KINDS:
        study = fit_study(simulate(kind, 20_000, seed=1).table)
        policy = call(study, "run_optimize", **PLAN).policy
        fresh = simulate(kind, 200_000, seed=1, draw=1)
        for rows in (4_000, 20_000):
            design = call(study, "design_test", policy, rows=rows)
            effect = design.trial.direction * design.detectable_effect
            planned = planned_outcomes(fresh, policy, effect)
            unchanged = fresh.frame["outcome"].to_numpy(float)
            shares = [found_share(fresh, each, design, tests) for each in (planned, unchanged)]
            sizes = [f"{rows:,}", f"{design.holdout_rows:,}", f"{design.detectable_effect:.3g}"]
            lines.append([kind, *sizes, *(f"{share:.1%}" for share in shares)])
    header = ["Business", "Audience", "Holdout", "Detectable", "Power (80%)", "False alarms (5%)"]
    table(f"Power, {tests:,} simulated tests a line", header, lines)


def drift(files: int = 100) -> None:
    known, lines = simulate(KINDS[0], 20_000, seed=1).table, []
    policy = Policy(rules=[Rule(action=known.schema.control)])
    for rows in (50, 500, 5_000):
        alarms = named = 0
        for draw in range(1, files + 1):
            like = simulate(KINDS[0], rows, seed=1, draw=draw).frame
            alarms += bool(drift_warnings(known, policy, like)[1])
            older = like.assign(age=like["age"] + round(like["age"].std() / 2))
            named += drift_warnings(known, policy, older)[0] == ["age"]
        lines.append([f"{rows:,}", f"{alarms / files:.0%}", f"{named / files:.0%}"])
    header = ["Rows", "Like rows: warned", "Age up by half a deviation: named, alone"]
    table(f"Drift, {files} files a line", header, lines)


def guardrails() -> None:
    found = call(fit_study(load_table(HILLSTROM)), "check_guardrails", column="spend").effects
    spelt = "{:.3f} [{:.3f}, {:.3f}]".format
    lines = [
        [one.action, spelt(one.effect, *one.effect_interval), spelt(*HILLSTROM_SPEND[one.action])]
        for one in found
    ]
    table("Hillstrom: effect on spend", ["Action", "Nextbest", "Difference in means"], lines)


def tool_times(folder: Path) -> list[list[str]]:
    study, lines = fit_study(load_table(BANK)), []
    policy = call(study, "run_optimize", num_rules=4, average_budget=2.5).policy
    results = folder / "results.csv"

    def timed(label: str, tool: str, file: Path | None = None, **more: Any) -> Any:
        start = time.perf_counter()
        upload = read_upload(file, study.table.schema) if file else None
        result = call(study, tool, policy, upload, **more)
        result.tell(study.table.schema), result.charts(study.table.schema)
        lines.append([label, f"{time.perf_counter() - start:.2f}"])
        return result

    listed = timed("apply_policy, bank", "apply_policy", BANK_ROWS, holdout_share=0.1)
    results.write_bytes(listed.attachments[0].data)
    for form in ("csv", "sql", "pdf"):
        timed(f"export {form}, bank", "export", format=form)
    timed("design_test, bank", "design_test")
    timed("read_test, bank", "read_test", results)
    timed("check_guardrails, bank (the data cannot say)", "check_guardrails")
    study = fit_study(load_table(HILLSTROM))
    policy = call(study, "run_optimize", **PLAN).policy
    timed("check_guardrails, Hillstrom, both columns", "check_guardrails")
    return lines


def apply_times(folder: Path) -> list[list[str]]:
    def nextbest(*arguments: object, text: str = "") -> bytes:
        command = [sys.executable, "-m", "bot.cli", *map(str, arguments)]
        settings = os.environ | {"NEXTBEST_HOME": str(folder / "home")}
        done = subprocess.run(command, input=text.encode(), capture_output=True, env=settings)
        done.check_returncode()
        return done.stdout

    nextbest("onboard", BANK, "--skip-tuning")
    asked = {"tool": "run_optimize", "parameters": {"num_rules": 4, "average_budget": 2.5}}
    plan = json.loads(nextbest("run", "bank", text=json.dumps(asked)))
    used = sorted({each["column"] for rule in plan["rules"] for each in rule["conditions"]})
    cells = read_cells(BANK_ROWS).sample(1_000_000, replace=True, random_state=0)
    cells.insert(0, "id", pd.Series(range(len(cells)), cells.index).astype(str).str.zfill(9))
    lines = []
    for frame in (cells[["id", *used]], cells):
        frame.to_csv(folder / "million.csv", index=False)
        start = time.perf_counter()
        listed = nextbest("apply", "bank", plan["policy_id"], folder / "million.csv")
        seconds, rows = time.perf_counter() - start, listed.count(b"\n") - 1
        label = f"nextbest apply, {rows:,} rows of {frame.shape[1]} columns"
        lines.append([label, f"{seconds:.2f}"])
    return lines


def timing() -> None:
    with TemporaryDirectory() as folder:
        lines = tool_times(Path(folder)) + apply_times(Path(folder))
    table("Time, with reading the file but not drawing", ["Call", "Seconds"], lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timing", action="store_true", help="only the timings")
    for part in [timing] if parser.parse_args().timing else [power, drift, guardrails, timing]:
        part()


if __name__ == "__main__":
    main()
