"""What a configured model does during a turn. Each of its replies is checked, and counted."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from agent.datasets import Version
from agent.thoughts import Explanation
from agent.turn import Turn
from agent.voice import prompts
from agent.voice.draft import Draft
from agent.voice.picking import Pick, checked_pick, tool_menu
from agent.voice.usage import Meter
from tools.table import Schema

if TYPE_CHECKING:
    from agent.voice.endpoint import Endpoint, Reply

MOST_FACTS = 4
NUMBERS = re.compile(r"\[?\d{1,3}\]?(?:(?:, ?| |, and | and )\[?\d{1,3}\]?)*\.?")
T = TypeVar("T")


@dataclass(frozen=True)
class Live:
    endpoint: "Endpoint"
    meter: Meter
    system_prompt: Callable[[Version, Schema], str]  # blocks

    async def word(self, turn: Turn, draft: Draft) -> str | None:
        if len(draft.template) + sum(map(len, draft.facts.values())) > 2 * prompts.LONGEST_LINE:
            return None
        return await self._ask(turn, prompts.to_word(draft), lambda reply: draft.accept(reply.text))

    async def explain(self, turn: Turn, thought: Explanation) -> Explanation | None:
        """The model answers an open question out of statements that code has made."""
        facts = [fact for fact in thought.facts if len(fact) <= prompts.LONGEST_LINE]

        def check(reply: "Reply") -> Explanation | None:
            numbers = list(dict.fromkeys(map(int, re.findall(r"\d{1,3}", reply.text))))
            known = len(numbers) <= MOST_FACTS and all(0 < each <= len(facts) for each in numbers)
            if not (known and NUMBERS.fullmatch(reply.text.strip())):
                return None
            chosen = [facts[number - 1] for number in numbers]
            # What code would have said stays, so a poor choice takes nothing away.
            said = [line for line in chosen if line != thought.text]
            return replace(thought, details=list(dict.fromkeys(said + thought.details)))

        return await self._ask(turn, prompts.to_explain(facts, MOST_FACTS), check)

    async def pick(self, turn: Turn) -> Pick | None:
        def check(reply: "Reply") -> Pick | None:
            return checked_pick(reply.tool, reply.arguments, turn.message.text)

        return await self._ask(turn, prompts.PICK, check, await asyncio.to_thread(tool_menu))

    async def _ask(
        self,
        turn: Turn,
        thought: str,
        check: Callable[["Reply"], T | None],
        tools: list[Any] | None = None,
    ) -> T | None:
        system = await asyncio.to_thread(self.system_prompt, turn.version, turn.schema)
        chat = prompts.conversation(system, turn.thread.exchanges, turn.message.text, thought)
        if not (reply := await self.endpoint.ask(chat, tools)):
            return None
        checked = None if reply.usage.failed else check(reply)
        declined = reply.usage.failed or (tools and not reply.tool)
        rejected = int(checked is None and not declined)
        usage = reply.usage.model_copy(update={"rejected": rejected})
        await self.meter.add(turn.dataset.name, usage)
        return checked
