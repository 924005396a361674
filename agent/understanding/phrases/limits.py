"""A comparison as conditions on one column, in that column's units."""

import math
from datetime import date, timedelta
from typing import Any

from dateutil.relativedelta import relativedelta

from agent.understanding.phrases.amounts import DAYS, MEASURES, Amount, Period
from agent.understanding.phrases.bounds import Bound, Point
from agent.understanding.phrases.dates import as_year
from agent.understanding.phrases.profiles import Band, Profile
from tools.conditions import Condition

MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
LENGTHS = DAYS | {"age": DAYS["year"]}
Limit = tuple[str, Any, Any]  # a comparison, and the first and last value of what it compares with


def conditions_for(bound: Bound, profile: Profile, today: date) -> list[Condition] | None:
    """None where the column cannot take the comparison, as with dollars on an age."""
    convert = _on_dates if profile.unit == "date" else _on_numbers
    limits = [convert(op, point, profile, today) for op, point in bound.limits]
    if not all(limits):
        return None
    found = [limit for limit in limits if limit]
    if profile.column.levels:
        return _on_bands(found, profile)
    name = profile.column.name
    if len(found) > 1 and all(op == "==" for op, _, _ in found):
        if all(first == last for _, first, last in found):
            return [Condition(column=name, op="in", value=[first for _, first, _ in found])]
        found = [("==", min(limit[1] for limit in found), max(limit[2] for limit in found))]
    pairs = [pair for limit in found for pair in _comparisons(*limit)]
    return [Condition.model_validate({"column": name, "op": op, "value": v}) for op, v in pairs]


def _comparisons(op: str, first: Any, last: Any) -> list[tuple[str, Any]]:
    if op == "==" and first != last:
        return [(">=", first), ("<=", last)]
    return [(op, last if op in (">", "<=") else first)]


def _on_numbers(op: str, point: Point, profile: Profile, today: date) -> Limit | None:
    if isinstance(point, Period):
        years = holds_years(profile)
        whole_year = (point.last - point.first).days > 360
        return (op, point.first.year, point.last.year) if years and whole_year else None
    factor = _factor(point, profile)
    if factor is None:
        return None
    return op, _tidy(point.value * factor), _tidy((point.value + point.width) * factor)


def in_units(amount: Amount, profile: Profile) -> float | None:
    factor = _factor(amount, profile)
    return None if factor is None else _tidy(amount.value * factor)


def _factor(amount: Amount, profile: Profile) -> float | None:
    said, held = amount.unit, profile.unit
    fractions = _number(profile.column.high) <= 1.5 and not profile.column.levels
    if said == "percent" or (held == "percent" and not said and amount.value > 1.5):
        return (0.01 if fractions else 1) if held in ("percent", "") else None
    if profile.in_thousands and amount.value >= max(1000, 2 * _number(profile.column.high)):
        return 0.001
    if amount.scale == 1e6 and held == "month":  # “12m”
        return 1e-6
    for sizes in (LENGTHS, MEASURES):
        if said in sizes and held in sizes:
            rounded = {("month", "day"): 30, ("quarter", "day"): 90, ("year", "week"): 52}
            return rounded.get((said, held), sizes[said] / sizes[held])
    return 1 if said in ("", held) or not (held or profile.bands) else None


def _on_dates(op: str, point: Point, profile: Profile, today: date) -> Limit | None:
    if isinstance(point, Period):
        return op, point.first.isoformat(), point.last.isoformat()
    if not point.unit and (year := as_year(point.value)):
        return op, f"{year}-01-01", f"{year + int(point.width)}-12-31"
    if point.unit not in LENGTHS or not 0 <= (days := point.value * LENGTHS[point.unit]) < 50_000:
        return None
    months = round(days / DAYS["month"], 6)
    day = today - (relativedelta(months=int(months)) if months % 1 == 0 else timedelta(round(days)))
    return MIRROR[op], day.isoformat(), day.isoformat()


def _on_bands(limits: list[Limit], profile: Profile) -> list[Condition] | None:
    """The bands inside the comparison. An empty list where it cuts through one."""
    if not profile.bands:
        return None
    if all(op == "==" for op, _, _ in limits):
        wanted = [Band(first, last) for _, first, last in limits]
        pairs = [(">=", wanted[0].low), ("<=", wanted[0].high)]
    else:
        pairs = [pair for limit in limits for pair in _comparisons(*limit)]
        low = max((value for op, value in pairs if ">" in op), default=-math.inf)
        wanted = [Band(low, min((value for op, value in pairs if "<" in op), default=math.inf))]
    chosen = []
    for level, band in profile.bands.items():
        if band.low == band.high:
            strict = any(op in ("<", ">") and value == band.low for op, value in pairs)
            chosen += [level] * (not strict and any(w.low <= band.low <= w.high for w in wanted))
        elif any(w.low <= band.low and band.high <= w.high + (w.high > 10) for w in wanted):
            chosen.append(level)
        elif any(band.low < w.high and w.low < band.high for w in wanted):
            return []
    return [Condition(column=profile.column.name, op="in", value=[*chosen])] if chosen else []


def plausibility(conditions: list[Condition], profile: Profile) -> float:
    """1 where the numbers fall in the column's range, and less the further out they are."""
    low, high = profile.column.low, profile.column.high
    if not isinstance(low, float | int) or not isinstance(high, float | int):
        return 1 if conditions else 0.6
    numbers = [float(value) for condition in conditions for value in condition.values]
    if any(0 < number < low / 3 or number - high > (high - low) / 2 for number in numbers):
        return 0.2
    if profile.column.whole and any(0 < number < 0.5 for number in numbers):
        return 0.2
    tiny = high - low > 300 * max(map(abs, numbers)) > 0
    return 0.5 if not any(low <= number <= high for number in numbers) else 0.75 if tiny else 1


def holds_years(profile: Profile) -> bool:
    return 1800 <= _number(profile.column.low) <= _number(profile.column.high) <= 2100


def _number(end: float | str | None) -> float:
    return end if isinstance(end, float | int) else math.inf


def _tidy(number: float) -> float:
    number = round(number, 9)
    return int(number) if number % 1 == 0 else number
