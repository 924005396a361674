"""Pydantic models in Redis, as JSON that carries its format version."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Generic, TypeVar

from pydantic import BaseModel
from pydantic_core import from_json
from redis.asyncio import Redis
from redis.asyncio.client import Pipeline

FORMAT = 1
Model = TypeVar("Model", bound=BaseModel)


class NewerFormat(Exception):
    """What was stored comes from a later release."""


def pack(record: BaseModel) -> bytes:
    return b'{"format":%d,"record":%s}' % (FORMAT, record.model_dump_json().encode())


def unpack(model: type[Model], stored: bytes | str) -> Model:
    envelope = from_json(stored)
    if envelope["format"] > FORMAT:
        raise NewerFormat(
            f"This data has format {envelope['format']}, and this release reads up to {FORMAT}. "
            "Upgrade Nextbest to open it."
        )
    return model.model_validate(envelope["record"])


def key(*parts: str) -> str:
    return ":".join(("nextbest", *parts))


class Records(Generic[Model]):
    """Records of one kind, by id."""

    def __init__(self, redis: Redis, kind: str, model: type[Model]) -> None:
        self.redis, self.kind, self.model = redis, kind, model

    async def get(self, id: str) -> Model | None:
        stored = await self.redis.get(key(self.kind, id))
        return unpack(self.model, stored) if stored else None

    async def get_many(self, ids: Iterable[str]) -> list[Model]:
        """Those of the records that still exist."""
        keys = [key(self.kind, id) for id in ids]
        found = await self.redis.mget(keys) if keys else []
        return [unpack(self.model, stored) for stored in found if stored]

    async def put(self, id: str, record: Model, keep: timedelta | None = None) -> None:
        await self.redis.set(key(self.kind, id), pack(record), ex=keep)

    async def update(self, id: str, change: Callable[[Model | None], Model]) -> Model:
        """Change a record atomically. `change` runs again if another writer got there first."""
        name = key(self.kind, id)

        async def attempt(pipe: Pipeline) -> Model:
            stored = await pipe.get(name)
            record = change(unpack(self.model, stored) if stored else None)
            pipe.multi()
            pipe.set(name, pack(record), keepttl=True)
            return record

        changed: Model = await self.redis.transaction(attempt, name, value_from_callable=True)
        return changed

    async def delete(self, *ids: str) -> None:
        if ids:
            await self.redis.delete(*(key(self.kind, id) for id in ids))


class Index:
    """A set of ids, in the order in which they were last added."""

    def __init__(self, redis: Redis, *name: str) -> None:
        self.redis, self.key = redis, key(*name)

    async def add(self, id: str) -> None:
        seconds, microseconds = await self.redis.time()
        await self.redis.zadd(self.key, {id: seconds + microseconds / 1e6})

    async def newest(self, most: int = 0) -> list[str]:
        ids: list[bytes] = await self.redis.zrange(self.key, 0, most - 1, desc=True)  # type: ignore[assignment]
        return [id.decode() for id in ids]

    async def remove(self, id: str) -> None:
        await self.redis.zrem(self.key, id)

    async def trim(self, most: int) -> None:
        await self.redis.zremrangebyrank(self.key, 0, -most - 1)

    async def drop_older(self, age: timedelta) -> None:
        seconds, _ = await self.redis.time()
        await self.redis.zremrangebyscore(self.key, 0, seconds - age.total_seconds())

    async def clear(self) -> None:
        await self.redis.delete(self.key)
