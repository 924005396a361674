"""Comparisons, before any column is chosen: over 60, 25-34, since March, 3 or 4."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.understanding.phrases.amounts import DAYS, UNITS, Amount, Period
from agent.understanding.phrases.sentence import Sentence

Point = Amount | Period
COMPARISONS = ("<", "<=", ">", ">=")
BEFORE_POINT = ("article", "about", "age_of", "their")


@dataclass(frozen=True)
class Bound:
    start: int
    end: int
    limits: tuple[tuple[str, Point], ...]  # comparisons are ANDed; several “==” are a list
    elapsed: bool = False  # time counted back from today: “in the last 3 months”, “a year ago”

    @property
    def points(self) -> list[Point]:
        return [point for _, point in self.limits]

    @property
    def unit(self) -> str:
        point = self.points[0]
        return "date" if isinstance(point, Period) else point.unit

    @property
    def compares(self) -> bool:
        return any(op != "==" or getattr(point, "width", 0) for op, point in self.limits)


def find_bounds(sentence: Sentence, points: Sequence[Point]) -> list[Bound]:
    bounds: list[Bound] = []
    for point in points:
        bound = _around(sentence, point)
        joined = _join(sentence, bounds[-1], bound) if bounds else None
        bounds[len(bounds) - bool(joined) :] = [joined or bound]
    return bounds


def comparison(sentence: Sentence, start: int, end: int) -> tuple[int, int, str]:
    """The comparison on either side of some tokens, and the tokens with it."""
    if trailing := sentence.which(end, "or_more", "or_less"):
        return start, sentence.past(end), ">=" if trailing == "or_more" else "<="
    before = sentence.back(start, *BEFORE_POINT)
    if end - start == 1 and sentence.word(before).isalpha() and sentence.number(start) is not None:
        before -= not sentence.is_function(before) and not sentence.has(
            before, *COMPARISONS
        )  # “after week 100”
    if op := sentence.which(before, *COMPARISONS):
        return sentence.first(before), end, op
    return start, end, "=="


def _around(sentence: Sentence, point: Point) -> Bound:
    start, end, op = comparison(sentence, point.start, point.end)
    if isinstance(point, Period):
        if op == "==" and sentence.has(start - 1, "from"):
            start, op = start - 1, ">="
        return Bound(start, end, ((op, point),))
    if not point.unit and end > point.end and (unit := sentence.which(end, "age", *UNITS)):
        point, end = replace(point, unit=unit), sentence.past(end)  # “6+ months”
    if op == "==":
        op = ">=" if point.open_ended else _split_comparison(sentence, start, end)
    if sentence.has(start - 1, "last") and point.unit in DAYS:
        start = sentence.back(start - 1, "article")
        start += not sentence.has(start, "in", ">", "<=")
        return Bound(start, end, (("<=", point),), elapsed=True)
    ago = sentence.has(end, "ago")
    return Bound(start, end + ago, ((op, point),), elapsed=ago or sentence.has(start - 1, "ago"))


def _split_comparison(sentence: Sentence, start: int, end: int) -> str:
    """A comparison a noun away: “3 tickets or more”."""
    for at in (end + 1, end + 2):
        trailing = sentence.which(at, "or_more", "or_less")
        if trailing and not any(sentence.is_function(i) for i in range(end, at)):
            if all(sentence.number(i) is None for i in range(end, at)):
                return ">=" if trailing == "or_more" else "<="
    return "=="


def _join(sentence: Sentence, left: Bound, right: Bound) -> Bound | None:
    """Two neighbours as one range or one list."""
    (low_op, low), (high_op, high) = left.limits[-1], right.limits[0]
    link = left.end if left.end < high.start else -1
    if sentence.ahead(sentence.past(link) if link > 0 else left.end, *BEFORE_POINT) < high.start:
        return None
    if isinstance(low, Amount) and isinstance(high, Amount):
        low, high = _share_units(low, high)
    opener = sentence.back(left.start, *BEFORE_POINT)
    between = sentence.has(opener, "between")
    linked = sentence.has(link, "to") or (between and sentence.has(link, "and"))
    opens = low_op == "==" or sentence.has(left.start, "from")
    if len(left.limits) == 1 and opens and (linked or sentence.dashed(left.end)):
        low, high = _in_order(low, high)
        start = sentence.first(opener) if between else left.start
        return Bound(start, right.end, ((">=", low), ("<=", high)), right.elapsed)
    if low_op == high_op == "==" and sentence.has(link, "or", "comma", "and"):
        if isinstance(low, Amount) and isinstance(high, Amount) and low.unit == high.unit:
            return Bound(left.start, right.end, (*left.limits[:-1], ("==", low), ("==", high)))
    return None


def _share_units(low: Amount, high: Amount) -> tuple[Amount, Amount]:
    if low.scale == 1 and low.value * high.scale <= high.value:
        low = replace(low, value=low.value * high.scale)
    return replace(low, unit=low.unit or high.unit), replace(high, unit=high.unit or low.unit)


def _in_order(low: Point, high: Point) -> tuple[Point, Point]:
    if isinstance(low, Amount) and isinstance(high, Amount):
        return (high, low) if low.unit == high.unit and low.value > high.value else (low, high)
    if isinstance(low, Period) and isinstance(high, Period):
        # The first end shares the second's year: “March to June 2025”.
        if low.first > high.last or (low.end - low.start == 1 and low.first != low.last):
            year = high.last.year - (low.first.month > high.last.month)
            low = replace(low, first=low.first.replace(year=year, day=min(low.first.day, 28)))
    return low, high
