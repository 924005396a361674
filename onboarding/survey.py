"""All that a form needs to know of an uploaded table, small enough to keep in Redis."""

from pathlib import Path

import pandas as pd
from pydantic import BaseModel

from onboarding.actions import levels_of
from onboarding.limits import ACTIONS
from onboarding.metadata import ColumnMetadata, Metadata, load_metadata
from onboarding.pipeline import Progress
from onboarding.proposal import LENIENT, Proposal, propose
from onboarding.reading.columns import type_column
from onboarding.reading.layout import column_names
from onboarding.reading.reader import read_cells
from onboarding.spelling import find_name
from tools.refusal import Refusal

MOST_LEVELS = 20


class Survey(BaseModel, frozen=True):
    rows: int
    proposal: Proposal
    levels: dict[str, list[str]]  # of the columns that have few

    @property
    def columns(self) -> list[str]:
        return list(self.proposal.types)


def survey_table(
    table: Path, described: Path | Metadata | None, progress: Progress, sheet: str | None = None
) -> tuple[Survey, Metadata]:
    """The survey, and metadata to start from: what was given, or else what is proposed."""
    given = load_metadata(described, table) if isinstance(described, Path) else described
    sheet = sheet or (given.sheet if given else None)
    progress("Reading the table")
    cells = read_cells(table, sheet)
    proposal = propose(cells)
    survey = Survey(rows=len(cells), proposal=proposal, levels=_levels(cells, proposal))
    if len(survey.columns) < 2:
        raise Refusal("The table has one column. It needs an action and an outcome at least.")
    if given:
        metadata = _as_spelt(given, survey.columns)
    else:
        guess = {"action": proposal.action or "", "outcome": proposal.outcome or ""}
        metadata = proposal.metadata(**guess, columns={})
    return survey, metadata.model_copy(update={"path": None, "sheet": sheet})


def _levels(cells: pd.DataFrame, proposal: Proposal) -> dict[str, list[str]]:
    """From every row, since an action that the sample missed still needs a cost."""
    found = {}
    names = column_names([str(label) for label in cells.columns])
    for name, (_, column) in zip(names, cells.items(), strict=True):
        if proposal.types[name] not in ("category", "boolean") or name in proposal.ignored:
            continue
        spellings = column.drop_duplicates()
        if len(spellings) <= ACTIONS:
            levels = levels_of(type_column(name, column, ColumnMetadata(), LENIENT))
            if 0 < len(levels) <= MOST_LEVELS:
                found[name] = levels
    return found


def _as_spelt(metadata: Metadata, names: list[str]) -> Metadata:
    """With the table's own spelling of each column that it has."""

    def spelt(wanted: str) -> str:
        return find_name(wanted, names) or wanted

    given = metadata.model_dump(exclude_defaults=True)
    given |= {key: spelt(given[key]) for key in ("action", "outcome", "cluster") if key in given}
    columns: dict[str, dict[str, object]] = {}
    for name, column in given.get("columns", {}).items():
        columns.setdefault(spelt(name), {}).update(column)
    if wait := given.get("time_to_convert"):
        wait["column"] = spelt(wait["column"])
    return Metadata.checked(given | {"columns": columns})
