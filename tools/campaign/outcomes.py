"""The study fitted again for each of a table's other outcomes."""

from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tools.causal.study import Study
from tools.figures import headcount
from tools.refusal import Refusal
from tools.table import Schema

FEW_BLANKS = 0.01


class Refit(NamedTuple):
    study: Study | None  # None where the data cannot say
    notes: list[str]


_known: WeakKeyDictionary[Study, dict[str, Refit]] = WeakKeyDictionary()


def other_outcomes(schema: Schema, column: str | None) -> list[str]:
    """The column named, or else all that could be outcomes."""
    if column and column != schema.outcome and schema.askable(column).role != "after_action":
        raise Refusal(
            f"“{column}” counts as known before the action, so no action can change it. If it is "
            "an outcome, add the dataset again with it marked after_action."
        )
    later = [each for each in schema.visible if each.role == "after_action"]
    names = [column] if column else [c.name for c in later if c.type in ("number", "boolean")]
    if not names:
        raise Refusal(
            f"This dataset has no outcome but “{schema.outcome}”. Add it again with another, "
            "such as spend, marked after_action."
        )
    return names


def refit(study: Study, name: str) -> Refit:
    if name == study.table.schema.outcome:
        return Refit(study, [])
    known = _known.setdefault(study, {})
    if name not in known:
        filled, notes = _fill_blanks(study, name)
        try:
            known[name] = Refit(filled.for_outcome(name), notes)
        except Refusal as refusal:
            known[name] = Refit(None, [str(refusal)])
    return known[name]


def _fill_blanks(study: Study, name: str) -> tuple[Study, list[str]]:
    """Where blanks plainly mean nothing was bought, or are too few to matter."""
    table = study.table
    cells = table.frame[name]
    blank = cells.isna().to_numpy()
    if table.schema.columns[name].type != "number" or not blank.any():
        return study, []
    if table.schema.sign > 0 and (blank == (study.outcome == 0)).all():
        value, note = 0.0, f"“{name}” is blank just where “{table.schema.outcome}” is no or 0"
        note += ", so blanks count as 0."
    elif blank.mean() <= FEW_BLANKS:
        value = cells.mean()
        note = f"“{name}” is blank in {headcount(blank.sum())}, which count as its average."
    else:
        return study, []
    frame = table.frame.assign(**{name: cells.fillna(value)})
    return replace(study, table=replace(table, frame=frame)), [note]
