"""How figures read, in the table's own units."""

import math
from collections.abc import Sequence

from tools.table import SMALLEST_GROUP, Schema, Value

Interval = tuple[float, float]

CURRENCIES = {
    "$": "$",
    "usd": "$",
    "dollars": "$",
    "€": "€",
    "eur": "€",
    "euros": "€",
    "£": "£",
    "gbp": "£",
}


def plain(value: Value) -> str:
    """A value as a file would spell it: 2, not 2.0."""
    return value if isinstance(value, str) else f"{value:.15g}"


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def number(value: float, digits: int = 3) -> str:
    """About `digits` significant digits, never in scientific notation."""
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    text = f"{abs(value):,.{min(decimals, 8)}f}"
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return f"−{text}" if value < 0 and text != "0" else text


def share(fraction: float) -> str:
    return f"{number(100 * fraction, 2)}%"


def counted(count: int, noun: str) -> str:
    """1 rule, 1,200 rows."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def headcount(rows: int, noun: str = "rows") -> str:
    """A count that singles nobody out."""
    return (
        f"fewer than {SMALLEST_GROUP} {noun}" if 0 < rows < SMALLEST_GROUP else f"{rows:,} {noun}"
    )


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals in a name alone."""
    return text[:1].upper() + text[1:]


def listing(items: Sequence[str], joiner: str = "and", most: int = 12) -> str:
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def amount(value: float, unit: str, digits: int = 3) -> str:
    if symbol := CURRENCIES.get(unit.lower()):
        cents = 0.1 <= abs(value) < 100 and value != round(value)
        size = f"{abs(value):.2f}" if cents else number(abs(value), digits)
        return f"−{symbol}{size}" if value < 0 else f"{symbol}{size}"
    return f"{number(value, digits)} {unit}".strip()


def outcome_name(schema: Schema) -> str:
    column = schema.columns[schema.outcome]
    return column.aliases[0] if column.aliases else column.name.rstrip("?: ") or column.name


def outcome_level(value: float, schema: Schema) -> str:
    """A mean outcome: 11.27%, or $4.20."""
    if schema.binary_outcome:
        return f"{100 * value:.2f}%".replace("-", "−")
    return amount(value, schema.columns[schema.outcome].unit, 4)


def outcome_change(value: float, schema: Schema) -> str:
    """A difference in the outcome: 4.1 points, or $0.77."""
    if schema.binary_outcome:
        return f"{number(100 * value, 2 + (abs(value) >= 0.1))} points"
    return amount(value, schema.columns[schema.outcome].unit)


def likely(interval: Interval, schema: Schema) -> str:
    """The interval of a difference: likely 2.9 to 5.3."""
    low, high = (outcome_change(end, schema).split(" ")[0] for end in interval)
    return f"likely {low} to {high}"


def signed(change: float, schema: Schema) -> str:
    return "+" * (change > 0) + outcome_change(change, schema)


def ranged(change: float, interval: Interval, schema: Schema) -> str:
    """+4.1 points (likely 2.9 to 5.3)."""
    return f"{signed(change, schema)} ({likely(interval, schema)})"


def moved(change: float, interval: Interval, schema: Schema) -> str:
    """By how much, for a sentence whose verb gives the direction: by 4.1 points (likely …)."""
    low, high = interval if change > 0 else (-interval[1], -interval[0])
    return f"by {outcome_change(abs(change), schema)} ({likely((low, high), schema)})"


def is_clear(interval: Interval | None) -> bool:
    return interval is not None and (interval[0] > 0 or interval[1] < 0)


def action_name(value: Value, schema: Schema) -> str:
    """An action as people say it: coupon, price $2.49, up to 3 calls."""
    column = schema.columns[schema.action]
    if isinstance(value, str):
        return f"{column.name}: {value}" if column.type == "boolean" else value
    if schema.stops_on_success:
        unit = column.unit or "attempts"
        return f"1 {unit.removesuffix('s')}" if value == 1 else f"up to {plain(value)} {unit}"
    if column.type == "boolean":
        return column.name if value else f"no {column.name}"
    return f"{column.name} {amount(value, column.unit, 4)}"
