"""A comparison as conditions on one column, in that column's units."""

import math
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from dateutil.relativedelta import relativedelta

from agent.understanding.phrases.table.profiles import Band, Profile, among
from agent.understanding.phrases.text.amounts import DAYS, DIMENSIONS, Amount
from agent.understanding.phrases.text.bounds import Bound, Point
from agent.understanding.phrases.text.dates import Period, as_year
from tools.conditions import Condition

MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
ROUND_FACTORS = {("month", "day"): 30, ("quarter", "day"): 90, ("year", "week"): 52}
LONGEST_AGO = 50_000  # days
Limit = tuple[str, Any, Any]  # a comparison, and the first and last value of what it compares with


def conditions_for(bound: Bound, profile: Profile, today: date) -> list[Condition] | None:
    """None where the column cannot take the comparison, as with dollars on an age."""
    if (profile.column.levels and not profile.bands) or (bound.elapsed and profile.unit == "age"):
        return None
    dated = profile.unit == "date"
    found = [_dates(op, p, today) if dated else _numbers(op, p, profile) for op, p in bound.limits]
    limits = [limit for limit in found if limit]
    if len(limits) < len(found):
        return None
    if profile.bands:
        return _on_bands(limits, profile)
    name = profile.column.name
    if len(limits) > 1 and all(op == "==" for op, _, _ in limits):
        if all(first == last for _, first, last in limits):
            return [Condition(column=name, op="in", value=[first for _, first, _ in limits])]
        limits = [("==", min(limit[1] for limit in limits), max(limit[2] for limit in limits))]
    pairs = _comparisons(limits)
    return [Condition.model_validate({"column": name, "op": op, "value": v}) for op, v in pairs]


def in_units(amount: Amount, profile: Profile) -> float | None:
    factor = _factor(amount, profile)
    if factor is None:
        return None
    value = round(amount.value * factor, 9)
    approximate = factor > 2 and profile.column.whole and amount.unit in DAYS  # 6 months in weeks
    return round(value) if approximate or value % 1 == 0 else value


def plausibility(conditions: list[Condition], profile: Profile) -> float:
    """1 where the numbers fall in the column's range, and less the further out they are."""
    if not profile.range:
        takes_all = profile.bands and conditions and len(conditions[0].values) == len(profile.bands)
        return 0.2 if takes_all else 1 if conditions else 0.6
    low, high = profile.range.low, profile.range.high
    numbers = [float(value) for condition in conditions for value in condition.values]
    least = max(low / 3, profile.column.whole / 2)
    if any(0 < number < least or number - high > (high - low) / 2 for number in numbers):
        return 0.2
    if not any(low <= number <= high for number in numbers):
        return 0.5
    return 0.75 if high - low > 300 * max(map(abs, numbers)) > 0 else 1


def _comparisons(limits: list[Limit]) -> list[tuple[str, Any]]:
    pairs = []
    for op, first, last in limits:
        if op == "==" and first != last:
            pairs += [(">=", first), ("<=", last)]
        else:
            pairs.append((op, last if op in (">", "<=") else first))
    return pairs


def _numbers(op: str, point: Point, profile: Profile) -> Limit | None:
    if isinstance(point, Period):
        fits = profile.holds_years and (point.last - point.first).days > 360
        return (op, point.first.year, point.last.year) if fits else None
    if profile.holds_years and point.unit == "age" and point.width:  # “the 80s”
        point = replace(point, value=1900 + point.value, unit="")
    value = in_units(point, profile)
    return None if value is None else (op, value, value + point.width)


def _factor(amount: Amount, profile: Profile) -> float | None:
    said, held = amount.unit, profile.unit
    highest = profile.range.high if profile.range else math.inf
    point = 0.01 if highest <= 1.5 else 1  # one percent, in a column of fractions or of percent
    if said == "percent" or (held == "percent" and not said and amount.value > 1.5):
        return point if held in ("percent", "") else None
    if (said, held) == ("quarter", "percent"):
        return 25 * point
    if profile.scale > 1 and amount.value >= max(profile.scale, 2 * highest):
        return 1 / profile.scale
    if amount.scale == 1e6 and held in ("metre", "km"):  # “200m”
        return 1e-6 * (1 if held == "metre" else 0.001)
    if amount.scale == 1e6 and held == "month":  # “12m”
        return 1e-6
    if (said, held) == ("money", "lb"):  # pounds
        return 1
    for sizes in DIMENSIONS:
        if said in sizes and held in sizes:
            return ROUND_FACTORS.get((said, held), sizes[said] / sizes[held])
    return 1 if said in ("", held) or not (held or profile.bands) else None


def _dates(op: str, point: Point, today: date) -> Limit | None:
    if isinstance(point, Period):
        return op, point.first.isoformat(), point.last.isoformat()
    if not point.unit and (year := as_year(point.value)):
        return op, f"{year}-01-01", f"{year + int(point.width)}-12-31"
    days = point.value * DIMENSIONS[0].get(point.unit, math.nan)
    if not 0 <= days < LONGEST_AGO:
        return None
    months = round(days / DAYS["month"], 6)
    day = today - (relativedelta(months=int(months)) if months % 1 == 0 else timedelta(round(days)))
    return MIRROR[op], day.isoformat(), day.isoformat()


def _on_bands(limits: list[Limit], profile: Profile) -> list[Condition]:
    """The bands inside the comparison; none where it cuts through one."""
    pairs = _comparisons(limits)
    if all(op == "==" for op, _, _ in limits):
        wanted = [Band(first, last) for _, first, last in limits]
    else:
        low = max((value for op, value in pairs if ">" in op), default=-math.inf)
        wanted = [Band(low, min((value for op, value in pairs if "<" in op), default=math.inf))]
    strict = {value for op, value in pairs if op in ("<", ">")}
    chosen = []
    for level, band in profile.bands.items():
        if any(each.low <= band.low and band.high <= each.high for each in wanted):
            chosen += [] if band.low == band.high and band.low in strict else [level]
        elif any(band.low < each.high and each.low < band.high for each in wanted):
            return []
    return [among(profile.column.name, chosen)] if chosen else []
