"""A plan as one SQL CASE expression that agrees with the list.

Databases store the same column in different types, so categories, booleans and dates are compared
as text. Every test is false or NULL for a row that it does not select, and none is negated.
"""

import math
import string
from collections.abc import Iterable

import numpy as np
import pandas as pd

from tools import truth
from tools.conditions import COMPARE, Condition
from tools.figures import plain
from tools.policy.rules import Policy
from tools.table import Column, Schema, Value

YES, NO = (*truth.YES, "1.0"), (*truth.NO, "0.0")
ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def case_expression(policy: Policy, schema: Schema) -> str:
    lines = ["CASE"]
    for rule in policy.rules:
        conditions = policy.conditions + rule.conditions
        tests = [_test(each, schema.columns[each.column]) for each in conditions] or ["1 = 1"]
        lines += ["  WHEN " + "\n   AND ".join(tests), f"  THEN {literal(rule.action)}"]
    return "\n".join([*lines, "END"])


def literal(value: Value) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    # An exponent makes it a double. As a long decimal it could be rounded to its neighbour.
    return plain(value) if float(plain(value)) == value else f"{value:.17e}"


def _test(condition: Condition, column: Column) -> str:
    name = '"' + column.name.replace('"', '""') + '"'
    text = f"TRIM(CAST({name} AS VARCHAR))"
    if column.levels or column.type == "boolean":
        among = _levels if column.levels else _ones_and_zeros
        return _member(f"LOWER(COALESCE({text}, ''))", *among(condition, column))
    if column.type == "date":
        days = np.array(condition.values, "datetime64[D]").astype(str).tolist()
        blanks = dict.fromkeys(["", *(blank.strip()[:10] for blank in column.blanks)])
        return _compare(f"SUBSTR({text}, 1, 10)", condition, days, blanks)
    markers = [number for number in map(_number, column.blanks) if number is not None]
    return _compare(name, condition, [float(value) for value in condition.values], markers)


def _compare(
    cell: str, condition: Condition, values: Iterable[Value], blanks: Iterable[Value]
) -> str:
    for blank in blanks:
        cell = f"NULLIF({cell}, {literal(blank)})"
    if condition.op in COMPARE:
        test = f"{cell} {condition.op.replace('==', '=')} {literal(next(iter(values)))}"
    else:
        test = _member(cell, values, condition.op == "not_in")
    return f"({test} OR {cell} IS NULL)" if condition.or_blank or condition.op == "not_in" else test


def _member(cell: str, values: Iterable[Value], negated: bool) -> str:
    if listed := ", ".join(map(literal, dict.fromkeys(values))):
        return f"{cell} {'NOT ' * negated}IN ({listed})"
    return f"1 = {int(negated)}"


def _levels(condition: Condition, column: Column) -> tuple[list[str], bool]:
    named = [plain(value) for value in condition.values]
    texts = [text for level in named for text in _spellings(level, column)]
    if condition.op != "not_in" and condition.or_blank:
        texts += ["", *(text for blank in column.blanks for text in _cases(blank.strip()))]
    return texts, condition.op == "not_in"


def _ones_and_zeros(condition: Condition, column: Column) -> tuple[list[str], bool]:
    one, zero, blank = condition.selects(pd.DataFrame({column.name: [1, 0, np.nan]}))
    return [*YES * bool(one != blank), *NO * bool(zero != blank)], bool(blank)


def _spellings(level: str, column: Column) -> list[str]:
    """A level, and what it becomes in a column of booleans or numbers, unless another does too."""
    texts = _cases(level)
    for words in (YES, NO):
        if level.lower() in words and len(column.levels) <= 20:
            alone = sum(other.lower() in words for other in column.levels) == 1
            texts += words * alone
    number = _number(level)
    if number is not None and abs(number) < 1e15:
        alone = sum(_number(other) == number for other in column.levels) == 1
        texts += [plain(number), repr(number)] * alone
    return texts


def _cases(text: str) -> list[str]:
    """SQLite's LOWER changes only A to Z; other databases change every letter."""
    ascii_only = [each.translate(ASCII_LOWER) for each in (text, text.title(), text.upper())]
    return ["".join(letter.lower()[0] for letter in text), text.lower(), *ascii_only]


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and "_" not in text else None
