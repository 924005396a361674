"""`nextbest demo`: the real bot in a local workspace, on data that goes when the demo ends."""

import asyncio
import importlib
import logging
import os
import sys
import threading
import webbrowser
from argparse import Namespace
from asyncio.subprocess import DEVNULL, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from pydantic import SecretStr

from bot.manifest import load_manifest
from bot.running import report
from bot.settings import Settings
from bot.signals import until_told_to_stop
from bot.workspace.server import Workspace
from tools.refusal import Refusal

if TYPE_CHECKING:
    from agent.datasets import Catalog, Dataset

PREPARING = (
    "Reading the data and loading the models, which takes a few minutes the very first time. "
    "Ask now, and the answer will follow."
)
DEPLOYMENT = ("REDIS_URL", "NEXTBEST_FILES")


async def main(arguments: Namespace, settings: Settings) -> None:
    if arguments.file and not arguments.file.is_file():
        raise Refusal(f"There is no file at {arguments.file}. Check the path.")
    _keep_proxy_for_downloads()
    await until_told_to_stop(_demonstrate(arguments, settings))


async def _demonstrate(arguments: Namespace, settings: Settings) -> None:
    async with Workspace(load_manifest(), port=arguments.port) as workspace:
        workspace.show(notice=PREPARING)
        print(f"Nextbest is at {workspace.url}  (Ctrl-C ends the demo)", flush=True)
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[workspace.url], daemon=True).start()
        with TemporaryDirectory(prefix="nextbest-demo-", ignore_cleanup_errors=True) as home:
            await _run(workspace, arguments, _apart(settings, workspace, Path(home)))


async def _run(workspace: Workspace, arguments: Namespace, settings: Settings) -> None:
    # Off the event loop, which is already serving the page.
    await asyncio.to_thread(importlib.import_module, "bot.lifecycle")
    from bot.lifecycle import at_full_speed, opened
    from bot.logs import start_logging

    start_logging(logging.ERROR)
    options = await asyncio.to_thread(_table, arguments, settings.home)
    channels = ["--channel", workspace.marketing.id, "--channel", workspace.general.id]
    async with (
        opened(settings) as service,
        _onboarding([*options, *channels], settings) as child,
        service.listening(workspace.app_token),
    ):
        dataset = await _published(service.stores.catalog, child)
        with suppress(OSError):  # from here on it only tunes, and questions come first
            os.setpriority(os.PRIO_PROCESS, child.pid, 10)
        workspace.show(samples=dataset.current.samples, notice=PREPARING)
        async with at_full_speed(service, grace=0):
            workspace.show()
            report(f"Ready: ask about {dataset.title}.")
            await asyncio.Future()


def _keep_proxy_for_downloads() -> None:
    """Slack's SDK would send even loopback calls to a proxy, but it does not read ALL_PROXY."""
    for name in ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"):
        if proxy := os.environ.pop(name, None):
            os.environ.setdefault("ALL_PROXY", proxy)


def _apart(settings: Settings, workspace: Workspace, home: Path) -> Settings:
    """Its own Redis, files and tokens, whatever the environment says of a real deployment."""
    own = {
        "home": home,
        "files": None,
        "redis_url": None,
        "signing_secret": None,
        "bot_token": SecretStr(workspace.bot_token),
        "slack_api_url": workspace.api_url,
    }
    return settings.model_copy(update=own)


def _table(arguments: Namespace, home: Path) -> list[str]:
    """What to give `nextbest onboard`."""
    from bot.campaign import write_campaign
    from onboarding.metadata import is_metadata
    from onboarding.proposal import propose
    from onboarding.reading.reader import read_cells

    file = (arguments.file or write_campaign(home)).resolve()
    roles = {name: getattr(arguments, name) for name in ("action", "outcome", "goal")}
    if not is_metadata(file.name) and not (roles["action"] and roles["outcome"]):
        proposal = propose(read_cells(file, None))
        guess_goal = not roles["outcome"]
        roles = {name: value or getattr(proposal, name) for name, value in roles.items()}
        roles["goal"] = roles["goal"] if guess_goal else arguments.goal
        report(
            f"Taking {roles['action']} as the action and {roles['outcome']} as the outcome. "
            "To choose others, use --action and --outcome."
        )
    return [str(file), *(f"--{name}={value}" for name, value in roles.items() if value)]


@asynccontextmanager
async def _onboarding(options: list[str], settings: Settings) -> AsyncIterator[Process]:
    """The command publishes the dataset, and goes on to tune while the bot answers."""
    environment = {name: value for name, value in os.environ.items() if name not in DEPLOYMENT}
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.cli", "onboard", *options),
        stdout=DEVNULL,
        env=environment | {"NEXTBEST_HOME": str(settings.home)},
    )
    try:
        yield child
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


async def _published(catalog: "Catalog", child: Process) -> "Dataset":
    while True:
        ended = child.returncode is not None
        if datasets := await catalog.all():
            return datasets[0]
        if ended:
            raise Refusal("The demo cannot start without its table.")
        await asyncio.sleep(0.1)
