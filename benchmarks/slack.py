"""How fast `nextbest serve` answers through the local workspace, on the bank data.

python -m benchmarks.slack            # everything, with a tuned dataset
python -m benchmarks.slack --timing   # the reply times and the burst, untuned
"""

import argparse
import asyncio
import os
import shutil
import sys
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.shared import SHARED
from bot.manifest import load_manifest
from bot.settings import Settings
from bot.stores import open_stores
from bot.workspace.server import Workspace
from bot.workspace.switches import Timing, slack_timing
from storage.private_redis import private_redis
from tests.support.people import Person
from tests.support.replicas import replica

BANK = SHARED / "data" / "bank.yml"
CROWD = 50
PATIENCE = 300
JOBS = ["technician", "admin.", "blue-collar", "management", "services"]
# No question comes twice, so no picture comes from a cache.
EFFECTS = (
    f"What is the effect when job is {job} and age is over {age}?"
    for age, job in product(range(20, 50), JOBS)
)
PLANS = (
    f"Find the best plan with {rules} rules and a budget of {budget}"
    for budget, rules in product([3.5, 2, 1.5, 2.5], [4, 3, 6, 5, 8])
)


def table(*rows):
    head, *body = rows
    for row in (head, ["---"] * len(head), *body):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


async def onboard(settings, name, *options):
    variables = {
        "NEXTBEST_HOME": str(settings.home),
        "REDIS_URL": settings.redis_url.get_secret_value(),
    }
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cli", "onboard", BANK, "--name", name, *options),
        env=os.environ | variables,
        stdout=DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )


async def answer(thread, charts=1):
    """When the first reply and the charted answer were posted, in seconds after the question."""
    charted = await thread.reply(lambda reply: len(reply.images) >= charts, PATIENCE)
    first, last = thread.replies[0].source.posted_at, charted.source.posted_at
    return first - thread.started, last - thread.started


async def reply_times(member, label, effects, plans):
    effect = [await answer(await member.asks(next(EFFECTS))) for _ in range(effects)]
    plan = [await answer(await member.asks(next(PLANS)), charts=2) for _ in range(plans)]
    first = [each[0] for each in effect + plan]
    figures = [np.median(first), np.percentile(first, 95)]
    figures += [np.median([each[1] for each in times]) for times in (effect, plan)]
    return [label, len(first), *(f"{1000 * seconds:,.0f} ms" for seconds in figures)]


async def crowd(workspace, label):
    """Fifty people ask at once, in one channel."""
    people = [Person(workspace, workspace.add_user(f"Asker{n:02}x")) for n in range(CROWD)]
    workspace.marketing.members |= {person.id for person in people}
    log, posts = workspace.log, len(workspace.marketing.messages)
    log.acks.clear()
    threads = [await person.asks(next(EFFECTS)) for person in people]
    times = await asyncio.gather(*map(answer, threads), return_exceptions=True)
    answered = [each[1] for each in times if isinstance(each, tuple)]
    return [
        label,
        f"{1000 * max(ack.seconds or np.inf for ack in log.acks):,.0f} ms",
        f"{sum(sum(bool(r.images) for r in each.replies) == 1 for each in threads)} of {CROWD}",
        len(workspace.marketing.messages) - posts - CROWD,
        f"{np.median(answered):.1f} s",
        f"{max(answered):.1f} s",
    ]


async def crowd_while_onboarding(workspace, settings):
    other = await onboard(settings, "second")
    try:
        await other.stderr.readline()  # it has begun to read
        return await crowd(workspace, "while a dataset is onboarded")
    finally:
        with suppress(ProcessLookupError):
            other.kill()
        await other.wait()


def megabytes(pid):
    """Of a process and its descendants, with shared pages counted once."""
    with suppress(OSError):
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for each in lists for child in each.read_text().split()]
        return int(rollup.split("Pss:")[1].split()[0]) / 1000 + sum(map(megabytes, children))
    return 0


async def memory(workspace, settings, pid):
    async with open_stores(settings) as stores:
        version, files = (await stores.catalog.get("bank")).current, stores.library.files
        for number in range(9):
            name, folder = f"copy{number}", f"datasets/copy{number}"
            shutil.copytree(files.folder(version.folder), files.folder(folder))
            adapter = version.adapter and version.adapter.replace(version.folder, folder)
            copy = version.model_copy(update={"folder": folder, "adapter": adapter})
            channel = workspace.add_channel(name, workspace.member, workspace.bot)
            await stores.catalog.publish(name, name, copy, [channel.id])
            question = "Find the best plan with 4 rules and a budget of 2"
            await answer(await Person(workspace, workspace.member).asks(question, channel))
    return megabytes(pid)


async def measure(settings, workspace, timing_only):
    options = ["--channel", workspace.marketing.id, *["--skip-tuning"] * timing_only]
    process = await onboard(settings, "bank", *options)
    _, said = await process.communicate()
    assert process.returncode == 0, said
    started, switches = time.monotonic(), workspace.switches
    async with replica(workspace, settings, module="bot.cli") as bot:
        await bot.ready(PATIENCE)
        print(f"Ready to answer {time.monotonic() - started:.1f} s after starting.\n")
        member = Person(workspace, workspace.member)
        rows = [await reply_times(member, "off", 30, 10)]
        switches.timing = slack_timing()
        rows.append(await reply_times(member, "on", *((3, 2) if timing_only else (15, 5))))
        switches.timing = Timing()
        first = ["First reply, median", "First reply, p95"]
        table(["Slack’s delays", "Questions", *first, "Charted effect", "Policy tree"], *rows)
        rows = [await crowd_while_onboarding(workspace, settings)]
        if not timing_only:
            switches.rate_limits = True
            rows.append(await crowd(workspace, "under Slack’s rate limits"))
            switches.rate_limits = False
        head = ["Slowest ack", "Answered once", "Posts", "Median answer", "Last answer"]
        table([f"{CROWD} threads at once", *head], *rows)
        if not timing_only:
            used = await memory(workspace, settings, bot.process.pid)
            print(f"A replica and its browser, with ten datasets in use: {used:,.0f} MB.")


async def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--timing", action="store_true")
    timing_only = parser.parse_args().timing
    with TemporaryDirectory() as home, private_redis(Path(home, "redis")) as url:
        async with Workspace(load_manifest()) as workspace:
            await measure(Settings(home=Path(home), REDIS_URL=url), workspace, timing_only)


if __name__ == "__main__":
    asyncio.run(main())
