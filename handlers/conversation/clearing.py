"""`/nextbest clear`. A command cannot run inside a thread, so it takes a link or offers a list."""

import asyncio
import re

from agent.datasets import Dataset
from agent.thread import Thread
from handlers.conversation.layout import CLEAR
from handlers.conversation.questions import Asked, ask
from handlers.routes import Gesture, Routes, Subcommand
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json
from handlers.slack.poster import Place
from handlers.slack.text import fit, link, safe
from tools.conditions import describe
from tools.refusal import Refusal

CLEAR_THREAD = "clear_thread"
LINK = re.compile(r"/archives/(\w+)/p(\d+)(\d{6})(?:\S*?thread_ts=(\d+\.\d+))?")
MOST_LISTED = 10
MOST_SEARCHED = 200


def register(routes: Routes) -> None:
    routes.commands["clear"] = Subcommand(_clear, "clear a thread’s conditions", "[thread-link]")
    routes.on_click(CLEAR_THREAD, _clear)


async def _clear(gesture: Gesture) -> None:
    services, user = gesture.services, gesture.user
    if not gesture.value:
        await gesture.reply(await _picker(services, gesture.channel, user))
        return
    if not (found := LINK.search(gesture.value)):
        raise Refusal("That is not a link to a thread. Use “Copy link”, or /nextbest clear alone.")
    channel, thread_ts = found[1], found[4] or f"{found[2]}.{found[3]}"
    place = Place(channel=channel, thread_ts=thread_ts)
    if not (
        await services.threads.get(place.id) and await services.access.is_member(channel, user)
    ):
        raise Refusal("That is not a thread of mine in one of your channels. Check the link.")
    await ask(services, gesture.trigger_id, place, user, asked=Asked(choice=CLEAR))
    markup = f"Clearing the conditions in {link(services.link(channel, thread_ts), 'that thread')}."
    done = Content("Clearing the conditions in that thread.", [blocks.section(markup)])
    await gesture.reply(done, replace=gesture.clicked)


async def _picker(services: Services, channel: str, user: str) -> Content:
    threads: list[tuple[Thread, Dataset]] = []
    for dataset in await services.access.datasets_in(channel, user):
        ids = await services.threads.recent_ids(dataset.name)
        ids = [id for id in ids if id.startswith(f"{channel}:")][:MOST_SEARCHED]
        found = await services.threads.records.get_many(ids)
        found += await services.threads.saved(dataset.name, MOST_SEARCHED)
        threads += [
            (thread, dataset)
            for thread in found
            if thread.id.startswith(f"{channel}:") and thread.memory.conditions
        ]
    if not threads:
        return blocks.words("No thread here has any conditions to clear.")
    latest = sorted({each[0].id: each for each in threads}.values(), key=lambda e: e[0].updated)
    rows = [await _row(services, *each) for each in latest[::-1][:MOST_LISTED]]
    text = "Which thread’s conditions should I clear?"
    return Content(text, [blocks.paragraph(text), *rows])


async def _row(services: Services, thread: Thread, dataset: Dataset) -> Json:
    study = await asyncio.to_thread(
        services.library.study, dataset, dataset.version(thread.version)
    )
    conditions = fit(describe(thread.memory.conditions, study.table.schema), 300, safe)
    asked = [entry.question for entry in thread.journal] + [e.message for e in thread.exchanges]
    title = next(filter(None, [thread.name, *asked]), dataset.title)
    url = services.link(*thread.id.split(":"))
    button = blocks.button("Clear", CLEAR_THREAD, url)
    return blocks.section(f"{link(url, title)}\n{conditions}", button)
