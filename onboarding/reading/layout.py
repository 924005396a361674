"""The table inside a report: below its titles and above its totals."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from onboarding.reading.numbers import read_numbers
from onboarding.spelling import UNITS, fold, quoted, tidy
from tools.conditions import Mask
from tools.figures import counted
from tools.refusal import Refusal

Row = list[str | None]  # None past the end of a short line

EDGE_ROWS = 60  # how far from either end a title or a total may be
FIGURE = re.compile(r"[\W\d]*\d[\W\d]*")
UNIT = re.compile(rf"(?i)[(\[]?({UNITS})[)\]]?")
TOTAL = re.compile(
    r"\W*((grand|overall|report|account) )?(totals?|sum|summe|gesamt(summe|ergebnis)?|totaal|totale"
    r"|average|mean)( g[eé]n[eé]ral| rows| results)?(\W*|\s*[:(–—-].*| (of|for) .*|\s*\d+.*)"
)


def find_table(grid: pa.Table, name: str) -> pd.DataFrame:
    filled = filled_lines(grid)
    lines = np.flatnonzero(filled)
    if len(lines) < 2:
        raise Refusal(f"{name} has no rows below its header. Export it again.")
    top = [_row(grid, line) for line in lines[:EDGE_ROWS]]
    titles = _count_titles(top)
    header = top[titles]
    _check_header(header, name)
    keep = filled
    keep[: lines[titles] + 1] = False
    keep[lines[titles + 1 : titles + 2]] = not _starts_with_units(top[titles + 1 :])
    totals = _drop_footer(grid, keep, header) + _drop_inner_lines(grid, keep, header)
    if not keep.any():
        raise Refusal(f"{name} has no rows below its header. Export it again.")
    body = _take(grid, keep | _empty_rows(grid, keep, header))
    _check_widths(body, header, name)
    named = [
        (label or "", column.fill_null(""))
        for label, column in zip(header, body.columns, strict=True)
        if tidy(label or "") or _has_text(column).any()
    ]
    texts = pa.table([column for _, column in named], names=[str(at) for at in range(len(named))])
    cells: pd.DataFrame = texts.to_pandas()
    cells.columns = pd.Index([label for label, _ in named])
    left_out = {"above the header": titles, "of totals, notes or repeated headers": totals}
    cells.attrs["notes"] = [
        f"Left out {counted(count, 'line')} {what}." for what, count in left_out.items() if count
    ]
    return cells


def _has_text(column: pa.ChunkedArray) -> Mask:
    has_text = pc.and_not(pc.not_equal(column, ""), pc.utf8_is_space(column))
    return np.asarray(has_text.fill_null(False))


def filled_lines(grid: pa.Table) -> Mask:
    filled = np.zeros(grid.num_rows, bool)
    for column in grid.columns:
        filled |= _has_text(column)
        if filled.all():
            break
    return filled


def _row(grid: pa.Table, line: int) -> Row:
    return list(grid.slice(line, 1).to_pylist()[0].values())


def _texts(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell and cell.strip()]


def _empty_rows(grid: pa.Table, keep: Mask, header: Row) -> Mask:
    """Rows among the others that have every cell, and nothing in any."""
    first, last = np.flatnonzero(keep)[[0, -1]]
    width = sum(label is not None for label in header)
    empty: Mask = ~filled_lines(grid) & np.asarray(grid.column(width - 1).is_valid())
    empty[:first] = empty[last:] = False
    return empty


def _take(grid: pa.Table, keep: Mask) -> pa.Table:
    lines = np.flatnonzero(keep)
    unbroken = lines[-1] - lines[0] + 1 == len(lines)
    return grid.slice(lines[0], len(lines)) if unbroken else grid.filter(keep)


def _count_titles(top: list[Row]) -> int:
    """The header is the first wide line, unless a better set of names follows it."""
    widths = [len(_texts(row)) for row in top]
    usual = sorted(widths)[len(widths) * 3 // 4]
    best = next(at for at, width in enumerate(widths) if width > usual / 2 or width == usual)
    for at in range(best + 1, min(best + 12, len(top) - 1)):
        texts = _texts(top[best])
        doubtful = len(set(texts)) < widths[at] or texts[0].endswith(":")
        if (doubtful or _has_figures(top[at - 1])) and _could_name(top[at], top[at + 1 :]):
            return at
        if not doubtful and not _has_figures(top[best]):
            break
    return best


def _has_figures(row: Row) -> bool:
    return any(FIGURE.fullmatch(text) for text in _texts(row))


def _could_name(row: Row, below: list[Row]) -> bool:
    """Words that never recur in their columns, with figures under them."""
    recurs = any(cell and cell == other[at] for other in below for at, cell in enumerate(row))
    wide = len(_texts(row)) >= len(_texts(below[0]))
    return wide and not recurs and not _has_figures(row) and _has_figures(below[0])


def _starts_with_units(rows: list[Row]) -> bool:
    """A line with no figures of its own, and a unit where the next line has a figure."""
    if len(rows) < 2 or _has_figures(rows[0]):
        return False
    pairs = zip(rows[0], rows[1], strict=True)
    return any(UNIT.fullmatch(unit or "") and _has_figures([below]) for unit, below in pairs)


def _check_header(header: Row, name: str) -> None:
    texts = _texts(header)
    figures = [text for text in texts if FIGURE.fullmatch(text)]
    if len(figures) == len(texts) and not all(map(str.isdigit, figures)):
        raise Refusal(f"{name} starts with figures, not a header. Add a line of column names.")


def _drop_footer(grid: pa.Table, keep: Mask, header: Row) -> int:
    lines = np.flatnonzero(keep)
    dropped = 0
    for line in lines[::-1][: min(EDGE_ROWS, len(lines) - 1)]:
        row = _row(grid, line)
        if not (_is_note(grid, keep, line, header) or _is_total(grid, keep, line, row)):
            break
        keep[line] = False
        dropped += 1
    if len(lines) - dropped > 3 and _is_total(grid, keep, lines[0], _row(grid, lines[0])):
        keep[lines[0]] = False
        dropped += 1
    return dropped


def _is_note(grid: pa.Table, keep: Mask, line: int, header: Row) -> bool:
    """A remark in the first cell or two, as against a customer about whom little is known."""
    row = _row(grid, line)
    texts, width = _texts(row), len(_texts(header))
    if len(texts) > min(2, width - 1) or not row[0] or FIGURE.fullmatch(row[0]):
        return False
    above = grid.column(0).slice(0, line).filter(keep[:line])[:EDGE_ROWS].to_pylist()
    wordiest = max(len((cell or "").split()) for cell in above)
    wordy = len(row[0].split()) > wordiest + 1
    code = " " not in row[0].strip() and any(map(str.isdigit, row[0]))
    short = None in row[:width] and row[0] not in above and not code
    return short or row[0].strip().endswith(":") or (width > 2 and wordy)


def _is_total(grid: pa.Table, keep: Mask, line: int, row: Row) -> bool:
    """Labelled as a total, by a label that no ordinary row has; or unlabelled, and adds up."""
    at, first = next((at, cell) for at, cell in enumerate(row) if cell and cell.strip())
    if TOTAL.fullmatch(fold(first)):
        same = np.asarray(pc.equal(grid.column(at), first).fill_null(False))
        return int((same & keep).sum()) == 1
    if at == 0 or not all(FIGURE.fullmatch(text) for text in _texts(row)):
        return False
    for column, cell in zip(grid.columns, row, strict=True):
        if cell and cell.strip():
            values = read_numbers(column.fill_null("").combine_chunks(), ".").values
            others = np.nan_to_num(values[keep & (np.arange(len(keep)) != line)])
            if np.count_nonzero(others) > 2 and np.isclose(values[line], others.sum(), atol=0):
                return bool(values[line])
    return False


def _drop_inner_lines(grid: pa.Table, keep: Mask, header: Row) -> int:
    """Subtotals, and the header again where exports were joined end to end."""
    first = grid.column(0)
    inner = np.asarray(pc.equal(first, header[0]).fill_null(False)) & keep
    for column, label in zip(grid.columns[1:], header[1:], strict=True):
        if label and inner.any():
            inner &= np.asarray(pc.equal(column, label).fill_null(False))
    subtotal = pc.match_substring_regex(first, r"(?i)^\s*sub-?total\b").fill_null(False)
    inner = (inner | np.asarray(subtotal)) & keep if grid.num_columns > 1 else keep & False
    keep &= ~inner
    return int(inner.sum())


def _check_widths(body: pa.Table, header: Row, name: str) -> None:
    """A line with a cell too few or too many may have every later cell in the wrong column."""
    width = max(at for at, label in enumerate(header) if label and label.strip()) + 1
    wrong = np.asarray(body.column(width - 1).is_null())
    for label, column in zip(header[width:], body.columns[width:], strict=True):
        if label is None:
            wrong = wrong | _has_text(column)
    if wrong.any():
        line = int(wrong.argmax())
        count = sum(cell is not None for cell in _row(body, line))
        raise Refusal(
            f"Data row {line + 1:,} of {name} has {counted(count, 'cell')}, but the header "
            f"has {width}. Look there for a stray separator, or remove any lines above the header."
        )


def column_names(header: list[str]) -> list[str]:
    """A name for each column: tidy, never blank and never repeated."""
    names = [tidy(label) or f"column {at + 1}" for at, label in enumerate(header)]
    for repeated, count in Counter(names).items():
        if count > 1:
            raise Refusal(f"{count} columns are called {quoted(repeated)}. Rename or remove one.")
    return names
