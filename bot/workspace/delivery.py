"""Carries payloads to the app, over Socket Mode or signed HTTP, and waits for its ack."""

import asyncio
import json
import time
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

from aiohttp import ClientError, ClientSession, WSMsgType, web
from slack_sdk.signature import SignatureVerifier

from bot.workspace.records import APP, SCOPE_FAMILY, TEAM, Channel, Json, Message, new_id
from bot.workspace.state import State
from bot.workspace.switches import Ack

MOST_SOCKETS = 10


class Delivery:
    def __init__(self, state: State) -> None:
        self.state = state
        self.request_url: str | None = None
        self.sockets: deque[web.WebSocketResponse] = deque()
        self._tickets: set[str] = set()
        self._awaited: dict[str, asyncio.Future[Json]] = {}

    @property
    def listening(self) -> bool:
        return bool(self.sockets or self.request_url)

    def socket_url(self) -> str:
        ticket = uuid.uuid4().hex
        self._tickets.add(ticket)
        return f"{self.state.url.replace('http', 'ws', 1)}/link/{ticket}"

    async def serve_socket(self, request: web.Request) -> web.StreamResponse:
        if request.match_info["ticket"] not in self._tickets or len(self.sockets) >= MOST_SOCKETS:
            raise web.HTTPForbidden
        self._tickets.remove(request.match_info["ticket"])
        if self.state.switches.sockets_to_refuse:
            self.state.switches.sockets_to_refuse -= 1
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        hello = {"type": "hello", "num_connections": len(self.sockets) + 1}
        await socket.send_json(hello | {"connection_info": {"app_id": APP}})
        self.sockets.append(socket)
        self.state.touch()
        try:
            async for frame in socket:
                ack = frame.json() if frame.type is WSMsgType.TEXT else {}
                awaited = self._awaited.pop(ack.get("envelope_id", ""), None)
                if awaited and not awaited.done():
                    awaited.set_result(ack.get("payload") or {})
        finally:
            self._forget(socket)
        return socket

    async def drop_sockets(self, reason: str | None = None) -> None:
        """Close every connection, after a `disconnect` frame if there is a reason to give."""
        for socket in list(self.sockets):
            self._forget(socket)
            if reason:
                await socket.send_json({"type": "disconnect", "reason": reason})
            await socket.close()

    def announce(self, message: Message, previous: Json | None = None) -> None:
        """Send the events that a new message causes, or an edited one, given what it was."""
        state, channel = self.state, self.state.channels[message.channel]
        if state.bot.id not in channel.members or message.only_for:
            return
        body = message.as_slack(state.url)
        if root := channel.messages.get(message.thread_ts or ""):
            body["parent_user_id"] = root.user.id
        if channel.external:
            body["user_team"] = message.user.team
            if message.files:
                stubs = [{"id": f.id, "file_access": "check_file_info"} for f in message.files]
                body["files"] = stubs
        event, family = body, SCOPE_FAMILY[channel.kind]
        if previous:
            change = {"subtype": "message_changed", "hidden": True, "ts": state.next_ts()}
            event = {"type": "message", "message": body, "previous_message": previous} | change
        place = {"channel": channel.id, "event_ts": event["ts"]}
        event = event | place | {"channel_type": channel.kind}
        events = [(f"message.{family}", f"{family}:history", event)]
        if f"<@{state.bot.id}>" in message.text and channel.kind != "im":
            mention = ("app_mention", "app_mentions:read", body | place | {"type": "app_mention"})
            events.insert(0 if state.switches.mention_first else 1, mention)
        for subscription, scope, payload in events:
            self.emit(subscription, payload, scope, channel)

    @contextmanager
    def editing(self, message: Message) -> Iterator[None]:
        previous = message.as_slack(self.state.url)
        yield
        message.changed_at = time.monotonic()
        self.state.touch()
        self.announce(message, previous)

    def emit(
        self, subscription: str, event: Json, scope: str = "", channel: Channel | None = None
    ) -> None:
        state = self.state
        if subscription not in state.app.events or (scope and scope not in state.app.scopes):
            return
        state.log.events.add(subscription)
        if scope:
            state.use_scope(scope)
        installed = {"enterprise_id": None, "team_id": TEAM, "user_id": state.bot.id}
        body = {
            "type": "event_callback",
            "team_id": TEAM,
            "api_app_id": APP,
            "event_id": new_id("Ev"),
            "event_time": int(time.time()),
            "authorizations": [installed | {"is_bot": True, "is_enterprise_install": False}],
            "is_ext_shared_channel": bool(channel and channel.external),
            "event": event,
        }
        for attempt in range(2 if state.switches.deliver_twice else 1):
            state.spawn(self._send_until_acked(body, attempt))

    async def send(self, kind: str, payload: Json, attempt: int = 0) -> Json | None:
        """The ack's payload, or None if no ack came in time."""
        timing = self.state.switches.timing
        await asyncio.sleep(timing.delivery)
        started, ack = time.monotonic(), None
        carry = self._by_http if self.request_url else self._by_socket
        with suppress(TimeoutError, ClientError, ConnectionError):
            async with asyncio.timeout(timing.ack_window):
                ack = await carry(kind, payload, attempt)
        self.state.log.acks.append(Ack(kind, None if ack is None else time.monotonic() - started))
        return ack

    async def _send_until_acked(self, body: Json, first_attempt: int) -> None:
        pauses = (0, *self.state.switches.timing.retries)
        for attempt in range(first_attempt, len(pauses)):
            await asyncio.sleep(pauses[attempt])
            if await self.send("events_api", body, attempt) is not None:
                return
            # Slack's retries span minutes; shortened ones must still outlast a restart.
            await self.state.until(lambda: self.listening)

    async def _by_socket(self, kind: str, payload: Json, attempt: int) -> Json:
        await self.state.until(lambda: self.sockets)
        self.sockets.rotate()
        id_ = str(uuid.uuid4())
        envelope: Json = {"envelope_id": id_, "type": kind, "payload": payload}
        envelope["accepts_response_payload"] = kind != "events_api"
        if kind == "events_api":
            envelope |= {"retry_attempt": attempt, "retry_reason": "timeout" if attempt else ""}
        ack = self._awaited[id_] = asyncio.Future[Json]()
        try:
            await self.sockets[0].send_json(envelope)
            return await ack
        finally:
            self._awaited.pop(id_, None)

    async def _by_http(self, kind: str, payload: Json, attempt: int) -> Json:
        body, content_type = json.dumps(payload), "application/json"
        if kind != "events_api":
            body = urlencode(payload if kind == "slash_commands" else {"payload": body})
            content_type = "application/x-www-form-urlencoded"
        now = str(int(time.time()))
        signer = SignatureVerifier(self.state.signing_secret)
        headers = {
            "content-type": content_type,
            "x-slack-request-timestamp": now,
            "x-slack-signature": signer.generate_signature(timestamp=now, body=body) or "",
        }
        if attempt:
            headers |= {"x-slack-retry-num": str(attempt), "x-slack-retry-reason": "http_timeout"}
        async with (
            ClientSession(raise_for_status=True) as session,
            session.post(self.request_url or "", data=body, headers=headers) as response,
        ):
            text = await response.text()
        if text and response.content_type == "application/json":
            return dict(json.loads(text))
        return {"text": text} if text else {}

    def _forget(self, socket: web.WebSocketResponse) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)
            self.state.touch()
