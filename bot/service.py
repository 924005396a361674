"""The running bot: its connection to Slack, its worker, and whether each part is well."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from aiohttp import ClientSession, ClientTimeout
from docket import Docket
from redis import RedisError
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from agent.agent import Agent
from bot.settings import Settings
from bot.stores import Stores, open_stores
from bot.wiring import build_onboarder
from handlers.access import Access
from handlers.app import build_routes
from handlers.conversation.answerer import Answerer
from handlers.conversation.questions import QUESTION
from handlers.jobs import Job, Work
from handlers.services import Services
from handlers.slack.client import SLACK_FAILURES, error_code, web_client
from handlers.slack.downloads import Downloads
from handlers.slack.poster import Poster
from handlers.slack.uploads import Uploads
from storage.queue import Queue, open_docket
from tools.charts.renderer import Renderer
from tools.refusal import Refusal

JOBS_AT_ONCE = 200  # most of a job's time is spent waiting for Slack
PING_SECONDS = 3
PATIENCE = ClientTimeout(total=600, sock_connect=10, sock_read=30)  # a long list takes minutes


class Service:
    def __init__(
        self,
        settings: Settings,
        stores: Stores,
        session: ClientSession,
        slack: AsyncWebClient,
        identity: AsyncSlackResponse,
        docket: Docket,
        renderer: Renderer,
    ) -> None:
        self.settings, self.stores = settings, stores
        self.socket: AsyncSocketModeHandler | None = None
        self.agent: Agent | None = None
        self.worker: asyncio.Task[None] | None = None
        ours = set(filter(None, [identity["team_id"], identity.get("enterprise_id")]))
        poster = Poster(slack, stores.redis)
        self.services = Services(
            slack=slack,
            bot_user=identity["user_id"],
            workspace_url=identity.get("url", "https://slack.com"),
            redis=stores.redis,
            catalog=stores.catalog,
            library=stores.library,
            threads=stores.threads,
            onboarder=build_onboarder(settings, stores),
            queue=Queue(stores.redis, docket, Job),
            access=Access(slack, stores.catalog, settings.admins, ours),
            poster=poster,
            uploads=Uploads(slack, poster.receipts),
            downloads=Downloads(slack, session),
            renderer=renderer,
            health=self.health,
        )
        secret = settings.signing_secret  # with none, no request over HTTP can be signed
        self.routes = build_routes(
            self.services, secret.get_secret_value() if secret else secrets.token_hex()
        )

    @asynccontextmanager
    async def listening(self, app_token: str) -> AsyncIterator[None]:
        """Take events over Socket Mode. They wait in Redis until a worker is free."""
        slack = self.services.slack
        # Left to itself, the socket client would try a wrong token for ever.
        opened = await checked("SLACK_APP_TOKEN", slack.apps_connections_open(app_token=app_token))
        self.socket = AsyncSocketModeHandler(self.routes.app, app_token, ping_interval=PING_SECONDS)
        self.socket.client.wss_uri = opened["url"]
        watching = asyncio.create_task(_renew_address(self.socket.client))
        try:
            await self.socket.connect_async()  # type: ignore[no-untyped-call]
            yield
        finally:
            watching.cancel()
            await self.socket.close_async()  # type: ignore[no-untyped-call]

    @asynccontextmanager
    async def working(self, agent: Agent, grace: float) -> AsyncIterator[None]:
        """Do jobs. On leaving, those that outlast `grace` go back to the queue."""
        self.agent, queue, answerer = agent, self.services.queue, Answerer(self.routes, agent)
        self.routes.work[QUESTION] = Work(answerer.run, answerer.abandon)
        async with queue.worker(self.routes.run, self.routes.abandon, JOBS_AT_ONCE) as worker:
            self.worker = asyncio.create_task(worker.run_forever())
            try:
                yield
            finally:
                asyncio.get_running_loop().call_later(grace, queue.hand_back)

    async def health(self) -> dict[str, bool]:
        parts = {"socket": await self.socket.client.is_connected()} if self.socket else {}
        return parts | {
            "redis": await self._redis_answers(),
            "worker": self.worker is not None and not self.worker.done(),
            "browser": self.services.renderer.healthy,
            "models": self.agent is not None,
        }

    async def _redis_answers(self) -> bool:
        with suppress(RedisError, TimeoutError):
            async with asyncio.timeout(1):
                return bool(await self.stores.redis.ping())
        return False


@asynccontextmanager
async def open_service(settings: Settings, renderer: Renderer) -> AsyncIterator[Service]:
    """The bot with its token checked, neither listening nor working yet."""
    if not settings.bot_token:
        raise Refusal("SLACK_BOT_TOKEN is not set. See docs/slack-setup.md, or run nextbest demo.")
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(ClientSession(timeout=PATIENCE))
        slack = web_client(settings.bot_token.get_secret_value(), settings.slack_api_url, session)
        identity = await checked("SLACK_BOT_TOKEN", slack.auth_test())
        stores = await stack.enter_async_context(open_stores(settings))
        docket = await stack.enter_async_context(open_docket("nextbest", stores.redis_url))
        yield Service(settings, stores, session, slack, identity, docket, renderer)


async def _renew_address(socket: SocketModeClient) -> None:
    """An address works once, but after a failed connection the SDK tries the same one for ever."""
    while True:
        await asyncio.sleep(PING_SECONDS / 2)
        if not await socket.is_connected():
            socket.wss_uri = None


async def checked(name: str, call: Awaitable[AsyncSlackResponse]) -> AsyncSlackResponse:
    try:
        return await call
    except SLACK_FAILURES as failure:
        if code := error_code(failure):
            raise Refusal(f"Slack refused {name} ({code}). Copy it from the app’s page.") from None
        raise Refusal("Slack cannot be reached. Check the network and SLACK_API_URL.") from None
