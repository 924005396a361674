"""A chat model behind an OpenAI-compatible address."""

import asyncio
import logging
import time
from dataclasses import dataclass
from typing import Any

from openai import AsyncOpenAI, omit

from agent.voice.prompts import Chat
from agent.voice.usage import Usage

log = logging.getLogger(__name__)

MOST_TOKENS = 300
REST_SECONDS = 30  # after a failure, so that a dead server does not slow every reply


@dataclass(frozen=True)
class Reply:
    usage: Usage
    text: str = ""
    tool: str = ""
    arguments: str = ""  # JSON


class Endpoint:
    def __init__(self, url: str, model: str, key: str | None, seconds: float) -> None:
        # Given no key, the client would send an ambient OPENAI_API_KEY to this address.
        self.client = AsyncOpenAI(base_url=url, api_key=key or "none", max_retries=0)
        self.complete = self.client.chat.completions.create  # its import is slow
        self.model, self.seconds = model, seconds
        self.resting_until = 0.0

    async def ask(self, chat: Chat, tools: list[Any] | None = None) -> Reply | None:
        """None while resting. A failure is an empty reply."""
        started = time.monotonic()
        if started < self.resting_until:
            return None
        messages: list[Any] = chat
        try:
            async with asyncio.timeout(self.seconds):
                answer = await self.complete(
                    model=self.model,
                    messages=messages,
                    tools=tools or omit,
                    max_completion_tokens=MOST_TOKENS,
                )
            return _reply(answer, _since(started))
        except Exception as error:  # whatever a server does, the plain sentence must go out
            log.warning("the chat model failed: %s", type(error).__name__)
            self.resting_until = time.monotonic() + REST_SECONDS
            return Reply(Usage(calls=1, failed=1, milliseconds=_since(started)))


def _reply(answer: Any, milliseconds: int) -> Reply:
    message = answer.choices[0].message
    usage = Usage(
        calls=1,
        milliseconds=milliseconds,
        prompt_tokens=getattr(answer.usage, "prompt_tokens", 0) or 0,
        completion_tokens=getattr(answer.usage, "completion_tokens", 0) or 0,
    )
    if message.tool_calls:
        called = message.tool_calls[0].function
        return Reply(usage, tool=str(called.name), arguments=str(called.arguments))
    return Reply(usage, text=str(message.content or ""))


def _since(started: float) -> int:
    return round(1000 * (time.monotonic() - started))
