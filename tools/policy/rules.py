"""A plan: rules that say who gets what."""

import hashlib
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel

from tools.conditions import Condition, select
from tools.table import Value


class Rule(BaseModel, frozen=True, extra="forbid"):
    conditions: list[Condition] = []
    action: Value
    share: float | None = None


class Policy(BaseModel, frozen=True):
    """A saved plan. The first rule that matches applies; a found plan's rules never overlap."""

    conditions: list[Condition] = []  # rows outside these get no recommendation
    rules: list[Rule]

    @property
    def id(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]


def first_match(rules: Sequence[Rule], frame: pd.DataFrame) -> NDArray[np.intp]:
    """Each row's rule, or -1."""
    matched = np.full(len(frame), -1, dtype=np.intp)
    for index in reversed(range(len(rules))):
        matched[select(frame, rules[index].conditions)] = index
    return matched
