"""The outcome as floats: 1 and 0 where it is yes or no."""

import re
from typing import Literal

import pandas as pd

from onboarding.actions import as_number, find_level, levels_of
from onboarding.questions import OpenQuestion, Unanswered
from onboarding.reading.columns import Typed
from onboarding.spelling import fold, quoted, quoted_list, suggest, words
from tools.figures import plain
from tools.refusal import Refusal
from tools.table import ColumnType
from tools.truth import TRUTH

MOST_RESULTS = 20
UNWANTED = re.compile(
    r"\b(churn|cancel|default|attrit|lapse|unsubscrib|complain|refund|fraud|no show|delinquen|lost"
    r"|loss|left|exited|abandon|cost)"
)


def likely_goal(outcome: str) -> Literal["maximize", "minimize"]:
    header = words(outcome)
    return "minimize" if UNWANTED.search(header) and not header.startswith("not ") else "maximize"


def score_outcome(
    name: str, typed: Typed, success: str | None, declared: ColumnType | None
) -> tuple[Typed, str | None]:
    """The outcome, and the file's own word for a 1."""
    if typed.type == "date":
        raise Refusal(f"outcome: {quoted(name)} holds dates. Name a number or a yes-or-no column.")
    if isinstance(typed.values.dtype, pd.CategoricalDtype):
        return _from_words(name, typed, success)
    if success is not None:
        number = as_number(success)
        if not (typed.values == number).any():
            raise Refusal(f"success: {quoted(name)} is never {quoted(success)}. Check the value.")
        return _yes_where(typed, typed.values == number, []), plain(number or 0)
    if typed.type == "number" and declared != "number":
        values = sorted(typed.values.dropna().unique()[: MOST_RESULTS + 1])
        if values in ([1, 2], [-1, 1]) or (declared and len(values) <= MOST_RESULTS):
            raise _ask(name, [plain(value) for value in values])
    return typed, None


def _from_words(name: str, typed: Typed, success: str | None) -> tuple[Typed, str]:
    levels = levels_of(typed)
    if len(levels) > MOST_RESULTS and success is None:
        raise Refusal(
            f"outcome: {quoted(name)} holds {len(levels):,} different texts. "
            "Name a number or a yes-or-no column."
        )
    if success is None and not all(fold(level) in TRUTH for level in levels):
        raise _ask(name, levels)
    level = find_level(success or "yes", levels)
    if level is None:
        if success is None:
            return _yes_where(typed, typed.values.isin([]), []), "yes"
        raise Refusal(
            f"success: {quoted(name)} is never {quoted(success)}. Try {suggest(success, levels)}."
        )
    others = [other for other in levels if other != level]
    note = f"In {quoted(name)}, {quoted(level)} counts as success and {quoted_list(others)} do not."
    return _yes_where(typed, typed.values == level, [note] * (len(others) > 1)), level


def _yes_where(typed: Typed, hit: "pd.Series[bool]", notes: list[str]) -> Typed:
    values = hit.astype(float).where(typed.values.notna())
    return Typed("boolean", values, notes=typed.notes + notes)


def _ask(name: str, levels: list[str]) -> Unanswered:
    question = OpenQuestion(
        key=("success",),
        text=f"Which value of the outcome {quoted(name)} should be counted?",
        choices={level: level for level in levels},
        hint=f"to {quoted_list(levels, 'or')}",
    )
    return Unanswered([question])
