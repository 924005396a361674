"""A list of customers, or the results of a test, read as its dataset was."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from onboarding.actions import find_level
from onboarding.metadata import ColumnMetadata
from onboarding.questions import Unanswered
from onboarding.reading.columns import Typed, Unreadable, type_column
from onboarding.reading.reader import read_rows, without_empty_rows
from onboarding.reading.style import Style, find_style
from onboarding.spelling import NO_VALUE, find_name, fold, quoted, tidy
from tools.refusal import Refusal
from tools.table import Column, Schema, Upload
from tools.truth import TRUTH


def read_upload(path: Path | str, schema: Schema) -> Upload:
    try:
        cells = read_rows(path)
    except Unanswered as error:
        raise Refusal(f"{error.questions[0].text} Send that sheet by itself.") from None
    header = [str(label) for label in cells.columns]
    labels = _known_labels(header, schema)
    # With no identifier, only its position says who a row is, so an empty one must keep its place.
    if len(labels) < len(header):
        cells = without_empty_rows(cells)
    style = find_style(cells).otherwise(Style(schema.decimal, schema.day_first))
    typed, unreadable = {}, {}
    for known, label in labels.items():
        try:
            typed[known] = _as_in_dataset(cells[label], schema.columns[known], schema, style)
        except Refusal as error:
            unreadable[known] = error.cause if isinstance(error, Unreadable) else str(error)
    frame = pd.DataFrame(typed, index=cells.index)
    return Upload(Path(path).name, cells, frame, unreadable)


def _known_labels(header: list[str], schema: Schema) -> dict[str, str]:
    """Each of the dataset's columns that the file has, and how the file spells it."""
    labels = {}
    for name, column in schema.columns.items():
        wanted = column.role != "ignored" or name == schema.cluster
        label = find_name(name, header) if wanted else None
        if label is None or (tidy(label) != name and tidy(label) in schema.columns):
            continue
        if header.count(label) > 1:
            raise Refusal(f"Several columns are called {quoted(label)}. Rename or remove one.")
        labels[name] = label
    return labels


def _as_in_dataset(
    cells: "pd.Series[Any]", column: Column, schema: Schema, style: Style
) -> "pd.Series[Any]":
    kind = column.type if column.type in ("number", "date") else "category"
    given = ColumnMetadata(type=kind, blanks=column.blanks)
    typed = type_column(column.name, cells, given, style)
    if kind != "category":
        return _in_dataset_units(typed, column) if kind == "number" else typed.values
    if column.type == "boolean" and not column.levels:
        success = schema.success if column.role == "outcome" else None
        return _ones_and_zeros(typed.values, column.name, success)
    return _known_levels(typed.values, column)


def _in_dataset_units(typed: Typed, column: Column) -> "pd.Series[Any]":
    """12% is 12 in a text file but 0.12 in a workbook, and a dataset may have come from either."""
    name, unit, high = quoted(column.name), typed.unit, float(column.high or 0)
    if unit != column.unit and {unit, column.unit} <= set("$€£¥%"):
        raise Refusal(f"{name} is in {unit} here, but in {column.unit} in the dataset. Convert it.")
    if column.unit == "%" and not unit and high > 5 and 0 < typed.values.abs().max() < 1:
        raise Refusal(f"{name} holds fractions, but the dataset has percentages. Write 12% as 12.")
    return typed.values / 100 if unit == "%" != column.unit and high <= 1 else typed.values


def _known_levels(values: "pd.Series[Any]", column: Column) -> "pd.Series[Any]":
    """The dataset's levels in the dataset's order, then any that it has not seen."""
    known = {fold(level): level for level in column.levels}

    def spell(text: str) -> str | None:
        key = fold(text)
        if key in known:
            return known[key]
        if column.type == "boolean" and key in NO_VALUE:
            return None
        if key in TRUTH and len(column.levels) <= 20:
            same = [level for other, level in known.items() if TRUTH.get(other) is TRUTH[key]]
            return same[0] if len(same) == 1 else text
        # A spreadsheet turns the code 007 into 7.
        return by_digits.get(key.lstrip("0"), text)

    digits = pd.Series({key: key.lstrip("0") for key in known if key.isdigit()}, dtype="str")
    by_digits = {
        short: known[str(key)] for key, short in digits.drop_duplicates(keep=False).items()
    }
    spelt = [spell(text) for text in values.cat.categories]
    levels = pd.Index([*column.levels, *filter(None, spelt)], dtype="str").unique()
    codes = np.append(levels.get_indexer(pd.Index(spelt)), -1)[values.cat.codes]
    return pd.Series(pd.Categorical.from_codes(codes, levels))


def _ones_and_zeros(values: "pd.Series[Any]", name: str, success: str | None) -> "pd.Series[Any]":
    own_word = success is not None and not TRUTH.get(fold(success))
    numbers = []
    for text in values.cat.categories:
        if fold(text) in NO_VALUE:
            numbers.append(np.nan)
        elif own_word:
            numbers.append(float(find_level(text, [success or ""]) is not None))
        elif (level := find_level(text, ["0", "1"])) is not None:
            numbers.append(float(level))
        else:
            row = int((values == text).argmax()) + 1
            raise Refusal(
                f"{quoted(name)} holds {quoted(text)} in data row {row:,}, which is neither yes "
                "nor no. Mend it or leave it blank."
            )
    return pd.Series(np.array([*numbers, np.nan])[values.cat.codes])
