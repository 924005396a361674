"""A first guess at what a bare table means, for an admin to confirm."""

import re
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel

from onboarding.actions import find_nothing, levels_of
from onboarding.checks import leaks
from onboarding.checks.association import Sample, sample_rows
from onboarding.checks.roles import screen
from onboarding.metadata import ColumnMetadata, Metadata
from onboarding.outcomes import likely_goal
from onboarding.reading.columns import Typed, type_column
from onboarding.reading.layout import column_names
from onboarding.reading.style import Style, find_style
from onboarding.spelling import words
from tools.table import ColumnType

ACTION_WORDS = {
    5: "action|treatment|treat|treated|arm|variant|intervention|test group",
    3: "offer|coupon|discount|promo|promotion|voucher|incentive|campaign|price|calls|attempts"
    "|touches|sent|exposed|dose|nudge|reminders?",
    1: "contract|plan|segment|group|email|message|creative|channel|contacts?|deal|t|w",
}
OUTCOME_WORDS = {
    5: "outcome|y|target|converted|conversion|churn|churned|label",
    3: "purchased?|bought|response|responded|subscribed|renewed|retained|won|success|sales|sold"
    "|cancell?ed|defaulted|accepted|booked|donated|upgraded|result|ordered|reactivated|paid",
    2: "revenue|profit|spend|units|visit|visited|clicked|orders|margin|status",
}
LENIENT = Style(".", day_first=True, strict=False)


class Proposal(BaseModel, frozen=True):
    actions: list[str]  # every column that could be the action, likeliest first
    outcomes: list[str]
    action: str | None
    outcome: str | None
    goal: Literal["maximize", "minimize"]
    types: dict[str, ColumnType]
    after_action: list[str]
    ignored: dict[str, str]  # a column, and why: "holds e-mail addresses"

    def metadata(self, **confirmed: Any) -> Metadata:
        """The proposal as metadata, with whatever the admin changed."""
        after = {name: {"after_action": True} for name in self.after_action}
        outcome = confirmed.get("outcome", self.outcome)
        guess = {"action": self.action, "outcome": outcome, "goal": likely_goal(outcome or "")}
        return Metadata.checked(guess | {"columns": after} | confirmed)


def sounds_like_a_result(name: str) -> bool:
    return _by_name(name, OUTCOME_WORDS) >= 2


def propose(cells: pd.DataFrame) -> Proposal:
    columns = _type_all(cells)
    verdicts = {name: screen(name, typed, ColumnMetadata()) for name, typed in columns.items()}
    ignored = {name: verdict.reason for name, verdict in verdicts.items() if verdict}
    usable = {name: typed for name, typed in columns.items() if name not in ignored}
    outcomes = _rank({name: _as_outcome(name, typed) for name, typed in usable.items()})
    outcome = outcomes[0] if outcomes else None
    scores = {name: _as_action(name, typed) for name, typed in usable.items()}
    actions = _rank({name: score for name, score in scores.items() if name != outcome})
    action = actions[0] if actions else None
    others = [name for name in usable if name not in (action, outcome)]
    return Proposal(
        actions=actions + [name for name in _rank(scores) if name == outcome],
        outcomes=outcomes,
        action=action,
        outcome=outcome,
        goal=likely_goal(outcome or ""),
        types={name: typed.type for name, typed in columns.items()},
        after_action=[name for name in others if _looks_after(name, usable, outcome)],
        ignored=ignored,
    )


def _type_all(cells: pd.DataFrame) -> dict[str, Typed]:
    """Types from a sample. What is ambiguous is left for `build_table` to ask about."""
    style = find_style(cells).otherwise(LENIENT)
    names = column_names([str(label) for label in cells.columns])
    sample = cells.iloc[sample_rows(len(cells))].reset_index(drop=True)
    columns = {}
    for name, (_, column) in zip(names, sample.items(), strict=True):
        columns[name] = type_column(name, column, ColumnMetadata(), style)
    return columns


def _rank(scores: dict[str, float | None]) -> list[str]:
    """Best first; among equals, the rightmost, as exports put results last."""
    possible = {name: score for name, score in reversed(scores.items()) if score is not None}
    return sorted(possible, key=lambda name: -possible[name])


def _by_name(name: str, weights: dict[int, str]) -> float:
    header = words(name)
    for weight, names in weights.items():
        if re.search(rf"\b({names})\b", header) and not leaks.sounds_before(name, ""):
            return weight if re.fullmatch(names, header) else weight - 0.5
    return 0


def _as_outcome(name: str, typed: Typed) -> float | None:
    if typed.type == "date" or len(levels_of(typed)) > 6:
        return None
    shape = {"boolean": 0.4, "number": 0.4 * (typed.values.nunique() > 100), "category": -0.6}
    return _by_name(name, OUTCOME_WORDS) - _by_name(name, ACTION_WORDS) + shape[typed.type]


def _as_action(name: str, typed: Typed) -> float | None:
    levels = levels_of(typed)
    if typed.type == "date" or len(levels) > 100:
        return None
    has_control = typed.type == "category" and find_nothing(levels) not in (None, "no", "No")
    return _by_name(name, ACTION_WORDS) + 1.5 * has_control + 0.2 * bool(levels)


def _looks_after(name: str, columns: dict[str, Typed], outcome: str | None) -> bool:
    if leaks.sounds_after(name, ""):
        return True
    if outcome is None or leaks.sounds_before(name, ""):
        return False
    column, result = (Sample(columns[key].type, columns[key].values) for key in (name, outcome))
    rarer = result.codes != np.bincount(result.codes).argmax()
    return leaks.filled_only_on(column, rarer, least_cover=0) or sounds_like_a_result(name)
