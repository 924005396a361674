"""Writes the invented tables that the labelled messages are about."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml
from numpy.typing import NDArray

TABLES = Path(__file__).parent / "sets" / "tables"
ROWS = 3000


def write_table(name: str, folder: Path) -> Path:
    """Write a table's CSV and metadata into the folder, and return the metadata's path."""
    recipes = yaml.safe_load((TABLES / "values.yml").read_text(encoding="utf-8"))[name]
    random = np.random.default_rng(0)
    scores: dict[str, NDArray[np.float64]] = {}
    table = pd.DataFrame()
    for column, recipe in recipes.items():
        score = random.normal(size=ROWS)
        for cause, weight in recipe.get("causes", {}).items():
            score += weight * scores[cause]
        scores[column] = score / score.std()
        table[column] = _values_at((score.argsort().argsort() + 0.5) / ROWS, recipe)
    folder.mkdir(parents=True, exist_ok=True)
    table.to_csv(folder / f"{name}.csv", index=False)
    return Path(shutil.copy(TABLES / f"{name}.yml", folder))


def _values_at(quantiles: NDArray[np.float64], recipe: dict[str, Any]) -> NDArray[Any]:
    if "values" in recipe:
        edges = np.cumsum(recipe.get("shares", [1] * len(recipe["values"])))
        return np.asarray(np.take(recipe["values"], np.searchsorted(edges, quantiles * edges[-1])))
    if "dates" in recipe:
        days = pd.date_range(*recipe["dates"]).strftime("%Y-%m-%d")
        return np.asarray(days[(quantiles * len(days)).astype(int)])
    low, high = recipe["range"]
    numbers: NDArray[np.float64] = low + (high - low) * quantiles ** recipe.get("skew", 1)
    return (
        numbers.round(recipe["decimals"]) if "decimals" in recipe else numbers.round().astype(int)
    )
