"""The things that a Slack workspace holds, and the shapes in which Slack reports them."""

import mimetypes
import secrets
import time
from dataclasses import dataclass, field
from typing import Any, Literal, Self

Json = dict[str, Any]
Kind = Literal["channel", "group", "im"]

TEAM = "T0LOCAL0000"
APP = "A0NEXTBEST0"
BOT = "B0NEXTBEST0"
SCOPE_FAMILY = {"channel": "channels", "group": "groups", "im": "im"}
PICTURE_TYPES = {"image/png", "image/jpeg", "image/gif"}


class SlackError(Exception):
    """Something that Slack would refuse, under Slack's own error code."""

    def __init__(self, code: str, *details: str) -> None:
        super().__init__(code, *details)
        self.code = code
        self.details = list(details)


def new_id(prefix: str) -> str:
    return prefix + secrets.token_hex(5).upper()


def without_blanks(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


@dataclass(frozen=True)
class Installation:
    """What the app was granted, and what it subscribes to."""

    name: str
    scopes: frozenset[str]
    events: frozenset[str]
    commands: dict[str, Json]

    @classmethod
    def from_manifest(cls, manifest: Json) -> Self:
        commands = manifest["features"].get("slash_commands", [])
        return cls(
            name=manifest["display_information"]["name"],
            scopes=frozenset(manifest["oauth_config"]["scopes"]["bot"]),
            events=frozenset(manifest["settings"]["event_subscriptions"]["bot_events"]),
            commands={command["command"]: command for command in commands},
        )


@dataclass
class User:
    id: str
    name: str
    admin: bool = False
    guest: bool = False
    team: str = TEAM
    bot_id: str | None = None

    def as_slack(self) -> Json:
        return {
            "id": self.id,
            "team_id": self.team,
            "name": self.name.lower(),
            "real_name": self.name,
            "profile": {"display_name": self.name, "real_name": self.name},
            "deleted": False,
            "is_admin": self.admin,
            "is_owner": False,
            "is_primary_owner": False,
            "is_restricted": self.guest,
            "is_ultra_restricted": False,
            "is_bot": self.bot_id is not None,
        }


@dataclass
class File:
    name: str
    user: str
    content: bytes = b""
    title: str = ""
    alt_text: str = ""
    id: str = field(default_factory=lambda: new_id("F"))
    completed: bool = True
    ready_at: float = 0
    channels: set[str] = field(default_factory=set)

    @property
    def ready(self) -> bool:
        return self.completed and time.monotonic() >= self.ready_at

    @property
    def mimetype(self) -> str:
        return mimetypes.guess_type(self.name)[0] or "application/octet-stream"

    def as_slack(self, base_url: str) -> Json:
        address = f"{base_url}/files-pri/{self.id}"
        return {
            "id": self.id,
            "name": self.name,
            "title": self.title or self.name,
            "user": self.user,
            "size": len(self.content),
            "mimetype": self.mimetype if self.ready else "",
            "filetype": self.name.rpartition(".")[2].lower() if self.ready else "",
            "url_private": address,
            "url_private_download": f"{address}?download=1",
            "permalink": f"{base_url}/page/files/{self.id}",
            "channels": sorted(self.channels),
            "shares": {"public": {id_: [] for id_ in self.channels}} if self.channels else {},
        }


@dataclass
class Message:
    """`posted_at` and `changed_at` are readings of `time.monotonic`."""

    channel: str
    user: User
    text: str
    ts: str = ""
    thread_ts: str | None = None
    blocks: list[Json] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    metadata: Json | None = None
    subtype: str | None = None
    edited: Json | None = None
    only_for: str | None = None
    posted_at: float = field(default_factory=time.monotonic)
    changed_at: float = field(default_factory=time.monotonic)

    def as_slack(self, base_url: str) -> Json:
        optional = {
            "subtype": self.subtype,
            "thread_ts": self.thread_ts,
            "blocks": self.blocks,
            "files": [file.as_slack(base_url) for file in self.files],
            "edited": self.edited,
            "bot_id": self.user.bot_id,
        }
        always = {"type": "message", "user": self.user.id, "team": self.user.team}
        return always | {"text": self.text, "ts": self.ts} | without_blanks(optional)


@dataclass
class Channel:
    id: str
    name: str
    kind: Kind
    members: set[str]
    external: bool = False
    archived: bool = False
    messages: dict[str, Message] = field(default_factory=dict)

    def replies(self, thread_ts: str) -> list[Message]:
        return [message for message in self.messages.values() if message.thread_ts == thread_ts]

    def as_slack(self, bot_user: str) -> Json:
        common = {"id": self.id, "is_im": self.kind == "im", "is_archived": self.archived}
        if self.kind == "im":
            return common | {"user": min(self.members - {bot_user})}
        return common | {
            "name": self.name,
            "is_channel": True,
            "is_mpim": False,
            "is_private": self.kind == "group",
            "is_member": bot_user in self.members,
            "is_shared": self.external,
            "is_ext_shared": self.external,
            "is_pending_ext_shared": False,
        }


@dataclass
class View:
    """A modal or a Home tab. `entered` holds what was typed, by block id and action id."""

    user: str
    body: Json
    id: str = field(default_factory=lambda: new_id("V"))
    hash: str = field(default_factory=lambda: new_id(""))
    entered: dict[tuple[str, str], Any] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    def replace(self, body: Json) -> None:
        self.body, self.hash, self.errors = body, new_id(""), {}
        kept = {block["block_id"] for block in body["blocks"]}
        self.entered = {ids: entry for ids, entry in self.entered.items() if ids[0] in kept}

    def as_slack(self) -> Json:
        identity = {"id": self.id, "hash": self.hash, "team_id": TEAM, "app_id": APP, "bot_id": BOT}
        blank = {"private_metadata": "", "callback_id": "", "state": {"values": {}}}
        return blank | self.body | identity
