"""How people are likely to speak of a table, going by its metadata."""

import re

from agent.understanding.corpus.worlds import SpokenAction, SpokenColumn, SpokenOutcome, World
from tools.figures import action_name, plain, significant
from tools.table import Column, Schema

MOST_VALUES = 30
LONGEST_NAME = 5  # words; a longer description is not something that people would type
ANY_ACTION = [("target", "targeting"), ("contact", "contacting"), ("treat", "treating")]
ANY_OUTCOME = ["convert", "respond"]


def world_of(schema: Schema, selected: list[str]) -> World:
    action, outcome = schema.columns[schema.action], schema.columns[schema.outcome]
    later = [column for column in schema.visible if column.role == "after_action"]
    columns = [_spoken(schema.askable(name)) for name in selected]
    return World(
        row=("customer", "customers"),
        action=SpokenAction(
            header=action.name, nouns=_names(action), verbs=ANY_ACTION, levels=levels(schema)
        ),
        outcome=SpokenOutcome(header=outcome.name, nouns=_names(outcome), verbs=ANY_OUTCOME),
        guardrails=[name for column in later for name in _names(column)] or ["complaints"],
        columns=columns or [SpokenColumn(header="group", values=["A", "B"])],
    )


def levels(schema: Schema) -> list[str]:
    action = schema.columns[schema.action]
    if action.type == "boolean":
        return [_names(action)[0], f"no {_names(action)[0]}"]
    if action.levels:
        return [level.replace("_", " ") for level in action.levels[:MOST_VALUES]]
    low, high = float(action.low or 0), float(action.high or 1)
    if action.whole and low <= 1:
        counts = range(int(low), int(min(high, low + 5)) + 1)
        return [f"{count} {action.unit or 'times'}" for count in counts]
    points = (significant(low + (high - low) * step / 5, 2) for step in range(1, 5))
    return [action_name(point, schema) if action.unit else plain(point) for point in points]


def _names(column: Column) -> list[str]:
    header = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]+", " ", column.name).lower().strip() or column.name
    described = re.split(r"[:,;(]", column.description)[0].lower().strip()
    short = [described] if 0 < len(described.split()) <= LONGEST_NAME else []
    return [*column.aliases, header, *short]


def _spoken(column: Column) -> SpokenColumn:
    names = _names(column)
    spoken = SpokenColumn(header=column.name, names=names, unit=column.unit)
    if column.type == "boolean" or {"yes", "no"} <= {level.lower() for level in column.levels}:
        groups = [f"customers {word} {names[0]}" for word in ("with", "without", "who have no")]
        return spoken.model_copy(update={"groups": groups, "values": column.levels})
    if column.type == "date":
        dates = [f"{word} {str(column.high)[:4]}" for word in ("in", "before", "since March")]
        return spoken.model_copy(update={"values": dates})
    if column.levels:
        return spoken.model_copy(update={"values": column.levels[:MOST_VALUES]})
    return spoken.model_copy(update={"range": (float(column.low or 0), float(column.high or 1))})
