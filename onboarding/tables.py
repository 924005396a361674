"""Cells and metadata become a typed table, or questions about what the cells cannot tell."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from onboarding import actions
from onboarding.checks.roles import review
from onboarding.limits import ACTIONS, FEWEST_ROWS
from onboarding.metadata import ColumnMetadata, Metadata, load_metadata
from onboarding.outcomes import likely_goal, score_outcome
from onboarding.profiles import profile
from onboarding.questions import OpenQuestion, Unanswered
from onboarding.reading.columns import Typed, type_column
from onboarding.reading.layout import column_names
from onboarding.reading.reader import read_cells
from onboarding.reading.style import Style, find_style
from onboarding.spelling import NO_VALUE, find_name, fold, quoted, quoted_list, suggest
from tools.figures import counted
from tools.refusal import Refusal
from tools.table import Role, Schema, Table


@dataclass(frozen=True)
class Prepared:
    table: Table
    warnings: list[str]


def load_table(path: Path | str) -> Table:
    """The table that a metadata file describes."""
    metadata = load_metadata(path)
    return build_table(read_cells(metadata.path or "", metadata.sheet), metadata).table


def build_table(cells: pd.DataFrame, metadata: Metadata) -> Prepared:
    """`cells` holds text, as `read_cells` gives it, or columns that are typed already."""
    decimal = metadata.decimal if "separator" in cells.attrs else None
    style = Style(decimal, metadata.day_first).otherwise(find_style(cells))
    warnings = list(cells.attrs.get("notes", []))
    names = column_names([str(label) for label in cells.columns])
    cells = cells.set_axis(names, axis="columns").reset_index(drop=True)
    cells.attrs = {}
    metadata = _match_names(metadata, names, warnings)
    columns, success = _read_columns(cells, metadata, style)
    columns = _keep_rows(columns, metadata, warnings)
    action, outcome = columns[metadata.action], columns[metadata.outcome]
    warnings += actions.check_action(metadata.action, action)
    if metadata.stops_on_success:
        actions.check_attempts(metadata.action, action, outcome)
    if outcome.values.min() == outcome.values.max():
        raise Refusal(
            f"The outcome {quoted(metadata.outcome)} is the same in every row, so no action can "
            "have changed it. Add the rows that turned out otherwise."
        )
    if "goal" not in metadata.model_fields_set and likely_goal(metadata.outcome) == "minimize":
        warnings.append(
            f"No goal was given, so plans will try to raise {quoted(metadata.outcome)}. If less "
            "is better, add the table again with the goal minimize."
        )
    roles, findings = review(columns, metadata)
    kept = [name for name in names if roles[name] != "ignored" or name == metadata.cluster]
    warnings += [note for name in kept for note in columns[name].notes] + findings
    frame = pd.DataFrame({name: columns[name].values for name in kept}, copy=False)
    return Prepared(Table(_schema(columns, roles, metadata, success), frame), warnings)


def _match_names(metadata: Metadata, names: list[str], warnings: list[str]) -> Metadata:
    """The metadata, with each column spelt as the file spells it."""

    def match(wanted: str, key: str) -> str:
        if (name := find_name(wanted, names)) is None:
            raise Refusal(
                f"{key}: the table has no column {quoted(wanted)}. Try {suggest(wanted, names)}."
            )
        return name

    keys = {key: getattr(metadata, key) for key in ("action", "outcome", "cluster")}
    update = {key: match(wanted, key) for key, wanted in keys.items() if wanted is not None}
    if len(set(update.values())) < len(update):
        raise Refusal("action, outcome and cluster must each name a different column.")
    columns: dict[str, ColumnMetadata] = {}
    absent = []
    for wanted, given in metadata.columns.items():
        # A misspelt safeguard would leave the real column unguarded.
        guards = given.after_action or given.protected or given.hidden or given.include is False
        name = match(wanted, "columns") if guards else find_name(wanted, names)
        if name is None:
            absent.append(wanted)
        else:
            earlier = columns.get(name, given).model_dump(exclude_defaults=True)
            columns[name] = ColumnMetadata(**earlier | given.model_dump(exclude_defaults=True))
    if absent:
        warnings.append(f"The metadata describes {quoted_list(absent)}, which the table lacks.")
    wait = metadata.time_to_convert
    wait = wait and wait.model_copy(update={"column": match(wait.column, "time_to_convert")})
    return metadata.model_copy(update={**update, "columns": columns, "time_to_convert": wait})


def _to_read(name: str, metadata: Metadata) -> ColumnMetadata:
    """A column's metadata, with the type that its job implies."""
    given, kind = metadata.column(name), metadata.column(name).type
    if metadata.time_to_convert and name == metadata.time_to_convert.column:
        kind = "date"
    elif name == metadata.outcome:
        kind = None if kind in ("category", "boolean") else kind
    elif name != metadata.action and given.include is False:
        kind = "category"
    return given.model_copy(update={"type": kind})


def _read_columns(
    cells: pd.DataFrame, metadata: Metadata, style: Style
) -> tuple[dict[str, Typed], str | None]:
    """Every column typed, and the word for success. Raises all the open questions at once."""
    columns: dict[str, Typed] = {}
    questions: list[OpenQuestion] = []
    for name in cells.columns:
        try:
            columns[name] = _read_column(name, cells, metadata, style)
        except Unanswered as error:
            questions += error.questions
    for role, name in (("action", metadata.action), ("outcome", metadata.outcome)):
        meaning = getattr(metadata, f"blank_{role}")
        if name not in columns or not columns[name].values.hasnans:
            continue
        if meaning is None:
            questions.append(actions.ask_blanks(name, columns[name], role))
        elif fold(meaning) != "drop":
            columns[name] = actions.fill_blanks(columns[name], meaning, f"blank_{role}")
    try:
        success = _settle_outcome(columns, metadata) if metadata.outcome in columns else None
    except Unanswered as error:
        raise Unanswered(questions + error.questions) from None
    if questions:
        raise Unanswered(questions)
    return columns, success


def _read_column(name: str, cells: pd.DataFrame, metadata: Metadata, style: Style) -> Typed:
    given = _to_read(name, metadata)
    typed = type_column(name, cells[name], given, style)
    change = _second_reading(name, typed, metadata)
    return (
        type_column(name, cells[name], given.model_copy(update=change), style) if change else typed
    )


def _second_reading(name: str, typed: Typed, metadata: Metadata) -> dict[str, object]:
    """What passes in any other column, but in the action or the outcome would be a misread."""
    given = metadata.column(name)
    if name == metadata.action and metadata.costs:
        return {"type": "category"} if typed.type == "number" else {}
    if typed.type != "category":
        return {}
    levels = actions.levels_of(typed)[:ACTIONS]
    if name == metadata.outcome:
        blanks = [it for it in levels if fold(it) in NO_VALUE - {fold(metadata.success or "")}]
        return {"blanks": given.blanks + blanks} if blanks else {}
    if name == metadata.action and given.type is None:
        odd = [level for level in levels if not re.fullmatch(r"[\d.,]+", level)]
        mistyped = odd and len(levels) > len(odd) + 1 and typed.values.isin(odd).mean() < 0.02
        return {"type": "number"} if mistyped else {}
    return {}


def _settle_outcome(columns: dict[str, Typed], metadata: Metadata) -> str | None:
    name, action = metadata.outcome, metadata.action
    columns[name], success = score_outcome(
        name, columns[name], metadata.success, metadata.column(name).type
    )
    if metadata.stops_on_success is None and metadata.goal == "maximize" and action in columns:
        about = metadata.column(action).description
        if questions := actions.ask_stopping(action, columns[action], columns[name], about):
            raise Unanswered(questions)
    return success


def _keep_rows(
    columns: dict[str, Typed], metadata: Metadata, warnings: list[str]
) -> dict[str, Typed]:
    reasons = {
        f"where {quoted(name)} is blank": columns[name].values.isna()
        for name in (metadata.action, metadata.outcome)
    }
    if wait := metadata.time_to_convert:
        days = columns[wait.column].values
        last = pd.Timestamp(wait.as_of or days.max()) - pd.Timedelta(days=wait.days)
        reasons[f"that have had under {wait.days} days to convert"] = days > last
    keep = pd.Series(True, columns[metadata.action].values.index)
    for reason, rows in reasons.items():
        if count := int((rows & keep).sum()):
            warnings.append(f"Left out {counted(count, 'row')} {reason}.")
            keep &= ~rows
    if keep.sum() < FEWEST_ROWS:
        raise Refusal(
            f"The table has {keep.sum()} usable rows, and at least {FEWEST_ROWS} are needed. "
            "Export a longer period."
        )
    return {name: _rows(typed, keep) for name, typed in columns.items()}


def _rows(typed: Typed, keep: "pd.Series[bool]") -> Typed:
    values = typed.values if keep.all() else typed.values[keep].reset_index(drop=True)
    if isinstance(values.dtype, pd.CategoricalDtype):
        counts = np.bincount(values.cat.codes.astype(int) + 1)[1:]
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        if not np.array_equal(order, np.arange(len(values.cat.categories))):
            values = values.cat.set_categories(values.cat.categories[order])
    return replace(typed, values=values)


def _schema(
    columns: dict[str, Typed], roles: dict[str, Role], metadata: Metadata, success: str | None
) -> Schema:
    same = {"description", "action", "outcome", "goal", "outcome_value", "randomised", "cluster"}
    return Schema(
        title=metadata.title or (metadata.path.name.split(".")[0] if metadata.path else "Table"),
        columns={
            name: profile(name, typed, metadata.column(name), roles[name])
            for name, typed in columns.items()
        },
        success=success,
        stops_on_success=bool(metadata.stops_on_success),
        **metadata.model_dump(include=same | {"decimal", "day_first"}),
        **actions.baseline_and_costs(columns[metadata.action], metadata),
    )
