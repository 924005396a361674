"""`nextbest prepare`: do now what the first question would otherwise wait for."""

import logging
from argparse import Namespace

from redis import RedisError

from agent.understanding.reader import Reader
from bot.running import report
from bot.settings import Settings
from bot.stores import has_records, open_stores
from bot.warmup import warm_tools
from bot.wiring import build_onboarder
from onboarding.child import ChildRunner
from onboarding.retuning import Retuner
from storage.private_redis import RedisUnavailable


async def main(arguments: Namespace, settings: Settings) -> None:
    report("Preparing the language model and the plan search. The first time takes a few minutes.")
    Reader(settings.cache)
    warm_tools()
    if has_records(settings):
        await retune(settings)
    report("Ready.")


async def retune(settings: Settings) -> None:
    """An image may be prepared where its Redis cannot be reached, so that is no failure."""

    async def progress(stage: str) -> None:
        report(stage)

    logging.getLogger("onboarding").addHandler(logging.NullHandler())  # it is told in words
    try:
        async with open_stores(settings) as stores:
            retuner = Retuner(build_onboarder(settings, stores), ChildRunner(progress), report)
            await retuner.once(retry=True)
    except (RedisError, RedisUnavailable) as error:
        report(f"No dataset was checked for tuning, as Redis cannot be used: {error}")
