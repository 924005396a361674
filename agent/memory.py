"""Applies a message's actions to what the thread remembers."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from agent.actions import Action, ClearConditions, Do, Remove, SetConditions
from agent.thread import Memory, Thread
from tools.policy.constraints import Constraint
from tools.refusal import Refusal
from tools.table import Schema

LASTING = {
    "num_rules", "average_budget", "total_budget", "audience", "constraints",
    "costs", "cost_per_unit", "outcome_value", "objective",
}  # fmt: skip
REPLACES = {
    "average_budget": {"total_budget"},
    "total_budget": {"average_budget"},
    "audience": {"rows"},
}
UNDO_DEPTH = 20

_constraints = TypeAdapter(list[Constraint])


def absorb(thread: Thread, actions: Sequence[Action], schema: Schema) -> None:
    before = thread.memory
    named: set[str] = set()  # two phrases of one message on one column both hold
    for action in actions:
        match action:
            case SetConditions(conditions=new):
                replaced = {condition.column for condition in new} - named
                named |= replaced
                kept = [each for each in thread.memory.conditions if each.column not in replaced]
                thread.memory = thread.memory.model_copy(update={"conditions": kept + new})
            case ClearConditions():
                thread.memory = thread.memory.model_copy(update={"conditions": []})
            case Remove():
                thread.memory = _without(thread.memory, action, schema)
            case Do(intent="undo") if thread.earlier:
                before = thread.memory = thread.earlier.pop()
            case Do(intent=intent, parameters=parameters) if intent != "remember":
                lasting = {name: parameters[name] for name in parameters if name in LASTING}
                remember(thread, lasting)
    if thread.memory != before:
        thread.earlier = [*thread.earlier, before][-UNDO_DEPTH:]


def remember(thread: Thread, parameters: dict[str, Any]) -> None:
    merged = merge(thread.memory.parameters, parameters)
    thread.memory = thread.memory.model_copy(update={"parameters": merged})


def forget_fault(memory: Memory, before: Memory, culprit: str | None) -> Memory:
    """Put back the conditions or the parameter that a refusal blames, or drop a stale one."""
    if culprit == "conditions":
        return Memory(conditions=before.conditions, parameters=memory.parameters)
    if culprit not in memory.parameters:
        return memory
    parameters = {name: value for name, value in memory.parameters.items() if name != culprit}
    if culprit in before.parameters and before.parameters[culprit] != memory.parameters[culprit]:
        parameters[culprit] = before.parameters[culprit]
    return Memory(conditions=memory.conditions, parameters=parameters)


def merge(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Costs and limits add up over a thread; any other parameter replaces its old value."""
    replaced = {other for name in new for other in REPLACES.get(name, ())}
    merged = {name: value for name, value in old.items() if name not in replaced} | new
    if "costs" in new:
        merged["costs"] = old.get("costs", {}) | new["costs"]
    if "constraints" in new:
        limits = {_subject(limit): limit for limit in constraints(old) + constraints(new)}
        merged["constraints"] = [limit.model_dump() for limit in limits.values()]
    return merged


def constraints(parameters: dict[str, Any]) -> list[Constraint]:
    try:
        return _constraints.validate_python(parameters.get("constraints", []))
    except ValidationError as error:
        raise Refusal.from_validation("That limit cannot be kept", error) from None


def _subject(limit: Constraint) -> str:
    """A second limit on the same thing corrects the first."""
    return limit.model_dump_json(include={"kind", "action", "column", "conditions"})


def _without(memory: Memory, removal: Remove, schema: Schema) -> Memory:
    dropped = {*removal.parameters, "constraints"}
    parameters = {name: value for name, value in memory.parameters.items() if name not in dropped}
    limits = [
        limit.model_dump()
        for limit in constraints(memory.parameters)
        if limit.describe(schema) not in removal.constraints
    ]
    if limits and "constraints" not in removal.parameters:
        parameters["constraints"] = limits
    conditions = [each for each in memory.conditions if each.column not in removal.columns]
    return Memory(conditions=conditions, parameters=parameters)
