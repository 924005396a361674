"""What stands around an answer: what is in force, where it comes from, and what to ask next."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from agent.actions import Choice, Do, Remove
from agent.datasets import Dataset, Version
from agent.memory import constraints
from agent.thread import Memory, Thread
from tools.conditions import Condition, describe
from tools.figures import action_name, amount, counted, headcount, listing, number, share
from tools.policy.terms import cost_unit, currency
from tools.registry import Tool, find_tool, tool_names
from tools.table import Schema

MOST_BUTTONS = 3
FIRST_STEPS = ("show_current_policy", "show_causal_effect", "run_optimize")


def describe_parameter(
    name: str, value: Any, schema: Schema, beside: Collection[str] = ()
) -> str | None:
    """None for one that would mean nothing to a reader. `beside` names the others in force."""
    money = currency(schema)
    match name, value:
        case "average_budget", None:
            return "no budget limit"
        case "costs", dict():
            costs = (f"{action} {amount(cost, money, 8)}" for action, cost in value.items())
            return f"costs: {', '.join(costs)}"
        case "average_budget" | "total_budget", int() | float():
            unit = money if {"costs", "cost_per_unit"} & {*beside} else cost_unit(schema)
            unit = unit.removesuffix("s") if value == 1 and unit != money else unit
            return WORDING[name].format(amount(value, unit, 8))
        case "cost_per_unit" | "outcome_value", int() | float():
            return WORDING[name].format(amount(value, money, 8))
        case "show_error", _:
            return "intervals" if value else "no intervals"
        case "action_level", _:
            return action_name(value, schema)
        case "baseline", _:
            return f"{action_name(value, schema)} as the baseline"
        case "holdout_share", float():
            return f"a holdout of {share(value)}"
        case _, int() | float() | str() if name in WORDING:
            shown = value if isinstance(value, str) else number(value, 8)
            return WORDING[name].format(shown).replace(" 1 rules", " 1 rule")
    return None


WORDING = {
    "num_rules": "up to {} rules",
    "average_budget": "a budget of {} each",
    "total_budget": "a budget of {} in all",
    "audience": "an audience of {}",
    "rows": "an audience of {}",
    "cost_per_unit": "a cost of {} a unit",
    "outcome_value": "an outcome worth {}",
    "objective": "{} as the goal",
    "by": "a breakdown by {}",
    "column": "the column {}",
    "format": "the format {}",
    "rule_number": "a change to rule {}",
}


def running(
    tool: Tool, conditions: Sequence[Condition], parameters: dict[str, Any], schema: Schema
) -> str:
    said = [describe_parameter(*each, schema, parameters) for each in parameters.items()]
    said += [limit.describe(schema) for limit in constraints(parameters)]
    said += [f"the rows where {describe(conditions, schema)}"] * bool(conditions)
    return f"Running {tool.name} with {listing(list(filter(None, said))) or 'all rows'}…"


def chips(memory: Memory, schema: Schema, used: Collection[str] | None = None) -> list[Choice]:
    """With `used`, only those parameters: under an answer, others would seem to be part of it."""
    parameters = {
        name: value for name, value in memory.parameters.items() if used is None or name in used
    }
    removals = [
        (
            describe([each for each in memory.conditions if each.column == name], schema),
            Remove(columns=[name]),
        )
        for name in dict.fromkeys(condition.column for condition in memory.conditions)
    ]
    for name, value in parameters.items():
        if label := describe_parameter(name, value, schema, memory.parameters):
            removals.append((label, Remove(parameters=[name])))
    for limit in constraints(parameters):
        removals.append((limit.describe(schema), Remove(constraints=[limit.describe(schema)])))
    return [Choice(label=label, actions=[removal]) for label, removal in removals]


def footer(
    rows: int, dataset: Dataset, version: Version, schema: Schema, causal: bool = False
) -> str:
    count = f"{version.rows:,} rows"
    count = count if rows == version.rows else headcount(rows, f"of {count}")
    parts = [count, f"{dataset.title} v{version.number}"]
    if causal:
        adjusted = f"not randomised, adjusted for {counted(len(schema.covariates), 'column')}"
        parts.append("randomised" if schema.randomised else adjusted)
    return " · ".join(parts)


def button(label: str, intent: str, parameters: Mapping[str, Any] | None = None) -> Choice:
    return Choice(label=label, actions=[Do(intent=intent, parameters=dict(parameters or {}))])


def next_steps(thread: Thread, after: Sequence[str] = FIRST_STEPS) -> list[Choice]:
    """Of the tools worth offering, those that the thread has not used yet go first."""
    used = {entry.tool for entry in thread.journal}
    names = sorted((name for name in after if name in tool_names()), key=used.__contains__)
    return [button(find_tool(name).label, name) for name in names[:MOST_BUTTONS]]
