"""Tokens and latency of the language models, per dataset."""

from pydantic import BaseModel
from redis.asyncio import Redis

from storage.records import key


class Usage(BaseModel, frozen=True):
    calls: int = 0
    rejected: int = 0  # wordings that the check replaced by the plain sentence
    failed: int = 0  # slow or broken calls
    prompt_tokens: int = 0
    completion_tokens: int = 0
    milliseconds: int = 0

    @property
    def mean_ms(self) -> float:
        return self.milliseconds / max(self.calls, 1)

    def describe(self) -> str:
        if not self.calls:
            return "No language model has been called."
        return (
            f"Model calls: {self.calls:,}, at {self.mean_ms:,.0f} ms each · "
            f"{self.prompt_tokens:,} tokens in, {self.completion_tokens:,} out · "
            f"{self.rejected:,} set aside by the check, {self.failed:,} slow or failed"
        )


class Meter:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis

    async def add(self, dataset: str, usage: Usage) -> None:
        async with self.redis.pipeline() as pipe:
            for name, count in usage:
                pipe.hincrby(key("usage", dataset), name, count)
            await pipe.execute()

    async def read(self, dataset: str) -> Usage:
        counts = await self.redis.hmget(key("usage", dataset), list(Usage.model_fields))
        named = zip(Usage.model_fields, counts, strict=True)
        return Usage(**{name: int(count or 0) for name, count in named})

    async def clear(self, dataset: str) -> None:
        await self.redis.delete(key("usage", dataset))
