"""What a release stored opens whole in today's code, and gives the same answers."""

import json
import os
import shutil
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import pytest

from agent.actions import Do
from agent.agent import Agent, all_playbooks
from agent.analysis import Analyst
from agent.understanding.model.adapters import newer_router
from bot.commands import restore
from bot.settings import Settings
from bot.stores import open_stores
from bot.wiring import build_onboarder
from onboarding.language import files, tuning
from onboarding.pipeline import language_folder, stored_metadata
from onboarding.retuning import Retuner
from onboarding.uploads import read_upload
from tests.support.talk import Talk

ROOT = Path(__file__).parents[2]
RELEASES = {"format 1": "52d4aff"}


@pytest.fixture(scope="module", params=RELEASES.values(), ids=RELEASES)
def released(request, tmp_path_factory):
    """The folder that the release filled."""
    archive = subprocess.run(["git", "archive", request.param], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks the release {request.param}")
    code, folder = tmp_path_factory.mktemp("code"), tmp_path_factory.mktemp("released")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=code, check=True)
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("NEXTBEST_", "REDIS_URL"))}
    # One small search is quicker in plain Python than compiled first.
    environment = kept | {"PYTHONPATH": str(code), "NUMBA_DISABLE_JIT": "1"}
    script = ROOT / "tests" / "support" / "released.py"
    subprocess.run([sys.executable, "-P", script, folder], cwd=code, env=environment, check=True)
    return folder


@pytest.fixture
def expected(released):
    return json.loads((released / "expected.json").read_text())


@pytest.fixture(params=["in place", "from a backup"])
async def upgraded(request, released, tmp_path):
    settings = Settings(home=tmp_path / "home", files=None, REDIS_URL=None)
    if request.param == "in place":
        shutil.copytree(released / "home", settings.home)
    else:
        await restore.main(Namespace(archive=released / "backup.zip"), settings)
    async with open_stores(settings) as stores:
        yield settings, stores


def shaped_like(then, now):
    """`now`, less the fields that have been added since, and with room for rounding."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: shaped_like(then[name], now[name]) for name in then.keys() & now.keys()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(shaped_like, then, now))
    return pytest.approx(now) if isinstance(now, float) else now


async def test_records_and_files_open_whole(upgraded, released, expected):
    _, stores = upgraded
    dataset = await stores.catalog.get("winback")
    threads = [await stores.threads.get(each["id"]) for each in expected["threads"]]
    saved, asking, unclear = threads
    assert dataset.segments and dataset.edits and dataset.defaults
    assert saved.journal and saved.plans and asking.runs and unclear.held
    then = [expected["dataset"], *expected["threads"]]
    assert shaped_like(then, [each.model_dump(mode="json") for each in (dataset, *threads)]) == then
    assert await stores.threads.saved("winback") == [saved]
    assert {"unclear", "asking"} <= set(await stores.threads.recent_ids("winback"))
    assert stored_metadata(stores.library.files, dataset.current).costs["coupon"] == 5
    source = stores.library.source(dataset.current)
    assert source.read_bytes() == (released / "winback.csv").read_bytes()


async def test_threads_go_on_to_the_same_answers(upgraded, expected):
    _, stores = upgraded
    analyst = Analyst(stores.library, read_upload)
    agent = Agent(stores.catalog, stores.library, stores.threads, None, analyst, all_playbooks())
    for then in expected["answers"]:
        talk, said = Talk(agent, thread=then["thread"]), then["said"]
        reply = await talk.says(said if isinstance(said, str) else Do(**said))
        assert shaped_like(then["result"], reply.result) == then["result"]
        assert [each.data.decode() for each in reply.attachments] == then["files"]


async def test_the_language_folder_tunes_again_with_its_edits(upgraded, monkeypatch):
    async def here(stage):
        return stage(print)

    settings, stores = upgraded
    monkeypatch.setattr(files, "PROMPT_COUNT", 20)
    monkeypatch.setattr(files, "VALIDATION_COUNT", 5)
    monkeypatch.setattr(tuning, "GENERAL_CHECKS", 5)
    await Retuner(build_onboarder(settings, stores), here).once()
    version = (await stores.catalog.get("winback")).current
    assert (version.failed_tuning, newer_router(stores.library.adapter(version))) == (None, None)
    language = stores.library.files.folder(language_folder(version))
    assert "Margaret" in (language / files.PROMPTS).read_text()
    assert (language / files.SYSTEM_PROMPT).read_text() == "Be brief."
