"""Onboarding with real replicas and real child processes."""

import asyncio
from contextlib import suppress
from pathlib import Path

from bot.manifest import load_manifest
from bot.workspace.server import Workspace
from tests.support.admins import PATIENCE, confirms, table, uploads
from tests.support.people import Person, settled
from tests.support.replicas import eventually, replica

MODULE = "tests.support.admins"


def is_onboarding(each):
    for pid in each.children():
        with suppress(OSError):
            if b"onboarding.child" in Path(f"/proc/{pid}/cmdline").read_bytes():
                return True
    return False


async def test_another_replica_finishes_after_kill_9(settings, stores):
    async with (
        Workspace(load_manifest()) as workspace,
        replica(workspace, settings, module=MODULE) as one,
        replica(workspace, settings, module=MODULE) as other,
    ):
        await asyncio.gather(one.ready(240), other.ready(240))
        admin = Person(workspace, workspace.admin)
        channel = admin.watches()
        direct = await uploads(admin, table())
        await confirms(admin)
        await direct.reply("Fitting the study", PATIENCE)
        [holder] = filter(is_onboarding, [one, other])
        await holder.kill()
        await direct.reply("offers v1 is ready", 2 * PATIENCE)

        async def finished():
            return not await stores.redis.keys("nextbest:draft*")

        await eventually(finished)
        await settled(workspace)
        assert (len(direct.replies), len(channel.replies)) == (1, 1)
        [version] = (await stores.catalog.get("offers")).versions
        assert all(path.startswith(version.folder) for path in stores.library.files.paths())
