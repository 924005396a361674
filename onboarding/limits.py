"""How big a file may be."""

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


def check_bytes(name: str, size: int, *, unpacked: bool = False) -> None:
    limit = UNPACKED_BYTES if unpacked else FILE_BYTES
    if size > limit:
        raise Refusal(
            f"{name} is over the limit of {limit // 10**6:,} MB{' once unpacked' * unpacked}. "
            "Send a random sample of its rows, or fewer columns."
        )


def check_shape(name: str, rows: int, columns: int, *, sheet: bool = False) -> None:
    for count, limit, what in (
        (columns, COLUMNS, "columns"),
        (rows - 1, ROWS, "rows"),
        (rows * columns, SHEET_CELLS if sheet else CELLS, "cells"),
    ):
        if count > limit:
            raise Refusal(
                f"{name} is over the limit of {limit:,} {what}. "
                "Send a random sample of its rows, or fewer columns."
            )
