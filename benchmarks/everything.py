"""Every tool and command through Slack, `chat` and `run`, on small, large and wide tables.

python -m benchmarks.everything [--tables small large wide]
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import yaml

from benchmarks.slack import PATIENCE, megabytes, table
from bot.campaign import METADATA, simulate_campaign
from bot.manifest import load_manifest
from bot.settings import Settings
from bot.workspace.server import Workspace
from storage.private_redis import private_redis
from tests.support.people import Person
from tests.support.replicas import replica

SEED = 2027
TABLES = {"small": (3_000, 0), "large": (300_000, 0), "wide": (30_000, 290)}  # rows, added columns
OLD = [{"column": "age", "op": ">", "value": 60}]
PLAN = {"policy_id": None}  # filled with the plan that was found
CALLS = {
    "show_current_policy": ("What do we do today?", {}),
    "describe_data": ("Describe the data", {}),
    "select_features": ("What drives repeat orders?", {}),
    "show_causal_effect": ("What is the effect of the offer?", {}),
    "counterfactual": ("What if we gave everyone a coupon?", {"action_level": "coupon"}),
    "compare_segments": ("Who responds most?", {}),
    "check_evidence": ("Can I trust this?", {}),
    "evaluate_policy": (
        "Coupon for everyone over 60, nothing for the rest",
        {"rules": [{"conditions": OLD, "action": "coupon"}, {"action": "none"}]},
    ),
    "run_optimize": (
        "Find the best plan with 4 rules and a budget of 2",
        {"num_rules": 4, "average_budget": 2},
    ),
    "budget_curve": ("What would more budget buy?", {"num_rules": 4}),
    "compare_policies": ("Compare the plans", {}),
    "check_guardrails": ("What does this plan do to basket?", PLAN),
    "export": ("Export the plan as SQL", PLAN | {"format": "sql"}),
    "design_test": ("How would we test this?", PLAN),
    "apply_policy": ("Apply the plan to this list", PLAN),
    "read_test": ("How did the test go?", PLAN),
}
FILES = {"apply_policy": "customers.csv", "read_test": "results.csv"}


def write_table(folder, rows, added):
    frame, random = simulate_campaign(rows, SEED), np.random.default_rng(SEED)
    noise = pd.DataFrame(random.normal(size=(rows, added)).round(2)).add_prefix("signal_")
    pd.concat([frame, noise], axis="columns").to_csv(folder / "winback.csv", index=False)
    (folder / "winback.yml").write_text(yaml.safe_dump(METADATA))
    fresh = simulate_campaign(10_000, SEED + 1)
    fresh.drop(columns=["offer", "returned", "basket"]).to_csv(
        folder / FILES["apply_policy"], index=False
    )
    fresh["test_group"] = np.where(random.random(len(fresh)) < 0.2, "holdout", "plan")
    fresh.assign(holdout_share=0.2).to_csv(folder / FILES["read_test"], index=False)


class Command:
    """A running command, timed from its start."""

    def __init__(self, *arguments):
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "bot.cli", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def ask(self, line):
        started = time.perf_counter()
        print(line, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline()), time.perf_counter() - started

    def elapsed(self):
        return time.perf_counter() - self.started

    def finish(self):
        """Seconds, and peak megabytes."""
        self.process.stdin.close()
        self.process.stdout.read()
        _, status, usage = os.wait4(self.process.pid, 0)
        assert status == 0, self.process.args
        return self.elapsed(), usage.ru_maxrss / 1000


def through_run(folder, commands):
    run, times, plan = Command("run", "winback"), {}, None
    run.ask(json.dumps({"tool": "show_current_policy"}))
    first = run.elapsed()
    for tool, (_, parameters) in CALLS.items():
        parameters = parameters | ({"policy_id": plan} if "policy_id" in parameters else {})
        file = {"file": str(folder / FILES[tool])} if tool in FILES else {}
        result, times[tool] = run.ask(json.dumps({"tool": tool, "parameters": parameters, **file}))
        assert "error" not in result, result
        plan = result["policy_id"] if tool == "run_optimize" else plan
    commands["run, to its first answer"] = first, run.finish()[1]
    commands["apply, to the whole table"] = Command(
        "apply", "winback", plan, folder / "winback.csv"
    ).finish()
    return times


def through_chat(folder, commands):
    chat, times = Command("chat", "winback", "--json"), {}
    chat.ask("hello")
    first = chat.elapsed()
    for tool, (text, _) in CALLS.items():
        result, times[tool] = chat.ask(
            f"/attach {folder / FILES[tool]} {text}" if tool in FILES else text
        )
        assert tool in [reply["tool"] for reply in result["replies"]], result
    commands["chat, to its first answer"] = first, chat.finish()[1]
    return times


async def through_slack(folder, url, commands):
    times, started = {}, time.perf_counter()
    settings = Settings(home=folder / "home", REDIS_URL=url)
    async with (
        Workspace(load_manifest()) as workspace,
        replica(workspace, settings, module="bot.cli") as bot,
    ):
        await bot.ready(PATIENCE)
        ready = time.perf_counter() - started
        thread = await Person(workspace, workspace.member).asks("hello")
        await thread.reply()
        for tool, (text, _) in CALLS.items():
            await thread.says(text, files=folder / FILES[tool] if tool in FILES else ())
            times[tool] = (await thread.reply("Win-back offers v", PATIENCE)).seconds
        commands["serve, until healthy"] = ready, megabytes(bot.process.pid)
    return times


def measure(name, folder, url):
    write_table(folder, *TABLES[name])
    os.environ |= {
        "NEXTBEST_HOME": str(folder / "home"),
        "REDIS_URL": url,
        "NEXTBEST_LOCAL_MODEL": "off",
    }
    onboard = ("onboard", folder / "winback.yml", "--skip-tuning", "--channel", "CMARKETING0")
    commands = {
        "--help": Command("--help").finish(),
        "onboard, untuned": Command(*onboard).finish(),
    }
    commands["retune"] = Command("retune", "winback").finish()
    tools = [
        through_run(folder, commands),
        through_chat(folder, commands),
        asyncio.run(through_slack(folder, url, commands)),
    ]
    commands["backup"] = Command("backup", folder / "backup.zip").finish()
    return tools, commands


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    names, measured = parser.parse_args().tables, []
    for name in names:
        with TemporaryDirectory() as folder, private_redis(Path(folder, "redis")) as url:
            measured.append(measure(name, Path(folder), url))
    table(
        ["Milliseconds: run / chat / Slack", *names],
        *(
            [
                f"`{tool}`",
                *(" / ".join(f"{1000 * way[tool]:,.0f}" for way in ways) for ways, _ in measured),
            ]
            for tool in CALLS
        ),
    )
    table(
        ["Command", *names],
        *(
            [command, *("{:.2f} s, {:,.0f} MB".format(*each[command]) for _, each in measured)]
            for command in measured[0][1]
        ),
    )


if __name__ == "__main__":
    main()
