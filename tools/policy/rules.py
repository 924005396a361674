"""A plan: rules that say who gets what."""

import hashlib
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel

from tools.conditions import Condition, select
from tools.policy.terms import Terms
from tools.table import Value

MOST_RULES = 16  # in a plan that the search makes

# "found" by the search; "copied" in the form of a found plan, whose source is not at hand;
# "edited" after results were seen; "described" with none in sight.
Origin = Literal["found", "copied", "edited", "described"]


class Rule(BaseModel, frozen=True, extra="forbid"):
    conditions: list[Condition] = []
    action: Value
    share: float | None = None


class Policy(BaseModel, frozen=True):
    """A saved plan. The first rule that matches applies; a found plan's rules never overlap."""

    conditions: list[Condition] = []  # rows outside these get no recommendation
    rules: list[Rule]
    origin: Origin = "described"
    terms: Terms = Terms()

    @property
    def id(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]


def first_match(rules: Sequence[Rule], frame: pd.DataFrame) -> NDArray[np.intp]:
    """Each row's rule, or -1."""
    matched = np.full(len(frame), -1, dtype=np.intp)
    for index in reversed(range(len(rules))):
        matched[select(frame, rules[index].conditions)] = index
    return matched


def is_tree(rules: Sequence[Rule], frame: pd.DataFrame) -> bool:
    """Whether the rules branch on one column first and give every row exactly one rule."""
    if len({rule.conditions[0].column if rule.conditions else None for rule in rules}) > 1:
        return False
    matches = np.sum([select(frame, rule.conditions) for rule in rules], axis=0, dtype=np.uint8)
    return len(rules) > 1 and bool((matches == 1).all())
