"""An Excel sheet as cells of text."""

import zipfile
from datetime import datetime
from pathlib import Path

import pandas as pd
import pyarrow as pa

from onboarding import limits
from onboarding.layout import find_table
from onboarding.questions import OpenQuestion, Unanswered
from onboarding.spelling import find_name, quoted, suggest
from tools.refusal import Refusal


def read_workbook(path: Path, name: str, sheet: str | None) -> pd.DataFrame:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
        limits.check_bytes(name, size, unpacked=True)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
            titles = [it.name for it in book.sheets_metadata if (it.typ, it.visible) == shown]
            if sheet is not None:
                titles = [_named(sheet, book.sheet_names, name)]
            heights = {title: book.get_sheet_by_name(title).height for title in titles[1:]}
            first = book.get_sheet_by_name(titles[0])
            title = _choose({titles[0]: first.height} | heights, name)
            chosen = first if title == titles[0] else book.get_sheet_by_name(title)
            limits.check_shape(name, chosen.height, chosen.width, sheet=True)
            rows = chosen.to_python()
    except (CalamineError, IndexError):
        raise Refusal(
            f"{name} is not a workbook that can be opened. Unzip it or remove its password, "
            "or save the table as CSV."
        ) from None
    columns = [
        pa.array(map(_as_text, cells), pa.large_string()) for cells in zip(*rows, strict=True)
    ]
    cells = find_table(pa.table(columns, names=[str(at) for at in range(len(columns))]), name)
    if len(titles) > 1:
        cells.attrs["notes"].append(f"Read the sheet {quoted(title)}. Set sheet to read another.")
    return cells


def _named(sheet: str, titles: list[str], name: str) -> str:
    if (title := find_name(sheet, titles)) is None:
        raise Refusal(f"sheet: {name} has no sheet {quoted(sheet)}. Try {suggest(sheet, titles)}.")
    return title


def _choose(heights: dict[str, int], name: str) -> str:
    """The sheet with the rows, where the others are only notes or summaries."""
    tallest = max(heights.values())
    if not tallest:
        raise Refusal(f"{name} is empty. Export it again.")
    tables = [title for title, height in heights.items() if height > tallest / 5]
    if len(tables) > 1:
        question = OpenQuestion(
            key=("sheet",),
            text=f"{name} has several sheets. Which holds the table?",
            choices={title: title for title in tables},
            hint=f"to {suggest('', tables)}",
        )
        raise Unanswered([question])
    return tables[0]


def _as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, datetime) else str(cell)
