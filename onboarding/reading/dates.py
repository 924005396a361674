"""Dates in the usual spellings. A time of day is dropped: the day stays as written."""

import re
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from onboarding.reading.numbers import is_blank
from tools.conditions import Mask

Days = NDArray[np.datetime64]

TIME = r"(?i)(T|,? +(at )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?([a-z]{1,4})? ?([-+][\d:]+)?$"
MONTHS = "january february march april may june july august september october november december"
MONTH = {name[:end]: at + 1 for at, name in enumerate(MONTHS.split()) for end in (3, 4, None)}
ORNAMENT = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+|(?<=\d)(st|nd|rd|th)\b")
SERIAL_1970 = 25_569  # a spreadsheet counts days from the end of 1899


@dataclass(frozen=True)
class Dates:
    values: Days  # NaT where blank or unreadable
    unreadable: Mask
    ambiguous: int | None = None  # a cell that is another day if the month comes first


def read_dates(texts: pa.Array, day_first: bool | None) -> Dates:
    """The column's own cells settle the order of day and month; `day_first` only breaks a tie."""
    days = pc.replace_substring_regex(pc.utf8_trim_whitespace(texts), TIME, "").dictionary_encode()
    spellings, codes = days.dictionary.to_pylist(), np.asarray(days.indices)
    by_day, by_month = (
        np.array([_day(text, order) for text in spellings], "datetime64[D]")[codes]
        for order in (True, False)
    )
    lead = int(np.isnat(by_month).sum() - np.isnat(by_day).sum())
    values = by_month if lead < 0 or (lead == 0 and not day_first) else by_day
    differing = np.flatnonzero(~np.isnat(values) & (by_day != by_month))
    unsure = lead == 0 and day_first is None and len(differing)
    return Dates(values, np.isnat(values) & ~is_blank(texts), int(differing[0]) if unsure else None)


def dates_from_numbers(numbers: NDArray[np.float64]) -> Days | None:
    """20240131, a spreadsheet's serial day, or Unix seconds or milliseconds."""
    if np.isnan(numbers).all():
        return np.full(len(numbers), "NaT", "datetime64[D]")
    low, high = np.nanmin(numbers), np.nanmax(numbers)
    if 19000101 <= low <= high <= 21001231:
        distinct, codes = np.unique(numbers, return_inverse=True)
        texts = [f"{number:.0f}" for number in distinct]
        days = np.array([_day(f"{t[:4]}-{t[4:6]}-{t[6:]}", True) for t in texts], "datetime64[D]")
        return days[codes] if (np.isnat(days) == np.isnan(distinct)).all() else None
    if 10_000 <= low <= high <= 73_000:
        return np.floor(numbers - SERIAL_1970).astype("datetime64[D]")
    for per_second in (1, 1000):
        if 3e8 <= low / per_second <= high / per_second <= 4e9:
            return np.floor(numbers / per_second / 86_400).astype("datetime64[D]")
    return None


def _day(text: str, day_first: bool) -> date | None:
    parts = re.split(r"[-/., ]+", ORNAMENT.sub("", text.lower()).rstrip("."))
    if len(parts) == 2 and len(parts[0]) == 4 and parts[0].isdigit() and "." not in text:
        parts = [*parts, "1"] if len(parts[1]) >= 2 else []
    elif len(parts) == 2 and len(parts[1]) == 4 and (parts[0] in MONTH or "/" in text):
        parts = [parts[1], parts[0], "1"]
    if len(parts) != 3:
        return None
    if len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[0] in MONTH or not (day_first or parts[1] in MONTH or "." in text):
        month, day, year = parts
    else:
        day, month, year = parts
    try:
        # Two digits mean 1950 to 2049.
        full = {2: 1950 + (int(year) - 50) % 100, 4: int(year)}[len(year)]
        return date(full, MONTH.get(month) or int(month), int(day)) if full >= 1800 else None
    except (KeyError, ValueError, OverflowError):
        return None
