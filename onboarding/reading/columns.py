"""One column of cells becomes numbers, dates, yes and no, or categories."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from onboarding.metadata import ColumnMetadata
from onboarding.questions import OpenQuestion, Unanswered
from onboarding.reading.categories import as_categories
from onboarding.reading.dates import dates_from_numbers, read_dates
from onboarding.reading.numbers import is_blank, plain_numbers, read_numbers
from onboarding.reading.style import Style
from onboarding.spelling import NO_VALUE, fold, quoted, quoted_list, tidy, words
from tools.conditions import Mask
from tools.figures import CURRENCIES
from tools.refusal import Refusal
from tools.table import ColumnType
from tools.truth import TRUTH

FEW = 12  # more distinct numbers than this are a measure, whatever stands among them
CODE_NAME = re.compile(r"\b(id|code|zip|zipcode|postcode|postal|sku)$")
DATE_NAME = re.compile(r"\b(date|timestamp|dob)\b|ed (at|on)$")
CODE = r"^\s*(0\d+|\d{16,})\s*$"  # as a number it would lose digits


@dataclass(frozen=True)
class Typed:
    type: ColumnType
    values: "pd.Series[Any]"  # in one of the three forms that `tools.table.Column` describes
    unit: str = ""
    notes: list[str] = field(default_factory=list)


class Unreadable(Unanswered):
    """Cells that cannot be read as their column's type. `cause` stands alone, for an upload."""

    def __init__(self, cause: str, question: OpenQuestion) -> None:
        super().__init__([question])
        self.cause = cause


def type_column(name: str, cells: "pd.Series[Any]", given: ColumnMetadata, style: Style) -> Typed:
    if cells.dtype.kind == "M" and given.type in (None, "date"):
        days = cells.dt.tz_localize(None).dt.normalize()
        return Typed("date", days.astype("datetime64[s]"))
    if cells.dtype.kind in "biuf" and not given.blanks:
        numbers = cells.to_numpy(float, na_value=np.nan)
        numbers = np.where(np.isfinite(numbers), numbers, np.nan)
        if typed := _from_numbers(name, numbers, given.type):
            return typed
    return _Text(name, as_text(cells), given, style).typed()


def as_text(cells: "pd.Series[Any]") -> pa.Array:
    texts = pa.array(cells if cells.dtype.kind in "iuf" else cells.astype("str"))
    texts = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
    return texts.cast(pa.large_string()).fill_null("")


def _from_numbers(
    name: str, numbers: NDArray[np.float64], wanted: ColumnType | None, unit: str = ""
) -> Typed | None:
    """What a column of numbers is; None where its text must be looked at."""
    if wanted == "date" or (wanted is None and DATE_NAME.search(words(name))):
        days = dates_from_numbers(numbers)
        if days is not None:
            return Typed("date", pd.Series(days.astype("datetime64[s]")))
    known = numbers[~np.isnan(numbers)]
    if wanted in (None, "boolean") and not unit and ((known == 0) | (known == 1)).all():
        return Typed("boolean", pd.Series(numbers))
    is_code = CODE_NAME.search(words(name)) and (known == np.round(known)).all()
    if wanted == "number" or (wanted is None and not is_code):
        return Typed("number", pd.Series(numbers), unit)
    return None


@dataclass
class _Text:
    """Reads each distinct spelling once."""

    name: str
    cells: pa.Array
    given: ColumnMetadata
    style: Style

    @cached_property
    def _encoded(self) -> pa.DictionaryArray:
        return self.cells.dictionary_encode()

    @cached_property
    def codes(self) -> NDArray[np.int32]:
        return np.asarray(self._encoded.indices)

    @cached_property
    def spellings(self) -> pa.Array:
        spellings = self._encoded.dictionary
        if not self.given.blanks:
            return spellings
        blanks = set(map(fold, self.given.blanks))
        return pc.if_else([fold(text) in blanks for text in spellings.to_pylist()], "", spellings)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes, minlength=len(self.spellings))

    def typed(self) -> Typed:
        wanted = self.given.type
        if wanted == "category" or (wanted is None and self._holds_codes()):
            return self._categories()
        plain = None if self.given.blanks else plain_numbers(self.cells, self.style.decimal)
        if plain is not None and (typed := _from_numbers(self.name, plain, wanted)):
            return typed
        if wanted == "boolean":
            return self._numbers() or self._yes_no() or self._two_values()
        if wanted == "date":
            return self._numbers() or self._dates() or self._categories()
        return self._numbers() or self._yes_no() or self._dates() or self._categories()

    def _holds_codes(self) -> bool:
        sample = self.cells[:2000]
        padded = sample.filter(pc.match_substring_regex(sample, CODE))
        # 01 to 12 are months or hours; 01234 is a postcode.
        return len(padded) > 0 and pc.max(pc.utf8_length(padded)).as_py() > 2

    def _numbers(self) -> Typed | None:
        wanted = self.given.type
        if wanted is None and self._mostly(read_numbers(self.spellings[:200], ".").unreadable):
            return None
        found = read_numbers(self.spellings, self.style.decimal)
        units = sorted({CURRENCIES.get(u.lower()) or u.lower().rstrip("s") for u in found.units})
        few = np.isfinite(found.values).sum() <= FEW
        worded = any(unit.isalpha() for unit in units)
        named = few and (worded or any(fold(t) == "none" for t in self.spellings[:99].to_pylist()))
        odd = self.counts[found.unreadable].sum() / len(self.codes)
        labels = odd and (few or (odd > 0.1 and found.unreadable.sum() > FEW))
        if wanted != "number" and (named or labels or (worded and units[1:])):
            return None
        if wanted is None and np.isnan(found.values).all():
            return None
        self._check(found.unreadable, "a number")
        if self.style.strict and len(units) > 1:
            raise Refusal(
                f"{quoted(self.name)} mixes {quoted_list(found.units)}. Put it all in one unit."
            )
        if found.ambiguous is not None:
            raise self._ask_decimal(found.ambiguous)
        unit = max(found.units, key=len, default="")
        typed = _from_numbers(self.name, found.values[self.codes], wanted, unit)
        return typed and Typed(typed.type, typed.values, typed.unit, self._note_blanks())

    def _mostly(self, unreadable: Mask) -> bool:
        counts = self.counts[: len(unreadable)]
        return bool(counts[unreadable].sum() > counts.sum() / 2)

    def _dates(self) -> Typed | None:
        inferred = self.given.type is None
        if inferred and self._mostly(read_dates(self.spellings[:200], True).unreadable):
            return None
        found = read_dates(self.spellings, self.style.day_first)
        odd = self.counts[found.unreadable].sum() / len(self.codes)
        if inferred and (odd > 0.1 or np.isnat(found.values).all()):
            return None
        self._check(found.unreadable, "a date")
        if found.ambiguous is not None:
            raise self._ask_order(found.ambiguous)
        days = pd.Series(found.values.astype("datetime64[s]")[self.codes])
        return Typed("date", days, notes=self._note_blanks())

    def _yes_no(self) -> Typed | None:
        if len(self.spellings) > 50:
            return None
        keys = [fold(text) for text in self.spellings.to_pylist()]
        blanks = NO_VALUE if self.given.type == "boolean" else {""}
        said = {key for key in keys if key not in blanks}
        if not said or not said <= TRUTH.keys() or said in ({"f"}, {"t"}, {"n"}, {"n", "t"}):
            return None
        meanings = [str(TRUTH[key]) if key in said else "" for key in keys]
        typed = self._categories(meanings)
        notes = self._note_blanks() if self.given.type == "boolean" else []
        return Typed("boolean", typed.values, notes=notes)

    def _two_values(self) -> Typed:
        typed = self._categories()
        levels = typed.values.cat.categories
        if len(levels) > 2:
            raise Refusal(
                f"{quoted(self.name)} is declared boolean, but holds {quoted_list(levels)}. "
                f"Mend those cells, or set columns.{self.name}.type to category."
            )
        return Typed("boolean", typed.values, notes=typed.notes)

    def _categories(self, keys: list[str] | None = None) -> Typed:
        values, merged = as_categories(self.spellings, self.counts, self.codes, keys)
        note = f"In {quoted(self.name)}, different spellings of one value were read as one."
        return Typed("category", values, notes=[note] * merged)

    def _note_blanks(self) -> list[str]:
        markers = {tidy(t) for t in self.spellings.filter(is_blank(self.spellings)).to_pylist()}
        shown = quoted_list(sorted(markers - {""}))
        return [f"In {quoted(self.name)}, {shown} was read as blank."] if shown else []

    def _where(self, spelling: int) -> str:
        row = int((self.codes == spelling).argmax()) + 1
        text = quoted(self.spellings[spelling].as_py())
        return f"{quoted(self.name)} holds {text} in data row {row:,}"

    def _check(self, unreadable: Mask, kind: str) -> None:
        if not (self.style.strict and unreadable.any()):
            return
        cause = f"{self._where(int(unreadable.argmax()))}, which is not {kind} like the rest."
        odd = self.spellings.filter(unreadable)
        if len(odd) > FEW:
            raise Refusal(f"{cause} Mend it, or set columns.{self.name}.type to category.")
        question = OpenQuestion(
            key=("columns", self.name, "blanks"),
            text=f"{cause} Should {quoted_list(odd.to_pylist())} count as blank?",
            choices={"Count as blank": [*self.given.blanks, *odd.to_pylist()]},
            hint="to a list of such values, or set its type to category, or mend the file",
        )
        raise Unreadable(f"{cause} Mend it or leave it blank.", question)

    def _ask_decimal(self, spelling: int) -> Unreadable:
        cause = f"{self._where(spelling)}, where the mark could be for decimals or thousands."
        question = OpenQuestion(
            key=("decimal",),
            text=f"{cause} How does this file write one and a half?",
            choices={"1.5": ".", "1,5": ","},
            hint='to "." or ","',
        )
        return Unreadable(
            f"{cause} Save the file as Excel, or with commas between cells.", question
        )

    def _ask_order(self, spelling: int) -> Unreadable:
        cause = f"{self._where(spelling)}, where the day or the month could come first."
        question = OpenQuestion(
            key=("day_first",),
            text=f"{cause} Which does?",
            choices={"Day first": True, "Month first": False},
            hint="to true or false",
        )
        return Unreadable(f"{cause} Write dates as 2026-03-31.", question)
