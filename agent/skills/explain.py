"""Explains the last result."""

from typing import Any

from agent.thoughts import Note
from agent.turn import Turn
from tools.refusal import Refusal


async def explain(turn: Turn, parameters: dict[str, Any]) -> None:
    if not turn.thread.journal:
        raise Refusal("There is no result to explain yet. Ask a question first.")
    finding = turn.thread.journal[-1].finding
    await turn.say(Note(text=finding.explanation or finding.verdict, caveats=finding.caveats))
