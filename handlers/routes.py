"""The tables that say what handles each subcommand, click and job, and how failures are told."""

import logging
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from http import HTTPStatus

from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncRespond

from handlers.jobs import Job, Work
from handlers.services import Services
from handlers.slack.blocks import Content, Json, words
from handlers.slack.client import SLACK_FAILURES, error_code
from handlers.slack.poster import FALLBACK_CHARACTERS, Place
from handlers.slack.text import fit
from storage.queue import Ending
from tools.refusal import Refusal

log = logging.getLogger(__name__)

UNEXPECTED = "Something went wrong on my side. Please try again."
NOWHERE_TO_POST = {
    *("cannot_reply_to_message", "channel_not_found", "is_archived", "not_in_channel"),
    *("restricted_action", "restricted_action_read_only_channel", "thread_not_found"),
    "restricted_action_thread_locked",
}


def clicked_place(body: Json) -> Place:
    """The channel and thread of the clicked message."""
    thread_ts = body.get("container", {}).get("thread_ts")
    thread_ts = thread_ts or body.get("message", {}).get("thread_ts")
    return Place(channel=(body.get("channel") or {}).get("id", ""), thread_ts=thread_ts)


def clicked_value(action: Json) -> str:
    return str((action.get("selected_option") or action).get("value", ""))


@dataclass(frozen=True)
class Gesture:
    """A slash command or a click, already acknowledged."""

    user: str
    channel: str  # empty for a click in a modal or on the Home tab
    value: str  # what follows the subcommand, or the value of the button or option
    body: Json
    respond: AsyncRespond
    services: Services

    @property
    def trigger_id(self) -> str:
        return str(self.body["trigger_id"])

    @property
    def clicked(self) -> bool:
        return "actions" in self.body

    @property
    def place(self) -> Place:
        return Place(channel=self.channel, thread_ts=clicked_place(self.body).thread_ts)

    async def reply(self, content: Content | str, *, replace: bool = False) -> None:
        """For this person's eyes only. With `replace`, in place of the clicked message."""
        content = words(content) if isinstance(content, str) else content
        poster = self.services.poster
        if not self.body.get("response_url"):
            await poster.post(await poster.direct(self.user), content, self.trigger_id)
        elif self.place.thread_ts and not replace:
            await poster.whisper(self.place, self.user, content)
        else:
            text = fit(content.text, FALLBACK_CHARACTERS)
            sent = await self.respond(text, content.blocks, replace_original=replace)
            if sent.status_code != HTTPStatus.OK:  # unlike the Web API's client, it raises nothing
                log.warning("private reply refused with status %d", sent.status_code)


Handler = Callable[[Gesture], Awaitable[None]]


@dataclass(frozen=True)
class Subcommand:
    run: Handler
    summary: str
    arguments: str = ""
    admin_only: bool = False


@dataclass
class Routes:
    app: AsyncApp
    services: Services
    commands: dict[str, Subcommand] = field(default_factory=dict)
    work: dict[str, Work] = field(default_factory=dict)

    def on_click(self, action_id: str, handle: Handler, *, admin_only: bool = False) -> None:
        """For this id, and for `id:anything`, since ids must differ within a block."""

        async def clicked(ack: AsyncAck, body: Json, action: Json, respond: AsyncRespond) -> None:
            await ack()
            channel, value = clicked_place(body).channel, clicked_value(action)
            gesture = Gesture(body["user"]["id"], channel, value, body, respond, self.services)
            await self.attend(gesture, handle, admin_only)

        self.app.action(re.compile(f"^{re.escape(action_id)}(:|$)"))(clicked)

    async def attend(self, gesture: Gesture, handle: Handler, admin_only: bool) -> None:
        try:
            if admin_only:
                await self.services.access.require_admin(gesture.user)
            await handle(gesture)
        except Refusal as refusal:
            await gesture.reply(str(refusal))
        except Exception:
            log.exception("command or click failed")
            await gesture.reply(UNEXPECTED)

    async def run(self, job: Job) -> None:
        """A refusal is posted where the job came from. After any other error it runs again."""
        started = time.monotonic()
        try:
            try:
                await self.work[job.kind].run(job)
            except Refusal as refusal:
                await self.services.poster.post(job.place, words(str(refusal)), f"{job.id}:refusal")
        except SLACK_FAILURES as failure:
            if error_code(failure) not in NOWHERE_TO_POST:
                raise
            log.warning("nowhere to answer", exc_info=True, extra={"job": job.id})
        ms = round(1000 * (time.monotonic() - started))
        log.info("job done", extra={"job": job.id, "kind": job.kind, "ms": ms})

    async def abandon(self, job: Job, ending: Ending) -> None:
        await self.work[job.kind].abandon(job, ending)
