"""The browser's side: the page, a live picture of what one person sees, and their gestures."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from bot.workspace.blocks import controls_of
from bot.workspace.controls import current_entry
from bot.workspace.delivery import Delivery
from bot.workspace.gestures import Gestures
from bot.workspace.records import PICTURE_TYPES, Channel, Json, Message, SlackError, User, View

STATIC = Path(__file__).parent / "static"
FRAME_SECONDS = 0.02


class Page:
    def __init__(self, delivery: Delivery, samples: Sequence[str]) -> None:
        self.delivery = delivery
        self.state = delivery.state
        self.samples = list(samples)
        self.notice = ""
        self.sockets: set[web.WebSocketResponse] = set()
        self.routes = [
            web.get("/", self._serve_index),
            web.get("/archives/{channel}/{message}", self._serve_index),
            web.static("/static", STATIC),
            web.get("/page/files/{file}", self._serve_file),
            web.get("/page/watch/{user}", self._serve_pictures),
            web.post("/page/upload/{user}", self._serve_upload),
            web.post("/page/do/{user}", self._serve_gesture),
        ]

    async def _serve_index(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    async def _serve_file(self, request: web.Request) -> web.Response:
        file = self.state.files.get(request.match_info["file"])
        if file is None or not file.channels:
            raise web.HTTPNotFound
        how = "inline" if file.mimetype in PICTURE_TYPES else "attachment"
        headers = {"Content-Disposition": f"{how}; filename*=UTF-8''{quote(file.name, safe='')}"}
        return web.Response(body=file.content, content_type=file.mimetype, headers=headers)

    async def _serve_pictures(self, request: web.Request) -> web.StreamResponse:
        user, socket = self._user(request), web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        self.sockets.add(socket)
        painter = asyncio.create_task(self._keep_painting(socket, user))
        try:
            await socket.receive()
        finally:
            painter.cancel()
            self.sockets.remove(socket)
        return socket

    async def _keep_painting(self, socket: web.WebSocketResponse, user: User) -> None:
        while not socket.closed:
            painted = self.state.revision
            await socket.send_json(self._picture(user))
            await self.state.changed_since(painted)
            await asyncio.sleep(FRAME_SECONDS)

    async def _serve_upload(self, request: web.Request) -> web.Response:
        person = Gestures(self.delivery, self._user(request))
        file = person.upload(request.query["name"], await request.read())
        return web.json_response({"id": file.id})

    async def _serve_gesture(self, request: web.Request) -> web.Response:
        person = Gestures(self.delivery, self._user(request))
        try:
            posted = await self._perform(person, await request.json())
        except SlackError as error:
            return web.json_response({"error": " ".join(error.details) or error.code}, status=400)
        except KeyError:
            return web.json_response({"error": "That is no longer there."}, status=400)
        return web.json_response({"ts": posted.ts} if posted else {})

    async def _perform(self, person: Gestures, gesture: Json) -> Message | None:
        match gesture["type"]:
            case "say" if gesture["text"].startswith("/"):
                await person.command(gesture["channel"], gesture["text"], gesture.get("thread"))
            case "say":
                files = [self.state.files[file_id] for file_id in gesture.get("files", [])]
                thread_ts = gesture.get("thread")
                return person.post(gesture["channel"], gesture["text"], thread_ts, files)
            case "act":
                where = self._view(person.user, gesture) or self._message(gesture)
                await person.act(where, gesture["block"], gesture["action"], gesture.get("entry"))
            case "submit" if view := self._view(person.user, gesture):
                await person.submit(view)
            case "close" if view := self._view(person.user, gesture):
                person.close(view, whole_stack=gesture.get("all", False))
            case "home":
                person.open_home()
        return None

    def _user(self, request: web.Request) -> User:
        """The person named, or else the first one."""
        people = {user.id: user for user in self.state.users.values() if not user.bot_id}
        return people.get(request.match_info["user"]) or next(iter(people.values()))

    def _view(self, user: User, gesture: Json) -> View | None:
        """The view that a gesture names, brought up to date with what was typed into it."""
        for view in (*self.state.modals[user.id], self.state.homes.get(user.id)):
            if view and view.id == gesture.get("view"):
                view.entered |= {(b, a): entry for b, a, entry in gesture.get("entries", [])}
                return view
        return None

    def _message(self, gesture: Json) -> Message:
        return self.state.channels[gesture["channel"]].messages[gesture["ts"]]

    def _picture(self, user: User) -> Json:
        state = self.state
        state.direct_channel(user.id)
        stack, home = state.modals[user.id], state.homes.get(user.id)
        return {
            "me": user.id,
            "bot": state.bot.id,
            "online": self.delivery.listening,
            "notice": self.notice,
            "samples": self.samples,
            "commands": list(state.app.commands.values()),
            "users": {u.id: {"name": u.name, "bot": bool(u.bot_id)} for u in state.users.values()},
            "channels": [
                self._channel_picture(channel, user)
                for channel in state.channels.values()
                if user.id in channel.members
            ],
            "modal": _view_picture(stack[-1]) if stack else None,
            "home": _view_picture(home) if home else None,
        }

    def _channel_picture(self, channel: Channel, user: User) -> Json:
        messages = [
            message.as_slack(self.state.url) | {"ephemeral": bool(message.only_for)}
            for message in channel.messages.values()
            if message.only_for in (None, user.id)
        ]
        return {"id": channel.id, "name": channel.name, "kind": channel.kind, "messages": messages}


def _view_picture(view: View) -> Json:
    entries = [
        (block["block_id"], element["action_id"], current_entry(view, block, element))
        for block, element in controls_of(view.body["blocks"])
    ]
    return view.as_slack() | {"errors": view.errors, "entries": entries}
