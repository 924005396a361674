"""Comparisons, before any column is chosen: over 60, 25-34, since March, 3 or 4."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dateutil.relativedelta import relativedelta

from agent.understanding.phrases.text.amounts import DAYS, TIME, UNITS, Amount
from agent.understanding.phrases.text.dates import Period
from agent.understanding.phrases.text.sentence import Sentence

Point = Amount | Period
COMPARISON = "< <= > >="
BEFORE_POINT = "article about age_of of their onset"
TRAILING = {"or_more": ">=", "or_less": "<=", "at_least": ">=", "at_most": "<="}


@dataclass(frozen=True)
class Bound:
    start: int
    end: int
    limits: tuple[tuple[str, Point], ...]  # comparisons are ANDed; several “==” are a list
    elapsed: bool = False  # time counted back from today: “in the last 3 months”, “a year ago”

    @property
    def point(self) -> Point:
        return self.limits[0][1]

    @property
    def unit(self) -> str:
        return "date" if isinstance(self.point, Period) else self.point.unit

    @property
    def compares(self) -> bool:
        is_decade = isinstance(self.point, Amount) and self.point.width > 0
        return is_decade or any(op != "==" for op, _ in self.limits)


def find_bounds(sentence: Sentence, points: Sequence[Point]) -> list[Bound]:
    bounds: list[Bound] = []
    for point in points:
        bound = _dated(sentence, point) if isinstance(point, Period) else _counted(sentence, point)
        if bounds and (joined := _join(sentence, bounds[-1], bound)):
            bounds[-1] = joined
        else:
            bounds.append(bound)
    return bounds


def comparison(sentence: Sentence, start: int, end: int) -> tuple[int, int, str]:
    """The comparison on either side of some tokens, and the tokens with it."""
    if trailing := sentence.which(end, "or_more or_less"):
        return start, sentence.past(end), TRAILING[trailing]
    before = sentence.back(start, BEFORE_POINT)
    bare = end - start == 1 and sentence.number(start) is not None
    if bare and _is_noun(sentence, before) and not _may_compare(sentence, before):
        before -= 1  # “after week 100”
    if op := sentence.which(before, COMPARISON):
        return sentence.first(before), end, op
    return _loosely(sentence, start, end, before)


def _may_compare(sentence: Sentence, index: int) -> bool:
    return sentence.has(index, f"{COMPARISON} passing newer") or sentence.word(index) == "inside"


def _loosely(sentence: Sentence, start: int, end: int, before: int) -> tuple[int, int, str]:
    """Words that compare only in the right company: “past 60”, but not “the past 60 days”."""
    lately = sentence.word(before) == "past" and sentence.has(end - 1, TIME)
    led = lately or sentence.has(before - 1, "article in > <=")
    if (
        sentence.has(before, "passing")
        and not led
        and sentence.number(start + sentence.has(start, "currency")) is not None
    ):
        return before, end, ">"
    if sentence.has(before, "newer"):  # than a year, or than 2020
        return sentence.first(before), end, "<" if sentence.has(end - 1, TIME) else ">"
    if sentence.word(before) == "inside":
        return before, end, "<="
    if sentence.has(before, "from") and sentence.word(end) in ("on", "up"):
        return before, end + 1, ">="
    return start, end, "=="


def _is_noun(sentence: Sentence, index: int) -> bool:
    return sentence.word(index).isalpha() and not sentence.is_function(index)


def _dated(sentence: Sentence, period: Period) -> Bound:
    start, end, op = comparison(sentence, period.start, period.end)
    if op == "==" and sentence.has(start - 1, "from"):
        start, op = start - 1, ">="
    return Bound(start, end, ((op, period),))


def _counted(sentence: Sentence, amount: Amount) -> Bound:
    start, end, op = comparison(sentence, amount.start, amount.end)
    if not amount.unit and end > amount.end and (unit := sentence.which(end, UNITS)):
        amount, end = replace(amount, unit=unit), sentence.past(end)  # “6+ months”
    if op == "==":
        end, op = (end, ">=") if amount.open_ended else _past_noun(sentence, end)
    if sentence.has(start - 1, "nth_1") and amount.unit in DAYS:  # “in the first 30 days”
        start, op = start - 1, "<="
    if sentence.has(start - 1, "last") and amount.unit in DAYS:
        start = sentence.back(start - 1, "article")
        start += not sentence.has(start, "in > <=")
        return Bound(start, end, (("<=", amount),), elapsed=True)
    ago = sentence.has(end, "ago")
    return Bound(start, end + ago, ((op, amount),), elapsed=ago or sentence.has(start - 1, "ago"))


def _past_noun(sentence: Sentence, end: int) -> tuple[int, str]:
    """A comparison a few words on: “3 support tickets or more”, “10k a month at most”."""
    for index in range(end, end + 4):
        closes = sentence.number(sentence.ahead(sentence.past(index), "currency")) is None
        kinds = "or_more or_less" + " at_least at_most" * closes
        if trailing := sentence.which(index, kinds):
            return sentence.past(index) if index == end else end, TRAILING[trailing]
        if not (_is_noun(sentence, index) or sentence.has(index, "of one per in")):
            break
    return end, "=="


def _join(sentence: Sentence, left: Bound, right: Bound) -> Bound | None:
    """Two neighbours as one range or one list."""
    (low_op, low), (high_op, high) = left.limits[-1], right.limits[0]
    link = left.end if left.end < high.start else -1
    if sentence.ahead(sentence.past(link) if link > 0 else left.end, BEFORE_POINT) < high.start:
        return None
    opener = sentence.back(left.start, BEFORE_POINT)
    opener -= _is_noun(sentence, opener) and not sentence.has(opener, "between")
    between = sentence.has(opener, "between")
    linked = sentence.has(link, "to") or (between and sentence.has(link, "and"))
    opens = len(left.limits) == 1 and (low_op == "==" or sentence.has(left.start, "from"))
    if opens and (linked or sentence.dashed(left.end)):
        low, high = _as_range(low, high)
        start = sentence.first(opener) if between else left.start
        return Bound(start, right.end, ((">=", low), ("<=", high)), right.elapsed)
    listed = low_op == high_op == "==" and sentence.has(link, "or comma and")
    if listed and isinstance(low, Amount) and isinstance(high, Amount):
        low, high = _share_units(low, high)
        if low.unit == high.unit:
            return Bound(left.start, right.end, (*left.limits[:-1], ("==", low), ("==", high)))
    return None


def _share_units(low: Amount, high: Amount) -> tuple[Amount, Amount]:
    if low.scale == 1 and low.value * high.scale <= high.value:
        low = replace(low, value=low.value * high.scale)
    return replace(low, unit=low.unit or high.unit), replace(high, unit=high.unit or low.unit)


def _as_range(low: Point, high: Point) -> tuple[Point, Point]:
    if isinstance(low, Amount) and isinstance(high, Amount):
        low, high = _share_units(low, high)
        return (high, low) if low.unit == high.unit and low.value > high.value else (low, high)
    if isinstance(low, Period) and isinstance(high, Period) and not low.has_year:
        year = high.last.year - (low.first.month > high.last.month)  # “March to June 2025”
        return replace(low, first=low.first + relativedelta(year=max(year, 1))), high
    return low, high
