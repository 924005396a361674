"""The action: its blanks, its baseline, its costs, and whether it stops on success."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from onboarding.limits import ACTIONS
from onboarding.metadata import Metadata
from onboarding.questions import Answer, OpenQuestion
from onboarding.reading.columns import Typed
from onboarding.reading.numbers import read_numbers
from onboarding.spelling import fold, quoted, quoted_list, suggest, tidy, words
from tools.figures import counted, plain
from tools.refusal import Refusal
from tools.table import SMALLEST_GROUP, Value
from tools.truth import TRUTH

NOTHING = re.compile(r"none|no|n|false|f|control|0")
NOTHING_IN_WORDS = re.compile(r"(no|not|none|control|holdout|hold out|nothing|untreated)\b.*")
ATTEMPTS = re.compile(
    r"\b(attempt|call|contact|trie|try|touch|touche|dial|reminder|follow ?up|visit|email)s?\b"
)
AMOUNTS = re.compile(r"\b(price|discount|fee|rate|tier|level|dose|amount)s?\b")


def levels_of(typed: Typed) -> list[str]:
    if isinstance(typed.values.dtype, pd.CategoricalDtype):
        return list(typed.values.cat.categories)
    return ["0", "1"] if typed.type == "boolean" else []


def as_number(text: str) -> float | None:
    if (key := fold(text)) in TRUTH or NOTHING.fullmatch(key):
        return float(TRUTH.get(key, False))
    value = read_numbers(pa.array([text]), ".").values[0]
    return None if np.isnan(value) else float(value)


def find_level(text: str, levels: list[str]) -> str | None:
    """The level that `text` spells: in any case, as yes for TRUE, or as 10 for 10%."""
    for key in (fold, as_number):
        if (target := key(text)) is not None:
            found = [level for level in levels if key(level) == target]
            if len(found) == 1:
                return found[0]
    return None


def fill_blanks(typed: Typed, meaning: str, key: str) -> Typed:
    values = typed.values
    if isinstance(values.dtype, pd.CategoricalDtype):
        level = find_level(meaning, levels_of(typed))
        if level is None:
            level = tidy(meaning)
            values = values.cat.add_categories([level])
        kind = typed.type if len(values.cat.categories) <= 2 else "category"
        return replace(typed, type=kind, values=values.fillna(level))
    number = as_number(meaning)
    if number is None:
        raise Refusal(f"{key}: {quoted(meaning)} is not a number. Give a number, or drop.")
    kind = typed.type if number in (0, 1) else "number"
    return replace(typed, type=kind, values=values.fillna(number))


def ask_blanks(name: str, typed: Typed, role: str) -> OpenQuestion:
    levels = levels_of(typed)
    usual = "no" if typed.type == "boolean" or role == "outcome" else "none"
    nothing = (find_nothing(levels) or usual) if levels else "0"
    offered = dict.fromkeys([nothing, *levels[:8]])
    choices: dict[str, Answer] = {f"They mean {level}": level for level in offered}
    count = int(typed.values.isna().sum())
    return OpenQuestion(
        key=(f"blank_{role}",),
        text=f"The {role} {quoted(name)} is blank in {counted(count, 'row')}. "
        "What does a blank mean?",
        choices=choices | {"Leave those rows out": "drop"},
        hint=f"to a value such as {quoted(nothing)}, or to drop",
    )


def find_nothing(levels: list[str]) -> str | None:
    """The level that stands for doing nothing."""
    for pattern in (NOTHING, NOTHING_IN_WORDS):
        for level in levels:
            if pattern.fullmatch(words(level)):
                return level
    return None


def check_action(name: str, typed: Typed) -> list[str]:
    counts = typed.values.value_counts()
    counts = counts[counts > 0]
    if typed.type == "date":
        raise Refusal(f"action: {quoted(name)} holds dates. Name the column of what was done.")
    if len(counts) < 2:
        raise Refusal(
            f"Every row got the same {quoted(name)}, so there is nothing to compare it with: "
            "only a test can tell what it causes. Hold some customers out, and add their rows."
        )
    if typed.type == "number":
        return []
    if len(counts) > ACTIONS:
        raise Refusal(
            f"action: {quoted(name)} has {len(counts):,} different values, over the limit of "
            f"{ACTIONS}. Group them, or name another column."
        )
    rare = [plain(level) for level in counts.index[counts < SMALLEST_GROUP]]
    warning = (
        f"Fewer than {SMALLEST_GROUP} rows have {quoted(name)} as {quoted_list(rare, 'or')}: "
        "too few to tell what that causes."
    )
    return [warning] if rare else []


def baseline_and_costs(typed: Typed, metadata: Metadata) -> dict[str, Any]:
    """The schema's fields for the control and the costs."""
    per_unit = 1 if metadata.cost_per_unit is None else metadata.cost_per_unit
    by_unit = {"cost_per_unit": per_unit, "free_at": metadata.free_at or 0}
    declared = bool(metadata.costs) or metadata.cost_per_unit is not None
    levels = levels_of(typed)
    if not levels:
        return by_unit | {"control": _numeric_control(typed, metadata), "costs_declared": declared}
    if typed.type == "category" and metadata.cost_per_unit is not None:
        raise Refusal("cost_per_unit is for a numeric action. Give each action’s cost in costs.")
    costs = {_level(text, levels, "costs"): cost for text, cost in metadata.costs.items()}
    if len(costs) < len(metadata.costs):
        raise Refusal("costs names one action twice, in two spellings. Remove one.")
    control = _control(levels, costs, metadata)
    unpriced = [level for level in levels if level not in costs and level != control]
    if costs and unpriced:
        raise Refusal(f"costs has no cost for {quoted_list(unpriced)}. Give every action one.")
    costs = {level: costs.get(level, 0 if level == control else per_unit) for level in levels}
    worded = isinstance(typed.values.dtype, pd.CategoricalDtype)
    if not worded:
        by_unit = {
            "cost_per_unit": abs(costs["1"] - costs["0"]),
            "free_at": costs["1"] < costs["0"],
        }
    value = control if worded else int(control)
    return by_unit | {"control": value, "costs": costs, "costs_declared": declared}


def _level(text: str, levels: list[str], key: str) -> str:
    if (level := find_level(text, levels)) is None:
        raise Refusal(f"{key}: the action is never {quoted(text)}. Try {suggest(text, levels)}.")
    return level


def _control(levels: list[str], costs: dict[str, float], metadata: Metadata) -> str:
    if metadata.control is not None:
        return _level(metadata.control, levels, "control")
    nothing = find_nothing(levels)
    if not costs or (nothing and nothing not in costs):
        return nothing or levels[0]
    cheapest = [level for level in levels if costs.get(level) == min(costs.values())]
    return find_nothing(cheapest) or cheapest[0]


def _numeric_control(typed: Typed, metadata: Metadata) -> Value:
    values = typed.values.to_numpy()
    few = len(pd.unique(values)) <= 20 or (values == np.round(values)).all()
    if metadata.control is not None:
        control = as_number(metadata.control)
        if control is None or not values.min() <= control <= values.max():
            raise Refusal(
                f"control: the action is never {quoted(metadata.control)}. Give a number from "
                f"{plain(values.min())} to {plain(values.max())}."
            )
    elif (values == 0).any():
        control = 0.0
    elif metadata.stops_on_success:
        control = 1.0
    else:  # between two steps of a ladder lies an action that nobody got
        control = float(np.quantile(values, 0.5, method="lower" if few else "linear"))
    return int(control) if control.is_integer() else control


def check_attempts(name: str, action: Typed, outcome: Typed) -> None:
    if not _is_count(action) or outcome.type != "boolean":
        raise Refusal(
            f"stops_on_success needs {quoted(name)} to count attempts in whole numbers, and a "
            "yes-or-no outcome. Remove the key, or name other columns."
        )


def _is_count(action: Typed) -> bool:
    return action.type == "number" and bool(((action.values % 1 == 0) & (action.values >= 0)).all())


def ask_stopping(name: str, action: Typed, outcome: Typed, about: str) -> list[OpenQuestion]:
    """Attempts that end at a yes start at one, thin out, and leave the failures with more."""
    known = action.values.notna() & outcome.values.notna()
    action = replace(action, values=action.values[known])
    if outcome.type != "boolean" or not _is_count(action):
        return []
    counts, won = action.values.to_numpy(), outcome.values[known].to_numpy()
    if won[counts == 0].any():
        return []
    counts, won = counts[counts > 0], won[counts > 0]
    levels, sizes = np.unique(counts, return_counts=True)
    if len(levels) < 3 or levels[0] != 1 or not won.std():
        return []
    trend = np.corrcoef(np.log(counts), won)[0, 1] * np.sqrt(len(won))
    tapers = sizes[0] > sizes[2] and sizes[1] > 1.2 * sizes[-1]
    about = words(f"{name} {about}")
    if ATTEMPTS.search(about):
        looks = trend < -2 or (tapers and trend < 3)
    else:
        looks = trend < -2 and tapers and not AMOUNTS.search(about)
    question = OpenQuestion(
        key=("stops_on_success",),
        text=f"{quoted(name)} looks like a count of attempts. Do they stop at the first success?",
        choices={"Yes, they stop": True, "No, the number is fixed beforehand": False},
        hint="to true or false",
    )
    return [question] if looks else []
