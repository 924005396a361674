"""What a message does to a thread before any tool runs. A dry run stops there."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from agent.actions import Action, Clarify, Context, Do
from agent.controller import Controller
from agent.memory import absorb, constraints
from agent.playbook import Playbook
from agent.requests import ONE_TURN, PLAN_SETTINGS, REPLAN, outdated, resolve
from agent.thread import Held, Thread
from tools.conditions import Condition
from tools.table import Schema


class Heard(BaseModel):
    """What was understood, and the state in force after it."""

    intents: list[str] = []
    conditions: list[Condition] = []
    parameters: dict[str, Any] = {}
    missing: list[str] = []
    clarifying: bool = False


def context(
    controller: Controller, schema: Schema, segments: dict[str, list[Condition]]
) -> Context:
    thread = controller.thread
    return Context(
        conditions=thread.memory.conditions,
        constraints=[limit.describe(schema) for limit in constraints(thread.memory.parameters)],
        missing=controller.missing(),
        last_intent=thread.last.intent if thread.last else None,
        segments=segments,
        plans=[plan.name for plan in thread.plans],
    )


def take_in(
    controller: Controller,
    actions: Sequence[Action],
    schema: Schema,
    playbooks: Mapping[str, Playbook],
    id: str = "",
    text: str = "",
) -> list[Do]:
    """Remember and schedule a message, or hold all of it while a phrase is unclear."""
    thread = controller.thread
    unclear = next((action for action in actions if isinstance(action, Clarify)), None)
    if unclear:
        thread.held = Held(text=text, question=unclear, actions=list(actions))
        return [_named(controller, request) for request in resolve(thread, actions)]
    if not (actions and all(isinstance(each, Do) and each.intent == "explain" for each in actions)):
        thread.held = None  # asking what a question means leaves it open
    absorb(thread, actions, schema)
    requests = resolve(thread, actions)
    named = [_named(controller, request) for request in requests]
    pending = [stale] if (stale := outdated(thread, actions, requests)) else requests
    if REPLAN in pending:  # the plan shows its own terms
        pending = [request for request in pending if request.intent not in PLAN_SETTINGS]
    controller.schedule(pending, playbooks, id, text)
    return named


def heard(controller: Controller, requests: Sequence[Do]) -> Heard:
    thread = controller.thread
    once = {
        name: value
        for request in requests
        for name, value in request.parameters.items()
        if not thread.held and name in ONE_TURN
    }
    return Heard(
        intents=[request.intent for request in requests],
        conditions=thread.memory.conditions,
        parameters=thread.memory.parameters | once,
        missing=controller.missing(),
        clarifying=thread.held is not None,
    )


def rehearse(controller: Controller, actions: Sequence[Action], schema: Schema) -> Heard:
    """A dry run with no dataset behind it: steps pass until one needs an answer."""
    requests = take_in(controller, actions, schema, {})
    runs = controller.thread.runs
    while runs and not controller.thread.held and not controller.missing():
        runs.pop()
    return heard(controller, requests)


def blank_thread() -> Controller:
    return Controller(Thread(id="", dataset="", version=""))


def _named(controller: Controller, request: Do) -> Do:
    """An answer has the intent of the step that asked for it."""
    runs = controller.thread.runs
    step = controller.next_step(runs[-1]) if request.intent == "answer" and runs else None
    return request.model_copy(update={"intent": step.tool}) if step else request
