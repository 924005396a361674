"""The datasets that can be asked about: their versions, channels and what admins have changed."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field
from redis.asyncio import Redis

from agent.voice.usage import Meter
from storage.records import Index, Records
from tools.conditions import Condition
from tools.figures import listing
from tools.refusal import Refusal

UNCLEAR_KEPT = 200


class FailedTuning(BaseModel):
    """Why an adapter could not be tuned again for a new router."""

    router: str
    reason: str


class Version(BaseModel):
    """One fitted upload. Its study never changes."""

    number: int = 0  # given when it is published
    folder: str  # in the file store
    source: str  # the name of the uploaded file, which is kept for lists
    rows: int
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    warnings: list[str] = []
    samples: list[str] = []  # questions to start with
    adapter: str | None = None  # the folder of a tuned adapter that is in use
    failed_tuning: FailedTuning | None = None
    wordings: dict[str, list[str]] | None = None  # by plain sentence, once a model has made them


class ColumnEdit(BaseModel):
    """What people have said about a column since it was onboarded. None leaves it as it was."""

    description: str | None = None
    aliases: list[str] | None = None
    hidden: bool | None = None


class Dataset(BaseModel):
    name: str
    title: str
    versions: list[Version] = []
    channels: list[str] = []
    allow_shared: bool = False  # may answer in channels shared with other organisations
    edits: dict[str, ColumnEdit] = {}
    segments: dict[str, list[Condition]] = {}
    defaults: dict[str, Any] = {}  # parameters that every thread starts with, such as costs

    @property
    def current(self) -> Version:
        return self.versions[-1]

    def version(self, folder: str) -> Version:
        for version in self.versions:
            if version.folder == folder:
                return version
        raise Refusal("This thread’s data has been deleted. Ask again in a new thread.")


class Catalog:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.records = Records(redis, "dataset", Dataset)
        self.names = Index(redis, "datasets")

    async def all(self) -> list[Dataset]:
        return await self.records.get_many(sorted(await self.names.newest()))

    async def get(self, name: str) -> Dataset:
        dataset = await self.records.get(name)
        if dataset is None:
            raise _unknown(name)
        return dataset

    async def get_or_suggest(self, name: str) -> Dataset:
        """For the command line, whose user may see every dataset."""
        try:
            return await self.get(name)
        except Refusal as refusal:
            names = listing(sorted(await self.names.newest()), "or")
            way_out = f"Try {names}." if names else "Add one with `nextbest onboard FILE`."
            raise Refusal(f"{refusal} {way_out}") from None

    async def publish(
        self, name: str, title: str, version: Version, channels: list[str]
    ) -> Dataset:
        """Make a version the one that new threads use."""

        def add(dataset: Dataset | None) -> Dataset:
            dataset = dataset or Dataset(name=name, title=title)
            dataset.title = title
            dataset.channels = list(dict.fromkeys(dataset.channels + channels))
            # An onboarding job that runs again after a crash publishes the same folder.
            if all(known.folder != version.folder for known in dataset.versions):
                number = len(dataset.versions) + 1
                dataset.versions.append(version.model_copy(update={"number": number}))
            return dataset

        await self.names.add(name)
        return await self.records.update(name, add)

    async def change(self, name: str, edit: Callable[[Dataset], object]) -> Dataset:
        """Edit a dataset in place, atomically."""

        def apply(dataset: Dataset | None) -> Dataset:
            if dataset is None:
                raise _unknown(name)
            edit(dataset)
            return dataset

        return await self.records.update(name, apply)

    async def remove(self, name: str) -> None:
        await self.records.delete(name)
        await self.names.remove(name)
        await self.unclear(name).clear()
        await Meter(self.redis).clear(name)

    def unclear(self, name: str) -> Index:
        """The latest questions that were not understood."""
        return Index(self.redis, "unclear", name)

    async def note_unclear(self, name: str, question: str) -> None:
        await self.unclear(name).add(question)
        await self.unclear(name).trim(UNCLEAR_KEPT)


def _unknown(name: str) -> Refusal:
    return Refusal(f"There is no dataset called “{name}”.")
