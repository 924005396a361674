"""The labelled messages, and the tables that they are about."""

import json
import tempfile
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.language.tables import write_table
from benchmarks.shared import SHARED
from onboarding.tables import load_table
from tools.table import Table

Record = dict[str, Any]

SETS = {
    "development": Path(__file__).parent / "sets" / "development",
    "held_out": Path(__file__).parent / "sets" / "held_out",
    "fresh": Path(__file__).parent / "sets" / "fresh",
    "shared": SHARED / "language",
}
TODAY = date(2027, 1, 4)  # relative dates in the labels count from here
PAPER_TOOLS = [
    "show_current_policy",
    "select_features",
    "show_causal_effect",
    "counterfactual",
    "run_optimize",
]


def records(name: str, kind: str) -> list[Record]:
    path = SETS[name] / f"{kind}.jsonl"
    return [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []


def out_of_scope(name: str) -> list[str]:
    path = SHARED / "data" / "clinc_oos_test.txt" if name == "shared" else SETS[name] / "stray.txt"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


@cache
def table(name: str) -> Table:
    public = SHARED / "data" / f"{name}.yml"
    with tempfile.TemporaryDirectory() as folder:
        return load_table(public if public.exists() else write_table(name, Path(folder)))


def markdown(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
