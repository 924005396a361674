"""The "running" message: posted at once, kept up to date, and never left behind."""

import asyncio
import time
from contextlib import suppress

from pydantic import BaseModel

from handlers.conversation.layout import prompted
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Content
from handlers.slack.poster import REMEMBER_POSTS, Place
from handlers.slack.text import fit, safe
from storage.records import Records

STOP = "stop_question"
HEAD_START_SECONDS = 0.1  # for the post to get out before the tool takes the processor
FIRST_UPDATE_SECONDS = 2.5
LONGEST_PAUSE_SECONDS = 20
LONGEST_TEXT = 600


class Shown(BaseModel, frozen=True):
    """Kept in Redis while it is on show, so that any replica can close it."""

    tag: str
    text: str
    click: str = ""


class Status:
    def __init__(self, services: Services, place: Place, shown: Shown) -> None:
        self.poster, self.place, self.shown = services.poster, place, shown
        self.records = Records(services.redis, "running", Shown)
        self._started = time.monotonic()
        self._finished = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @classmethod
    async def current(cls, services: Services, place: Place) -> "Status | None":
        shown = await Records(services.redis, "running", Shown).get(place.id)
        return cls(services, place, shown) if shown else None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    async def start(self) -> None:
        await self.records.put(self.place.id, self.shown, REMEMBER_POSTS)
        posted = asyncio.Event()
        self._task = asyncio.create_task(self._keep_up(posted))
        with suppress(TimeoutError):
            async with asyncio.timeout(HEAD_START_SECONDS):
                await posted.wait()

    async def hold(self) -> None:
        """No more updates. One that is on its way lands first, so it overwrites nothing."""
        self._finished.set()
        if self._task:
            await asyncio.wait([self._task])

    async def ts(self) -> str | None:
        """None if the channel was too busy to spend a post on it."""
        await self.hold()
        return await self.poster.find(self.place, self.shown.tag)

    async def close(self, verb: str, unless: str | None = None) -> None:
        """Put `verb` in place of "Running". `unless` is the ts of an answer that may be in it.

        Beside an answer the line is not worth waiting out a 429 for, and is deleted instead.
        """
        ts = await self.ts()
        if ts and ts != unless:
            text = f"{verb} {self.shown.text.removeprefix('Running ').removesuffix('…')}"
            if not await self.poster.edit(
                self.place.channel, ts, self._line(text), wait=not unless
            ):
                await self.poster.remove(self.place.channel, ts)
        await self.records.delete(self.place.id)

    async def _keep_up(self, posted: asyncio.Event) -> None:
        ts = await self.poster.offer(self.place, self._line(self.shown.text), self.shown.tag)
        posted.set()
        pause = FIRST_UPDATE_SECONDS
        while not await self._finishes_within(pause):
            progress = self._line(f"{self.shown.text} {self.seconds:.0f} s so far")
            progress.blocks.extend(blocks.actions([blocks.button("Stop", STOP, self.shown.tag)]))
            if not ts:
                ts = await self.poster.offer(self.place, progress, self.shown.tag)
            else:
                await self.poster.edit(self.place.channel, ts, progress, wait=False)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _finishes_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._finished.wait()
        return self._finished.is_set()

    def _line(self, text: str) -> Content:
        line = Content(text, [blocks.context(fit(text, LONGEST_TEXT, safe))])
        return prompted(line, self.shown.click)
