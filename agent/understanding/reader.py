"""A message becomes typed actions."""

import re
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path

from agent.actions import Context, Do, Reading
from agent.requests import is_analysis
from agent.understanding.meaning.asked import Asked
from agent.understanding.meaning.limits import LIMITS
from agent.understanding.meaning.message import interpret
from agent.understanding.model.adapters import load_adapter
from agent.understanding.model.base import base_router
from agent.understanding.model.cues import Cues
from agent.understanding.model.encoder import Encoder
from agent.understanding.model.names import ENGLISH
from agent.understanding.phrases.grammar import Grammar, Linked, Message
from tools.table import Schema

SMALL_TALK = re.compile(r".*[,.;:!?–—] +(?=\w+ \w)")  # all before the last clause
SURE = 0.9


class Reader:
    """One serves every dataset and thread of a process."""

    def __init__(self, cache: Path, encoder: str = ENGLISH) -> None:
        """Loads the router from `cache`, training it first if it is not there."""
        self.cache = cache
        self.base = base_router(cache, encoder)

    def read(
        self,
        text: str,
        schema: Schema,
        context: Context,
        adapter: Path | None = None,
        today: date | None = None,
    ) -> Reading:
        router = load_adapter(self.cache, adapter) if adapter else self.base
        cues, grammar = _vocabulary(schema.model_dump_json(), router.linear.encoder)
        message = grammar.read(text, context.segments, today, context.conditions)
        cues = cues.among(message)
        priors = _priors(context, message)
        requests = router.parse(text, cues, priors)
        if requests and requests[0].intent == "off_topic" and (lead := SMALL_TALK.match(text)):
            rest = router.parse(" " * lead.end() + text[lead.end() :], cues, priors)
            if all(is_analysis(one.intent) and one.confidence > SURE for one in rest):
                requests = [replace(rest[0], span=(0, rest[0].span[1])), *rest[1:]]
        if not requests:
            return Reading(actions=[Do(intent="help")])
        linked = Linked(message, [tag for one in requests for tag in one.tags], router.linker)
        if context.intent:
            unsure = min(requests, key=lambda one: one.confidence)
            requests[requests.index(unsure)] = replace(unsure, intent=context.intent)
        actions = interpret([Asked(text, one, linked, schema, context) for one in requests])
        return Reading(actions=actions, confidence=min(one.confidence for one in requests))


def _priors(context: Context, message: Message) -> dict[str, float]:
    """Log odds from the thread: some requests make little sense until something has happened."""
    begun = bool(context.last_intent or context.missing)
    planning = context.missing or context.last_intent == "run_optimize"
    priors = dict.fromkeys(LIMITS, 0.0 if planning else -1.5)
    priors["follow_up"] = 1 if begun else -1e4
    priors["answer"] = 2 if context.missing else 0 if context.last_intent else -2
    priors["remove_condition"] = 1 if context.conditions else -1.5
    priors["clear_conditions"] = 1 if context.conditions else 0
    priors["stop"] = -1 if context.conditions and not context.missing else 0
    priors["remove_limit"] = 0 if planning or context.constraints else -2
    priors["set_money"] = -2 if {"num_rules", "average_budget"} & set(context.missing) else 0
    named = sum(one.sure and bool(one.senses) for one in message.mentions)
    priors["off_topic"] = 2 * (not begun) + min(message.foreign_words(), 3) - 3 * min(named, 2)
    return priors


@lru_cache(maxsize=64)
def _vocabulary(schema_json: str, encoder: Encoder) -> tuple[Cues, Grammar]:
    schema = Schema.model_validate_json(schema_json)
    return Cues.from_schema(schema), Grammar(schema, embed=encoder.embed)
