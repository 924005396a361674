"""Counts and changes as the campaign tools say them."""

from tools.figures import Interval, likely, outcome_change
from tools.table import SMALLEST_GROUP, Schema


def headcount(rows: int, noun: str = "rows") -> str:
    """A count that singles nobody out."""
    return (
        f"fewer than {SMALLEST_GROUP} {noun}" if 0 < rows < SMALLEST_GROUP else f"{rows:,} {noun}"
    )


def signed(change: float, schema: Schema) -> str:
    return "+" * (change > 0) + outcome_change(change, schema)


def ranged(change: float, interval: Interval, schema: Schema) -> str:
    """+4.1 points (likely 2.9 to 5.3)."""
    return f"{signed(change, schema)} ({likely(interval, schema)})"


def moved(change: float, interval: Interval, schema: Schema) -> str:
    """By how much, for a sentence whose verb gives the direction: by 4.1 points (likely …)."""
    low, high = interval if change > 0 else (-interval[1], -interval[0])
    return f"by {outcome_change(abs(change), schema)} ({likely((low, high), schema)})"


def is_clear(interval: Interval) -> bool:
    return interval[0] > 0 or interval[1] < 0
