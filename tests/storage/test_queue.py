import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from pydantic import BaseModel

from storage.queue import ATTEMPTS, Queue, open_docket


class Job(BaseModel):
    lane: str
    number: int


@pytest.fixture
def working(redis, redis_url):
    @asynccontextmanager
    async def start(handle, endings=None):
        async def abandon(job, ending):
            endings.append((job.number, ending))

        async with open_docket("test", redis_url) as docket:
            queue = Queue(redis, docket, Job)
            async with queue.worker(handle, abandon, concurrency=8) as worker:
                running = asyncio.create_task(worker.run_forever())
                yield queue
                async with asyncio.timeout(30):
                    while await queue.waiting():  # noqa: ASYNC110
                        await asyncio.sleep(0.01)
            await running

    return start


async def put(queue, lane, number):
    return await queue.put(lane, f"{lane}{number}", Job(lane=lane, number=number))


async def test_two_workers_keep_each_lane_in_order_and_drop_repeats(working):
    done = {"a": [], "b": []}

    async def handle(job):
        await asyncio.sleep(0.01 * (job.number % 2 == 0))
        done[job.lane].append(job.number)

    async with working(handle) as one, working(handle) as other:
        for number in range(10):
            for lane in done:
                assert await put(one, lane, number)
                assert not await put(other, lane, number)
    assert done == {"a": list(range(10)), "b": list(range(10))}


async def test_a_job_that_keeps_failing_is_given_up_and_the_lane_goes_on(working):
    tried, endings = [], []

    async def handle(job):
        tried.append(job.number)
        if job.number == 0:
            raise ValueError

    async with working(handle, endings) as queue:
        await put(queue, "a", 0)
        await put(queue, "a", 1)
    assert tried == [0] * ATTEMPTS + [1]
    assert endings == [(0, "failed")]


async def test_stop_ends_only_the_job_in_hand(working):
    started, done, endings = asyncio.Event(), [], []

    async def handle(job):
        started.set()
        await asyncio.sleep(60 if job.number == 0 else 0.3)
        done.append(job.number)

    async with working(handle, endings) as queue:
        assert not await queue.stop("a")
        await put(queue, "a", 0)
        await put(queue, "a", 1)
        await started.wait()
        assert await queue.stop("a")
    assert (done, endings) == ([1], [(0, "stopped")])


async def test_a_job_that_is_handed_back_runs_on_another_worker(working, monkeypatch):
    monkeypatch.setattr("storage.queue.SWEEP_EVERY", timedelta(seconds=0.3))
    started, runs, endings = asyncio.Event(), [], []

    async def handle(job):
        runs.append(job.number)
        started.set()
        await asyncio.sleep(60 if len(runs) == 1 else 0)

    async with working(handle, endings) as leaving:
        await put(leaving, "a", 0)
        await started.wait()
        leaving.hand_back()
        async with working(handle, endings):
            pass
    assert (runs, endings) == ([0, 0], [])


async def test_a_burst_does_not_run_out_of_connections(redis_url):
    async def nothing():
        pass

    async with open_docket("test", redis_url) as docket:
        await asyncio.gather(*(docket.add(nothing)() for _ in range(250)))
        assert (await docket.snapshot()).total_tasks == 250
