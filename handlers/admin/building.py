"""The job that takes a draft as far as it can go: fetch, read, fit, publish."""

import asyncio
import logging
from functools import partial

from agent.datasets import Dataset
from handlers.admin import forms, messages, review, tuning
from handlers.admin.channels import channel_lines
from handlers.admin.drafts import ONBOARD, Draft, Drafts, Stage
from handlers.jobs import Job, Work
from handlers.routes import Gesture, Routes
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json
from handlers.slack.client import SLACK_FAILURES
from handlers.slack.poster import Place
from onboarding.child import ChildRunner, Crashed
from onboarding.metadata import Metadata
from onboarding.pipeline import Built, stored_metadata
from onboarding.proposal import sounds_like_a_result
from onboarding.questions import Unanswered
from onboarding.survey import survey_table
from storage.queue import Ending
from tools.refusal import Refusal

log = logging.getLogger(__name__)

BROKE = "Something went wrong on my side. Try again, or ask whoever runs Nextbest to see its log."


def register(routes: Routes) -> None:
    services = routes.services

    async def run(job: Job) -> None:
        if draft := await Drafts(services).records.get(job.data["draft"]):
            await asyncio.sleep(forms.ACK_SECONDS)
            await Building(services, draft, job).run()

    async def abandon(job: Job, ending: Ending) -> None:
        if draft := await Drafts(services).records.get(job.data["draft"]):
            await Building(services, draft, job).abandon(ending)

    routes.work[ONBOARD] = Work(run, abandon)
    routes.on_click(messages.STOP, _stop, admin_only=True)
    routes.on_click(messages.RETRY, _retry, admin_only=True)
    routes.on_click(messages.DISCARD, _discard, admin_only=True)


class Building:
    def __init__(self, services: Services, draft: Draft, job: Job) -> None:
        self.services, self.draft, self.job = services, draft, job
        self.drafts, self.onboarder = Drafts(services), services.onboarder
        self.stages: list[str] = []

    async def run(self) -> None:
        draft = self.draft
        if draft.stage != "working":  # a crash came between saving and showing
            await self._pause(draft.stage, draft.problem)
            return
        try:
            if not draft.survey:
                await self._read()
            built = await self._fit() if draft.confirmed else None
        except Unanswered as open_questions:
            draft.questions = open_questions.questions
            await self._pause("asking")
        except Refusal as refusal:
            await self._pause("failed", str(refusal))
        except Crashed as crash:
            log.warning("onboarding crashed: %s", crash, extra={"job": self.job.id})
            await self._pause("failed", BROKE)
        else:
            await (self._finish(*built) if built else self._pause("review"))

    async def abandon(self, ending: Ending) -> None:
        if built := await self.onboarder.published(self.draft.name, self.draft.id):
            await self._finish(*built)
        else:
            await self.onboarder.clear_up(self.draft.name, self.draft.id)
            await self._pause(ending, BROKE if ending == "failed" else "")

    async def _read(self) -> None:
        draft, drafts = self.draft, self.drafts
        await self._report("Fetching the file")
        for source in filter(None, [draft.table, draft.described]):
            await drafts.fetch(draft, source)
        dataset = await self.services.catalog.get(draft.name) if draft.refreshes else None
        survey, run = partial(survey_table, sheet=draft.sheet), ChildRunner(self._report)
        async with drafts.local(await self._table()) as table:
            if draft.described and draft.described.stored and not draft.metadata:
                async with drafts.local(draft.described.stored) as described:
                    found, metadata = await run(partial(survey, table, described))
            else:
                given = draft.metadata or (await self._last_metadata(dataset) if dataset else None)
                found, metadata = await run(partial(survey, table, given))
        draft.survey, draft.metadata, proposal = found, metadata, found.proposal
        # Another column may yet be chosen as the outcome.
        result = [name for name in [proposal.outcome] if name and sounds_like_a_result(name)]
        draft.suspects = proposal.after_action + result
        if dataset:
            known = (await self.onboarder.schema(dataset, dataset.current)).columns
            new = [name for name in draft.suspects if name not in known]
            draft.suspects = new + [name for name in known if known[name].role == "after_action"]
            draft.confirmed = draft.confirmed and not new
        await drafts.save(draft)

    async def _table(self) -> str:
        if self.draft.table and self.draft.table.stored:
            return self.draft.table.stored
        version = (await self.services.catalog.get(self.draft.name)).current
        return f"{version.folder}/source/{version.source}"

    async def _last_metadata(self, dataset: Dataset) -> Metadata:
        metadata = await asyncio.to_thread(stored_metadata, self.drafts.files, dataset.current)
        if metadata.time_to_convert and self.draft.table:  # the day of the last export is past
            metadata = metadata.answered({("time_to_convert", "as_of"): None})
        return metadata

    async def _fit(self) -> tuple[Dataset, Built]:
        draft, metadata = self.draft, self.draft.read()[1]
        await self._report("Preparing to fit")
        serving = await self.services.catalog.records.get(draft.name)
        title = metadata.title or (serving.title if serving else draft.name)
        async with self.drafts.local(await self._table()) as table:
            metadata = metadata.model_copy(update={"path": table, "title": title})
            run = ChildRunner(self._report)
            return await self.onboarder.add(draft.name, metadata, draft.channels, run, draft.id)

    async def _finish(self, dataset: Dataset, built: Built) -> None:
        services, draft = self.services, self.draft
        await tuning.request(services, dataset, draft.place, self.job.user, f"{draft.id}:tune")
        summary = messages.summary(dataset, built, await channel_lines(services, dataset))
        done = f"{summary.text} My direct message to you says what was kept and left out."
        await self._show(summary, forms.notice(done, messages.TITLE))
        for channel in dataset.channels:
            await self._announce(dataset, channel)
        await self.drafts.remove(draft)

    async def _announce(self, dataset: Dataset, channel: str) -> None:
        content, tag = messages.announcement(dataset), f"{self.draft.id}:{channel}"
        try:
            if await self.services.access.is_internal(channel):
                await self.services.poster.post(Place(channel=channel), content, tag)
        except SLACK_FAILURES:
            log.warning("announcement failed", exc_info=True)

    async def _pause(self, stage: Stage, problem: str = "") -> None:
        draft = self.draft
        draft.stage, draft.problem = stage, problem
        await self.drafts.save(draft)
        content = messages.paused(draft, await self.services.catalog.records.get(draft.name))
        if stage == "review":
            view = await review.roles_view(self.services, draft)
        elif stage == "asking":
            view = review.questions_view(draft)
        else:
            view = forms.modal(messages.TITLE, content.blocks)
        await self._show(content, view)

    async def _report(self, stage: str) -> None:
        self.stages.append(stage)
        draft, stages = self.draft, self.stages
        await self._show(messages.progress(draft, stages), messages.waiting(draft, stages))

    async def _show(self, content: Content, view: Json) -> None:
        await self.services.poster.show(self.draft.place, content, self.draft.id)
        if self.job.data["view"]:
            await forms.redraw(self.services, self.job.data["view"], view)


async def _stop(gesture: Gesture) -> None:
    if draft := await Drafts(gesture.services).records.get(gesture.value):
        await gesture.services.queue.stop(draft.lane)


async def _retry(gesture: Gesture) -> None:
    drafts = Drafts(gesture.services)
    draft = await drafts.editable(gesture.value)
    view_id = await forms.present(gesture, messages.waiting(draft, []))
    await drafts.start(draft, gesture.user, view_id)


async def _discard(gesture: Gesture) -> None:
    draft = await Drafts(gesture.services).editable(gesture.value)
    text = "Discarded. I have kept nothing of that upload."
    await discard(gesture.services, draft, text)
    if "view" in gesture.body:
        await forms.present(gesture, forms.notice(text, messages.TITLE))


async def discard(services: Services, draft: Draft, why: str) -> None:
    await Drafts(services).remove(draft)
    if ts := await services.poster.find(draft.place, draft.id):
        await services.poster.edit(draft.place.channel, ts, blocks.words(why))
