import json
import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd

PAGE = Path(__file__).parents[3] / "docs/walkthrough.md"


def test_the_walkthrough_runs_as_written(tmp_path, redis_url):
    script = "".join(re.findall(r"```sh\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S))
    settings = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "NEXTBEST_HOME": str(tmp_path / "home"),
        "REDIS_URL": redis_url,
    }
    command = ["bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert '"error"' not in done.stdout
    assert "Warning" not in done.stderr

    basket, export, design = map(json.loads, (tmp_path / "checks.jsonl").read_text().splitlines())
    assert basket["effects"][0]["effect_interval"][0] > 0
    customers, listed = (
        pd.read_csv(tmp_path / name, dtype=str) for name in ("customers.csv", "list.csv")
    )
    assert listed[customers.columns].equals(customers)
    planned = listed.test_group == "plan"
    assert (~planned).sum() == design["holdout_rows"]
    case = Path(export["files"][0]).read_text()
    by_sql = duckdb.read_csv(str(tmp_path / "customers.csv")).select(case).df().iloc[:, 0]
    assert (by_sql == listed.recommended_action)[planned].all()

    readout = json.loads((tmp_path / "readout.json").read_text())
    assert readout["split_as_planned"]
    assert readout["effect_interval"][0] < 0.05 < readout["effect_interval"][1]
    assert readout["text"].startswith("The plan worked")
