"""A long-running process: it warms up, stays warm, and leaves in good order when told to."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from agent.agent import Agent
from agent.library import DATASETS, STUDIES_IN_MEMORY
from bot.loading import loading
from bot.service import Service, open_service
from bot.settings import Settings
from bot.warmup import warm_dataset, warm_tools
from bot.wiring import build_agent, keep_tuned, word_ahead
from tools.charts.renderer import Renderer, RenderFailed

log = logging.getLogger(__name__)

UPKEEP_SECONDS = 2
GRACE_SECONDS = 20  # container platforms kill a process 30 s after SIGTERM
LONGEST_RELAUNCH_SECONDS = 60


@asynccontextmanager
async def opened(settings: Settings) -> AsyncIterator[Service]:
    async with AsyncExitStack() as stack:
        renderer = Renderer()
        stack.push_async_exit(renderer)  # it is started later, beside the models
        yield await stack.enter_async_context(open_service(settings, renderer))


@asynccontextmanager
async def at_full_speed(service: Service, grace: float = GRACE_SECONDS) -> AsyncIterator[None]:
    """Load and warm everything, and only then take jobs."""
    renderer, browser_tried = service.services.renderer, asyncio.Event()
    browser = asyncio.create_task(_keep_browser(renderer, browser_tried))
    try:
        with loading():
            agent = await build_agent(service.settings, service.stores)
            await asyncio.to_thread(warm_tools)
        upkeep = Upkeep(service, agent)
        await upkeep.once()
        await browser_tried.wait()
        sys.setswitchinterval(0.001)  # an ack should not wait 5 ms for each busy thread
        async with service.working(agent, grace):
            chores = [
                asyncio.create_task(upkeep.forever()),
                asyncio.create_task(keep_tuned(service.settings, service.stores)),
                asyncio.create_task(word_ahead(service.settings, service.stores)),
            ]
            log.info("ready")
            try:
                yield
            finally:
                for chore in chores:
                    chore.cancel()
                await asyncio.wait(chores)  # they give up their claims while Redis is open
    finally:
        browser.cancel()


async def work(service: Service, intake: AsyncExitStack) -> None:
    """Until cancelled. `intake` closes first, so that Slack turns to the other replicas."""
    async with at_full_speed(service):
        try:
            assert service.worker
            await asyncio.shield(service.worker)
        finally:
            log.info("shutting down")
            await intake.aclose()


class Upkeep:
    """Follows the datasets that any replica adds, changes or deletes."""

    def __init__(self, service: Service, agent: Agent) -> None:
        self.stores, self.agent = service.stores, agent
        self.known: set[str] | None = None

    async def forever(self) -> None:
        while True:
            await asyncio.sleep(UPKEEP_SECONDS)
            await self.once()

    async def once(self) -> None:
        try:
            datasets = sorted(await self.stores.catalog.all(), key=lambda e: e.current.created)
            now = {each.model_dump_json(): each for each in datasets}
            before, self.known = self.known, set(now)
            if before is None or before - self.known:
                await asyncio.to_thread(self.stores.library.files.prune_mirror, DATASETS)
            for state in list(now)[-STUDIES_IN_MEMORY:]:
                if state not in (before or ()):
                    await asyncio.to_thread(warm_dataset, self.agent, now[state])
        except Exception:
            log.exception("upkeep failed")


async def _keep_browser(renderer: Renderer, tried: asyncio.Event) -> None:
    pause = UPKEEP_SECONDS
    while True:
        try:
            if not renderer.healthy:
                await renderer.warm()
            pause = UPKEEP_SECONDS
        except RenderFailed:
            log.warning("no browser, so answers have no charts")
            pause = min(2 * pause, LONGEST_RELAUNCH_SECONDS)
        tried.set()
        await asyncio.sleep(pause)
