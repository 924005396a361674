"""What a dataset remembers for every thread: segments, aliases and default costs."""

import re
from typing import Any

from pydantic import ValidationError

from agent.actions import Action, Do
from agent.datasets import ColumnEdit, Dataset
from agent.display import chips, describe_parameter
from agent.memory import merge
from agent.memory import remember as remember_in_thread
from agent.skills.basics import given_name
from agent.thoughts import Note
from agent.turn import Turn
from tools.conditions import Condition, check, describe
from tools.policy.terms import Terms
from tools.refusal import Refusal
from tools.table import Schema

MONEY = ("costs", "cost_per_unit", "outcome_value")
FORGET = re.compile(
    r"(?:please )?forget (?:about |what |the )?(?P<name>.+?)(?: means?)?(?: please)?"
)
EXAMPLE = "remember that VIP means gold tier with spend over 500"


async def remember(turn: Turn, parameters: dict[str, Any]) -> None:
    if money := {name: parameters[name] for name in MONEY if name in parameters}:
        text = await _remember_money(turn, money)
    elif "column" in parameters:
        text = await _remember_alias(turn, _new_name(parameters, turn.schema), parameters["column"])
    else:
        said = [Condition.model_validate(each) for each in parameters.get("conditions", [])]
        text = await _remember_segment(turn, _new_name(parameters, turn.schema), said)
    await turn.say(Note(text=text))


async def forget(turn: Turn, parameters: dict[str, Any]) -> None:
    name, said = str(parameters.get("name") or ""), turn.message.text
    before = _remembered(turn.dataset, turn.schema)

    def drop(dataset: Dataset) -> None:
        if not _drop_name(dataset, _known_as(dataset, name) or name):
            _drop_money(dataset, f"{name} {said}".casefold(), turn.schema)

    turn.dataset = await turn.catalog.change(turn.dataset.name, drop)
    gone = [line for line in before if line not in _remembered(turn.dataset, turn.schema)]
    if not gone:
        cause = f"I have nothing remembered as “{name}”" if name else "Name what I should forget"
        raise Refusal(f"{cause}. Ask “what do you remember?” for the list.")
    await turn.say(Note(text="Forgotten:", details=gone))


def said_to_forget(text: str, turn: Turn) -> list[Action] | None:
    """“Forget” and a remembered name, unless that could mean a condition in force."""
    said = FORGET.fullmatch(text)
    if not (name := said and _known_as(turn.dataset, said["name"])):
        return None
    columns = {each.column for each in turn.dataset.segments.get(name, [])}
    columns |= {
        column for column, edit in turn.dataset.edits.items() if name in (edit.aliases or [])
    }
    if any(each.column in columns for each in turn.thread.memory.conditions):
        return None
    return [Do(intent="forget", parameters={"name": name})]


async def list_memory(turn: Turn, parameters: dict[str, Any]) -> None:
    lines = _remembered(turn.dataset, turn.schema)
    text = f"For {turn.dataset.title} I remember:" if lines else f"Nothing yet. Try “{EXAMPLE}”."
    if in_force := chips(turn.thread.memory, turn.schema):
        text = text if lines else "Only what is in force in this thread."
    await turn.say(Note(text=text, details=lines, chips=in_force))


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
    try:  # a wrong default would stop the plans of every thread
        terms = Terms.model_validate(money).settle(turn.schema, turn.study.resolve)
    except ValidationError as error:
        raise Refusal.from_validation("That cannot be remembered", error) from None
    money = terms.model_dump(include=set(money))

    def define(dataset: Dataset) -> None:
        dataset.defaults = merge(dataset.defaults, money)

    turn.dataset = await turn.catalog.change(turn.dataset.name, define)
    stale = {name: money[name] for name in money.keys() & turn.thread.memory.parameters.keys()}
    remember_in_thread(turn.thread, stale)  # or the thread's own figure would go on overruling it
    said = (describe_parameter(name, value, turn.schema) or name for name, value in money.items())
    return f"Every thread will now start with {', '.join(said)}."


def _remembered(dataset: Dataset, schema: Schema) -> list[str]:
    visible = {column.name for column in schema.visible}
    lines = [
        f"“{name}” means {describe(conditions, schema)}"
        for name, conditions in dataset.segments.items()
        if all(condition.column in visible for condition in conditions)
    ]
    for column, edit in dataset.edits.items():
        lines += [f"“{alias}” means the column {column}" for alias in edit.aliases or []]
    for name, value in dataset.defaults.items():
        each = [{action: cost} for action, cost in value.items()] if name == "costs" else [value]
        lines += [f"By default, {describe_parameter(name, one, schema)}" for one in each]
    return lines


def _new_name(parameters: dict[str, Any], schema: Schema) -> str:
    """A name that the table already uses would change what other people's questions mean."""
    name = given_name(parameters, EXAMPLE)
    for column in schema.nameable:
        if name.casefold() in map(str.casefold, (column.name, *column.levels)):
            raise Refusal(f"“{name}” already has a meaning, in {column.name}. Choose another name.")
    return name


def _known_as(dataset: Dataset, said: str) -> str | None:
    aliases = (alias for edit in dataset.edits.values() for alias in edit.aliases or [])
    names = {name.casefold(): name for name in (*aliases, *dataset.segments)}
    return names.get(said.casefold()) or names.get(said.casefold().removesuffix("s"))


def _drop_money(dataset: Dataset, said: str, schema: Schema) -> None:
    """Only what was named: the outcome's value, one action's cost, or every cost."""
    defaults = dataset.defaults
    if re.search(r"\b(values?|worth)\b", said):
        defaults.pop("outcome_value", None)
    if re.search(r"\b(costs?|prices?)\b", said):
        levels = schema.columns[schema.action].levels
        named = [each for each in levels if re.search(rf"\b{re.escape(each.casefold())}", said)]
        costs = defaults.pop("costs", {})
        if not named:
            defaults.pop("cost_per_unit", None)
        elif kept := {action: cost for action, cost in costs.items() if action not in named}:
            defaults["costs"] = kept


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
