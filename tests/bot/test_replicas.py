"""Two real processes, a real Redis and real browsers, and all that can go wrong between them."""

import asyncio
import json
import os
from contextlib import ExitStack

import pytest
from redis import Redis

from bot.manifest import load_manifest
from bot.workspace.server import Workspace
from storage.private_redis import private_redis
from tests.support.people import Person, settled
from tests.support.replicas import eventually, kill_groups, replica

SECRET = "zebra-crossing"
PATIENCE = 60


class Scene:
    def __init__(self, workspace, settings, replicas):
        self.workspace, self.settings, self.replicas = workspace, settings, replicas
        self.member, self.gate = Person(workspace, workspace.member), settings.home / "gate"
        self.threads = []

    async def ask(self, text="effect"):
        self.threads.append(await self.member.asks(f"{text} {SECRET}"))
        return self.threads[-1]

    async def stuck(self):
        """A thread whose tool spins until the gate goes, and the replica that has it."""
        self.gate.write_text("")
        thread = await self.ask()
        await thread.reply("Running", PATIENCE)

        async def holder():
            pid = self.gate.read_text()
            return next((each for each in self.replicas if str(each.process.pid) == pid), None)

        return thread, await eventually(holder)

    async def answered(self, thread):
        return await thread.reply("Win-back offers v1", PATIENCE)

    async def check(self):
        await settled(self.workspace, quiet=1)
        for thread in self.threads:
            texts = [reply.text for reply in thread.replies]
            assert sum("Win-back offers v1" in text for text in texts) == 1, texts
            assert not any("Running" in text for text in texts), texts
        for each in self.replicas:
            log = each.log.read_text()
            assert not any(secret in log for secret in (SECRET, "xoxb-", "xapp-"))
            assert all("event" in json.loads(line) for line in log.splitlines())


@pytest.fixture
async def scene(settings, winback):
    async with (
        Workspace(load_manifest()) as workspace,
        replica(workspace, settings) as one,
        replica(workspace, settings) as other,
    ):
        await asyncio.gather(one.ready(), other.ready())
        workspace.switches.deliver_twice = True
        scene = Scene(workspace, settings, [one, other])
        yield scene
        await scene.check()


async def busy_tool_then_kill(scene):
    thread, holder = await scene.stuck()
    await scene.ask("help")
    await thread.reply("s so far", PATIENCE)
    assert all(ack.seconds is not None for ack in scene.workspace.log.acks)
    await holder.kill()
    scene.gate.unlink()
    assert (await scene.answered(thread)).images


async def dead_browsers(scene):
    thread, _ = await scene.stuck()
    for each in scene.replicas:
        kill_groups(each.children())
    scene.gate.unlink()
    await scene.answered(thread)
    await asyncio.gather(*(each.ready() for each in scene.replicas))
    assert (await scene.answered(await scene.ask("current"))).images


async def dropped_sockets_and_429s(scene):
    switches = scene.workspace.switches
    switches.fail("apps.connections.open", times=2)
    await scene.workspace.delivery.drop_sockets()
    assert [await each.health() for each in scene.replicas] == [{"socket"}] * 2
    switches.throttle("chat.postMessage", times=2)
    switches.throttle("files.completeUploadExternal")
    switches.drop_response()
    assert (await scene.answered(await scene.ask())).images
    await asyncio.gather(*(each.ready() for each in scene.replicas))


async def test_dead_browsers_dropped_sockets_429s_and_kill_9_lose_nothing(scene):
    """One test, since starting the replicas takes longer than any of these."""
    await dead_browsers(scene)
    await dropped_sockets_and_429s(scene)
    await busy_tool_then_kill(scene)


async def test_a_redis_restart_and_then_sigterm_lose_nothing(scene, redis_url):
    thread, _ = await scene.stuck()
    with Redis.from_url(redis_url) as client, ExitStack() as stack:
        folder = client.config_get("dir")["dir"]
        os.kill(client.info()["process_id"], 9)
        await asyncio.sleep(0.2)
        assert "redis" in await scene.replicas[0].health()
        during = await scene.ask("current")
        scene.gate.unlink()
        await asyncio.sleep(1)
        stack.enter_context(private_redis(scene.settings.home / folder))
        await asyncio.gather(scene.answered(thread), scene.answered(during))

        thread, holder = await scene.stuck()
        holder.process.terminate()
        await scene.workspace.until(lambda: len(scene.workspace.delivery.sockets) == 1)
        scene.gate.unlink()
        assert await holder.process.wait() == 0
        assert any(reply.images for reply in thread.replies)
