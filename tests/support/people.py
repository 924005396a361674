"""People in the local workspace, for tests and benchmarks that read like conversations.

    member = Person(workspace, workspace.member)
    thread = await member.asks("Who should get a coupon?")
    await thread.reply("How many rules")
    await thread.clicks("4")
    plan = await thread.reply(lambda reply: reply.images)

Wherever something is awaited, `match` is a piece of its text (in any case), a predicate, or
nothing. A wait that runs out fails with what was on the screen.
"""

import asyncio
import html
import time
from contextlib import asynccontextmanager
from pathlib import Path

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler

from bot.workspace.api.files import picture_for
from bot.workspace.blocks import controls_of, objects_in, options_of
from bot.workspace.controls import current_entry, takes_many
from bot.workspace.gestures import Gestures

PATIENCE = 20


@asynccontextmanager
async def connected(app, workspace, **options):
    """Keep a Bolt app connected over Socket Mode. Use it twice for two replicas."""
    before = len(workspace.delivery.sockets)
    handler = AsyncSocketModeHandler(app, workspace.app_token, **options)
    await handler.connect_async()
    try:
        await workspace.until(lambda: len(workspace.delivery.sockets) > before)
        yield handler
    finally:
        await handler.close_async()


async def settled(workspace, quiet=0.2):
    """Wait until all is delivered and nothing has changed for a while, to show an absence."""
    revision = None
    async with asyncio.timeout(PATIENCE):
        while workspace.tasks or revision != workspace.revision:
            revision = workspace.revision
            await asyncio.sleep(quiet)


async def _wait_for(workspace, candidates, match, patience, on_screen=None):
    def fits(shown):
        if isinstance(match, str):
            return match.casefold() in shown.text.casefold()
        return match is None or match(shown)

    try:
        async with asyncio.timeout(patience):
            return await workspace.until(lambda: next(filter(fits, candidates()), None))
    except TimeoutError:
        seen = (on_screen or candidates)()
        problem = f"Nothing matched {match!r}. Shown: {seen}. Refused: {workspace.log.refused}"
        raise AssertionError(problem) from None


def _by_label(label, labelled):
    """The thing with exactly this label, or else the first whose label contains it."""
    exact = [thing for name, thing in labelled if name == label]
    found = exact or [thing for name, thing in labelled if label.casefold() in name.casefold()]
    assert found, f"No {label!r} among {[name for name, _ in labelled]}"
    return found[0]


def _options(element):
    return [(option["text"]["text"], option["value"]) for option in options_of(element)]


class Shown:
    """Blocks in front of a person: a message, a modal or the Home tab."""

    def __init__(self, person, source):
        self.person = person
        self.workspace = person.workspace
        self.source = source

    def __repr__(self):
        return f"<{self.text!r} {self.buttons}>"

    @property
    def text(self):
        """Every word shown but for buttons and options, with entities decoded."""
        hidden = {id(part) for _, c in controls_of(self.blocks) for part in objects_in(c)}
        return "\n".join(
            html.unescape(part["text"])
            for part in objects_in(self.blocks)
            if isinstance(part.get("text"), str) and id(part) not in hidden
        )

    @property
    def buttons(self):
        return [c["text"]["text"] for _, c in controls_of(self.blocks) if c["type"] == "button"]

    @property
    def options(self):
        return [label for _, c in controls_of(self.blocks) for label, _ in _options(c)]

    def _choices(self):
        for block, control in controls_of(self.blocks):
            ids = (block["block_id"], control["action_id"])
            if control["type"] == "button":
                yield control["text"]["text"], (*ids, None)
            for label, value in _options(control):
                yield label, (*ids, [value] if takes_many(control) else value)

    async def clicks(self, label, by=None):
        """Press a button, or pick an option of any menu, by its label."""
        choice = _by_label(label, list(self._choices()))
        await (by or self.person).gestures.act(self.source, *choice)


class Reply(Shown):
    """A message of the bot's. `source` is the live message; `seconds` is how long it took."""

    def __init__(self, person, message, since=0.0):
        super().__init__(person, message)
        self.seconds = message.changed_at - since

    @property
    def blocks(self):
        return self.source.blocks

    @property
    def text(self):
        return super().text if self.blocks else html.unescape(self.source.text)

    @property
    def ephemeral(self):
        return self.source.only_for is not None

    @property
    def files(self):
        return self.source.files

    @property
    def images(self):
        """The pictures that really show, in blocks or attached: files with `content`."""
        named = [part["slack_file"] for part in objects_in(self.blocks) if "slack_file" in part]
        files = [picture_for(reference, self.workspace) for reference in named] + self.files
        return [f for f in files if f and f.channels and f.mimetype.startswith("image/")]


class Form(Shown):
    """A modal, or the Home tab."""

    @property
    def blocks(self):
        return self.source.body["blocks"]

    @property
    def title(self):
        return self.source.body.get("title", {}).get("text", "")

    @property
    def text(self):
        return f"{self.title}\n{super().text}".strip()

    @property
    def errors(self):
        """Messages by the label of their field."""
        labels = {block["block_id"]: label for label, (block, _) in self._fields()}
        return {labels[block_id]: error for block_id, error in self.source.errors.items()}

    @property
    def values(self):
        """What each field holds now, by its label."""
        return {label: current_entry(self.source, *field) for label, field in self._fields()}

    def _fields(self):
        return [(b["label"]["text"], (b, c)) for b, c in controls_of(self.blocks) if "label" in b]

    async def fills(self, answers):
        """By label or block id: text, option labels, channels, or files as `Person.asks` takes."""
        by_id = {block["block_id"]: (block, c) for block, c in controls_of(self.blocks)}
        for label, answer in answers.items():
            block, control = by_id.get(label) or _by_label(label, self._fields())
            ids = (block["block_id"], control["action_id"])
            await self.person.gestures.act(self.source, *ids, self._entry(control, answer))

    def _entry(self, control, answer):
        if control["type"] == "file_input":
            return [file.id for file in self.person.uploads(answer)]
        entries = [getattr(a, "id", a) for a in (answer if isinstance(answer, list) else [answer])]
        if options := _options(control):
            entries = [_by_label(str(entry), options) for entry in entries]
        return entries if takes_many(control) else str(entries[0])

    async def submits(self, answers=None):
        """Fill in and submit; returns `errors`. `Person.modal` gives whatever comes next."""
        await self.fills(answers or {})
        await self.person.gestures.submit(self.source)
        return self.errors

    async def closes(self):
        self.person.gestures.close(self.source)


class Thread:
    """A thread as one person sees it; with no `root`, the top level of a channel."""

    def __init__(self, person, channel, root=None, since=None):
        self.person = person
        self.channel = channel
        self.root = root
        self.ts = root.ts if root else None
        self.since = root.posted_at if root else since or time.monotonic()
        self.started = self.since

    @property
    def link(self):
        return f"{self.person.workspace.url}/archives/{self.channel.id}/p{self.ts.replace('.', '')}"

    @property
    def replies(self):
        """All that the bot has said here."""
        return [
            Reply(self.person, message, self.since)
            for message in self.channel.replies(self.ts)
            if message.user is self.person.workspace.bot
            and message.only_for in (None, self.person.id)
            and message.changed_at >= self.started
        ]

    @property
    def new_replies(self):
        """What the bot has posted or edited since the last `says` or `clicks`."""
        return [reply for reply in self.replies if reply.source.changed_at >= self.since]

    async def reply(self, match=None, patience=PATIENCE):
        """Wait for the first of `new_replies` that matches."""
        return await _wait_for(
            self.person.workspace, lambda: self.new_replies, match, patience, lambda: self.replies
        )

    async def says(self, text, *, by=None, files=(), broadcast=False):
        """Write `@nextbest` in the text to mention the bot."""
        person, self.since = by or self.person, time.monotonic()
        uploads = person.uploads(files)
        return person.gestures.post(self.channel.id, text, self.ts, uploads, broadcast=broadcast)

    async def clicks(self, label, *, by=None, patience=PATIENCE):
        """Wait for a button or option with this label, and press the newest."""

        def offers(reply):
            return any(label.casefold() in name.casefold() for name, _ in reply._choices())

        workspace = self.person.workspace
        reply = await _wait_for(workspace, lambda: self.replies[::-1], offers, patience)
        self.since = time.monotonic()
        await reply.clicks(label, by)


class Person:
    def __init__(self, workspace, user):
        self.workspace = workspace
        self.user = user
        self.id = user.id
        self.gestures = Gestures(workspace.delivery, user)

    @property
    def dm(self):
        return self.workspace.direct_channel(self.id)

    def uploads(self, files):
        """`files` is a path, a list of paths, or a dict of contents by name."""
        if not isinstance(files, dict):
            paths = [files] if isinstance(files, Path) else files
            files = {path.name: path.read_bytes() for path in paths}
        return [
            self.gestures.upload(name, content.encode() if isinstance(content, str) else content)
            for name, content in files.items()
        ]

    async def asks(self, text, channel=None, *, files=()):
        """Start a thread with the bot, mentioning it except in a DM. Default: #marketing."""
        mention = "" if channel and channel.kind == "im" else f"@{self.workspace.bot.name} "
        return await self.posts(mention + text, channel, files=files)

    async def posts(self, text, channel=None, *, files=()):
        channel = channel or self.workspace.marketing
        root = self.gestures.post(channel.id, text, files=self.uploads(files))
        return Thread(self, channel, root)

    async def edits(self, message, text):
        self.gestures.edit(message, text)

    def watches(self, channel=None):
        """What the bot says from now on at the top level of a channel."""
        return Thread(self, channel or self.workspace.marketing)

    async def runs(self, command, channel=None, *, thread=None):
        """Run a slash command; returns the channel's top level, where its answer will be."""
        top = self.watches(thread.channel if thread else channel)
        await self.gestures.command(top.channel.id, command, thread.ts if thread else None)
        return top

    @property
    def modals(self):
        return [Form(self, view) for view in self.workspace.modals[self.id]]

    async def modal(self, match=None, patience=PATIENCE):
        """Wait until the uppermost modal matches."""
        return await _wait_for(self.workspace, lambda: self.modals[-1:], match, patience)

    async def opens_home(self, match=None, patience=PATIENCE):
        self.workspace.homes.pop(self.id, None)
        self.gestures.open_home()
        return await self.home(match, patience)

    async def home(self, match=None, patience=PATIENCE):
        """Wait until the Home tab, already open, matches."""

        def published():
            return [Form(self, view)] if (view := self.workspace.homes.get(self.id)) else []

        return await _wait_for(self.workspace, published, match, patience)
