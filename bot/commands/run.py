"""`nextbest run`: tools by name, with no language."""

import json
from argparse import Namespace
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from agent.datasets import Dataset
from agent.library import Library, policy_ids
from bot.settings import Settings
from bot.stores import open_stores
from bot.terminal import Outbox, lines
from tools.conditions import Condition
from tools.refusal import Refusal
from tools.registry import find_tool
from tools.table import Schema, Upload


class Call(BaseModel, extra="forbid"):
    tool: str
    conditions: list[Condition] | None = None
    parameters: dict[str, Any] | None = None
    file: Path | None = None  # customers for a list, or a test's results


async def main(arguments: Namespace, settings: Settings) -> None:
    async with open_stores(settings) as stores:
        dataset = await stores.catalog.get_or_suggest(arguments.dataset)
    async with AsyncExitStack() as stack:
        outbox = Outbox(arguments.out or settings.home / "out", stack)
        async for line in lines():
            try:
                reply = await _answer(line, dataset, stores.library, outbox, arguments.images)
            except Refusal as refusal:
                reply = {"error": str(refusal)}
            print(json.dumps(reply), flush=True)


async def _answer(
    line: str, dataset: Dataset, library: Library, outbox: Outbox, draw: bool
) -> dict[str, Any]:
    try:
        call = Call.model_validate_json(line)
    except ValidationError as error:
        raise Refusal.from_validation("This line is not a tool call", error) from None
    tool = find_tool(call.tool)
    defaults = {
        name: value for name, value in dataset.defaults.items() if name in tool.request.model_fields
    }
    parameters = defaults | (call.parameters or {})
    # A saved plan is judged on the version that it was made on.
    versions = [library.policy(dataset, id)[0] for id in policy_ids(parameters)]
    version = versions[-1] if versions else dataset.current
    schema = library.study(dataset, version).table.schema
    upload = _read(call.file, schema) if call.file else None
    result = library.run(dataset, version, tool, call.conditions or [], parameters, upload)
    finding = result.tell(schema)
    reply: dict[str, Any] = json.loads(result.model_dump_json())
    reply |= {"text": finding.verdict, "caveats": finding.caveats}
    if files := await outbox.files(result.attachments, result.report):
        reply["files"] = files
    if draw:
        reply["images"] = await outbox.images(tool.name, result.charts(schema))
    return reply


def _read(file: Path, schema: Schema) -> Upload:
    from onboarding.uploads import read_upload  # most calls need no file reader

    return read_upload(file, schema)
