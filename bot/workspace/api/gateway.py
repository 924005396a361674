"""The way in for every Web API call: token, scope, rate limit and fault, then the method."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from bot.workspace.api.arguments import Arguments
from bot.workspace.api.chat import Chat
from bot.workspace.api.directory import Directory
from bot.workspace.api.files import Files
from bot.workspace.api.views import Views
from bot.workspace.delivery import Delivery
from bot.workspace.records import Json, SlackError
from bot.workspace.switches import Fault

CONNECT = "apps.connections.open"


class Gateway:
    def __init__(self, delivery: Delivery) -> None:
        self.state = state = delivery.state
        chat, files = Chat(delivery), Files(delivery)
        views, directory = Views(state), Directory(state)
        # Methods with no scope here need none, or one that depends on the kind of channel.
        self.methods: dict[str, tuple[Callable[[Arguments], Json], str | None]] = {
            CONNECT: (lambda _: {"url": delivery.socket_url()}, None),
            "auth.test": (directory.auth_test, None),
            "chat.postMessage": (chat.post_message, "chat:write"),
            "chat.postEphemeral": (chat.post_ephemeral, "chat:write"),
            "chat.update": (chat.update, "chat:write"),
            "chat.delete": (chat.delete, "chat:write"),
            "conversations.history": (directory.history, None),
            "conversations.info": (directory.channel_info, None),
            "conversations.members": (directory.members, None),
            "conversations.open": (directory.open, "im:write"),
            "conversations.replies": (directory.replies, None),
            "users.info": (directory.user_info, "users:read"),
            "files.getUploadURLExternal": (files.get_upload_url, "files:write"),
            "files.completeUploadExternal": (files.complete_upload, "files:write"),
            "files.info": (files.info, "files:read"),
            "views.open": (views.open, None),
            "views.push": (views.push, None),
            "views.update": (views.update, None),
            "views.publish": (views.publish, None),
        }
        self.routes = [
            web.route("*", "/api/{method}", self._serve),
            web.get("/link/{ticket}", delivery.serve_socket),
            web.post("/respond/{ticket}", chat.serve_response_url),
            web.post("/upload/{file}", files.serve_upload),
            web.get("/files-pri/{file}", files.serve_download),
            web.get("/signin", files.serve_sign_in),
        ]

    async def _serve(self, request: web.Request) -> web.Response:
        state, method = self.state, request.match_info["method"]
        args = await Arguments.of(request)
        await asyncio.sleep(state.switches.timing.api_call)
        state.log.methods[method] += 1
        fault = state.switches.next_fault(method, args.get("channel", ""))
        if fault and fault.retry_after is not None:
            state.log.refused.append((method, "ratelimited"))
            wait = {"Retry-After": str(fault.retry_after)}
            return web.json_response(
                {"ok": False, "error": "ratelimited"}, status=429, headers=wait
            )
        try:
            self._check_token(method, request.headers.get("Authorization", ""))
            if fault and fault.error:
                raise SlackError(fault.error)
            answer = {"ok": True} | self._call(method, args)
        except SlackError as error:
            state.log.refused.append((method, *error.args))
            answer = _explain(error)
        if fault == Fault() and request.transport:
            request.transport.abort()
        scopes = {"x-oauth-scopes": ",".join(sorted(state.app.scopes))}
        return web.json_response(answer, headers=scopes)

    def _check_token(self, method: str, header: str) -> None:
        token = header.removeprefix("Bearer").strip()
        if not token:
            raise SlackError("not_authed")
        if token not in (self.state.bot_token, self.state.app_token):
            raise SlackError("invalid_auth")
        if (token == self.state.app_token) != (method == CONNECT):
            raise SlackError("not_allowed_token_type")

    def _call(self, method: str, args: Arguments) -> Json:
        if method not in self.methods:
            raise SlackError("unknown_method")
        call, scope = self.methods[method]
        if scope:
            self.state.use_scope(scope)
        return call(args)


def _explain(error: SlackError) -> Json:
    answer = {"ok": False, "error": error.code}
    if error.code == "missing_scope" and error.details:
        return answer | {"needed": error.details[0]}
    if error.details:
        return answer | {"errors": error.details, "response_metadata": {"messages": error.details}}
    return answer
