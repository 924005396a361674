"""How a file writes 1.234 and 01/02/2026, going by its cells that can be read only one way."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from onboarding.reading.numbers import Decimal, decimal_marks

SHORT_DATE = r"^(?P<first>[0-3]?\d)[/-](?P<second>[0-3]?\d)[/-](?:\d\d|\d{4})\b"


@dataclass(frozen=True)
class Style:
    decimal: Decimal | None = "."  # None where the file does not show it
    day_first: bool | None = None
    strict: bool = True  # false takes an odd cell for a blank, where only the types matter

    def otherwise(self, other: "Style") -> "Style":
        day_first = other.day_first if self.day_first is None else self.day_first
        return Style(self.decimal or other.decimal, day_first, self.strict and other.strict)


def find_style(cells: pd.DataFrame) -> Style:
    sample = cells.iloc[:: max(1, cells.size // 20_000)].select_dtypes(["str", "object"])
    texts = pc.utf8_trim_whitespace(pa.array(set(map(str, sample.to_numpy().flat)), pa.string()))
    return Style(_decimal(texts, cells.attrs.get("separator")), _day_first(texts))


def _decimal(texts: pa.Array, separator: str | None) -> Decimal | None:
    if separator is None:
        return "."  # a workbook or Parquet file holds real numbers, written out here with points
    marks = decimal_marks(texts)
    if separator == ",":
        return None if marks == [","] else "."  # a quoted 1,2 may be a list rather than a number
    return marks[0] if len(marks) == 1 else None


def _day_first(texts: pa.Array) -> bool | None:
    found = pc.extract_regex(texts, SHORT_DATE).drop_null()
    first, second = (np.asarray(part.cast(pa.int8())) > 12 for part in found.flatten())
    days, months = (first & ~second).any(), (second & ~first).any()
    return None if days == months else bool(days)
