"""How big a file may be."""

import math

from tools.refusal import Refusal

FILE_BYTES = 1_000_000_000
UNPACKED_BYTES = 1_000_000_000
METADATA_BYTES = 1_000_000
LINE_BYTES = 2_000_000
ROWS = 5_000_000
COLUMNS = 2_000
CELLS = 100_000_000
SHEET_CELLS = 20_000_000  # a workbook is held whole, as Python objects
ACTIONS = 200
FEWEST_ROWS = 20
DAYS_TO_CONVERT = 36_500


def check_bytes(name: str, size: int, *, unpacked: bool = False) -> None:
    limit = UNPACKED_BYTES if unpacked else FILE_BYTES
    check_count(name, math.ceil(size / 1e6), limit // 10**6, "MB" + " once unpacked" * unpacked)


def check_shape(name: str, rows: int, columns: int, *, sheet: bool = False) -> None:
    check_count(name, columns, COLUMNS, "columns")
    check_count(name, rows - 2, ROWS, "rows")  # a header and an end mark are not rows
    check_count(name, rows * columns, SHEET_CELLS if sheet else CELLS, "cells")


def check_count(name: str, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(
            f"{name} is over the limit of {limit:,} {what}. "
            "Send a random sample of its rows, or fewer columns."
        )
