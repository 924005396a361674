"""A second opinion on which tool a message asks for. Its conditions are still read by code."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from agent.actions import Action, Clarify, Do, Reading, SetConditions
from tools.registry import find_tool, tool_names

UNSURE = 0.7  # the router’s confidence
EXPLAIN = "Explain the last result, its chart or a term, or answer an open question about it."


class Reason(BaseModel, frozen=True):
    because: str = Field("", description="The exact words of the message that ask for this tool.")
    group: str = Field("", description="The exact words that narrow it to some rows, if any do.")


class Pick(Reason, frozen=True):
    tool: str

    def describe(self) -> str:
        label = "Explain" if self.tool == "explain" else find_tool(self.tool).label
        words = f"“{self.because}”" if self.because else "that"
        return f"I was not sure what you meant, and took {words} as “{label}”."


@cache
def tool_menu() -> list[dict[str, Any]]:
    described = {name: _described(name) for name in tool_names()} | {"explain": EXPLAIN}
    reason = Reason.model_json_schema()
    return [
        {"type": "function", "function": {"name": name, "description": text, "parameters": reason}}
        for name, text in described.items()
    ]


def checked_pick(tool: str, arguments: str, message: str) -> Pick | None:
    """A reason counts only where it quotes the message."""
    try:
        reason = Reason.model_validate_json(arguments)
    except ValidationError:
        return None
    if tool not in (*tool_names(), "explain"):
        return None
    return Pick(tool=tool, **{name: _quoted(words, message) for name, words in reason})


def is_unsure(reading: Reading) -> bool:
    """Only a message with one request, and one that changes no setting, is open to a pick."""
    intents = [action.intent for action in reading.actions if isinstance(action, Do)]
    open_to_it = {*tool_names(), "off_topic", "help", "explain"}
    return reading.confidence < UNSURE and len(intents) == 1 and intents[0] in open_to_it


def settled(first: Sequence[Action], again: Sequence[Action], pick: Pick) -> list[Action] | None:
    """The message as read for the picked tool. None if that is no change, or loses anything."""
    terms = [action for action in first if not isinstance(action, Do)]
    if again == first or any(action not in again for action in terms):
        return None
    narrowed = any(isinstance(action, SetConditions | Clarify) for action in again)
    if pick.group and not narrowed and pick.tool != "explain":
        question = f"Which rows do you mean by “{pick.group}”? Name a column and a value."
        return [Clarify(phrase=pick.group, question=question), *again]
    return list(again)


def _described(name: str) -> str:
    tool = find_tool(name)
    takes = ", ".join(tool.request.model_fields)
    return tool.summary.partition("\n")[0] + f" It reads from the message: {takes}." * bool(takes)


def _quoted(words: str, message: str) -> str:
    words = words.strip(" \"“”'.?!")
    return words if words.casefold() in message.casefold() else ""
