"""Builds the agent and the onboarder from the settings and the stores."""

import asyncio

from agent.agent import Agent, all_playbooks
from agent.analysis import Analyst
from agent.hearing import Read
from bot.settings import Settings
from bot.stores import Stores
from onboarding.onboarder import Onboarder
from onboarding.uploads import read_upload


async def build_agent(settings: Settings, stores: Stores) -> Agent:
    playbooks = all_playbooks(settings.playbooks)
    read = await asyncio.to_thread(_load_reader, settings)
    analyst = Analyst(stores.library, read_upload)
    return Agent(stores.catalog, stores.library, stores.threads, read, analyst, playbooks)


def build_onboarder(settings: Settings, stores: Stores) -> Onboarder:
    return Onboarder(stores.catalog, stores.library, stores.threads, settings.cache)


def _load_reader(settings: Settings) -> Read:
    from agent.understanding.reader import Reader  # imports torch

    return Reader(settings.cache).read
