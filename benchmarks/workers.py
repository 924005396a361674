"""Throughput of one worker and of two, with separate homes and an S3-compatible server.

python -m benchmarks.workers    # needs SeaweedFS's `weed` on PATH
"""

import asyncio
import os
import subprocess
import time
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import s3fs

from benchmarks.slack import EFFECTS, PATIENCE, answer, onboard, table
from bot.manifest import load_manifest
from bot.settings import Settings
from bot.workspace.server import Workspace
from storage.private_redis import private_redis
from tests.support.people import Person
from tests.support.replicas import free_port, replica

QUESTIONS = 50


@contextmanager
def s3_server(folder):
    port = free_port()
    options = [f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", f"-s3.port={port}"]
    options += ["-master.telemetry=false", "-master.volumeSizeLimitMB=100", "-volume.max=20"]
    os.environ |= {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": "benchmark",
        "AWS_SECRET_ACCESS_KEY": "benchmark",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "NEXTBEST_FILES": "s3://nextbest/files",
    }
    with subprocess.Popen(["weed", "server", *options], stderr=subprocess.DEVNULL) as server:
        try:
            make_bucket()
            yield
        finally:
            server.kill()


def make_bucket():
    for _ in range(60):
        try:
            return s3fs.S3FileSystem().mkdir("nextbest")
        except Exception:
            time.sleep(1)
    raise TimeoutError("the S3 server did not start")


async def answers_a_second(workspace):
    member, started = Person(workspace, workspace.member), time.monotonic()
    threads = [await member.asks(next(EFFECTS)) for _ in range(QUESTIONS)]
    await asyncio.gather(*map(answer, threads))
    return QUESTIONS / (time.monotonic() - started)


async def measure(folder, url, workspace):
    def machine(name):
        return Settings(home=folder / name, REDIS_URL=url)

    channel = workspace.marketing.id
    process = await onboard(machine("admin"), "bank", "--skip-tuning", "--channel", channel)
    _, said = await process.communicate()
    assert process.returncode == 0, said
    rows = []
    async with AsyncExitStack() as stack:
        for count, command in enumerate(("serve", "worker"), 1):
            started = replica(workspace, machine(command), command, module="bot.cli")
            worker = await stack.enter_async_context(started)
            async with asyncio.timeout(PATIENCE):
                while '"ready"' not in worker.log.read_text():  # noqa: ASYNC110
                    await asyncio.sleep(0.2)
            rows.append([count, f"{await answers_a_second(workspace):.1f}"])
    table(["Workers", "Charted answers a second"], *rows)


async def main():
    with TemporaryDirectory() as name, private_redis(Path(name, "redis")) as url, s3_server(name):
        async with Workspace(load_manifest()) as workspace:
            await measure(Path(name), url, workspace)


if __name__ == "__main__":
    asyncio.run(main())
