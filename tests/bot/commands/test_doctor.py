import json
from argparse import Namespace
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.commands import doctor
from bot.manifest import load_manifest
from bot.settings import Settings
from bot.workspace.server import Workspace
from tools.refusal import Refusal


async def test_a_sound_installation_passes_and_gets_the_link(tmp_path, reader, capsys):
    async with Workspace(load_manifest()) as workspace:
        await doctor.main(Namespace(), Settings(home=tmp_path, **workspace.environment))
    *checks, _, link = capsys.readouterr().out.splitlines()
    assert [line[0] for line in checks] == ["✓"] * 6
    (manifest,) = parse_qs(urlsplit(link.split()[-1]).query)["manifest_json"]
    assert json.loads(manifest) == load_manifest()


async def test_each_fault_is_named_with_its_remedy(tmp_path, capsys):
    manifest = load_manifest()
    manifest["oauth_config"]["scopes"]["bot"].remove("files:write")
    async with Workspace(manifest) as workspace:
        wrong = {"cache": tmp_path, "REDIS_URL": f"unix://{tmp_path}/absent.sock"}
        with pytest.raises(Refusal, match="mend Slack, Redis, Models"):
            await doctor.main(
                Namespace(), Settings(home=tmp_path, **wrong, **workspace.environment)
            )
    printed = capsys.readouterr().out
    for remedy in ("lacks files:write", "Check REDIS_URL", "nextbest prepare"):
        assert remedy in printed
