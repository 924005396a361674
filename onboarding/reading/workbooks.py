"""An Excel sheet as cells of text."""

import re
import zipfile
from datetime import datetime
from functools import reduce
from pathlib import Path

import pandas as pd
import pyarrow as pa

from onboarding import limits
from onboarding.questions import OpenQuestion, Unanswered
from onboarding.reading.layout import find_table
from onboarding.spelling import find_name, quoted, suggest
from tools.refusal import Refusal

FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')


def read_workbook(path: Path, name: str, sheet: str | None) -> pd.DataFrame:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if zipfile.is_zipfile(path):
        _check_size(path, name)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
            titles = [it.name for it in book.sheets_metadata if (it.typ, it.visible) == shown]
            if sheet is not None:
                titles = [_named(sheet, book.sheet_names, name)]
            sheets = {it: book.get_sheet_by_name(it, load_merged_cells=False) for it in titles}
            title = _choose({title: it.height for title, it in sheets.items()}, name)
            limits.check_shape(name, sheets[title].height, sheets[title].width, sheet=True)
            rows = sheets[title].to_python()
    except CalamineError:
        raise Refusal(
            f"{name} is not a workbook that can be opened. Unzip it or remove its password, "
            "or save the table as CSV."
        ) from None
    columns = enumerate(zip(*rows, strict=True))
    texts = {str(at): pa.array(map(_as_text, cells), pa.large_string()) for at, cells in columns}
    cells = find_table(pa.table(texts), name)
    if len(titles) > 1:
        cells.attrs["notes"].append(f"Read the sheet {quoted(title)}. Set sheet to read another.")
    return cells


def _check_size(path: Path, name: str) -> None:
    """Calamine sets aside memory out to the furthest cell, and aborts the process if it cannot."""
    with zipfile.ZipFile(path) as archive:
        limits.check_bytes(name, sum(part.file_size for part in archive.infolist()), unpacked=True)
        if not any(part.startswith("xl/") for part in archive.namelist()):
            raise Refusal(f"{name} is not an Excel workbook. Unzip it, or save it as xlsx or CSV.")
        cells = 0
        for part in archive.namelist():
            rows = columns = 0
            with archive.open(part) as xml:
                block = b""
                while more := xml.read(1 << 22):
                    block = block[-200:] + more
                    if found := FILLED_CELL.findall(block):
                        letters, numbers = map(set, zip(*found, strict=True))
                        rows = max(rows, *map(int, numbers))
                        columns = max(columns, *map(_column_number, letters))
                        limits.check_shape(name, rows, columns, sheet=True)
            cells += rows * columns
            limits.check_count(name, cells, limits.SHEET_CELLS, "cells")


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _named(sheet: str, titles: list[str], name: str) -> str:
    if (title := find_name(sheet, titles)) is None:
        raise _which(f"{name} has no sheet {quoted(sheet)}.", titles)
    return title


def _choose(heights: dict[str, int], name: str) -> str:
    """The sheet with the rows, where the others are only notes or summaries."""
    tallest = max(heights.values(), default=0)
    if not tallest:
        raise Refusal(f"{name} is empty. Export it again.")
    tables = [title for title, height in heights.items() if height > tallest / 5]
    if len(tables) > 1:
        raise _which(f"{name} has several sheets.", tables)
    return tables[0]


def _which(cause: str, titles: list[str]) -> Unanswered:
    question = OpenQuestion(
        key=("sheet",),
        text=f"{cause} Which holds the table?",
        choices={title: title for title in titles},
        hint=f"to {suggest('', titles)}",
    )
    return Unanswered([question])


def _as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, datetime) else str(cell)
