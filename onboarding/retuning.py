"""An adapter fits only the router that it was tuned on, so a new router means tuning again."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from pydantic import ValidationError
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.lock import Lock
from redis.exceptions import LockError

from agent.datasets import Dataset, FailedTuning, Version
from onboarding.onboarder import Onboarder, Runner
from storage.records import key
from tools.refusal import Refusal

log = logging.getLogger(__name__)

LOOK_SECONDS = 30
CLAIM_SECONDS = 60  # how long a replica's claim outlives it
UNEXPECTED = "The last try failed."


@dataclass(frozen=True)
class Retuner:
    onboarder: Onboarder
    run: Runner
    report: Callable[[str], None] = lambda _: None  # may quote a dataset's files, unlike the log

    async def forever(self) -> None:
        while True:
            try:
                await self.once()
            except Exception:
                log.exception("outdated adapters were not looked for")
            await asyncio.sleep(LOOK_SECONDS)

    async def once(self, retry: bool = False) -> None:
        """One process claims each dataset. One that has failed is left alone, unless `retry`."""
        catalog = self.onboarder.catalog
        for seen in await catalog.all():
            if not await self._due(seen.current, retry):
                continue
            async with _claim(catalog.redis, key("retuning", seen.current.folder)) as ours:
                dataset = await catalog.records.get(seen.name)  # another may just have finished
                if not ours:
                    self.report(f"{seen.name} is being tuned again by another process.")
                elif dataset and (router := await self._due(dataset.current, retry)):
                    await self._tune(dataset, router)

    async def _due(self, version: Version, retry: bool) -> str | None:
        """The router to tune for, if any."""
        router = await asyncio.to_thread(self._newer_router, version) if version.adapter else None
        failed = version.failed_tuning and version.failed_tuning.router == router
        return None if failed and not retry else router

    def _newer_router(self, version: Version) -> str | None:
        from agent.understanding.model.adapters import newer_router  # imports torch

        folder = self.onboarder.library.adapter(version)
        try:
            return newer_router(folder) if folder else None
        except (FileNotFoundError, ValidationError):  # being deleted, or damaged
            return None

    async def _tune(self, dataset: Dataset, router: str) -> None:
        self.report(f"Tuning {dataset.name} again, for this release’s language model.")
        try:
            await self.onboarder.tune(dataset.name, self.run)
        except RedisError:
            raise
        except Exception as error:
            log.exception("tuning again failed; `nextbest prepare` retries it and says why")
            reason = str(error) if isinstance(error, Refusal) else UNEXPECTED
            self.report(f"{dataset.name} is not tuned, but answers. {reason}")
            failure = FailedTuning(router=router, reason=reason)
            with suppress(Refusal):  # deleted meanwhile
                await self.onboarder.amend(dataset, failed_tuning=failure)
        else:
            log.info("tuned again")


@asynccontextmanager
async def _claim(redis: Redis, name: str) -> AsyncIterator[bool]:
    """Whether this process got it. It is kept however long the work takes."""
    lock = redis.lock(name, timeout=CLAIM_SECONDS, blocking=False)
    if not await lock.acquire():
        yield False
        return
    renewing = asyncio.create_task(_renew(lock))
    try:
        yield True
    finally:
        renewing.cancel()
        with suppress(LockError):  # it goes with its dataset
            await lock.release()


async def _renew(lock: Lock) -> None:
    while True:
        await asyncio.sleep(CLAIM_SECONDS / 4)
        with suppress(RedisError):
            await lock.reacquire()
