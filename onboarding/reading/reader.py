"""A file as cells of text: the one reader for onboarding, lists and readouts."""

import csv
import gzip
import io
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import pyarrow as pa

from onboarding import limits
from onboarding.reading.layout import filled_lines, find_table
from onboarding.reading.text import decode
from onboarding.reading.workbooks import read_workbook
from onboarding.spelling import quoted
from tools.refusal import Refusal

SNIFFED_CHARACTERS = 100_000
# The sniffer favours whatever gives most columns, so it is not shown commas in prose or decimals.
INNER_COMMA = re.compile(
    r'(?m)(?<!"), (?!")|(?<=\d),(?=[\d.]+[^\w,\n]*[;\t|])|(?<=[;\t|])[^,;\t|\n]*\d,[\d.]+\W*?$'
)
PADDING = "\x01\x02"  # in no real cell, so that a null marks the end of a short line
END = "\x01\x03"  # a last line, which a quotation that is never closed would swallow
DIALECT = """header=false, quote='"', escape='"', comment='', null_padding=true, parallel=false"""
DUCKDB: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "threads": 1,
    "memory_limit": "256MB",
}
DAMAGED = (OSError, EOFError, UnicodeError, zlib.error, zipfile.BadZipFile, pa.ArrowException)


def read_cells(path: Path | str, sheet: str | None = None) -> pd.DataFrame:
    """The rows that hold anything."""
    return without_empty_rows(read_rows(path, sheet))


def without_empty_rows(cells: pd.DataFrame) -> pd.DataFrame:
    grid = pa.table({str(at): cells.iloc[:, at] for at in range(cells.shape[1])})
    filled = filled_lines(grid)
    return cells if filled.all() else cells[filled].reset_index(drop=True)


def read_rows(path: Path | str, sheet: str | None = None) -> pd.DataFrame:
    """Every cell as it came, with "" for a blank, under the header as it came.

    `attrs["notes"]` says which lines were left out; a text file also has `attrs["separator"]`.
    """
    path = Path(path)
    name = quoted(path.name)
    if not path.is_file():
        raise Refusal(f"There is no file {name} in {path.parent}. Check the path.")
    limits.check_bytes(name, path.stat().st_size)
    try:
        with TemporaryDirectory() as scratch:
            return _read(path, name, sheet, Path(scratch))
    except PermissionError:
        raise Refusal(f"{name} may not be read. Check its permissions.") from None
    except DAMAGED:
        raise Refusal(f"{name} is damaged or cut short. Export it again.") from None


def _read(path: Path, name: str, sheet: str | None, scratch: Path) -> pd.DataFrame:
    if _signature(path).startswith(b"\x1f\x8b"):
        path = _unpack(path, name, scratch / "unpacked")
    signature = _signature(path)
    if signature == b"PAR1":
        return _read_parquet(path, name)
    if signature in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        return read_workbook(path, name, sheet)
    return _read_text(path, name, scratch)


def _signature(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)


def _unpack(path: Path, name: str, target: Path) -> Path:
    with gzip.open(path) as packed, target.open("wb") as unpacked:
        while block := packed.read(1 << 22):
            limits.check_bytes(name, unpacked.tell() + len(block), unpacked=True)
            unpacked.write(block)
    return target


def _read_text(path: Path, name: str, scratch: Path) -> pd.DataFrame:
    import duckdb

    # DuckDB gets a copy: it wants UTF-8 with one kind of line end, and reads a name as a pattern.
    whole, sample = scratch / "whole.csv", scratch / "sample.csv"
    with decode(path, name) as text, whole.open("w", encoding="utf-8", newline="") as copy:
        start = text.read(SNIFFED_CHARACTERS) + text.readline(SNIFFED_CHARACTERS // 4)
        _check_is_table(start, name)
        sample.write_text(INNER_COMMA.sub(" ", start), encoding="utf-8", newline="")
        copy.write(start)
        shutil.copyfileobj(text, copy)
        copy.write(f"\n{END}\n")
    try:
        with duckdb.connect(config=DUCKDB) as database:
            [(separator,)] = database.sql(
                "SELECT if(len(Columns) > 1, Delimiter, ',') FROM "
                f"sniff_csv({_literal(sample)}, {DIALECT}, all_varchar=true, ignore_errors=true)"
            ).fetchall()
            width = max(map(len, csv.reader(io.StringIO(start), delimiter=separator)))
            limits.check_shape(name, 1, width)
            columns = {str(position): "VARCHAR" for position in range(width)}
            lines = database.sql(
                f"FROM read_csv({_literal(whole)}, {DIALECT}, auto_detect=false, "
                f"delim={_literal(separator)}, columns={columns}, nullstr={_literal(PADDING)}, "
                f"max_line_size={limits.LINE_BYTES})"
            )
            grid = _gather(lines.to_arrow_reader(1 << 16), name)
    except (duckdb.Error, OSError) as error:
        raise Refusal(_explain(error, name)) from None
    if grid.column(0)[-1].as_py() != END:
        raise Refusal(f"Row {len(grid):,} of {name} has a quotation mark that is never closed.")
    cells = find_table(grid.slice(0, len(grid) - 1), name)
    cells.attrs["separator"] = separator
    return cells


def _literal(text: Path | str) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def _check_is_table(start: str, name: str) -> None:
    if not start.strip():
        raise Refusal(f"{name} is empty. Export it again.")
    if start.count("\0") > len(start) / 4:
        raise Refusal(f"{name} is not text, or is UTF-16 without its mark. Save it as UTF-8 CSV.")
    if len(start) > SNIFFED_CHARACTERS and "\n" not in start:
        raise Refusal(
            f"The first line of {name} is too long for a header. The limit is "
            f"{limits.COLUMNS:,} columns."
        )
    if re.match(r"\s*<(!doctype|!--|\?xml|(html|head|body|table|meta|div)[\s>])", start, re.I):
        raise Refusal(
            f"{name} is a web page (HTML or XML), not a table. Sign in and download it again, "
            "or save it as CSV."
        )
    if re.match(r"""%PDF|\s*(\[\s*)?\{\s*["']""", start):
        kind = "a PDF" if start.startswith("%") else "JSON"
        raise Refusal(f"{name} is {kind}, not a table. Save it as CSV, Excel or Parquet.")


def _explain(error: Exception, name: str) -> str:
    line = re.search(r"Line: (\d+)", str(error))
    where = f"Line {line[1]} of {name}" if line else f"A line of {name}"
    if "Expected Number of Columns" in str(error):
        return f"{where} has more cells than the header. Quote any cell that holds the separator."
    if "Maximum line size of" in str(error):
        return f"{where} is over the limit of {limits.LINE_BYTES // 10**6} MB. Shorten it."
    return f"{where} cannot be split into cells. Look for a quotation mark that is never closed."


def _gather(batches: Iterable[pa.RecordBatch], name: str) -> pa.Table:
    """Batches as one table of text, refused as soon as it passes a limit."""
    kept, rows, size = [], 0, 0
    for batch in batches:
        text = batch.cast(pa.schema([(field, pa.large_string()) for field in batch.schema.names]))
        rows += text.num_rows
        size += text.nbytes - 8 * text.num_rows * text.num_columns
        limits.check_shape(name, rows, text.num_columns)
        limits.check_bytes(name, size, unpacked=True)
        kept.append(text)
    if not kept:
        raise Refusal(f"{name} has no rows. Export it again.")
    return pa.Table.from_batches(kept)


def _read_parquet(path: Path, name: str) -> pd.DataFrame:
    from pyarrow.parquet import ParquetFile

    with path.open("rb") as source, ParquetFile(source) as file:
        about = file.metadata
        limits.check_shape(name, about.num_rows, about.num_columns)
        size = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
        limits.check_bytes(name, size, unpacked=True)
        for field in file.schema_arrow:
            if pa.types.is_nested(field.type):
                raise Refusal(f"{quoted(field.name)} in {name} holds lists or records. Remove it.")
        names = [it for it in file.schema_arrow.names if not it.startswith("__index_level_")]
        grid = _gather(file.iter_batches(1 << 13, columns=names), name)
    filled = [column.fill_null("") for column in grid.columns]
    cells: pd.DataFrame = pa.table(filled, names=grid.column_names).to_pandas()
    return cells
