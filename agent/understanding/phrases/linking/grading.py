"""Which candidates are right, given the conditions that a training message states."""

import math
from collections.abc import Sequence
from datetime import date
from itertools import product

from agent.understanding.phrases.linking.terms import Stretch
from tools.conditions import Condition
from tools.table import Column, Schema


def graded(
    found: Sequence[tuple[Stretch, Sequence[Condition]]],
    stated: Sequence[Condition],
    schema: Schema,
) -> list[bool]:
    """A column's readings are right only if together they say all that was stated of it."""
    right = [False] * len(found)
    for name, listed in product({condition.column for condition in stated}, (True, False)):
        column = schema.columns[name]
        wanted = _facts([one for one in stated if one.column == name], column, listed)
        said = {
            at: _facts(reading, column, listed)
            for at, (_, reading) in enumerate(found)
            if reading[0].column == name
            and (not column.levels or listed == (reading[0].op == "in"))
        }
        fitting = {at: facts for at, facts in said.items() if facts and facts <= wanted}
        for at, facts in fitting.items() if set().union(*fitting.values()) == wanted else ():
            rivals = (fitting[other] for other in fitting if found[other][0].shared(found[at][0]))
            right[at] = not any(facts < other for other in rivals)
    return right


def _facts(conditions: Sequence[Condition], column: Column, listed: bool) -> set[object]:
    """The values that are let in, or else shut out; for a number, its limits."""
    if column.levels:
        kept = {
            v for v in column.levels if all((v in c.values) == (c.op == "in") for c in conditions)
        }
        return set(kept if listed else set(column.levels) - kept)
    return {limit for condition in conditions for limit in _limits(condition, column)}


def _limits(condition: Condition, column: Column) -> list[object]:
    numbers = [_number(value) for value in condition.values]
    if condition.op == "not_in" or len(numbers) != 1:
        return [(condition.op, number) for number in numbers]
    op, (number,) = condition.op, numbers
    if (column.whole or column.type == "date") and op in ("<", ">"):
        op, number = (">=", math.floor(number) + 1) if op == ">" else ("<=", math.ceil(number) - 1)
    low, high = (_number(end or 0) for end in (column.low, column.high))
    above = [(op if op == ">" else ">=", number)] * ("<" not in op and (number > low or op == ">"))
    below = [(op if op == "<" else "<=", number)] * (">" not in op and (number < high or op == "<"))
    return [*above, *below]


def _number(value: str | float) -> float:
    return date.fromisoformat(value).toordinal() if isinstance(value, str) else value
