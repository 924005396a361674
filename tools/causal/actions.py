"""The actions on offer: their menu, their costs and their spellings."""

import math
from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np

from tools.arrays import Array
from tools.figures import listing, plain, significant
from tools.refusal import Refusal
from tools.table import Schema, Value
from tools.truth import TRUTH, by_truth


def tidy(number: float) -> Value:
    """2, not 2.0."""
    return int(number) if number == int(number) else float(number)


def cost_of(actions: Sequence[Value] | Array, schema: Schema) -> Array:
    if schema.columns[schema.action].levels or schema.costs:
        names = map(plain, actions)
        return np.array([schema.costs.get(n, n != plain(schema.control)) for n in names], float)
    cost: Array = schema.cost_per_unit * np.abs(np.asarray(actions, float) - schema.free_at)
    return cost


def resolve(value: Value, menu: list[Value], schema: Schema) -> Value:
    column, text = schema.columns[schema.action], plain(value).strip()
    if value in menu:
        return menu[menu.index(value)]
    spellings = {plain(action).casefold(): action for action in menu}
    if column.type == "boolean":
        meant = {truth: spellings[name] for truth, name in by_truth(spellings).items()}
        spellings |= {word: meant[truth] for word, truth in TRUTH.items() if truth in meant}
    if text.casefold() in spellings:
        return spellings[text.casefold()]
    if column.type == "number":
        return _number(text, schema)
    names = [plain(action) for action in menu]
    if len(menu) == 1:
        raise Refusal(f"Everyone got “{names[0]}”, so only a test can tell what “{text}” would do.")
    close = get_close_matches(text, names) or names
    raise Refusal(f"“{schema.action}” is never “{text}”. Try {listing(close, 'or')}.")


def _number(text: str, schema: Schema) -> Value:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Refusal(f"“{schema.action}” needs a number, not “{text}”.")
    if schema.stops_on_success and (number < 0 or number != int(number)):
        raise Refusal(f"“{schema.action}” counts attempts, so it needs a whole number, not {text}.")
    return tidy(number)


def round_doses(given: Array) -> list[Value]:
    """About nine round points across the doses that were commonly given."""
    values, counts = np.unique(given, return_counts=True)
    low, high = np.quantile(given, [0.025, 0.975], method="nearest")
    if low == high:
        low, high = values[0], values[-1]
    if values[0] >= 0 and high > 20 * np.median(given) > 0:  # a long tail: space them by rank
        points = [significant(dose, 2) for dose in np.quantile(given, np.linspace(0.05, 0.95, 9))]
    else:
        power = 10.0 ** math.floor(math.log10((high - low) / 10))
        whole = bool((values == np.rint(values)).all())
        steps = [power * multiple for multiple in (1, 2, 2.5, 5, 10, 20)]
        steps = [step for step in steps if not whole or step == int(step)] or [1]
        step = next(step for step in steps if (high - low) / step <= 11)
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        points = [significant(step * multiple, 12) for multiple in multiples]
    habits = values[counts >= 0.15 * len(given)]
    return [tidy(point) for point in sorted({*points, *habits.tolist()})]
