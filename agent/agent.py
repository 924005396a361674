"""The agent: a message comes in, and thoughts go out to whichever front end is listening."""

import asyncio
import logging
import time
from dataclasses import dataclass
from pathlib import Path

from agent.actions import Action, Do, Reading
from agent.analysis import Analyst
from agent.controller import Controller
from agent.datasets import Catalog
from agent.hearing import Read, hear, is_chatter
from agent.library import Library
from agent.loop import proceed
from agent.playbook import Playbook, load_playbooks
from agent.rehearsal import Heard, heard, take_in
from agent.skills import SKILLS
from agent.thoughts import Checklist, Failure, Note, Running, Sink, Thought
from agent.thread import Exchange, Thread, Threads
from agent.turn import Message, Turn
from agent.voice.live import Live
from agent.voice.picking import is_unsure, settled
from agent.voice.voice import voiced
from tools.refusal import Refusal
from tools.registry import tool_names

log = logging.getLogger(__name__)

EXCHANGES_KEPT = 2


@dataclass(frozen=True)
class Handled:
    heard: Heard
    understand_ms: float = 0


def all_playbooks(extra: Path | None = None) -> dict[str, Playbook]:
    folders = [Path(__file__).with_name("playbooks"), *filter(None, [extra])]
    return load_playbooks(folders, [*tool_names(), *SKILLS])


@dataclass(frozen=True)
class Agent:
    catalog: Catalog
    library: Library
    threads: Threads
    read: Read
    analyst: Analyst
    playbooks: dict[str, Playbook]
    live: Live | None = None

    async def respond(self, message: Message, sink: Sink) -> Handled:
        """Answer a message. The thread is stored only at the end, so a crashed turn can rerun."""
        thread = await self.threads.get(message.thread)
        if thread and thread.last_message == message.id:
            return Handled(Heard())
        replies: list[str] = []

        async def say(thought: Thought) -> None:
            thought = await voiced(turn, thought, self.live)
            # Exchanges are shown to a model, and a file's refusal may quote one of its rows.
            private = message.upload and isinstance(thought, Failure)
            if not (private or isinstance(thought, Running | Checklist)):
                replies.append(thought.text)
            await sink(thought)

        try:
            turn = await self._open(message, thread, say)
        except Refusal as refusal:
            await sink(Failure(text=str(refusal)))
            return Handled(Heard())
        try:
            handled = await self._take(turn)
        except asyncio.CancelledError as cancelled:
            if cancelled.args:  # stopped by the user, who keeps what was found so far
                turn.thread.runs = []
                await self._close(turn, replies)
            raise
        await self._close(turn, replies)
        return handled

    async def _open(self, message: Message, thread: Thread | None, say: Sink) -> Turn:
        dataset = await self.catalog.get(thread.dataset if thread else message.dataset)
        thread = thread or Thread(
            id=message.thread, dataset=dataset.name, version=dataset.current.folder
        )
        if Do(intent="use_latest") in (message.actions or []):
            thread.version, thread.plans = dataset.current.folder, []
        study = await asyncio.to_thread(
            self.library.study, dataset, dataset.version(thread.version)
        )
        controller = Controller(thread, dataset.defaults, has_upload=message.upload is not None)
        return Turn(
            message,
            dataset,
            study,
            controller,
            self.catalog,
            self.playbooks,
            self.analyst.read_upload,
            say,
        )

    async def _take(self, turn: Turn) -> Handled:
        message, controller = turn.message, turn.controller
        started = time.perf_counter()
        try:
            reading = await asyncio.to_thread(self._hear, turn)
            understand_ms = 1000 * (time.perf_counter() - started)
            if message.overheard and is_chatter(reading):
                return Handled(heard(controller, []), understand_ms)
            actions = await self._second_opinion(turn, reading) or reading.actions
            requests = take_in(
                controller, actions, turn.schema, self.playbooks, message.id, message.text
            )
        except Refusal as refusal:
            turn.thread.memory = turn.before
            await turn.say(Failure(text=str(refusal)))
            return Handled(heard(controller, []))
        await proceed(turn, self.analyst)
        if (turn.thread.held and turn.thread.held.text == message.text) or Do(
            intent="off_topic"
        ) in requests:
            await self.catalog.note_unclear(turn.dataset.name, message.text)
        return Handled(heard(controller, requests), understand_ms)

    def _hear(self, turn: Turn, intent: str | None = None) -> Reading:
        return hear(turn, self.read, self.library.adapter(turn.version), intent)

    async def _second_opinion(self, turn: Turn, reading: Reading) -> list[Action] | None:
        """Where the router is unsure, a configured model picks the tool and says why."""
        if not (self.live and is_unsure(reading) and (pick := await self.live.pick(turn))):
            return None
        again = await asyncio.to_thread(self._hear, turn, pick.tool)
        if actions := settled(reading.actions, again.actions, pick):
            await turn.say(Note(text=pick.describe()))
        return actions

    async def _close(self, turn: Turn, replies: list[str]) -> None:
        thread, message = turn.thread, turn.message
        if replies:
            exchange = Exchange(message=message.text, reply=" ".join(replies))
            thread.exchanges = [*thread.exchanges, exchange][-EXCHANGES_KEPT:]
        thread.last_message = message.id
        await self.threads.save(thread)
