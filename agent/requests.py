"""Turns what a message asks for into requests that stand alone, by the thread so far."""

from collections.abc import Sequence

from agent.actions import Action, Do, Remove
from agent.memory import LASTING
from agent.thread import Thread
from tools.registry import find_tool, tool_names

ONE_TURN = {"by", "action_level", "baseline", "show_error"}
EFFECTS = {"show_causal_effect", "counterfactual"}
PLAN_SETTINGS = {"set_money", "set_constraint"}
SHOW_MEMORY = Do(intent="update_conditions")
REPLAN = Do(intent="run_optimize")


def resolve(thread: Thread, actions: Sequence[Action]) -> list[Do]:
    """The message's requests, in order. Call it once the thread has absorbed the actions."""
    asked = [action for action in actions if isinstance(action, Do)]
    requests = [_resolve(thread, request) for request in asked] or [SHOW_MEMORY]
    if len(requests) > 1:
        requests = [request for request in requests if request != SHOW_MEMORY] or [SHOW_MEMORY]
    return [request for at, request in enumerate(requests) if request not in requests[:at]]


def outdated(thread: Thread, actions: Sequence[Action], requests: Sequence[Do]) -> Do | None:
    """The plan or budget curve on show, if the message only changed the terms that it follows."""
    changed = any(
        (isinstance(action, Do) and action.intent in PLAN_SETTINGS)
        or (isinstance(action, Remove) and action.constraints)
        for action in actions
    )
    only = all(request.intent in {*PLAN_SETTINGS, SHOW_MEMORY.intent} for request in requests)
    on_show = not thread.runs and thread.last in (REPLAN, Do(intent="budget_curve"))
    return thread.last if changed and only and on_show else None


def is_analysis(intent: str) -> bool:
    return intent in tool_names()


def _resolve(thread: Thread, request: Do) -> Do:
    intent = request.intent
    parameters = request.parameters
    if intent != "remember":
        parameters = {name: value for name, value in parameters.items() if name not in LASTING}
    if intent == "undo":
        return SHOW_MEMORY
    if intent == "answer" and not thread.runs:
        return _answer_to_nothing(request, parameters)
    if intent == "follow_up":
        if thread.last:
            old = thread.last.parameters
            parameters = {name: old[name] for name in old.keys() - ONE_TURN} | parameters
        intent = _follow_up(thread.last, parameters)
    if intent in EFFECTS:
        specific = thread.memory.conditions or "action_level" in parameters
        intent = "counterfactual" if specific else "show_causal_effect"
    return Do(intent=intent, parameters=parameters)


def _answer_to_nothing(request: Do, parameters: dict[str, object]) -> Do:
    """With no question open, an answer corrects the plan."""
    if parameters.keys() & {"decline", "skip_step"}:
        return SHOW_MEMORY  # a button of a playbook that has ended
    return (
        Do(intent=REPLAN.intent, parameters=parameters)
        if request.parameters
        else Do(intent="off_topic")
    )


def _follow_up(last: Do | None, parameters: dict[str, object]) -> str:
    """The last analysis, unless it cannot take what the follow-up names."""
    takes = find_tool(last.intent).request.model_fields if last else {}
    for name, tool in (("by", "compare_segments"), ("action_level", "counterfactual")):
        if name in parameters and name not in takes:
            return tool
    return last.intent if last else SHOW_MEMORY.intent
