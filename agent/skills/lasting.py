"""What a dataset remembers for every thread: segments, aliases and default costs."""

from typing import Any

from agent.datasets import ColumnEdit, Dataset
from agent.display import describe_parameter
from agent.memory import merge
from agent.skills.basics import given_name
from agent.thoughts import Note
from agent.turn import Turn
from tools.conditions import Condition, check, describe
from tools.refusal import Refusal

MONEY = ("costs", "cost_per_unit", "outcome_value")
EXAMPLE = "remember that VIP means gold tier with spend over 500"


async def remember(turn: Turn, parameters: dict[str, Any]) -> None:
    if money := {name: parameters[name] for name in MONEY if name in parameters}:
        text = await _remember_money(turn, money)
    elif "column" in parameters:
        text = await _remember_alias(turn, given_name(parameters, EXAMPLE), parameters["column"])
    else:
        said = [Condition.model_validate(each) for each in parameters.get("conditions", [])]
        text = await _remember_segment(turn, given_name(parameters, EXAMPLE), said)
    await turn.say(Note(text=text))


async def forget(turn: Turn, parameters: dict[str, Any]) -> None:
    name = str(parameters.get("name") or "")
    before = _remembered(turn.dataset, turn)
    turn.dataset = await turn.catalog.change(turn.dataset.name, lambda each: _drop(each, name))
    gone = [line for line in before if line not in _remembered(turn.dataset, turn)]
    if not gone:
        raise Refusal(
            f"I have nothing remembered as “{name}”. Ask “what do you remember?” for the list."
        )
    await turn.say(Note(text="Forgotten:", details=gone))


async def list_memory(turn: Turn, parameters: dict[str, Any]) -> None:
    lines = _remembered(turn.dataset, turn)
    text = f"For {turn.dataset.title} I remember:" if lines else f"Nothing yet. Try “{EXAMPLE}”."
    await turn.say(Note(text=text, details=lines))


async def _remember_segment(turn: Turn, name: str, said: list[Condition]) -> str:
    conditions = said or turn.thread.memory.conditions
    if not conditions:
        raise Refusal(f"I did not find what “{name}” means. Say it as in “{EXAMPLE}”.")
    check(conditions, turn.schema, causal=False)

    def define(dataset: Dataset) -> None:
        _drop_name(dataset, name)
        dataset.segments[name] = conditions

    turn.dataset = await turn.catalog.change(turn.dataset.name, define)
    return f"From now on “{name}” means {describe(conditions, turn.schema)}."


async def _remember_alias(turn: Turn, name: str, column: str) -> str:
    schema = turn.schema
    known = (
        schema.columns[column]
        if column in (schema.action, schema.outcome)
        else schema.askable(column)
    )

    def define(dataset: Dataset) -> None:
        _drop_name(dataset, name)
        edit = dataset.edits.setdefault(column, ColumnEdit())
        edit.aliases = [
            *(each for each in known.aliases if each.casefold() != name.casefold()),
            name,
        ]

    turn.dataset = await turn.catalog.change(turn.dataset.name, define)
    return f"From now on “{name}” means the column {column}."


async def _remember_money(turn: Turn, money: dict[str, Any]) -> str:
    def define(dataset: Dataset) -> None:
        dataset.defaults = merge(dataset.defaults, money)

    turn.dataset = await turn.catalog.change(turn.dataset.name, define)
    said = (describe_parameter(name, value, turn.schema) or name for name, value in money.items())
    return f"Every thread will now start with {', '.join(said)}."


def _remembered(dataset: Dataset, turn: Turn) -> list[str]:
    schema = turn.schema
    lines = [
        f"“{name}” means {describe(conditions, schema)}"
        for name, conditions in dataset.segments.items()
        if all(condition.column in schema.columns for condition in conditions)
    ]
    for column, edit in dataset.edits.items():
        lines += [f"“{alias}” means the column {column}" for alias in edit.aliases or []]
    for name, value in dataset.defaults.items():
        lines.append(f"By default, {describe_parameter(name, value, schema)}")
    return lines


def _drop(dataset: Dataset, name: str) -> None:
    if not _drop_name(dataset, name) and any(
        word in name.casefold() for word in ("cost", "value", "worth")
    ):
        dataset.defaults = {}


def _drop_name(dataset: Dataset, name: str) -> bool:
    before = dataset.model_copy(deep=True)
    unwanted = name.casefold()
    dataset.segments = {
        each: meaning for each, meaning in dataset.segments.items() if each.casefold() != unwanted
    }
    for edit in dataset.edits.values():
        edit.aliases = edit.aliases and [
            each for each in edit.aliases if each.casefold() != unwanted
        ]
    return dataset != before
