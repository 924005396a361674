"""`nextbest worker`: does jobs from the queue, and takes no events from Slack."""

from argparse import Namespace
from contextlib import AsyncExitStack

from bot.lifecycle import opened, work
from bot.logs import start_logging
from bot.settings import Settings
from bot.signals import until_told_to_stop


async def main(arguments: Namespace, settings: Settings) -> None:
    start_logging()
    await until_told_to_stop(_work(settings))


async def _work(settings: Settings) -> None:
    async with opened(settings) as service:
        await work(service, AsyncExitStack())
