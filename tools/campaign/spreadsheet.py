"""CSV that keeps every cell as it came, except one that a spreadsheet would run as a formula."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

FORMULA = r"^([\t\r]|[\s\pZ]*[=+@＝＋＠－-][\s\pZ]*\S)"
SIGNED_NUMBER = (
    r"^ *[-+] ?\p{Sc}?[.,]?\d[\d.,'’]*([eE][-+]?\d+)? ?[%\p{Sc}]? *$"
    r"|^ *-\d{1,3}(\pZ\d{3})+([.,]\d+)?\pZ?\p{Sc}? *$"
)
FORMULA_BYTES = b"=+-@\t\r\xef"  # the last starts each full-width sign
NEEDS_QUOTES = b',;\t"\r\n'  # some spreadsheets also split at semicolons and tabs
BATCH = 1 << 16


class Sheet(NamedTuple):
    data: bytes
    defused: int  # cells that were given an apostrophe


def write_csv(header: Sequence[str], columns: Sequence[pa.Array | pa.ChunkedArray]) -> Sheet:
    """The columns hold text, with "" for a blank."""
    body = pa.table(list(columns), names=list(header)).to_batches(BATCH)
    batches = [[pa.array([name]) for name in header], *(batch.columns for batch in body)]
    parts = [_lines(batch) for batch in batches]
    return Sheet(b"".join(part.data for part in parts), sum(part.defused for part in parts))


def _lines(columns: list[pa.Array]) -> Sheet:
    cells, defused = [], 0
    for column in columns:
        texts = pa.concat_arrays([column]).cast(pa.string())
        if _holds(texts, FORMULA_BYTES):
            risky = pc.match_substring_regex(texts, FORMULA)
            risky = pc.and_not(risky, pc.match_substring_regex(texts, SIGNED_NUMBER))
            texts = pc.if_else(risky, pc.binary_join_element_wise("'", texts, ""), texts)
            defused += risky.true_count
        cells.append(_quoted(texts) if _holds(texts, NEEDS_QUOTES) else texts)
    lines = pc.binary_join_element_wise(*cells, ",")
    ended = pc.binary_join_element_wise(lines, "\n", "")
    whole = pc.binary_join(pa.ListArray.from_arrays([0, len(ended)], ended), "")
    return Sheet(whole[0].as_buffer().to_pybytes(), defused)


def _holds(texts: pa.Array, characters: bytes) -> bool:
    """A scan of the raw bytes, which spares most columns a pattern match on every cell."""
    raw = bytes(texts.buffers()[2] or b"")
    return any(character in raw for character in characters)


def _quoted(texts: pa.Array) -> pa.Array:
    needed = pc.match_substring_regex(texts, f"[{NEEDS_QUOTES.decode()}]")
    doubled = pc.replace_substring(texts, '"', '""')
    return pc.if_else(needed, pc.binary_join_element_wise('"', doubled, '"', ""), texts)
