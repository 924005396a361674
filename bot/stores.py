"""Opens Redis and the file store."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import ExponentialBackoff

from agent.datasets import Catalog
from agent.library import Library
from agent.thread import Threads
from bot.settings import Settings
from storage.client import Client
from storage.files import FileStore
from storage.private_redis import private_redis
from tools.refusal import Refusal

# About 15 s in all: enough for Redis to restart under a question.
PATIENCE = Retry(ExponentialBackoff(cap=1, base=0.02), retries=20)
PRIVATE_REDIS = "redis"  # its folder in the home


@dataclass(frozen=True)
class Stores:
    redis_url: str
    redis: Redis
    catalog: Catalog
    library: Library
    threads: Threads


@asynccontextmanager
async def open_stores(settings: Settings) -> AsyncIterator[Stores]:
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            url = settings.redis_url.get_secret_value()
            if not url.startswith(("redis://", "rediss://", "unix://")):
                raise Refusal("REDIS_URL must begin with redis://, rediss:// or unix://.")
        else:
            url = stack.enter_context(private_redis(_home(settings) / PRIVATE_REDIS))
        async with Redis.from_url(url) as impatient:
            await impatient.ping()  # a wrong address should fail at once
        redis = Client.from_pool(BlockingConnectionPool.from_url(url, retry=PATIENCE))
        stack.push_async_callback(redis.aclose)
        threads = Threads(redis, timedelta(days=settings.retention_days))
        yield Stores(url, redis, Catalog(redis), Library(open_files(settings)), threads)


def has_records(settings: Settings) -> bool:
    """False for an installation that has never stored anything. Asking makes no home folder."""
    return bool(settings.redis_url) or (settings.home.expanduser() / PRIVATE_REDIS).exists()


def open_files(settings: Settings) -> FileStore:
    home = _home(settings)
    try:
        return FileStore(settings.files or str(home / "files"), mirror=home / "mirror")
    except (ImportError, ValueError) as error:
        raise Refusal(f"NEXTBEST_FILES cannot be opened: {error}.") from None


def _home(settings: Settings) -> Path:
    home = settings.home.expanduser().resolve()
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    return home
