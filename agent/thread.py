"""What a thread remembers. A thread is also a saved analysis."""

from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic import BaseModel, Field
from redis.asyncio import Redis

from agent.actions import Action, Clarify, Do
from agent.playbook import Run
from storage.records import Index, Records
from tools.conditions import Condition
from tools.result import Chart, Finding

NO_PLAN = "There is no plan in this thread yet. Ask for the best plan first."


class Memory(BaseModel, frozen=True):
    """What is in force until it is changed."""

    conditions: list[Condition] = []
    parameters: dict[str, Any] = {}


class Exchange(BaseModel, frozen=True):
    message: str
    reply: str


class Entry(BaseModel, frozen=True):
    """One answer, as a manager reads it later."""

    question: str
    tool: str
    fingerprint: str
    finding: Finding
    charts: list[Chart]
    footer: str


class Plan(BaseModel):
    id: str
    name: str


class Held(BaseModel, frozen=True):
    """A message that waits for the meaning of one of its phrases."""

    text: str
    question: Clarify
    actions: list[Action]  # the whole message, `question` among them

    def resolved(self, meaning: list[Action]) -> list[Action]:
        at = self.actions.index(self.question)
        return [*self.actions[:at], *meaning, *self.actions[at + 1 :]]


class Thread(BaseModel):
    id: str
    dataset: str
    version: str  # the folder of the version that it began with
    name: str | None = None
    updated: datetime = Field(default_factory=lambda: datetime.now(UTC))
    memory: Memory = Memory()
    earlier: list[Memory] = []  # for undo
    last: Do | None = None  # the analysis that a follow-up repeats
    runs: list[Run] = []  # pending steps; the last run goes first
    held: Held | None = None
    exchanges: list[Exchange] = []  # the last two
    spoken: dict[str, int] = {}  # by kind of thought, its place among the stored wordings
    journal: list[Entry] = []
    plans: list[Plan] = []  # the current one is last
    last_message: str | None = None  # a message that is delivered again changes nothing


class Threads:
    def __init__(self, redis: Redis, retention: timedelta) -> None:
        self.redis, self.retention = redis, retention
        self.records = Records(redis, "thread", Thread)

    async def get(self, id: str) -> Thread | None:
        return await self.records.get(id)

    async def save(self, thread: Thread) -> None:
        """A named thread is kept for ever, any other until `retention` after its last message."""
        thread.updated = datetime.now(UTC)
        await self._index(thread.dataset, saved=bool(thread.name)).add(thread.id)
        await self.records.put(thread.id, thread, None if thread.name else self.retention)

    async def saved(self, dataset: str, most: int = 0) -> list[Thread]:
        return await self.records.get_many(await self._index(dataset, saved=True).newest(most))

    async def recent_ids(self, dataset: str) -> list[str]:
        """Threads without a name, newest first."""
        index = self._index(dataset, saved=False)
        await index.drop_older(self.retention)
        return await index.newest()

    async def delete_all(self, dataset: str) -> None:
        for index in (self._index(dataset, saved=True), self._index(dataset, saved=False)):
            threads = await self.records.get_many(await index.newest())
            await self.records.delete(*(each.id for each in threads if each.dataset == dataset))
            await index.clear()

    def _index(self, dataset: str, saved: bool) -> Index:
        return Index(self.redis, "saved" if saved else "threads", dataset)
