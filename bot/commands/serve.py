"""`nextbest serve`: the bot on Slack, with a worker inside."""

from argparse import Namespace
from contextlib import AsyncExitStack

from bot.lifecycle import opened, work
from bot.logs import start_logging
from bot.settings import NO_WAY_IN, Settings
from bot.signals import until_told_to_stop
from bot.web import serving_http
from tools.refusal import Refusal


async def main(arguments: Namespace, settings: Settings) -> None:
    if settings.bot_token and not (settings.app_token or settings.signing_secret):
        raise Refusal(NO_WAY_IN)
    start_logging()
    await until_told_to_stop(serve(settings))


async def serve(settings: Settings) -> None:
    async with opened(settings) as service, AsyncExitStack() as intake:
        await intake.enter_async_context(serving_http(service, settings.port))
        if settings.app_token:
            token = settings.app_token.get_secret_value()
            await intake.enter_async_context(service.listening(token))
        await work(service, intake)
