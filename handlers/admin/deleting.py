"""`/nextbest delete`: after a confirmation, nothing of the dataset is left."""

import asyncio
import re
from contextlib import suppress

from agent.datasets import Dataset
from handlers.access import is_direct
from handlers.admin import forms, tuning
from handlers.admin.building import discard
from handlers.admin.drafts import Drafts
from handlers.admin.forms import Submission
from handlers.admin.picking import on_dataset
from handlers.jobs import Job, Work
from handlers.routes import Gesture, Routes
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Json
from onboarding.spelling import fold
from storage.queue import Ending
from storage.records import key
from tools.refusal import Refusal

DELETE = "delete_dataset"
THREAD_ID = re.compile(r"[A-Z0-9]+:\d+\.\d+")
LAST_ANSWERS_SECONDS = 120
POLL_SECONDS = 0.2


def register(routes: Routes) -> None:
    services = routes.services

    async def tell(job: Job, text: str) -> None:
        await services.poster.post(job.place, blocks.words(text), job.id)
        await forms.redraw(services, job.data["view"], forms.notice(text, "Delete a dataset"))

    async def run(job: Job) -> None:
        await asyncio.sleep(forms.ACK_SECONDS)
        dataset = await services.catalog.records.get(job.text)
        if dataset and dataset.versions[0].folder == job.data["first"]:
            await _delete(services, dataset)
        await tell(job, f"I have deleted {job.text}, with its plans, threads and saved analyses.")

    async def abandon(job: Job, ending: Ending) -> None:
        await tell(job, f"I could not finish deleting {job.text}. Run /nextbest delete again.")

    on_dataset(routes, "delete", "delete a dataset and all that I keep about it", _open)
    forms.on_submit(routes, DELETE, _submit)
    routes.work[DELETE] = Work(run, abandon)


async def _open(gesture: Gesture, dataset: Dataset) -> None:
    saved = len(await gesture.services.threads.saved(dataset.name))
    text = (
        f"This deletes {dataset.title} for good: its versions ({len(dataset.versions)}), saved "
        f"analyses ({saved}), plans, threads and uploads. What has been posted or uploaded in "
        "Slack stays there."
    )
    label = f"Type “{dataset.name}” to confirm"
    parts = [blocks.paragraph(text), forms.field("name", label, forms.text_box(), optional=False)]
    state = {"dataset": dataset.name, "first": dataset.versions[0].folder}
    await forms.present(gesture, forms.modal("Delete a dataset", parts, DELETE, "Delete", **state))


async def _submit(form: Submission) -> Json:
    services, name = form.services, form.state["dataset"]
    if fold(form.values["name"] or "") != fold(name):
        raise Refusal("That is not the dataset’s name, so nothing was deleted.", "name")
    if (await services.catalog.get(name)).versions[0].folder != form.state["first"]:
        raise Refusal("That dataset was deleted, and another has its name. Nothing was changed.")
    place, data = await services.poster.direct(form.user), form.state | {"view": form.view_id}
    job = Job(id=form.view_id, kind=DELETE, place=place, user=form.user, text=name, data=data)
    await services.queue.put(f"delete:{forms.digest(name)}", job.id, job)
    return forms.notice(f"Deleting {name}…", "Delete a dataset")


async def _delete(services: Services, dataset: Dataset) -> None:
    """First stop whatever could write about it again."""
    name = dataset.name
    for draft in await Drafts(services).all():
        if draft.name == name:
            await _stop(services, draft.lane)
            await discard(services, draft, "Discarded, since its dataset was deleted.")
    await services.catalog.change(name, lambda each: each.channels.clear())
    await _stop(services, tuning.lane(name))
    await _let_answers_end(services, dataset)
    await _forget(services, dataset)
    await services.onboarder.delete(name)


async def _stop(services: Services, lane: str) -> None:
    while await services.queue.stop(lane):  # noqa: ASYNC110
        await asyncio.sleep(POLL_SECONDS)


async def _thread_ids(services: Services, name: str) -> set[str]:
    saved = await services.threads.saved(name)
    return {*await services.threads.recent_ids(name), *(each.id for each in saved)}


async def _let_answers_end(services: Services, dataset: Dataset) -> None:
    """A thread is stored when its answer ends. Until its first does, its dataset is unknown."""
    lanes, ours = await services.queue.busy_lanes(), await _thread_ids(services, dataset.name)
    for lane in lanes & ours:
        await _stop(services, lane)
    near = [it for it in lanes if is_direct(it) or it.partition(":")[0] in dataset.channels]
    unknown = {lane for lane in near if not await services.threads.get(lane)}
    with suppress(TimeoutError):
        async with asyncio.timeout(LAST_ANSWERS_SECONDS):
            while unknown := unknown & await services.queue.busy_lanes():  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
    for lane in unknown:
        await _stop(services, lane)


async def _forget(services: Services, dataset: Dataset) -> None:
    """Whatever is kept by thread or by version, people's usual dataset, and the tuning's state."""
    redis, name = services.redis, dataset.name
    threads, folders = await _thread_ids(services, name), [it.folder for it in dataset.versions]
    async for found in redis.scan_iter(key("*"), count=1000):
        stored = found.decode()
        if stored.startswith(key("use", "")):
            ours = await redis.get(stored) == name.encode()
        else:
            theirs = stored.startswith((key("queue", ""), key("thread", "")))
            ours = not theirs and not threads.isdisjoint(THREAD_ID.findall(stored))
        if ours or stored.endswith(tuple(folders)):
            await redis.delete(stored)
    await tuning.records(services).delete(name)
