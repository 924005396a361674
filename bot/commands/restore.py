"""`nextbest restore`: an archive fills an empty installation."""

from argparse import Namespace
from zipfile import BadZipFile

from bot.running import report
from bot.settings import Settings
from bot.stores import open_stores
from storage.backup import restore
from tools.figures import listing
from tools.refusal import Refusal


async def main(arguments: Namespace, settings: Settings) -> None:
    async with open_stores(settings) as stores:
        if await stores.catalog.all():
            raise Refusal(
                "This installation has datasets, which a restore could overwrite. "
                "Use an empty NEXTBEST_HOME and Redis."
            )
        try:
            await restore(stores.redis, stores.library.files, arguments.archive)
        except BadZipFile:
            raise Refusal(
                f"{arguments.archive} is not a whole archive from `nextbest backup`."
            ) from None
        names = [dataset.name for dataset in await stores.catalog.all()]
    report(f"Restored {listing(names) or 'no datasets'}.")
