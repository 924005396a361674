"""The agent's sink. Thoughts are numbered, so a job that runs again posts nothing twice."""

import asyncio
import logging
import re
from collections import Counter

from agent.thoughts import Answer, Checklist, Running, Thought
from handlers.access import is_direct
from handlers.conversation.choices import Choices
from handlers.conversation.layout import lay_out, prompted
from handlers.conversation.status import Shown, Status
from handlers.jobs import Job
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Content
from handlers.slack.client import SLACK_FAILURES
from tools.charts.renderer import RenderFailed
from tools.charts.report import print_report
from tools.result import Attachment, Chart, Report

log = logging.getLogger(__name__)

NOTIFY_AFTER_SECONDS = 10  # an edit notifies nobody, and by now the asker has looked away
MOST_CHARTS = 6


class Replies:
    def __init__(self, services: Services, job: Job, click: str = "") -> None:
        self.services, self.job, self.place = services, job, job.place
        self.poster, self.uploads = services.poster, services.uploads
        self.status: Status | None = None
        self.click = click  # the label of the button, until a reply has shown it
        self._said = Counter[str]()

    async def say(self, thought: Thought) -> None:
        # Counted by kind, so that a model's optional note cannot shift an answer's number.
        kind = "Outcome" if self.status else type(thought).__name__
        self._said[kind] += 1
        tag = f"{self.job.id}:{kind}{self._said[kind]}"
        if isinstance(thought, Running):
            shown = Shown(tag=tag, text=thought.text, click=self.click)
            self.status = Status(self.services, self.place, shown)
            if not await self.poster.find(self.place, f"{self.job.id}:Outcome{self._said[kind]}"):
                await self.status.start()  # unless an earlier run got as far as the answer
        elif isinstance(thought, Checklist):
            content = lay_out(thought, Choices(self.services, self.place))
            await self.poster.show(self.place, content, f"{self.place.id}:list:{thought.run}")
        else:
            await self._tell(thought, tag)
            self.click = ""

    async def pause(self) -> None:
        if self.status:
            await self.status.hold()

    async def _tell(self, thought: Thought, tag: str) -> None:
        answer = thought if isinstance(thought, Answer) else None
        files = list(answer.attachments) if answer else []
        late: list[tuple[Chart, bytes]] = []
        if not (ts := await self.poster.find(self.place, tag)):
            notes = [_goes_privately(file) for file in files if self._is_private(file)]
            images, late = await self._pictures(answer.charts if answer else [], notes)
            choices = Choices(self.services, self.place)
            content = lay_out(thought, choices, images, notes)
            await choices.keep()
            ts = await self._post(content, tag, has_images=bool(images))
        if self.status:
            await self.status.close("✓ Ran" if answer else "Could not finish", unless=ts)
            self.status = None
        for number, (chart, png) in enumerate(late):
            name, alt_text = "chart.png", chart.alt_text
            await self.uploads.share(self.place, png, name, f"{tag}:chart{number}", "", alt_text)
        for number, file in enumerate(files):
            await self._send(file, f"{tag}:file{number}")
        if thought.report:
            await self._print(thought.report, f"{tag}:report")

    async def _post(self, content: Content, tag: str, has_images: bool) -> str:
        """A quick answer in words takes the place of "running", which saves a post."""
        ts = await self.status.ts() if self.status else None
        if ts and self.status and self.status.seconds < NOTIFY_AFTER_SECONDS and not has_images:
            whole = prompted(content, self.click)
            if await self.poster.edit(self.place.channel, ts, whole, wait=False):
                await self.poster.retag(ts, tag)
                return ts
        return await self.poster.post(self.place, prompted(content, "" if ts else self.click), tag)

    async def _pictures(
        self, charts: list[Chart], notes: list[str]
    ) -> tuple[list[blocks.Json], list[tuple[Chart, bytes]]]:
        """Image blocks, and the charts that Slack is slow over, which follow as files."""
        outcomes = await asyncio.gather(
            *map(self._picture, charts[:MOST_CHARTS]), return_exceptions=True
        )
        images, late = [], []
        for chart, outcome in zip(charts, outcomes, strict=False):
            if isinstance(outcome, Exception):
                log.warning("chart left out", exc_info=outcome)
                notes.append(f"I could not show the chart. {chart.alt_text}")
            elif isinstance(outcome, BaseException):
                raise outcome
            elif isinstance(outcome, bytes):
                late.append((chart, outcome))
            else:
                images.append(outcome)
        return images, late

    async def _picture(self, chart: Chart) -> blocks.Json | bytes:
        png = await self.services.renderer.png(chart)
        file_id = await self.uploads.picture(png, chart.title, chart.alt_text)
        return blocks.image(file_id, chart.alt_text) if file_id else png

    def _is_private(self, file: Attachment) -> bool:
        return file.holds_rows and not is_direct(self.place.channel)

    async def _send(self, file: Attachment, tag: str) -> None:
        if not await self._share(file, tag):
            text = f"Slack would not take {file.name}. Ask an admin whether apps may upload files."
            await self.poster.post(self.place, blocks.words(text), f"{tag}:refused")

    async def _share(self, file: Attachment, tag: str) -> bool:
        if not self._is_private(file):
            return await self.uploads.share(self.place, file.data, file.name, tag)
        try:
            place = await self.poster.direct(self.job.user)
        except SLACK_FAILURES:
            return False
        comment = "The list that you asked for."
        return await self.uploads.share(place, file.data, file.name, tag, comment)

    async def _print(self, report: Report, tag: str) -> None:
        try:
            pdf = await print_report(report, self.services.renderer)
        except RenderFailed:
            text = "I could not print the PDF just now. Ask again in a moment."
            await self.poster.post(self.place, blocks.words(text), f"{tag}:refused")
            return
        name = re.sub(r"[^\w-]+", " ", report.title).strip()[:60] or "report"
        await self._send(Attachment(f"{name}.pdf", pdf), tag)


def _goes_privately(file: Attachment) -> str:
    return f"{file.name} holds customers’ rows, so it goes only to the asker, by direct message."
