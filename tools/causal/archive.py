"""A study on disk: one JSON file, and arrays that load by memory map."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tools.arrays import Array
from tools.refusal import Refusal
from tools.table import Schema, Table, Value

FORMAT = 1


def write(folder: Path, table: Table, actions: list[Value], arrays: dict[str, Array]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    columns: dict[str, list[Any] | None] = {}
    for index, (name, cells) in enumerate(table.frame.items()):
        coded = None if cells.dtype.kind in "fiubM" else pd.Categorical(cells)
        columns[str(name)] = None if coded is None else coded.categories.tolist()
        np.save(folder / f"column.{index}.npy", cells.to_numpy() if coded is None else coded.codes)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    contents = {
        "format": FORMAT,
        "schema": table.schema.model_dump(mode="json"),
        "actions": actions,
        "columns": columns,
        "arrays": list(arrays),
    }
    (folder / "study.json").write_text(json.dumps(contents), encoding="utf-8")


def read(folder: Path) -> tuple[Table, list[Value], dict[str, Any]]:
    contents = json.loads((folder / "study.json").read_text(encoding="utf-8"))
    if contents["format"] != FORMAT:
        raise Refusal("This dataset was prepared by another version of Nextbest. Onboard it again.")

    def mapped(name: str) -> Array:
        return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

    columns: dict[str, Any] = {}
    for index, (name, levels) in enumerate(contents["columns"].items()):
        cells = mapped(f"column.{index}")
        columns[name] = cells if levels is None else pd.Categorical.from_codes(cells, levels)
    table = Table(Schema.model_validate(contents["schema"]), pd.DataFrame(columns, copy=False))
    return table, contents["actions"], {name: mapped(name) for name in contents["arrays"]}
