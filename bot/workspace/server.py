"""The local workspace as one object: start it, point a Bolt app at it, open its page."""

import asyncio
from collections.abc import Sequence
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.workspace.api.gateway import Gateway
from bot.workspace.delivery import Delivery
from bot.workspace.page import Page
from bot.workspace.records import Installation, Json
from bot.workspace.state import State

LOOPBACK = "127.0.0.1"
LARGEST_FILE = 1024**3
SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Workspace(State):
    """Has the app of `manifest` installed, and an admin and a member in two channels with it.

    Ids are the same on every run. `port` 0 takes any free port.
    """

    def __init__(self, manifest: Json, *, samples: Sequence[str] = (), port: int = 0) -> None:
        super().__init__(Installation.from_manifest(manifest))
        self.admin = self.add_user("Admin", admin=True)
        self.member = self.add_user("Member")
        self.marketing = self.add_channel("marketing", self.admin, self.member, self.bot)
        self.general = self.add_channel("general", self.admin, self.member, self.bot)
        self.delivery = Delivery(self)
        self._page = Page(self.delivery, samples)
        self._port = port
        app = web.Application(middlewares=[_only_local_callers], client_max_size=LARGEST_FILE)
        app.on_response_prepare.append(_add_safety_headers)
        app.add_routes([*Gateway(self.delivery).routes, *self._page.routes])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, LOOPBACK, self._port).start()
        self.url = f"http://{LOOPBACK}:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.delivery.drop_sockets()
        await asyncio.gather(*(socket.close() for socket in self._page.sockets))
        await self._runner.cleanup()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    @property
    def api_url(self) -> str:
        return f"{self.url}/api/"

    @property
    def environment(self) -> dict[str, str]:
        """The variables that connect a bot to this workspace over Socket Mode."""
        return {
            "SLACK_API_URL": self.api_url,
            "SLACK_BOT_TOKEN": self.bot_token,
            "SLACK_APP_TOKEN": self.app_token,
        }

    def show(self, *, samples: Sequence[str] | None = None, notice: str = "") -> None:
        """Change the page's sample questions, and the line above them. No notice clears it."""
        self._page.notice = notice
        if samples is not None:
            self._page.samples = list(samples)
        self.touch()


@web.middleware
async def _only_local_callers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any web page can send requests to loopback, directly or by pointing its own name at it."""
    own_origin = f"http://{request.host}"
    foreign_host = request.host.partition(":")[0] not in (LOOPBACK, "localhost")
    if foreign_host or request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text="The local workspace answers only its own page.")
    return await handler(request)


async def _add_safety_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(SAFETY_HEADERS)
