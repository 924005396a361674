"""What a person can do in Slack's client, and what the app is told of it."""

import time
import uuid
from collections.abc import Sequence
from typing import Any

from bot.workspace.api.arguments import Arguments
from bot.workspace.api.chat import Chat
from bot.workspace.api.views import Views
from bot.workspace.blocks import controls_of
from bot.workspace.controls import form_errors, report, report_view
from bot.workspace.delivery import Delivery
from bot.workspace.markup import encode
from bot.workspace.records import APP, TEAM, File, Json, Message, SlackError, User, View
from bot.workspace.state import Ticket

RESPONSES_ALLOWED = 5


class Gestures:
    """One person's client. A gesture that Slack would not let through raises `SlackError`."""

    def __init__(self, delivery: Delivery, user: User) -> None:
        self.delivery = delivery
        self.state = delivery.state
        self.user = user

    def upload(self, name: str, content: bytes) -> File:
        file = File(name, self.user.id, content)
        self.state.files[file.id] = file
        return file

    def post(
        self,
        channel_id: str,
        text: str,
        thread_ts: str | None = None,
        files: Sequence[File] = (),
        *,
        broadcast: bool = False,
    ) -> Message:
        channel = self.state.channel_open_to(self.user, channel_id)
        message = Message(channel.id, self.user, encode(text, self.state), thread_ts=thread_ts)
        message.files = list(files)
        message.subtype = "thread_broadcast" if broadcast else "file_share" if files else None
        self.delivery.announce(self.state.store(message))
        return message

    def edit(self, message: Message, text: str) -> None:
        with self.delivery.editing(message):
            message.text = encode(text, self.state)
            message.edited = {"user": self.user.id, "ts": self.state.next_ts()}

    async def command(self, channel_id: str, line: str, thread_ts: str | None = None) -> None:
        channel = self.state.channel_open_to(self.user, channel_id)
        name, _, text = line.strip().partition(" ")
        command = self.state.app.commands.get(name)
        if command is None or self.user.team != TEAM:
            raise SlackError("unknown_command", f"{name} is not a valid command.")
        if thread_ts:
            raise SlackError("not_in_threads", f"{name} is not supported in threads.")
        self.state.use_scope("commands")
        url, ticket = self._response_url(channel.id)
        payload = {
            "command": name,
            "text": encode(text, self.state) if command.get("should_escape") else text,
            "user_id": self.user.id,
            "user_name": self.user.name.lower(),
            "channel_id": channel.id,
            "channel_name": channel.name,
            "team_id": TEAM,
            "api_app_id": APP,
            "response_url": url,
            "trigger_id": self._trigger(),
        }
        if ack := await self._ask("slash_commands", payload):
            Chat(self.delivery).respond(ticket, Arguments(ack))

    async def act(
        self, where: Message | View, block_id: str, action_id: str, entry: Any = None
    ) -> None:
        """Click a button, or change a control, in a message, a modal or the Home tab."""
        block, element = _find_control(where, block_id, action_id)
        action = report(element, entry, self.state)
        if isinstance(where, View):
            where.entered[block_id, action_id] = entry
        if block["type"] == "input":
            return
        action |= {"block_id": block_id, "action_id": action_id, "action_ts": self.state.next_ts()}
        context = self._in_view(where) if isinstance(where, View) else self._in_message(where)
        await self._interact("block_actions", context | {"actions": [action]})

    async def submit(self, view: View) -> None:
        if "submit" not in view.body:
            raise SlackError("not_submittable", "This form has no submit button.")
        view.errors = form_errors(view)
        self.state.touch()
        if not view.errors:
            ack = await self._interact("view_submission", {"view": report_view(view, self.state)})
            Views(self.state).answer_submission(view, ack)

    def close(self, view: View, *, whole_stack: bool = False) -> None:
        stack = self.state.modals[self.user.id]
        stack[:] = [] if whole_stack else [other for other in stack if other is not view]
        self.state.touch()

    def open_home(self) -> None:
        channel = self.state.direct_channel(self.user.id)
        event = {"type": "app_home_opened", "user": self.user.id, "channel": channel.id}
        self.delivery.emit(
            "app_home_opened", event | {"tab": "home", "event_ts": self.state.next_ts()}
        )

    def _in_view(self, view: View) -> Json:
        container = {"type": "view", "view_id": view.id}
        return {"container": container, "view": report_view(view, self.state)}

    def _in_message(self, message: Message) -> Json:
        channel = self.state.channel_seen_by(self.user, message.channel)
        container = {
            "type": "message",
            "message_ts": message.ts,
            "channel_id": channel.id,
            "is_ephemeral": bool(message.only_for),
        } | ({"thread_ts": message.thread_ts} if message.thread_ts else {})
        return {
            "container": container,
            "channel": {"id": channel.id, "name": channel.name},
            "response_url": self._response_url(channel.id, message)[0],
            "state": {"values": {}},
        } | ({} if message.only_for else {"message": message.as_slack(self.state.url)})

    async def _interact(self, kind: str, details: Json) -> Json:
        name = self.user.name.lower()
        payload = {
            "type": kind,
            "user": {"id": self.user.id, "username": name, "name": name, "team_id": self.user.team},
            "team": {"id": TEAM, "domain": "local"},
            "api_app_id": APP,
            "trigger_id": self._trigger(),
        }
        return await self._ask("interactive", payload | details)

    async def _ask(self, kind: str, payload: Json) -> Json:
        ack = await self.delivery.send(kind, payload)
        if ack is None:
            raise SlackError("operation_timeout", f"{self.state.app.name} did not answer in time.")
        return ack

    def _trigger(self) -> str:
        id_, life = uuid.uuid4().hex, self.state.switches.timing.trigger_life
        self.state.triggers[id_] = Ticket(self.user.id, time.monotonic() + life, uses_left=1)
        return id_

    def _response_url(self, channel_id: str, message: Message | None = None) -> tuple[str, Ticket]:
        id_ = uuid.uuid4().hex
        expires_at = time.monotonic() + self.state.switches.timing.response_url_life
        ticket = Ticket(self.user.id, expires_at, RESPONSES_ALLOWED, channel_id, message)
        self.state.response_urls[id_] = ticket
        return f"{self.state.url}/respond/{id_}", ticket


def _find_control(where: Message | View, block_id: str, action_id: str) -> tuple[Json, Json]:
    blocks = where.body["blocks"] if isinstance(where, View) else where.blocks
    for block, element in controls_of(blocks):
        if (block["block_id"], element["action_id"]) == (block_id, action_id):
            return block, element
    raise SlackError("control_not_found", "That control is no longer there.")
