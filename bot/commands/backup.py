"""`nextbest backup`: datasets, plans and threads go into one archive."""

from argparse import Namespace

from bot.running import report
from bot.settings import Settings
from bot.stores import open_stores
from storage.backup import back_up


async def main(arguments: Namespace, settings: Settings) -> None:
    async with open_stores(settings) as stores:
        await back_up(stores.redis, stores.library.files, arguments.archive)
    report(f"Wrote {arguments.archive}. It holds your tables, so keep it as safe as they are.")
