import pytest

from agent.agent import Agent, all_playbooks
from agent.analysis import Analyst
from onboarding.uploads import read_upload
from tests.support.talk import Talk


@pytest.fixture
def agent(stores, winback, reader):
    analyst = Analyst(stores.library, read_upload)
    return Agent(
        stores.catalog, stores.library, stores.threads, reader.read, analyst, all_playbooks()
    )


@pytest.fixture
def talk(agent):
    return Talk(agent)
