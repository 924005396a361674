"""A Redis client whose calls can always be cancelled."""

import asyncio
from typing import Any

from redis.asyncio import Redis


class Client(Redis):
    """redis-py sends through `asyncio.wait_for`, which before Python 3.12 drops a cancellation
    that comes as the sending ends. A loop that was told to stop would then run for ever."""

    async def execute_command(self, *arguments: Any, **options: Any) -> Any:
        task = asyncio.current_task()
        assert task
        cancellations = task.cancelling()
        reply = await super().execute_command(*arguments, **options)  # type: ignore[no-untyped-call]
        if task.cancelling() > cancellations:
            raise asyncio.CancelledError
        return reply
