import asyncio
from datetime import timedelta

import pytest
from pydantic import BaseModel
from redis import Redis, RedisError

from storage.private_redis import private_redis
from storage.records import NewerFormat, Records


class Count(BaseModel):
    value: int = 0


async def test_concurrent_updates_all_count(redis):
    records = Records(redis, "count", Count)

    def add_one(count):
        return Count(value=(count or Count()).value + 1)

    await asyncio.gather(*(records.update("a", add_one) for _ in range(20)))
    assert await records.get("a") == Count(value=20)


async def test_putting_without_a_term_keeps_for_ever(redis):
    records = Records(redis, "count", Count)
    await records.put("a", Count(), keep=timedelta(days=1))
    assert await redis.ttl("nextbest:count:a") > 0
    await records.put("a", Count())
    assert await redis.ttl("nextbest:count:a") == -1


async def test_a_newer_format_is_refused(redis):
    await redis.set("nextbest:count:a", '{"format": 99, "record": {"value": 1}}')
    with pytest.raises(NewerFormat, match="Upgrade Nextbest"):
        await Records(redis, "count", Count).get("a")


@pytest.mark.parametrize("name", ["short", "with space & 100%", "long" * 40])
def test_the_private_redis_outlives_its_first_user_and_keeps_its_data(tmp_path, name):
    first = private_redis(tmp_path / name)
    client = Redis.from_url(first.__enter__())
    with private_redis(tmp_path / name):
        first.__exit__(None, None, None)
        client.set("kept", "yes")
    with pytest.raises(RedisError):
        client.ping()
    with private_redis(tmp_path / name) as url:
        assert Redis.from_url(url).get("kept") == b"yes"
