"""An upgrade is played by editing the router's name on an adapter's card."""

import asyncio
import json
from argparse import Namespace

import pytest
from pydantic import SecretStr

from agent.actions import Context
from agent.understanding.model.adapters import CARD, Card, newer_router
from agent.understanding.model.names import ENGLISH
from bot.commands import prepare
from bot.lifecycle import at_full_speed
from bot.manifest import load_manifest
from bot.service import open_service
from bot.wiring import build_onboarder
from bot.workspace.server import Workspace
from onboarding import retuning
from onboarding.child import ChildRunner
from onboarding.language import files, tuning
from onboarding.language.pipeline import write_files
from onboarding.pipeline import language_folder
from onboarding.retuning import Retuner
from tests.support.bots import NoBrowser, settings_for

JARGON = {"intent": "check_evidence", "query": "give it the Margaret treatment"}


class Stages:
    """Runs each in a thread, where the test's small sizes hold, and counts them."""

    def __init__(self):
        self.count, self.started, self.may_go = 0, asyncio.Event(), asyncio.Event()
        self.may_go.set()

    async def __call__(self, stage):
        self.count += 1
        self.started.set()
        await self.may_go.wait()
        return await asyncio.to_thread(stage, lambda text: None)


@pytest.fixture
def stages(monkeypatch):
    stages = Stages()
    monkeypatch.setattr(ChildRunner, "__call__", stages)
    monkeypatch.setattr(files, "PROMPT_COUNT", 20)
    monkeypatch.setattr(files, "VALIDATION_COUNT", 5)
    monkeypatch.setattr(tuning, "GENERAL_CHECKS", 5)
    return stages


@pytest.fixture
def onboarder(settings, stores):
    return build_onboarder(settings, stores)


@pytest.fixture
async def language(onboarder, winback, stages):
    """The language folder of a dataset that an earlier release tuned."""
    store, version = onboarder.library.files, winback.current
    with store.editing(language_folder(version)) as folder:
        write_files(await onboarder.schema(winback, version), ["tier"], folder)
    card = Card(encoder=ENGLISH, router="router-earlier", weights=None)
    store.write(f"{version.folder}/adapter-0/{CARD}", card.model_dump_json().encode())
    await onboarder.amend(winback, adapter=f"{version.folder}/adapter-0")
    return folder


async def adapter(onboarder):
    return onboarder.library.adapter((await onboarder.catalog.get("winback")).current)


async def test_a_running_bot_brings_taught_wording_back(
    settings, onboarder, winback, language, stages, reader, monkeypatch
):
    monkeypatch.setattr(files, "PROMPT_COUNT", 100)
    monkeypatch.setattr(tuning, "_score", lambda *_: 1)  # ten checks would decide by luck
    with (language / files.PROMPTS).open("a") as prompts:
        prompts.write(3 * (json.dumps(JARGON) + "\n"))
    (language / files.CONFIG).write_text("{learning_rate: 0.001}")
    schema = await onboarder.schema(winback, winback.current)

    async def understood():
        reading = reader.read(JARGON["query"], schema, Context(), await adapter(onboarder))
        return reading.actions[-1].model_dump().get("intent") == JARGON["intent"]

    await onboarder.tune("winback", stages)
    assert await understood()
    card = await adapter(onboarder) / CARD
    card.write_text(json.dumps(json.loads(card.read_text()) | {"router": "router-earlier"}))
    assert not await understood()

    async with (
        Workspace(load_manifest()) as workspace,
        open_service(settings_for(workspace, settings), NoBrowser()) as service,
        at_full_speed(service, grace=0),
        asyncio.timeout(300),
    ):
        while await adapter(onboarder) == card.parent:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert await understood()


async def test_replicas_tune_once_however_long_it_takes(onboarder, language, stages, monkeypatch):
    monkeypatch.setattr(retuning, "CLAIM_SECONDS", 1)
    stages.may_go.clear()
    first = asyncio.create_task(Retuner(onboarder, stages).once())
    await stages.started.wait()
    await asyncio.sleep(1.2)
    second = asyncio.create_task(Retuner(onboarder, stages).once())
    await asyncio.wait([second], timeout=5)
    stages.may_go.set()
    await asyncio.gather(first, second)
    await Retuner(onboarder, stages).once(retry=True)
    assert (stages.count, newer_router(await adapter(onboarder))) == (1, None)


async def test_a_replica_that_stops_leaves_the_work_to_another(onboarder, language, stages):
    stages.may_go.clear()
    leaving = asyncio.create_task(Retuner(onboarder, stages).forever())
    await stages.started.wait()
    leaving.cancel()
    await asyncio.wait([leaving])
    stages.may_go.set()
    await Retuner(onboarder, stages).once()
    assert newer_router(await adapter(onboarder)) is None


async def test_a_dataset_that_was_never_tuned_is_left_alone(onboarder, winback, stages):
    await Retuner(onboarder, stages).once(retry=True)
    assert (stages.count, await onboarder.catalog.get("winback")) == (0, winback)


async def test_a_failure_is_logged_once_and_left_for_prepare(
    settings, onboarder, language, stages, caplog, capsys
):
    (language / files.CONFIG).write_text("method: magic")
    for _ in range(2):
        await Retuner(onboarder, stages).once()
    assert (stages.count, [each.levelname for each in caplog.records]) == (1, ["ERROR"])

    await prepare.main(Namespace(), settings)
    assert "winback is not tuned, but answers. model.yml: method" in capsys.readouterr().err
    (language / files.CONFIG).write_text("method: lora")
    await prepare.main(Namespace(), settings)
    assert newer_router(await adapter(onboarder)) is None
    assert (await onboarder.catalog.get("winback")).current.failed_tuning is None


async def test_a_dataset_deleted_meanwhile_leaves_nothing(onboarder, winback, language, stages):
    stages.may_go.clear()
    tuning_again = asyncio.create_task(Retuner(onboarder, stages).once())
    await stages.started.wait()
    await onboarder.delete("winback")
    stages.may_go.set()
    await tuning_again
    assert not language.parent.exists()
    assert await onboarder.catalog.redis.keys() == []


async def test_prepare_needs_no_redis(settings, tmp_path, capsys):
    await prepare.main(Namespace(), settings.model_copy(update={"redis_url": None}))
    assert not settings.home.exists()
    absent = SecretStr(f"unix://{tmp_path}/absent.sock")
    await prepare.main(Namespace(), settings.model_copy(update={"redis_url": absent}))
    *_, unchecked, ready = capsys.readouterr().err.splitlines()
    assert ("Redis cannot be used" in unchecked, ready) == (True, "Ready.")
