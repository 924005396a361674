import asyncio

import pytest


@pytest.mark.parametrize("turns", range(1, 9))
async def test_a_call_is_cancelled_at_whatever_moment(stores, turns):
    await stores.redis.ping()
    call = asyncio.create_task(stores.redis.blpop(["nothing"], 0.05))
    for _ in range(turns):
        await asyncio.sleep(0)
    call.cancel()
    await asyncio.wait([call])
    assert call.cancelled()
