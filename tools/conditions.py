"""Conditions: the rows they select, and how they read."""

import operator
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, Field, model_validator

from tools.figures import listing, plain
from tools.refusal import Refusal
from tools.table import Column, Schema, Value
from tools.truth import by_truth

Mask = NDArray[np.bool_]
Op = Literal["in", "not_in", "<", "<=", ">", ">=", "=="]

COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
}
WORDS = {"in": "is", "not_in": "is not", "==": "is"}
NUMBER_WORDS = WORDS | {"<": "under", "<=": "up to", ">": "over", ">=": "at least"}
DATE_WORDS = WORDS | {"<": "before", "<=": "up to", ">": "after", ">=": "from"}


class Condition(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """A blank cell meets `not_in`, and anything else only with `or_blank`."""

    column: str
    op: Op
    value: Value | list[Value]
    or_blank: bool = Field(default=False, exclude_if=operator.not_)

    @model_validator(mode="after")
    def _lists_go_with_in(self) -> Self:
        if isinstance(self.value, list) and self.op in COMPARE:
            raise ValueError(f"{self.op} takes one value, not a list")
        return self

    @property
    def values(self) -> list[Value]:
        return self.value if isinstance(self.value, list) else [self.value]

    def selects(self, frame: pd.DataFrame) -> Mask:
        cells = frame[self.column]
        if isinstance(cells.dtype, pd.CategoricalDtype):
            named = cells.cat.categories.isin([plain(value) for value in self.values])
            hit = np.append(named, False)[cells.array.codes]
        elif cells.dtype.kind == "M":
            hit = self._compare(
                cells.to_numpy("datetime64[D]"), np.array(self.values, "datetime64[D]")
            )
        else:
            hit = self._compare(cells.to_numpy(), np.array(self.values, float))
        selected: Mask = ~hit if self.op == "not_in" else hit
        return selected | cells.isna().to_numpy() if self.or_blank else selected

    def _compare(self, cells: NDArray[Any], values: NDArray[Any]) -> Any:
        return COMPARE[self.op](cells, values[0]) if self.op in COMPARE else np.isin(cells, values)

    def describe(self, schema: Schema, most: int = 6) -> str:
        column = schema.columns[self.column]
        values = [plain(value) for value in self.values]
        if column.type == "boolean" and not column.levels and self.op not in ("<", "<=", ">", ">="):
            values = [{"1": "yes", "0": "no"}.get(value, value) for value in values]
        word = (DATE_WORDS if column.type == "date" else NUMBER_WORDS)[self.op]
        if column.whole and column.low == 0 and (self.op, self.value) in (("<=", 0), ("<", 1)):
            word, values = "is", ["0"]
        return f"{self.column} {word} {listing(values + ['blank'] * self.or_blank, 'or', most)}"


def select(frame: pd.DataFrame, conditions: Iterable[Condition]) -> Mask:
    mask = np.ones(len(frame), dtype=bool)
    for condition in conditions:
        mask &= condition.selects(frame)
    return mask


def describe(conditions: Sequence[Condition], schema: Schema, most: int = 6) -> str:
    return " and ".join(each.describe(schema, most) for each in conditions) or "everyone"


def respelt(conditions: Iterable[Condition], schema: Schema) -> list[Condition]:
    """With JSON's true and false, or 1 and 0, as a yes-or-no column spells them."""

    def respell(condition: Condition) -> Condition:
        column = schema.columns.get(condition.column)
        if column is None or column.type != "boolean" or not column.levels:
            return condition
        own: dict[object, Value] = {
            int(truth): word for truth, word in by_truth(column.levels).items()
        }
        values = [own.get(value, value) for value in condition.values]
        value = values if isinstance(condition.value, list) else values[0]
        return condition.model_copy(update={"value": value})

    return [respell(condition) for condition in conditions]


def check(conditions: Iterable[Condition], schema: Schema, *, causal: bool) -> None:
    """Refuse conditions that this table cannot honour. `causal` ones pick who gets an action."""
    for condition in conditions:
        column = schema.askable(condition.column)
        if causal and column.role == "after_action":
            raise Refusal(
                f"“{column.name}” is known only after the action, so picking rows by it would "
                "distort the effect. Remove that condition, or use a column known beforehand."
            )
        (_check_levels if column.levels else _check_numbers)(condition, column)


def _check_levels(condition: Condition, column: Column) -> None:
    if condition.op not in WORDS:
        raise Refusal(
            f"“{column.name}” holds categories, which have no order. Name the ones you want."
        )
    for value in map(plain, condition.values):
        if value not in column.levels:
            close = get_close_matches(value, column.levels[:1000]) or column.levels[:6]
            raise Refusal(f"“{column.name}” is never “{value}”. Try {listing(close, 'or')}.")


def _check_numbers(condition: Condition, column: Column) -> None:
    dated = column.type == "date"
    try:
        np.array([str(value) for value in condition.values], "datetime64[D]" if dated else float)
    except ValueError:
        wanted = "a date such as 2026-03-31" if dated else "a number"
        raise Refusal(f"“{column.name}” needs {wanted}, not “{condition.value}”.") from None
