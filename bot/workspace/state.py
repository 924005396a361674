"""Everything in the workspace at this moment, and a way to wait for it to change."""

import asyncio
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.workspace.records import (
    BOT,
    TEAM,
    Channel,
    File,
    Installation,
    Kind,
    Message,
    SlackError,
    User,
    View,
)
from bot.workspace.switches import Log, Switches

T = TypeVar("T")


@dataclass
class Ticket:
    """A `trigger_id` or a `response_url`: the right to answer one gesture, for a while."""

    user: str
    expires_at: float
    uses_left: int
    channel: str = ""
    message: Message | None = None


class State:
    def __init__(self, app: Installation) -> None:
        self.app = app
        self.url = ""
        self.bot_token = f"xoxb-local-{secrets.token_hex(12)}"
        self.app_token = f"xapp-local-{secrets.token_hex(12)}"
        self.signing_secret = secrets.token_hex(16)
        self.switches = Switches()
        self.log = Log()
        self.users: dict[str, User] = {}
        self.channels: dict[str, Channel] = {}
        self.files: dict[str, File] = {}
        self.modals: dict[str, list[View]] = defaultdict(list)
        self.homes: dict[str, View] = {}
        self.triggers: dict[str, Ticket] = {}
        self.response_urls: dict[str, Ticket] = {}
        self.revision = 0
        self.tasks: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._last_microsecond = 0
        self.bot = self.add_user(app.name, bot_id=BOT)

    def add_user(
        self,
        name: str,
        *,
        admin: bool = False,
        guest: bool = False,
        team: str = TEAM,
        bot_id: str | None = None,
    ) -> User:
        """Add someone who is in no channel yet. Another `team` makes them an outsider."""
        user = User(stable_id("U", name), name, admin, guest, team, bot_id)
        return self.users.setdefault(user.id, user)

    def add_channel(
        self, name: str, *members: User, private: bool = False, external: bool = False
    ) -> Channel:
        ids = {member.id for member in members}
        kind: Kind = "group" if private else "channel"
        channel = Channel(stable_id("C", name), name, kind, ids, external)
        return self.channels.setdefault(channel.id, channel)

    def direct_channel(self, user_id: str) -> Channel:
        if user_id not in self.users:
            raise SlackError("user_not_found")
        channel = Channel(f"D{user_id[1:]}", "directmessage", "im", {user_id, self.bot.id})
        return self.channels.setdefault(channel.id, channel)

    def channel_seen_by(self, user: User, channel_id: str) -> Channel:
        channel = self.channels.get(channel_id)
        if channel is None or (channel.kind != "channel" and user.id not in channel.members):
            raise SlackError("channel_not_found")
        return channel

    def channel_open_to(self, user: User, channel_id: str) -> Channel:
        channel = self.channel_seen_by(user, channel_id)
        if user.id not in channel.members:
            raise SlackError("not_in_channel")
        if channel.archived:
            raise SlackError("is_archived")
        return channel

    def use_scope(self, scope: str) -> None:
        self.log.scopes.add(scope)
        if scope not in self.app.scopes:
            raise SlackError("missing_scope", scope)

    def next_ts(self) -> str:
        self._last_microsecond = max(self._last_microsecond + 1, time.time_ns() // 1000)
        return "{}.{:06d}".format(*divmod(self._last_microsecond, 1_000_000))

    def store(self, message: Message) -> Message:
        messages = self.channels[message.channel].messages
        if message.thread_ts:
            if message.thread_ts not in messages:
                raise SlackError("cannot_reply_to_message")
            message.thread_ts = messages[message.thread_ts].thread_ts or message.thread_ts
        message.ts = self.next_ts()
        messages[message.ts] = message
        for file in message.files:
            self.files[file.id] = file
            file.channels.add(message.channel)
        self.touch()
        return message

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    def touch(self) -> None:
        self.revision += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def changed_since(self, revision: int) -> None:
        await self.until(lambda: self.revision > revision)

    async def until(self, look: Callable[[], T | None]) -> T:
        """Look again after every change, until something is found."""
        while not (found := look()):
            await self._changed.wait()
        return found


def stable_id(prefix: str, name: str) -> str:
    """The same id on every run, so that datasets granted to a channel outlast a restart."""
    return (prefix + re.sub(r"[^A-Z0-9]", "", name.upper())).ljust(11, "0")
