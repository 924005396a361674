"""`nextbest serve` or `worker` as real processes, to be killed, starved and cut off.

Run as a module, this is that command with keywords in place of the language model, and with
tools that spin for as long as the file named by $GATE exists.
"""

import asyncio
import os
import socket
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from aiohttp import ClientError, ClientSession

ROOT = Path(__file__).parents[2]


async def eventually(look, patience=60):
    async with asyncio.timeout(patience):
        while not (found := await look()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@dataclass
class Replica:
    process: asyncio.subprocess.Process
    port: int
    log: Path

    async def health(self):
        """The parts that are not well; None while nothing listens."""
        assert self.process.returncode is None, self.log.read_text()
        with suppress(ClientError):
            url = f"http://127.0.0.1:{self.port}/healthz"
            async with ClientSession() as session, session.get(url) as response:
                unwell = {name for name, well in (await response.json()).items() if not well}
                assert response.status == (503 if unwell else 200)
                return unwell

    async def ready(self, patience=120):
        async def well():
            return await self.health() == set()

        await eventually(well, patience)

    async def kill(self):
        """kill -9, and then the browser that it leaves behind."""
        children = self.children()
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
        kill_groups(children)

    def children(self):
        listings = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        found = []
        for listing in listings:
            with suppress(OSError):
                found += map(int, listing.read_text().split())
        return found


def kill_groups(leaders):
    for leader in leaders:
        with suppress(ProcessLookupError):
            os.killpg(leader, 9)


@asynccontextmanager
async def replica(workspace, settings, command="serve", *, module=__name__, **environment):
    """Started, but not yet `ready`. `module="bot.cli"` is the product with no stand-in."""
    port = free_port()
    settings.home.mkdir(parents=True, exist_ok=True)
    log = settings.home / f"{port}.log"
    variables = os.environ | workspace.environment
    variables |= {
        "NEXTBEST_HOME": str(settings.home),
        "NEXTBEST_HOST": "127.0.0.1",
        "NEXTBEST_LOCAL_MODEL": "off",
        "PORT": str(port),
        "REDIS_URL": settings.redis_url.get_secret_value(),
        "GATE": str(settings.home / "gate"),
        **environment,
    }
    with log.open("w") as output:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", module, command, env=variables, cwd=ROOT, stderr=output
        )
    started = Replica(process, port, log)
    try:
        yield started
    finally:
        await started.kill()


if __name__ == "__main__":
    from agent.library import Library
    from bot import cli, lifecycle, wiring
    from tests.support.bots import read_keywords

    def run_when_let(*arguments, run=Library.run):
        gate = Path(os.environ["GATE"])
        if gate.exists():
            gate.write_text(str(os.getpid()))
        while gate.exists():
            sum(range(100_000))
        return run(*arguments)

    Library.run = run_when_let
    wiring._load_reader = lambda settings: read_keywords
    lifecycle.warm_tools = lambda: None
    cli.main()
