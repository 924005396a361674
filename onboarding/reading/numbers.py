"""Numbers as people write them: $1,200.50, (30), 12%, 1.234,5."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from onboarding.spelling import NO_VALUE
from tools.conditions import Mask

Decimal = Literal[".", ","]

CURRENCY = r"(?:US|[ACR])?\p{Sc}|USD|EUR|GBP|CHF|CAD|AUD"
WRITTEN = (
    rf"^(?P<open>\()?(?P<sign>[-+−–])? ?(?P<before>{CURRENCY})? ?(?P<inner>[-−–(])?"
    r"(?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?(?:[eE][-+]?\d+)?)(?P<trailing>-)?(?P<shut>\))?"
    rf" ?(?P<after>%|{CURRENCY}|[\pL°][\pL/²]+| [ghs])?(?P<close>\))?$"
)
MULTIPLIERS = ["bn", "mn", "mm", "mio", "thousand", "million", "billion", "st", "nd", "rd", "th"]
DIGITS = {
    ".": r"^(\d+|[1-9]\d{0,2}([,'’ ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})?(\.\d+)?([eE][-+]?\d+)?$",
    ",": r"^(\d+|[1-9]\d{0,2}([.'’ ]\d{3})+)?(,\d+)?([eE][-+]?\d+)?$",
}


@dataclass(frozen=True)
class Numbers:
    values: NDArray[np.float64]  # NaN where blank or unreadable
    unreadable: Mask
    units: list[str] = field(default_factory=list)  # every unit written beside a number
    ambiguous: int | None = None  # a cell that reads otherwise under the other decimal mark


def plain_numbers(texts: pa.Array, decimal: Decimal | None) -> NDArray[np.float64] | None:
    """The quick way, for a column with nothing but bare numbers and empty cells."""
    if decimal != ".":
        if pc.any(pc.match_substring(texts, ".")).as_py():
            return None
        texts = pc.replace_substring(texts, ",", ".") if decimal else texts
    empty = pc.equal(texts, "")
    texts = pc.if_else(empty, None, texts) if empty.true_count else texts
    try:
        texts[:50].cast(pa.float64())  # Arrow words an error for every bad cell, which is slow
        values: NDArray[np.float64] = texts.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return values if np.isfinite(values).sum() + texts.null_count == len(values) else None


def read_numbers(texts: pa.Array, decimal: Decimal | None) -> Numbers:
    """The column's own cells settle the decimal mark; `decimal` only breaks a tie."""
    texts = pc.utf8_trim_whitespace(pc.utf8_normalize(texts, "NFKC"))
    found = pc.extract_regex(texts, WRITTEN)
    part = {it.name: pc.struct_field(found, it.name).fill_null("") for it in found.type}
    has = {name: np.asarray(pc.not_equal(cells, "")) for name, cells in part.items()}
    bracketed = has["open"] | np.asarray(pc.equal(part["inner"], "("))
    unit = pc.if_else(has["before"], part["before"], pc.utf8_trim_whitespace(part["after"]))
    scaled = pc.is_in(pc.utf8_lower(part["after"]), pa.array(MULTIPLIERS))
    sound = (bracketed == (has["shut"] | has["close"])) & ~np.asarray(scaled)
    minus = has["sign"] & np.asarray(pc.not_equal(part["sign"], "+"))
    sign = np.where(minus | bracketed | has["inner"] | has["trailing"], -1.0, 1.0)
    point, comma = (np.where(sound, sign * _digits(part["digits"], mark), np.nan) for mark in ".,")
    lead = int(np.isfinite(point).sum() - np.isfinite(comma).sum())
    values = comma if lead < 0 or (lead == 0 and decimal == ",") else point
    read = np.isfinite(values)
    differing = np.flatnonzero(read & (point != comma))
    units = [text for text in pc.unique(unit.filter(read)).to_pylist() if text]
    if "%" in units:  # beside 12%, a bare 0.5 could be a half or a half of one per cent
        read &= has["after"] | (values == 0) | (np.abs(values) > 1)
    unsure = lead == 0 and decimal is None and len(differing) and not {"$", "£"} & set(units)
    return Numbers(
        values=np.where(read, values, np.nan),
        unreadable=~read & ~is_blank(texts),
        units=units,
        ambiguous=int(differing[0]) if unsure else None,
    )


def is_blank(texts: pa.Array) -> Mask:
    lowered = pc.utf8_lower(pc.utf8_trim_whitespace(texts))
    return np.asarray(pc.is_in(lowered, pa.array(sorted(NO_VALUE))))


def _digits(digits: pa.Array, decimal: str) -> NDArray[np.float64]:
    valid = pc.and_(pc.match_substring_regex(digits, DIGITS[decimal]), pc.not_equal(digits, ""))
    grouping = "[,'’ ]" if decimal == "." else "[.'’ ]"
    bare = pc.replace_substring_regex(pc.if_else(valid, digits, None), grouping, "")
    return np.asarray(pc.replace_substring(bare, ",", ".").cast(pa.float64()))


def decimal_marks(texts: pa.Array) -> list[Decimal]:
    """Each mark that some number among these can only be read with."""
    digits = pc.struct_field(pc.extract_regex(texts, WRITTEN), "digits").drop_null()
    point, comma = (np.isfinite(_digits(digits, mark)) for mark in ".,")
    only: dict[Decimal, Mask] = {".": point & ~comma, ",": comma & ~point}
    return [mark for mark, cells in only.items() if cells.any()]
