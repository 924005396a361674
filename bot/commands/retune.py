"""`nextbest retune`: tune again, picking up edits to the language files."""

from argparse import Namespace

from bot.commands.onboard import tune
from bot.settings import Settings
from bot.stores import open_stores
from bot.wiring import build_onboarder


async def main(arguments: Namespace, settings: Settings) -> None:
    async with open_stores(settings) as stores:
        dataset = await stores.catalog.get_or_suggest(arguments.dataset)
        await tune(build_onboarder(settings, stores), dataset)
