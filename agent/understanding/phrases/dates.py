"""Calendar periods: March 2026, Q3, last quarter, 2026-03-31."""

import re
from datetime import date, datetime, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from agent.understanding.phrases.amounts import Period
from agent.understanding.phrases.sentence import Sentence

MONTHS = "january february march april may june july august september october november december"
MONTH = {name: number for number, name in enumerate(MONTHS.split(), 1)}
PARTS = {f"q{n}": (3 * n - 2, 3) for n in (1, 2, 3, 4)} | {"h1": (1, 6), "h2": (7, 6)}
PARTS |= {name: (number, 1) for name, number in MONTH.items()}
LENGTHS = {"month": 1, "quarter": 3, "year": 12}
DAY = timedelta(days=1)


def find_periods(sentence: Sentence, today: date) -> list[Period]:
    periods: list[Period] = []
    for index in range(len(sentence)):
        if periods and index < periods[-1].end:
            continue
        try:
            found = (
                _written(sentence, index)
                or _named(sentence, index, today)
                or _relative(sentence, index, today)
            )
        except (ValueError, OverflowError):  # 31 February is no date
            continue
        if found:
            periods.append(found)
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
    part = sentence.which(index, *PARTS)
    if not part:
        return None
    month, length = PARTS[part]
    start, end, day = index, sentence.past(index), None
    if length == 1:
        start, end, day = _day_around(sentence, start, end)
    at = sentence.ahead(end, "of", "comma")
    if year := as_year(sentence.number(at)):
        end = at + 1
    elif sentence.has(at, "last", "this") and sentence.has(sentence.past(at), "year"):
        year, end = today.year - sentence.has(at, "last"), sentence.past(at) + 1
    elif part == "may" and not day and not sentence.has(index - 1, *AROUND_MAY):
        return None
    else:
        year = today.year - (date(today.year, month, day or 1) > today)
    start -= sentence.has(start - 1, "last", "this")
    first = date(year, month, day or 1)
    return Period(start, end, first, first) if day else _months(start, end, first, length)


AROUND_MAY = ("preposition", "<", ">", ">=", "<=", "between", "and", "or", "last")


def _day_around(sentence: Sentence, start: int, end: int) -> tuple[int, int, int | None]:
    before = sentence.back(start, "of", "ordinal", "stop")
    if (day := sentence.number(before)) in range(1, 32):
        return before, end, int(day or 0)
    if (day := sentence.number(end)) in range(1, 32):
        return start, sentence.ahead(end + 1, "ordinal"), int(day or 0)
    return start, end, None


def _relative(sentence: Sentence, index: int, today: date) -> Period | None:
    end = sentence.past(index)
    if sentence.has(index, "yesterday"):
        return Period(index, end, today - DAY, today - DAY)
    if sentence.has(index, "year_to_date"):
        return Period(index, end, today.replace(month=1, day=1), today)
    rolling = sentence.word(index - 1) == "the" and sentence.has(index - 2, "in", ">", "<=")
    if sentence.has(index, "last", "this") and not rolling:
        back, unit = sentence.has(index, "last"), sentence.which(end, "week", *LENGTHS)
    else:  # “el año pasado”
        back, unit = True, sentence.which(index, "week", *LENGTHS) * sentence.has(end, "gone")
    if not unit:
        return None
    if unit == "week":
        monday = today - timedelta(days=today.weekday() + 7 * back)
        return Period(index, end + 1, monday, monday + 6 * DAY)
    length = LENGTHS[unit]
    current = date(today.year, today.month - (today.month - 1) % length, 1)
    return _months(index, end + 1, current - relativedelta(months=length * back), length)
