"""All that a handler may use."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from redis.asyncio import Redis
from slack_sdk.web.async_client import AsyncWebClient

from agent.datasets import Catalog
from agent.library import Library
from agent.thread import Threads
from handlers.access import Access
from handlers.jobs import Job
from handlers.slack.downloads import Downloads
from handlers.slack.poster import Poster
from handlers.slack.uploads import Uploads
from onboarding.onboarder import Onboarder
from storage.queue import Queue
from tools.charts.renderer import Renderer


@dataclass(frozen=True)
class Services:
    slack: AsyncWebClient
    bot_user: str
    workspace_url: str
    redis: Redis
    catalog: Catalog
    library: Library
    threads: Threads
    onboarder: Onboarder
    queue: Queue[Job]
    access: Access
    poster: Poster
    uploads: Uploads
    downloads: Downloads
    renderer: Renderer
    health: Callable[[], Awaitable[dict[str, bool]]]  # of this process, part by part

    def link(self, channel: str, ts: str) -> str:
        return f"{self.workspace_url.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}"
