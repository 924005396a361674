import os
import shutil
from pathlib import Path

import hypothesis
import pytest
from redis.asyncio import Redis

from benchmarks.shared import SHARED
from bot.campaign import write_campaign
from bot.settings import Settings
from bot.stores import open_stores
from onboarding.metadata import load_metadata
from onboarding.pipeline import build_version
from storage.files import FileStore
from storage.private_redis import private_redis
from tests.support.people import Person

# No test, and no process that one starts, reaches a chat model unless it asks for one.
os.environ.update(NEXTBEST_LOCAL_MODEL="off", NEXTBEST_CHAT_URL="", NEXTBEST_CHAT_MODEL="")

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip(f"no public data at {SHARED}; set NEXTBEST_SHARED")
    return SHARED


@pytest.fixture
def redis_url(tmp_path_factory):
    """A real Redis of the test's own."""
    with private_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
async def redis(redis_url):
    async with Redis.from_url(redis_url) as client:
        yield client


@pytest.fixture
def settings(tmp_path, redis_url):
    return Settings(home=tmp_path / "home", REDIS_URL=redis_url)


@pytest.fixture
async def stores(settings):
    async with open_stores(settings) as opened:
        yield opened


@pytest.fixture
def member(workspace):
    return Person(workspace, workspace.member)


@pytest.fixture
def admin(workspace):
    return Person(workspace, workspace.admin)


@pytest.fixture(scope="session")
def reader():
    from agent.understanding.reader import Reader

    return Reader(Settings().cache)


@pytest.fixture(scope="session")
def campaign(tmp_path_factory):
    """The metadata file of the demonstration's simulated table."""
    return write_campaign(tmp_path_factory.mktemp("campaign"), rows=20_000)


@pytest.fixture(scope="session")
def fitted_campaign(campaign, tmp_path_factory):
    files = FileStore(str(tmp_path_factory.mktemp("fitted")), mirror=Path())
    return files, build_version(files, "datasets/winback", load_metadata(campaign), print).version


@pytest.fixture
async def winback(stores, fitted_campaign):
    """The campaign as a published dataset, fitted once for all tests."""
    files, version = fitted_campaign
    with stores.library.files.editing(version.folder) as folder:
        shutil.copytree(files.folder(version.folder), folder, dirs_exist_ok=True)
    return await stores.catalog.publish("winback", "Win-back offers", version, ["CMARKETING0"])
