import asyncio
import os
import sys
from functools import partial
from pathlib import Path

import pytest

from onboarding import child
from onboarding.child import ChildRunner, Crashed
from onboarding.questions import OpenQuestion, Unanswered
from onboarding.reading.columns import Unreadable
from tests.support import stages
from tests.support.replicas import ROOT, eventually
from tools.refusal import Refusal


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr(child, "NICENESS", min(19, os.getpriority(os.PRIO_PROCESS, 0) + 1))


@pytest.fixture
def reports():
    return asyncio.Queue()


@pytest.fixture
def run(reports):
    return ChildRunner(reports.put)


def is_gone(pid, scratch):
    try:
        running = ") Z" not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        running = False
    return not running and not Path(scratch).exists()


async def ended(report):
    return await eventually(partial(asyncio.to_thread, is_gone, *report.split()), 20)


async def test_a_stage_runs_elsewhere_at_low_priority_and_reports(run, reports):
    pid, priority = await run(stages.report_and_return)
    assert pid != os.getpid()
    assert (priority, reports.get_nowait()) == (child.NICENESS, "Halfway")


async def test_refusals_and_questions_cross_back_whole(run):
    with pytest.raises(Refusal, match="Too dear") as refused:
        await run(partial(stages.fail_with, Refusal("Too dear.", "costs")))
    assert refused.value.parameter == "costs"
    question = OpenQuestion(key=("decimal",), text="Which?", choices={"1.5": "."}, hint="")
    with pytest.raises(Unanswered) as asked:
        await run(partial(stages.fail_with, Unreadable("Odd.", question)))
    assert asked.value.questions == [question]


async def test_a_crash_says_where_but_quotes_no_cell(run):
    with pytest.raises(Crashed, match=r"(?s)fail_with.*ValueError$") as crashed:
        await run(partial(stages.fail_with, ValueError("ada@example.com")))
    assert "ada" not in str(crashed.value)


@pytest.mark.parametrize("stage", [stages.get_killed, partial(stages.fail_with, MemoryError())])
async def test_running_out_of_memory_is_one_sentence(run, stage):
    with pytest.raises(Refusal, match="ran out of memory"):
        await run(stage)


async def test_cancelling_ends_the_child_and_its_files(run, reports):
    running = asyncio.ensure_future(run(stages.linger))
    report = await reports.get()
    running.cancel()
    assert await ended(report)


async def test_the_child_does_not_outlive_a_killed_parent():
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-m", stages.__name__, stdout=asyncio.subprocess.PIPE
    )
    report = (await parent.stdout.readline()).decode()
    parent.kill()
    await parent.wait()
    assert await ended(report)
