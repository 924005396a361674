"""The HTTP side: `GET /healthz`, and with a signing secret, `POST /slack/events`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request

from bot.service import Service
from tools.refusal import Refusal


@asynccontextmanager
async def serving_http(service: Service, port: int) -> AsyncIterator[int]:
    """Yields the port, which the system chooses if it is 0."""

    async def health(_: web.Request) -> web.Response:
        parts = await service.health()
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def events(request: web.Request) -> web.Response:
        try:
            incoming = await to_bolt_request(request)
        except (ValueError, TypeError, AttributeError):
            raise web.HTTPBadRequest from None
        return await to_aiohttp_response(await service.routes.app.async_dispatch(incoming))

    app = web.Application()
    app.router.add_get("/healthz", health)
    if service.settings.signing_secret:
        app.router.add_post("/slack/events", events)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, service.settings.host, port).start()
        except OSError as error:
            raise Refusal(f"Port {port} cannot be used ({error.strerror}). Set PORT.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
