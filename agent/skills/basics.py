"""Help, steering, and the thread's own settings."""

import re
from typing import Any

from agent import display
from agent.thoughts import Note, OffTopic
from agent.turn import Turn
from tools.conditions import describe, select
from tools.figures import listing, outcome_name
from tools.refusal import Refusal
from tools.registry import find_tool
from tools.table import Schema

HEADLINE_TOOLS = (
    "show_current_policy", "select_features", "show_causal_effect", "counterfactual",
    "compare_segments", "check_evidence", "run_optimize",
)  # fmt: skip
THANKS = re.compile(r"\b(thanks?|thx|ty|cheers|gracias|danke|merci)\b[^?]*$", re.IGNORECASE)
LONGEST_NAME = 80


async def offer_help(turn: Turn, parameters: dict[str, Any]) -> None:
    schema, thread = turn.schema, turn.thread
    if THANKS.search(turn.message.text):
        await turn.say(Note(text="You’re welcome."))
        return
    details = [find_tool(name).summary.partition("\n")[0] for name in HEADLINE_TOOLS]
    details.append("Turn a plan into a campaign: costs, limits, a customer list and a test.")
    if samples := [f"“{each}”" for each in turn.version.samples[-3:]]:
        details.append(f"For example, ask {listing(samples, 'or')}.")
    text = (
        f"I work out what {schema.action} really does to {outcome_name(schema)} in "
        f"{turn.dataset.title}, and who should get what. Ask in your own words. I can:"
    )
    buttons = display.next_steps(thread)
    buttons += [display.button(book.title, name) for name, book in turn.playbooks.items()]
    footer = display.footer(turn.version.rows, turn.dataset, turn.version, schema)
    await turn.say(Note(text=text, details=details, buttons=buttons, footer=footer))


def outside_scope(title: str, schema: Schema) -> str:
    return (
        f"That is outside what I can answer. I can help with {title}: what "
        f"{schema.action} does to {outcome_name(schema)}, and who should get what."
    )


async def steer_back(turn: Turn, parameters: dict[str, Any]) -> None:
    text = outside_scope(turn.dataset.title, turn.schema)
    waiting = len(turn.thread.runs) > 1
    await turn.say(OffTopic(text=text, buttons=[] if waiting else display.next_steps(turn.thread)))


async def show_memory(turn: Turn, parameters: dict[str, Any]) -> None:
    thread, schema = turn.thread, turn.schema
    conditions = thread.memory.conditions
    rows = int(select(turn.study.table.frame, conditions).sum())
    text = "No conditions are in force: answers cover everyone."
    if conditions:
        text = f"Answers now cover the rows where {describe(conditions, schema)}."
    buttons = display.next_steps(thread)
    if thread.last:
        buttons = [
            display.button("Run it again", "follow_up", thread.last.parameters),
            *buttons[:2],
        ]
    await turn.say(
        Note(
            text=text,
            chips=display.chips(thread.memory, schema),
            footer=display.footer(rows, turn.dataset, turn.version, schema),
            buttons=buttons if len(thread.runs) == 1 else [],
        )
    )


async def show_plan_terms(turn: Turn, parameters: dict[str, Any]) -> None:
    thread = turn.thread
    if len(thread.runs) > 1:
        return  # the step that follows shows them
    chips = display.chips(thread.memory, turn.schema)
    buttons = display.next_steps(thread, ["run_optimize"])
    await turn.say(
        Note(text="Noted. Plans in this thread will keep to that.", chips=chips, buttons=buttons)
    )


async def name_plan(turn: Turn, parameters: dict[str, Any]) -> None:
    plans, name = turn.thread.plans, given_name(parameters, "call this plan Lean")
    if not plans:
        raise Refusal("There is no plan in this thread to name. Ask for the best plan first.")
    if any(plan.name.casefold() == name.casefold() for plan in plans[:-1]):
        raise Refusal(f"Another plan in this thread is called “{name}”. Choose a different name.")
    plans[-1].name = name
    buttons = display.next_steps(turn.thread, ["compare_policies"])
    await turn.say(Note(text=f"This plan is now called “{name}”.", buttons=buttons))


async def stop(turn: Turn, parameters: dict[str, Any]) -> None:
    turn.thread.runs = []
    await turn.say(Note(text="Stopped. Your conditions are as they were."))


async def use_latest(turn: Turn, parameters: dict[str, Any]) -> None:
    """The agent has already moved the thread, since the whole turn needs the new study."""
    await turn.say(Note(text=f"This thread now uses {turn.dataset.title} v{turn.version.number}."))
    if turn.thread.last:
        turn.controller.schedule([turn.thread.last], {})


def given_name(parameters: dict[str, Any], example: str) -> str:
    name = str(parameters.get("name") or "").strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"I need a name of up to {LONGEST_NAME} characters, as in “{example}”.")
    return name
