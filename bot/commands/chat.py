"""`nextbest chat`: the agent in a terminal."""

import asyncio
import json
import re
import time
from argparse import Namespace
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from agent.agent import Agent
from agent.datasets import Dataset
from agent.thoughts import TICKS, Answer, Checklist, Question, Thought
from agent.turn import Message
from bot.loading import loading
from bot.running import report
from bot.settings import Settings
from bot.stores import Stores, open_stores
from bot.terminal import Outbox, lines
from bot.warmup import warm_dataset, warm_tools
from bot.wiring import build_agent
from tools.charts.renderer import RenderFailed
from tools.refusal import Refusal

ATTACH = re.compile(r'/attach\s+(?P<file>"[^"]+"|\S+)\s*(?P<text>.*)')


async def main(arguments: Namespace, settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        stores = await stack.enter_async_context(open_stores(settings))
        dataset = await stores.catalog.get_or_suggest(arguments.dataset)
        outbox = Outbox(arguments.out or settings.home / "out", stack)
        # The prompt comes at once, so the models load while the first question is typed.
        warming = _warm_agent(settings, stores, dataset, outbox, arguments.dry_run)
        agent = asyncio.create_task(warming)
        thread = arguments.thread or uuid4().hex
        async for line in lines("> "):
            if line == "/new":
                thread = uuid4().hex
                continue
            text, upload = _split_attachment(line)
            message = Message(
                id=uuid4().hex,
                thread=f"chat:{dataset.name}:{thread}",
                dataset=dataset.name,
                text=text,
                upload=upload,
                admin=True,
                dry_run=arguments.dry_run,
            )
            respond = (await agent).respond
            replies = Replies(outbox, quiet=arguments.json)
            handled = await respond(message, replies.add)
            if arguments.json:
                timings = {"understand_ms": handled.understand_ms, **replies.timings()}
                heard = handled.heard.model_dump(mode="json")
                print(json.dumps(heard | {"replies": replies.all, "timings": timings}), flush=True)
        await agent  # with no message at all, a fault in loading is still told


class Replies:
    """One message's replies, printed as they come unless `quiet`."""

    def __init__(self, outbox: Outbox, quiet: bool) -> None:
        self.outbox, self.quiet = outbox, quiet
        self.all: list[dict[str, Any]] = []
        self.listed: set[str] = set()
        self.started = time.perf_counter()
        self.first_ms: float | None = None

    async def add(self, thought: Thought) -> None:
        self.first_ms = self.first_ms or self._elapsed_ms()
        answer = thought if isinstance(thought, Answer) else None
        images = await self.outbox.images(answer.tool, answer.charts) if answer else []
        files = []
        try:
            files = await self.outbox.files(answer.attachments if answer else [], thought.report)
        except Refusal as refusal:
            report(str(refusal))
        text = _as_text(thought)
        self.all.append(
            {
                "text": text,
                "tool": answer and answer.tool,
                "result": answer and answer.result | ({"files": files} if files else {}),
                "images": images,
                "files": files,
            }
        )
        if not self.quiet:
            self._print(thought, text, images + files)

    def _print(self, thought: Thought, text: str, paths: list[str]) -> None:
        """A terminal cannot tick a checklist off in place, so only its next step is repeated."""
        if isinstance(thought, Checklist):
            if thought.run in self.listed:
                upcoming = [label for label, state in thought.steps if state == "next"]
                text = _printable(f"[{TICKS['next']}] {upcoming[0]}") if upcoming else text
            self.listed.add(thought.run)
        print(text, *(f"  {path}" for path in paths), sep="\n", end="\n\n", flush=True)

    def timings(self) -> dict[str, float | None]:
        return {"first_reply_ms": self.first_ms, "total_ms": self._elapsed_ms()}

    def _elapsed_ms(self) -> float:
        return 1000 * (time.perf_counter() - self.started)


def _as_text(thought: Thought) -> str:
    rows = [thought.text, *(f"• {line}" for line in thought.details), *thought.caveats]
    if isinstance(thought, Checklist):
        ticks = TICKS | {"waiting": " "}
        rows += [f"[{ticks[state]}] {label}" for label, state in thought.steps]
    rows.append(" · ".join(filter(None, [*(chip.label for chip in thought.chips), thought.footer])))
    if isinstance(thought, Question):
        rows.append(" ".join(f"[{button.label}]" for button in thought.buttons))
    return "\n".join(_printable(row) for row in rows if row)


def _printable(row: str) -> str:
    """A cell's control characters must not drive the terminal."""
    return "".join(c if c.isprintable() else " " for c in row)


def _split_attachment(line: str) -> tuple[str, Path | None]:
    """`/attach FILE what to do with it`, with FILE in double quotes if it has spaces."""
    if found := ATTACH.fullmatch(line):
        return found["text"], Path(found["file"].strip('"')).expanduser()
    return line, None


async def _warm_agent(
    settings: Settings, stores: Stores, dataset: Dataset, outbox: Outbox, dry_run: bool
) -> Agent:
    with loading():
        agent, _ = await asyncio.gather(
            build_agent(settings, stores), _warm_browser(outbox, dry_run)
        )
        warm_dataset(agent, dataset)
        if not dry_run:
            warm_tools()
    return agent


async def _warm_browser(outbox: Outbox, dry_run: bool) -> None:
    if not dry_run:
        with suppress(RenderFailed):
            await outbox.renderer.warm()
