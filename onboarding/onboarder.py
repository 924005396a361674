"""Adds, tunes and deletes datasets. Nothing is served until it is whole."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar
from uuid import uuid4

from agent.datasets import Catalog, Dataset, Version
from agent.library import DATASETS, Library
from agent.thread import Threads
from onboarding.metadata import Metadata
from onboarding.pipeline import Built, Progress, build_version, tune_version
from tools.refusal import Refusal
from tools.table import Schema

LONGEST_NAME = 60
T = TypeVar("T")


class Runner(Protocol):
    """Runs a heavy stage, which reports its progress, somewhere off the event loop."""

    def __call__(self, stage: Callable[[Progress], T]) -> Awaitable[T]: ...


@dataclass(frozen=True)
class Onboarder:
    catalog: Catalog
    library: Library
    threads: Threads
    cache: Path

    async def add(
        self, name: str, metadata: Metadata, channels: Sequence[str], run: Runner, job: str = ""
    ) -> tuple[Dataset, Built]:
        """Publish a new version. If that fails, the previous one goes on serving.

        The same `job` run twice publishes one version.
        """
        check_name(name)
        job = job or uuid4().hex[:12]
        if done := await self.published(name, job):
            return done
        try:
            built = await run(
                partial(build_version, self.library.files, _folder(name, job), metadata)
            )
        except (Exception, asyncio.CancelledError):
            await self.clear_up(name, job)
            raise
        title = metadata.title or name
        return await self.catalog.publish(name, title, built.version, list(channels)), built

    async def published(self, name: str, job: str) -> tuple[Dataset, Built] | None:
        """What this job has added already, if it got that far."""
        dataset = await self.catalog.records.get(name)
        if not (dataset and (version := _version_of(dataset, job))):
            return None
        return dataset, Built(version, await self.schema(dataset, version))

    async def clear_up(self, name: str, job: str) -> None:
        """Remove what a job wrote, unless it is being served."""
        dataset = await self.catalog.records.get(name)
        if not (dataset and _version_of(dataset, job)):
            await asyncio.to_thread(self.library.files.delete, _folder(name, job))

    async def schema(self, dataset: Dataset, version: Version) -> Schema:
        return (await asyncio.to_thread(self.library.study, dataset, version)).table.schema

    async def tune(self, name: str, run: Runner) -> None:
        dataset = await self.catalog.get(name)
        version, files = dataset.current, self.library.files
        schema = await self.schema(dataset, version)
        adapter = await run(partial(tune_version, files, version, schema, self.cache))
        await self.amend(dataset, adapter=adapter, failed_tuning=None)

    async def amend(self, dataset: Dataset, **fields: object) -> None:
        """Store how tuning ended, on the version that was current when it began."""
        folder = dataset.current.folder

        def store(latest: Dataset) -> None:
            for name, value in fields.items():
                setattr(latest.version(folder), name, value)

        try:
            await self.catalog.change(dataset.name, store)
        except Refusal:  # deleted meanwhile, and tuning must not bring its files back
            await asyncio.to_thread(self.library.files.delete, folder)
            raise

    async def delete(self, name: str) -> None:
        """Every version, plan, thread and saved analysis. The record goes last, for a retry."""
        dataset = await self.catalog.get(name)
        await asyncio.to_thread(self.library.delete, dataset)
        await self.threads.delete_all(name)
        await self.catalog.remove(name)


def check_name(name: str) -> None:
    if not (name.strip() == name and 0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise Refusal(
            f"A dataset’s name is 1 to {LONGEST_NAME} characters on one line. Choose another."
        )


def _folder(name: str, job: str) -> str:
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
    return f"{DATASETS}/{slug}-{job}"


def _version_of(dataset: Dataset, job: str) -> Version | None:
    folder = _folder(dataset.name, job)
    return next((each for each in dataset.versions if each.folder == folder), None)
