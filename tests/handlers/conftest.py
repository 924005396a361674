import threading

import pytest

from bot.manifest import load_manifest
from bot.workspace.server import Workspace
from tests.support.bots import running_bot


@pytest.fixture
async def workspace():
    async with Workspace(load_manifest()) as workspace:
        yield workspace


@pytest.fixture
async def bot(workspace, settings):
    async with running_bot(workspace, settings) as service:
        yield service


@pytest.fixture
def gate(bot, monkeypatch):
    """Tools wait until it is set."""
    gate, run = threading.Event(), bot.stores.library.run
    monkeypatch.setattr(bot.stores.library, "run", lambda *given: gate.wait(30) and run(*given))
    yield gate
    gate.set()
