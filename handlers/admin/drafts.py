"""A dataset on its way in. It lives in Redis and the file store, so any replica can go on."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from uuid import uuid4

from pydantic import BaseModel, Field

from handlers.jobs import Job
from handlers.services import Services
from handlers.slack.downloads import SlackFile
from handlers.slack.poster import Place
from onboarding.metadata import Metadata
from onboarding.questions import OpenQuestion
from onboarding.survey import Survey
from storage.records import Index, Records
from tools.refusal import Refusal

ONBOARD = "onboard"
KEPT = timedelta(days=7)
GONE = "That upload has been finished, discarded or left too long. Run /nextbest onboard again."

Stage = Literal["attached", "working", "review", "asking", "failed", "stopped"]


class Source(BaseModel):
    """A file in Slack, and then in the file store."""

    file: SlackFile
    stored: str | None = None


class Draft(BaseModel):
    id: str = Field(default_factory=lambda: uuid4().hex[:12])
    place: Place  # of its one message: an admin's DM, since a refusal can quote a cell
    name: str = ""
    channels: list[str] = []
    table: Source | None = None  # None takes the table of the dataset's current version
    described: Source | None = None  # the metadata file
    refreshes: bool = False  # starts from the current version's metadata
    confirmed: bool = False  # may be fitted as it stands
    sheet: str | None = None
    survey: Survey | None = None
    metadata: Metadata | None = None
    suspects: list[str] = []  # columns that seem to come after the action
    questions: list[OpenQuestion] = []
    answered: list[OpenQuestion] = []
    stage: Stage = "attached"
    problem: str = ""
    updated: datetime = Field(default_factory=lambda: datetime.now(UTC))

    @property
    def lane(self) -> str:
        return f"draft:{self.id}"

    @property
    def folder(self) -> str:
        return f"drafts/{self.id}"

    def read(self) -> tuple[Survey, Metadata]:
        if not (self.survey and self.metadata):
            raise Refusal("That table has not been read yet. See my direct message about it.")
        return self.survey, self.metadata


class Drafts:
    def __init__(self, services: Services) -> None:
        self.services, self.files = services, services.library.files
        self.records = Records(services.redis, "draft", Draft)
        self.ids = Index(services.redis, "drafts")

    async def all(self) -> list[Draft]:
        return await self.records.get_many(await self.ids.newest())

    async def editable(self, id: str) -> Draft:
        if not (draft := await self.records.get(id)):
            raise Refusal(GONE)
        if draft.stage == "working" and draft.lane in await self.services.queue.busy_lanes():
            raise Refusal("I am working on that table now. Wait, or press Stop in my message.")
        return draft

    async def save(self, draft: Draft) -> None:
        draft.updated = datetime.now(UTC)
        await self.ids.add(draft.id)
        await self.records.put(draft.id, draft)

    async def start(self, draft: Draft, user: str, view_id: str = "") -> None:
        """Take it as far as it can go without the admin. `view_id` is a modal that waits on it."""
        draft.stage, draft.problem = "working", ""
        await self.save(draft)
        data = {"draft": draft.id, "view": view_id}
        job = Job(id=uuid4().hex, kind=ONBOARD, place=draft.place, user=user, data=data)
        await self.services.queue.put(draft.lane, job.id, job)

    async def remove(self, draft: Draft) -> None:
        await self.services.onboarder.clear_up(draft.name, draft.id)
        await asyncio.to_thread(self.files.delete, draft.folder)
        await self.records.delete(draft.id)
        await self.ids.remove(draft.id)

    async def stale(self) -> list[Draft]:
        return [each for each in await self.all() if datetime.now(UTC) - each.updated > KEPT]

    async def fetch(self, draft: Draft, source: Source) -> None:
        if not source.stored:
            with TemporaryDirectory() as scratch:
                path = await self.services.downloads.fetch(source.file, Path(scratch))
                stored = f"{draft.folder}/{source.file.id}/{path.name}"
                await asyncio.to_thread(self._store, path, stored)
            source.stored = stored
            await self.save(draft)

    @asynccontextmanager
    async def local(self, stored: str) -> AsyncIterator[Path]:
        """A stored file on this machine, leaving no copy behind."""
        if self.files.is_local:
            yield Path(self.files.address(stored))
            return
        with TemporaryDirectory() as scratch:
            copy = Path(scratch, Path(stored).name)
            await asyncio.to_thread(self._load, stored, copy)
            yield copy

    def _store(self, path: Path, stored: str) -> None:
        with path.open("rb") as source, self.files.open(stored, "wb") as target:
            shutil.copyfileobj(source, target)

    def _load(self, stored: str, path: Path) -> None:
        with self.files.open(stored, "rb") as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
