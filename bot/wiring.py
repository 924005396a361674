"""Builds the agent and the onboarder from the settings and the stores."""

import asyncio
from functools import partial

from agent.agent import Agent, all_playbooks
from agent.analysis import Analyst
from agent.hearing import Read
from agent.voice.ahead import Ahead
from agent.voice.live import Live
from agent.voice.local import Order, Samples, sample
from agent.voice.usage import Meter
from bot.settings import Settings
from bot.stores import Stores
from onboarding.child import ChildRunner
from onboarding.onboarder import Onboarder
from onboarding.pipeline import read_system_prompt
from onboarding.retuning import Retuner
from onboarding.uploads import read_upload
from tools.refusal import Refusal


async def build_agent(settings: Settings, stores: Stores) -> Agent:
    playbooks = all_playbooks(settings.playbooks)
    live = await asyncio.to_thread(build_live, settings, stores)
    read = await asyncio.to_thread(_load_reader, settings)
    analyst = Analyst(stores.library, read_upload)
    return Agent(stores.catalog, stores.library, stores.threads, read, analyst, playbooks, live)


def build_live(settings: Settings, stores: Stores) -> Live | None:
    url, model, key = settings.chat_url, settings.chat_model, settings.chat_key
    if not (url or model):
        return None
    if not (model and url and url.startswith(("http://", "https://"))):
        raise Refusal(
            "A chat model needs both NEXTBEST_CHAT_MODEL and NEXTBEST_CHAT_URL, "
            "an address such as http://localhost:8000/v1."
        )
    from agent.voice.endpoint import Endpoint  # imports openai

    endpoint = Endpoint(url, model, key.get_secret_value() if key else None, settings.chat_seconds)
    return Live(endpoint, Meter(stores.redis), partial(read_system_prompt, stores.library.files))


async def word_ahead(settings: Settings, stores: Stores) -> None:
    """Until cancelled, unless replies are worded live or the local model is off."""
    if not settings.chat_url and settings.local_model.lower() != "off":
        await Ahead(stores.catalog, stores.library, settings.local_model, in_child).forever()


async def in_child(order: Order) -> Samples:
    return await ChildRunner(_unheard)(partial(sample, order))


async def keep_tuned(settings: Settings, stores: Stores) -> None:
    """Until cancelled."""
    await Retuner(build_onboarder(settings, stores), ChildRunner(_unheard)).forever()


def build_onboarder(settings: Settings, stores: Stores) -> Onboarder:
    return Onboarder(stores.catalog, stores.library, stores.threads, settings.cache)


async def _unheard(progress: str) -> None:
    pass


def _load_reader(settings: Settings) -> Read:
    from agent.understanding.reader import Reader  # imports torch

    return Reader(settings.cache).read
