"""Tuning, as a job of its own. The dataset answers meanwhile, and also if it fails."""

import asyncio
import logging

from pydantic import BaseModel

from agent.datasets import Dataset
from handlers.admin.forms import digest
from handlers.jobs import Job, Work
from handlers.routes import Gesture, Routes
from handlers.services import Services
from handlers.slack.poster import Place
from onboarding.child import ChildRunner, Crashed
from storage.queue import Ending
from storage.records import Records
from tools.refusal import Refusal

log = logging.getLogger(__name__)

TUNE = "tune"


class Tuning(BaseModel):
    text: str
    running: bool = True


def records(services: Services) -> Records[Tuning]:
    return Records(services.redis, "tuning", Tuning)


def lane(name: str) -> str:
    return f"tune:{digest(name)}"


def register(routes: Routes) -> None:
    services, states = routes.services, records(routes.services)
    one_at_a_time = asyncio.Lock()  # each holds a model in memory

    async def run(job: Job) -> None:
        async def report(stage: str) -> None:
            await states.put(job.text, Tuning(text=stage))

        try:
            async with one_at_a_time:
                dataset = await services.catalog.records.get(job.text)
                if dataset and not _is_tuned(dataset):
                    await services.onboarder.tune(job.text, ChildRunner(report))
        except Refusal as refusal:
            await states.put(job.text, Tuning(text=str(refusal), running=False))
        except Crashed as crash:
            log.warning("tuning crashed: %s", crash, extra={"job": job.id})
            await abandon(job, "failed")
        else:
            await states.delete(job.text)

    async def abandon(job: Job, ending: Ending) -> None:
        await states.put(job.text, Tuning(text=f"The last try {ending}.", running=False))

    routes.work[TUNE] = Work(run, abandon)
    routes.on_click(TUNE, _again, admin_only=True)


async def request(services: Services, dataset: Dataset, place: Place, user: str, id: str) -> None:
    job = Job(id=id, kind=TUNE, place=place, user=user, text=dataset.name)
    await services.queue.put(lane(dataset.name), id, job)


async def describe(services: Services, dataset: Dataset) -> tuple[str, bool]:
    """In words, and whether it is worth starting."""
    if _is_tuned(dataset):
        return "Tuned", False
    state = await records(services).get(dataset.name)
    if lane(dataset.name) in await services.queue.busy_lanes():
        return f"Tuning: {state.text}" if state and state.running else "Waiting to be tuned", False
    failed = dataset.current.failed_tuning
    why = state.text if state and not state.running else failed.reason if failed else ""
    return f"Not tuned, but answering. {why}".strip(), True


def _is_tuned(dataset: Dataset) -> bool:
    return bool(dataset.current.adapter and not dataset.current.failed_tuning)


async def _again(gesture: Gesture) -> None:
    dataset = await gesture.services.catalog.get(gesture.value)
    await request(gesture.services, dataset, gesture.place, gesture.user, gesture.trigger_id)
    await gesture.reply(f"I will tune {dataset.title}. It goes on answering meanwhile.")
