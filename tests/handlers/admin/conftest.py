import asyncio

import pytest

from onboarding.child import ChildRunner
from onboarding.onboarder import Onboarder
from tests.support.admins import no_tuning


@pytest.fixture(autouse=True)
def stages(monkeypatch):
    """Stages run in a thread, to spare each a process's imports. Clear this to hold the fit."""
    may_fit = asyncio.Event()
    may_fit.set()

    async def in_thread(runner, stage):
        if stage.func.__name__ == "build_version":
            await may_fit.wait()
        return await asyncio.to_thread(stage, lambda text: None)

    monkeypatch.setattr(ChildRunner, "__call__", in_thread)
    monkeypatch.setattr(Onboarder, "tune", no_tuning)
    return may_fit


@pytest.fixture(autouse=True)
def slack_accepts_everything(workspace):
    yield
    assert [each for each in workspace.log.refused if "not_found" not in str(each)] == []
