"""A queued question: check who may hear the answer, then hand it to the agent."""

import asyncio
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from agent.agent import Agent
from agent.datasets import Dataset
from agent.turn import Message
from handlers.conversation.datasets import SHARED, Picker, named, why_none
from handlers.conversation.questions import Asked
from handlers.conversation.replies import Replies
from handlers.conversation.status import Status
from handlers.jobs import Job
from handlers.routes import Routes
from handlers.slack.blocks import words
from storage.queue import Ending
from tools.refusal import Refusal

ATTACHED = "attached"
ASKS_TO_ONBOARD = re.compile(
    r"\b(on-?board\w*|import|new (data ?set|version)|(add|as)\b.{0,20}\bdata ?set)\b", re.IGNORECASE
)
FAILED = "Something went wrong on my side, and I could not answer that. Please ask again."
MEMBERS_REMEMBERED_SECONDS = 30
LONGEST_SECONDS = 900


class Answerer:
    def __init__(self, routes: Routes, agent: Agent) -> None:
        self.routes, self.services, self.agent = routes, routes.services, agent
        self.picker = Picker(self.services)
        self._not_admin_until: dict[str, float] = {}

    async def run(self, job: Job) -> None:
        asked = Asked.model_validate(job.data)
        try:
            async with asyncio.timeout(LONGEST_SECONDS) as limit:
                await self._route(await self._with_tables(job, asked), asked)
        except TimeoutError:
            if not limit.expired():
                raise
            await self.abandon(job, "failed")
        except Refusal:
            await self.abandon(job, "stopped")  # in case an earlier run left "running" on show
            if not asked.overheard:
                raise

    async def abandon(self, job: Job, ending: Ending) -> None:
        if status := await Status.current(self.services, job.place):
            await status.close("Stopped" if ending == "stopped" else "Could not finish")
        if ending == "failed":
            await self.services.poster.post(job.place, words(FAILED), f"{job.id}:failed")

    async def _route(self, job: Job, asked: Asked) -> None:
        services, place = self.services, job.place
        allowed, thread, held, admin = await asyncio.gather(
            services.access.datasets_in(place.channel, job.user, asked.shared),
            services.threads.get(place.id),
            self.picker.waiting(place),
            self._is_admin(job.user),
        )
        if _is_new_table(job, guess=admin and not (allowed and (thread or job.text))):
            await self._onboard(job)
            return
        if not allowed:
            raise await why_none(services, place.channel, asked.shared)
        if thread and not (allowed := [each for each in allowed if each.name == thread.dataset]):
            raise Refusal("This thread’s dataset no longer answers here. Start a new thread.")
        if held and (picked := named(asked.dataset or job.text, allowed)):
            await self._release(held, picked)
        elif asked.dataset:
            raise Refusal("That choice is no longer open. Start a new thread to pick a dataset.")
        elif asked.overheard and not thread:
            return
        elif dataset := await self.picker.usual(job, allowed):
            await self._answer(job, dataset, admin)
        else:
            await self.picker.hold(job, allowed)

    async def _release(self, held: list[Job], dataset: Dataset) -> None:
        await self.picker.settle(held, dataset)
        for job in held:
            await self._answer(job, dataset, await self._is_admin(job.user))
        await self.picker.held.delete(held[0].place.id)

    async def _answer(self, job: Job, dataset: Dataset, admin: bool) -> None:
        asked = Asked.model_validate(job.data)
        click = asked.choice.label if asked.choice else ""
        replies = Replies(self.services, job, click)
        if len(job.files) > 1:
            raise Refusal("I can work on one file at a time. Attach each to its own message.")
        with TemporaryDirectory() as folder:
            uploads = [await self.services.downloads.fetch(f, Path(folder)) for f in job.files]
            message = Message(
                id=job.id,
                thread=job.place.id,
                dataset=dataset.name,
                text=click or job.text,
                actions=asked.choice.actions if asked.choice else None,
                upload=next(iter(uploads), None),
                admin=admin,
                overheard=asked.overheard,
            )
            try:
                await self.agent.respond(message, replies.say)
            finally:
                await replies.pause()

    async def _onboard(self, job: Job) -> None:
        await self.services.access.require_admin(job.user)
        if await self.services.access.is_shared(job.place.channel):
            raise Refusal(SHARED)
        await self.routes.work[ATTACHED].run(job.model_copy(update={"kind": ATTACHED, "data": {}}))

    async def _with_tables(self, job: Job, asked: Asked) -> Job:
        """A screenshot beside a question is no reason to refuse the question."""
        files = [await self.services.downloads.describe(file) for file in job.files]
        kept = [file for file in files if file.is_table or file.is_metadata]
        if files and not (kept or job.text):
            raise Refusal("I can read CSV, Excel and Parquet files. Attach one of those.")
        return job.model_copy(update={"files": [] if asked.overheard and not job.text else kept})

    async def _is_admin(self, user: str) -> bool:
        """Only a no is remembered, so a right that is taken away ends at once."""
        if time.monotonic() < self._not_admin_until.get(user, 0):
            return False
        if not (admin := await self.services.access.is_admin(user)):
            self._not_admin_until[user] = time.monotonic() + MEMBERS_REMEMBERED_SECONDS
        return admin


def _is_new_table(job: Job, guess: bool) -> bool:
    """`guess` is for a file that comes with no such words, where nothing else could use it."""
    described = any(file.is_metadata for file in job.files)
    return bool(job.files) and (guess or described or bool(ASKS_TO_ONBOARD.search(job.text)))
