"""`nextbest apply`: a file's rows with each one's action and rule."""

import sys
from argparse import Namespace

from bot.running import report
from bot.settings import Settings
from bot.stores import open_stores
from onboarding.uploads import read_upload
from tools.registry import find_tool


async def main(arguments: Namespace, settings: Settings) -> None:
    async with open_stores(settings) as stores:
        dataset = await stores.catalog.get_or_suggest(arguments.dataset)
    library = stores.library
    version, _ = library.policy(dataset, arguments.policy_id)
    schema = library.study(dataset, version).table.schema
    upload = read_upload(arguments.file, schema)
    parameters = {"policy_id": arguments.policy_id, "holdout_share": arguments.holdout}
    result = library.run(dataset, version, find_tool("apply_policy"), [], parameters, upload)
    for warning in result.tell(schema).caveats:
        report(f"Warning: {warning}")
    sys.stdout.buffer.write(result.attachments[0].data)
