"""Jobs that survive a crash, and run one at a time and in order within their lane."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Generic, Literal

from docket import ConcurrencyLimit, Docket, Perpetual, Worker
from redis import RedisError
from redis.asyncio import Redis

from storage.records import Model, key, pack, unpack

log = logging.getLogger(__name__)

Ending = Literal["stopped", "failed"]

ATTEMPTS = 3
REMEMBER_IDS = timedelta(hours=26)  # Slack can deliver an event again for a day
REDELIVER_AFTER = timedelta(seconds=8)
SWEEP_EVERY = timedelta(seconds=10)
STOP_CHECK_SECONDS = 0.2
CONNECTIONS = 500

# KEYS: the job's id, its lane, the busy lanes, the notes on the lane's first job.
PUT = """
if not redis.call('SET', KEYS[1], '', 'NX', 'EX', ARGV[1]) then return 0 end
local length = redis.call('RPUSH', KEYS[2], ARGV[2])
if length > 1 and ARGV[4] == '1' then redis.call('HSET', KEYS[4], 'stop', 1) end
redis.call('SADD', KEYS[3], ARGV[3])
return 1
"""
# KEYS: the lane, the busy lanes, the notes on its first job. A job that was run twice pops once.
FINISH = """
if redis.call('LINDEX', KEYS[1], 0) ~= ARGV[1] then return end
redis.call('LPOP', KEYS[1])
redis.call('DEL', KEYS[3])
if redis.call('LLEN', KEYS[1]) == 0 then redis.call('SREM', KEYS[2], ARGV[2]) end
"""
# KEYS: the lane, the notes on its first job.
STOP = """
if redis.call('LLEN', KEYS[1]) == 0 then return 0 end
redis.call('HSET', KEYS[2], 'stop', 1)
return 1
"""


class HandedBack(Exception):
    pass


def open_docket(name: str, url: str) -> Docket:
    """Its pool fails, rather than waits, at redis-py's 100 connections: fewer than a burst uses."""
    roomy = f"{url}{'&' if '?' in url else '?'}max_connections={CONNECTIONS}"
    return Docket(name, roomy, execution_ttl=timedelta(0))


class Queue(Generic[Model]):
    """The jobs wait in Redis lists, which fix their order; pydocket decides who drains a lane."""

    def __init__(self, redis: Redis, docket: Docket, model: type[Model]) -> None:
        self.redis, self.docket, self.model = redis, docket, model
        self.busy = self._key("busy")
        self._leaving = False

    async def put(self, lane: str, id: str, job: Model, *, interrupt: bool = False) -> bool:
        """Add a job, unless its id has been added before. `interrupt` stops the current one."""
        keys = self._key("seen", id), self._key("lane", lane), self.busy, self._key("first", lane)
        seconds = int(REMEMBER_IDS.total_seconds())
        added = await self.redis.eval(PUT, 4, *keys, seconds, pack(job), lane, int(interrupt))
        if added:
            await self.docket.add("drain")(lane)
        return bool(added)

    async def stop(self, lane: str) -> bool:
        """Stop the lane's current job, wherever it runs. False if there is none."""
        keys = self._key("lane", lane), self._key("first", lane)
        return bool(await self.redis.eval(STOP, 2, *keys))

    def hand_back(self) -> None:
        """Cancel this process's jobs, for another worker to run again."""
        self._leaving = True

    async def busy_lanes(self) -> set[str]:
        """Those with a job running or waiting."""
        return set(map(_text, await self.redis.smembers(self.busy)))

    async def waiting(self) -> int:
        lanes = await self.busy_lanes()
        return sum([await self.redis.llen(self._key("lane", lane)) for lane in lanes])

    def worker(
        self,
        handle: Callable[[Model], Awaitable[None]],
        abandon: Callable[[Model, Ending], Awaitable[None]],
        concurrency: int,
    ) -> Worker:
        """A worker to enter and `run_forever`. Leaving it waits for the jobs in hand.

        `handle` may see a job again after a crash. `abandon` says that a job will not finish.
        """
        one_at_a_time = ConcurrencyLimit("lane", 1)
        regularly = Perpetual(SWEEP_EVERY, automatic=True)

        async def drain(lane: str, limit: ConcurrencyLimit = one_at_a_time) -> None:
            jobs = self._key("lane", lane)
            while not self._leaving and (stored := await self.redis.lindex(jobs, 0)):
                if await self._attempt(lane, stored, handle, abandon):
                    keys = jobs, self.busy, self._key("first", lane)
                    await self.redis.eval(FINISH, 3, *keys, stored, lane)

        async def sweep(perpetual: Perpetual = regularly) -> None:
            # A crash or a Redis outage can leave jobs in a lane that nobody is draining.
            for lane in await self.busy_lanes():
                await self.docket.add(drain, key=f"sweep:{lane}")(lane)

        self.docket.register(drain)
        self.docket.register(sweep)
        return Worker(
            self.docket,
            concurrency=concurrency,
            redelivery_timeout=REDELIVER_AFTER,
            reconnection_delay=timedelta(seconds=1),
        )

    async def _attempt(
        self,
        lane: str,
        stored: bytes | str,
        handle: Callable[[Model], Awaitable[None]],
        abandon: Callable[[Model, Ending], Awaitable[None]],
    ) -> bool:
        """Whether the job has ended, one way or another."""
        job, notes = unpack(self.model, stored), self._key("first", lane)
        attempt = await self.redis.hincrby(notes, "attempts")
        try:
            if attempt > ATTEMPTS:
                await abandon(job, "failed")
            elif not await self._unless_stopped(notes, handle(job)):
                await abandon(job, "stopped")
        except HandedBack:
            await self.redis.hincrby(notes, "attempts", -1)
            return False
        except RedisError:
            raise
        except Exception:
            log.exception("job failed", extra={"lane": lane, "attempt": attempt})
            await asyncio.sleep(0.1 * attempt**2)
            return attempt >= 2 * ATTEMPTS
        return True

    async def _unless_stopped(self, notes: str, work: Awaitable[None]) -> bool:
        task = asyncio.ensure_future(work)
        try:
            while not (await asyncio.wait([task], timeout=STOP_CHECK_SECONDS))[0]:
                if self._leaving:
                    raise HandedBack
                if await self.redis.hexists(notes, "stop"):
                    task.cancel("stopped")  # a shutdown cancels without a reason
                    await asyncio.wait([task])
                    return False
            task.result()
            return True
        finally:
            task.cancel()
            await asyncio.wait([task])

    def _key(self, *parts: str) -> str:
        return key("queue", self.docket.name, *parts)


def _text(value: bytes | str) -> str:
    return value.decode() if isinstance(value, bytes) else value
