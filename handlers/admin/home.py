"""The Home tab: datasets, questions to start with, and the saved analyses that one may see."""

import json
from contextlib import suppress

from agent.datasets import Dataset
from agent.thread import Thread
from handlers.access import is_direct
from handlers.admin import forms
from handlers.admin.listing import NONE_OF_YOURS, heading, manage_buttons
from handlers.admin.samples import sample_buttons
from handlers.admin.upload import ADD
from handlers.commands import INTRODUCTION
from handlers.routes import Gesture, Routes
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Json
from handlers.slack.poster import Place
from handlers.slack.text import fit, link, safe
from tools.refusal import Refusal

TURN_DATASETS, TURN_SAVED = "home_datasets", "home_saved"
DATASETS_PER_PAGE, SAVED_PER_PAGE = 10, 25
NOTHING_SAVED = "None yet. In a thread, say “save this as Q3 win-back”."


def register(routes: Routes) -> None:
    async def opened(event: Json) -> None:
        if event.get("tab") == "home":
            await _publish(routes.services, event["user"], {})

    routes.app.event("app_home_opened")(opened)
    routes.on_click(TURN_DATASETS, _turn)
    routes.on_click(TURN_SAVED, _turn)


async def _turn(gesture: Gesture) -> None:
    turned = gesture.body["actions"][0]["action_id"].partition(":")[0]
    pages = forms.state_of(gesture.body["view"]) | {turned: int(gesture.value)}
    await _publish(gesture.services, gesture.user, pages)


async def _publish(services: Services, user: str, pages: dict[str, int]) -> None:
    admin, theirs = await services.access.is_admin(user), list[Dataset]()
    with suppress(Refusal):  # what cannot be checked is not shown
        theirs = await services.access.datasets_of(user)
    listed = await services.catalog.all() if admin else theirs
    add = blocks.button("Add a dataset", ADD, style="primary")
    parts = [
        blocks.paragraph(INTRODUCTION),
        blocks.header("Datasets"),
        *blocks.actions([add] * admin),
        *_datasets(listed, theirs, admin, pages.get(TURN_DATASETS, 0)),
        blocks.header("Saved analyses"),
        *_analyses(services, await _saved(services, user, theirs), pages.get(TURN_SAVED, 0)),
    ]
    view = {"type": "home", "blocks": parts, "private_metadata": json.dumps(pages)}
    await services.slack.views_publish(user_id=user, view=view)


def _datasets(listed: list[Dataset], theirs: list[Dataset], admin: bool, page: int) -> list[Json]:
    if not listed:
        return [blocks.paragraph("None yet." if admin else NONE_OF_YOURS)]
    parts, askable = [], {each.name for each in theirs}
    for dataset in listed[page * DATASETS_PER_PAGE :][:DATASETS_PER_PAGE]:
        parts.append(blocks.section(heading(dataset, admin)))
        if dataset.name in askable:
            parts += sample_buttons(dataset)
            parts.append(blocks.context("Press a question, and I answer in the Messages tab."))
        else:
            parts.append(blocks.context("Join one of its channels to ask about it."))
        parts += [*manage_buttons(dataset) * admin, {"type": "divider"}]
    return parts + forms.pages(TURN_DATASETS, page, len(listed), DATASETS_PER_PAGE)


async def _saved(
    services: Services, user: str, datasets: list[Dataset]
) -> list[tuple[Thread, Place, Dataset]]:
    """Those in the viewer's own channels and direct messages, newest first."""
    saved = [
        (thread, place, dataset)
        for dataset in datasets
        for thread in await services.threads.saved(dataset.name)
        if (place := Place.of(thread.id))
    ]
    channels = {place.channel for _, place, _ in saved}
    joined = {
        it for it in channels if not is_direct(it) and await services.access.is_member(it, user)
    }
    if any(map(is_direct, channels)):
        joined.add((await services.poster.direct(user)).channel)
    visible = [each for each in saved if each[1].channel in joined]
    return sorted(visible, key=lambda each: each[0].updated, reverse=True)


def _analyses(
    services: Services, saved: list[tuple[Thread, Place, Dataset]], page: int
) -> list[Json]:
    if not saved:
        return [blocks.paragraph(NOTHING_SAVED)]
    rows = []
    for thread, place, dataset in saved[page * SAVED_PER_PAGE :][:SAVED_PER_PAGE]:
        title = link(services.link(place.channel, place.thread_ts or ""), thread.name or "")
        where = "direct message" if is_direct(place.channel) else f"<#{place.channel}>"
        data = f"{fit(dataset.title, 150, safe)} v{dataset.version(thread.version).number}"
        rows.append(blocks.section(f"{title}\n{data} · {where} · {thread.updated:%-d %b %Y}"))
    return rows + forms.pages(TURN_SAVED, page, len(saved), SAVED_PER_PAGE)
