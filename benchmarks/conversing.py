"""The real agent on a table of a benchmark's own, with its own Redis and files."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from agent.agent import Agent
from bot.settings import Settings
from bot.stores import Stores, open_stores
from bot.wiring import build_agent
from onboarding.metadata import Metadata
from onboarding.pipeline import build_version

NAME = "winback"


@asynccontextmanager
async def agent_on(
    frame: pd.DataFrame, metadata: dict[str, Any]
) -> AsyncIterator[tuple[Agent, Settings, Stores]]:
    with TemporaryDirectory() as home:
        apart = dict.fromkeys(["redis_url", "files", "playbooks", "chat_url", "chat_model"])
        settings = Settings().model_copy(update=apart | {"home": Path(home)})
        frame.to_csv(path := Path(home, "table.csv"), index=False)
        described = Metadata.checked(metadata | {"path": path})
        async with open_stores(settings) as stores:
            built = build_version(stores.library.files, "datasets/table", described, lambda _: None)
            await stores.catalog.publish(NAME, metadata["title"], built.version, [])
            _run_each_request_once(stores)
            yield await build_agent(settings, stores), settings, stores


def _run_each_request_once(stores: Stores) -> None:
    """The same request always gives the same result, and it is not the tools that are measured."""
    run, results = stores.library.run, {}

    def remembering(dataset: Any, version: Any, tool: Any, *request: Any) -> Any:
        if (key := repr((tool.name, request))) not in results:
            results[key] = run(dataset, version, tool, *request)
        return results[key]

    stores.library.run = remembering  # type: ignore[assignment, method-assign]
