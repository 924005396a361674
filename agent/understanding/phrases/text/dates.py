"""Calendar periods: March 2026, Q3, last quarter, 2026-03-31."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from agent.understanding.phrases.text.sentence import Sentence

MONTHS = "january february march april may june july august september october november december"
# Parts of a year: the first month, and how many.
PARTS = {name: (number, 1) for number, name in enumerate(MONTHS.split(), 1)}
PARTS |= {f"q{n}": (3 * n - 2, 3) for n in (1, 2, 3, 4)} | {"h1": (1, 6), "h2": (7, 6)}
PARTS |= {"spring": (3, 3), "summer": (6, 3), "autumn": (9, 3), "winter": (12, 3)}
LENGTHS = {"month": 1, "quarter": 3, "year": 12}
BEFORE_MAY = "preposition < > >= <= between and or last"
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    start: int
    end: int
    first: date
    last: date
    has_year: bool = True


def find_periods(sentence: Sentence, today: date) -> list[Period]:
    periods: list[Period] = []
    for index in range(len(sentence)):
        if not periods or index >= periods[-1].end:
            with suppress(ValueError, OverflowError):  # 31 February is no date
                found = _written(sentence, index) or _named(sentence, index, today)
                periods += filter(None, [found or _relative(sentence, index, today)])
    return periods


def as_year(number: float | None) -> int | None:
    return int(number) if number and 1900 <= number <= 2100 and number % 1 == 0 else None


def _months(start: int, end: int, first: date, count: int) -> Period:
    return Period(start, end, first, first + relativedelta(months=count) - DAY)


def _written(sentence: Sentence, index: int) -> Period | None:
    word = sentence.word(index)
    if sentence.number(index) is not None or not re.match(r"\d+[-/.]\d", word):
        return None
    day_first = sentence.lexicon.language != "en" and not word[:4].isdigit()
    day = parser.parse(word, dayfirst=day_first, default=datetime(2000, 1, 1)).date()
    whole_month = len(word) == len("2026-03")
    return _months(index, index + 1, day, 1) if whole_month else Period(index, index + 1, day, day)


def _named(sentence: Sentence, index: int, today: date) -> Period | None:
    """With no year, the latest one that has begun."""
    part = sentence.which(index, " ".join(PARTS))
    if not part:
        return None
    month, length = PARTS[part]
    start, end, day = index, sentence.past(index), 0
    if length == 1:
        start, end, day = _with_day(sentence, start, end)
    end, year = _with_year(sentence, end, today)
    if part == "may" and not (day or year or sentence.has(index - 1, BEFORE_MAY)):
        return None
    start -= sentence.has(start - 1, "last this")
    first = date(year or today.year, month, day or 1)
    first -= relativedelta(years=not year and first > today)
    period = Period(start, end, first, first) if day else _months(start, end, first, length)
    return replace(period, has_year=bool(year))


def _with_day(sentence: Sentence, start: int, end: int) -> tuple[int, int, int]:
    before = sentence.back(start, "of ordinal stop")
    if 1 <= (day := sentence.number(before) or 0) <= 31:
        return before, end, int(day)
    if 1 <= (day := sentence.number(end) or 0) <= 31:
        return start, sentence.ahead(end + 1, "ordinal"), int(day)
    return start, end, 0


def _with_year(sentence: Sentence, end: int, today: date) -> tuple[int, int | None]:
    at = sentence.ahead(end, "of comma")
    if year := as_year(sentence.number(at)):
        return at + 1, year
    if sentence.has(at, "last this") and sentence.has(at + 1, "year"):
        return at + 2, today.year - sentence.has(at, "last")
    return end, None


def _relative(sentence: Sentence, index: int, today: date) -> Period | None:
    end, units = sentence.past(index), "week month quarter year"
    if sentence.has(index, "yesterday"):
        return Period(index, end, today - DAY, today - DAY)
    if sentence.has(index, "year_to_date"):
        return Period(index, end, today.replace(month=1, day=1), today)
    rolling = sentence.word(index - 1) == "the" and sentence.has(index - 2, "in > <=")
    if sentence.has(index, "last this") and not rolling:
        back, unit = sentence.has(index, "last"), sentence.which(end, units)
    else:  # “el año pasado”
        back, unit = True, sentence.which(index, units) if sentence.has(end, "gone") else ""
    if not unit:
        return None
    if unit == "week":
        monday = today - timedelta(days=today.weekday() + 7 * back)
        return Period(index, end + 1, monday, monday + 6 * DAY)
    length = LENGTHS[unit]
    current = date(today.year, today.month - (today.month - 1) % length, 1)
    return _months(index, end + 1, current - relativedelta(months=length * back), length)
