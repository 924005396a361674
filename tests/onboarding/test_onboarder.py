import asyncio

import pytest

from bot.campaign import write_campaign
from bot.wiring import build_onboarder
from onboarding import child
from onboarding.language import files
from onboarding.language.pipeline import write_files
from onboarding.metadata import load_metadata
from onboarding.pipeline import language_folder


@pytest.fixture
def onboarder(settings, stores):
    return build_onboarder(settings, stores)


@pytest.fixture
def metadata(tmp_path):
    return load_metadata(write_campaign(tmp_path, rows=300))


async def here(stage):
    return stage(print)


async def test_a_job_that_runs_again_leaves_its_published_version_alone(onboarder, metadata):
    first, _ = await onboarder.add("offers", metadata, [], here, "job")
    metadata.path.unlink()
    again, built = await onboarder.add("offers", metadata, [], here, "job")
    await onboarder.clear_up("offers", "job")
    assert (again, built.schema.action) == (first, "offer")
    assert onboarder.library.source(again.current).exists()


async def test_a_cancelled_job_leaves_no_files(onboarder, metadata):
    async def cancelled(stage):
        stage(print)
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await onboarder.add("offers", metadata, [], cancelled)
    assert onboarder.library.files.paths() == []


async def test_tuning_runs_in_a_child_process(onboarder, metadata, monkeypatch):
    monkeypatch.setattr(child, "NICENESS", 0)
    monkeypatch.setattr(files, "PROMPT_COUNT", 40)
    monkeypatch.setattr(files, "VALIDATION_COUNT", 10)
    dataset, built = await onboarder.add("offers", metadata, [], here)
    with onboarder.library.files.editing(language_folder(dataset.current)) as folder:
        write_files(built.schema, ["tier"], folder)
    reports = asyncio.Queue()
    await onboarder.tune("offers", child.ChildRunner(reports.put))
    tuned = (await onboarder.catalog.get("offers")).current
    assert any(onboarder.library.adapter(tuned).iterdir())
    assert not reports.empty()
