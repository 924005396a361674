import os
import subprocess
import sys

from tools.registry import find_tool


async def test_apply_prints_only_the_list_and_never_loads_torch(
    stores, winback, settings, plan, tmp_path
):
    rules = {"rules": [rule.model_dump() for rule in plan.rules]}
    saved = stores.library.run(winback, winback.current, find_tool("evaluate_policy"), [], rules)
    file = tmp_path / "new.csv"

    def apply(text, **more):
        file.write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "bot.cli", "apply", "winback", saved.policy_id, file]
        home = {"NEXTBEST_HOME": str(settings.home), "REDIS_URL": stores.redis_url}
        return subprocess.run(command, capture_output=True, env=os.environ | home | more)

    done = apply("id;region;months_away\n007;Århus;13\n", PYTHONPROFILEIMPORTTIME="1")
    assert done.stdout.decode().splitlines() == [
        "id,region,months_away,recommended_action,rule",
        "007,Århus,13,coupon,2",
    ]
    assert "Warning: In fewer than 10 rows, “region” holds a value" in done.stderr.decode()
    assert b" pandas\n" in done.stderr
    assert b" torch\n" not in done.stderr

    refused = apply("id,region\n1,north\n")
    assert (refused.returncode, refused.stdout) == (2, b"")
    [line] = refused.stderr.decode().splitlines()
    assert "“months_away”" in line
