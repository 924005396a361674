"""Corrects the router's slots by what the table and the thread make plain."""

import re
from dataclasses import replace

from agent.understanding.corpus.marked import Span
from agent.understanding.meaning.analyses import EFFECTS, NUMBERS
from agent.understanding.meaning.asked import Asked, overlaps
from agent.understanding.meaning.limits import LIMITS
from tools.table import Column

BREAKDOWNS = {"compare_segments", "describe_data", "follow_up"}
NO_FILTERS = re.compile(r"\b(unfiltered|(no|without( any| the)?) (filters?|conditions))\b", re.I)
COMPARED = re.compile(r"(\b(over|under|above|below|than|least|between)|[<>]=?)\s*$", re.I)
BY = re.compile(r"\b(by|per|each|every|across)\s+$", re.IGNORECASE)
COUNT = re.compile(r"\b(how many|count|number of|share of|percent)", re.IGNORECASE)
NO_LIMIT = re.compile(r"\b(unlimited|uncapped|no (budget |spending )?(limit|cap|budget))\b", re.I)


def repaired(asked: Asked) -> Asked:
    for repair in (_bare_answer, _tried_level, _no_limit, _widened, _filters_mistaken, _contrast):
        asked = repair(asked)
    return asked


def _with(asked: Asked, slots: list[Span], intent: str = "") -> Asked:
    slots = sorted(slots, key=lambda slot: slot.start)
    request = replace(asked.request, intent=intent or asked.request.intent, slots=slots)
    return replace(asked, request=request)


def _bare_answer(asked: Asked) -> Asked:
    """An amount that stands alone is for whatever was asked, however it looks."""
    numbers = [one for one in asked.message.mentions if one.number is not None]
    if not asked.context.missing or len(numbers) != 1:
        return asked
    start, end = numbers[0].span
    alone = not re.search(r"\w", asked.text[:start] + asked.text[end:])
    unplanned = asked.context.missing[0] not in NUMBERS.values()
    if alone or (unplanned and asked.request.intent == "answer" and "budget" not in asked.text):
        return _with(asked, [Span("number", start, end)], "answer")
    return asked


def _tried_level(asked: Asked) -> Asked:
    """After a what-if, a bare number is another action to try."""
    bare = asked.request.intent == "answer" and not asked.spans("rules", "budget", "no_limit")
    if bare and not asked.context.missing and asked.context.last_intent in EFFECTS:
        return _with(asked, [Span("level", *span) for span in asked.spans("number")], "follow_up")
    return asked


def _no_limit(asked: Asked) -> Asked:
    said = NO_LIMIT.search(asked.text, *asked.request.span)
    if not said or asked.request.intent not in ("answer", "run_optimize"):
        return asked
    others = [slot for slot in asked.request.slots if not overlaps(slot[1:], [said.span()])]
    return _with(asked, [*others, Span("no_limit", *said.span())])


def _widened(asked: Asked) -> Asked:
    said = NO_FILTERS.search(asked.text, *asked.request.span)
    if not said or not asked.context.conditions:
        return asked
    others = [slot for slot in asked.request.slots if not overlaps(slot[1:], [said.span()])]
    return _with(asked, [*others, Span("everyone", *said.span())])


def _filters_mistaken(asked: Asked) -> Asked:
    """A slot that hides a filter would have it dropped unseen."""
    slots = [slot._replace(label=_role(asked, slot)) for slot in asked.request.slots]
    return _with(asked, slots)


def _role(asked: Asked, slot: Span) -> str:
    if slot.label == "column" and asked.request.intent == "describe_data":
        if BY.search(asked.text, 0, slot.start):
            return "by"
        named = [asked.schema.columns[name] for name in asked.message.columns(slot[1:])]
        if COUNT.search(asked.words()) and named and _is_flag(named[0]):
            return "filter"
    return "filter" if _is_filter(asked, slot) else slot.label


def _is_flag(column: Column) -> bool:
    return column.type == "boolean" or "yes" in map(str.lower, column.levels[:3])


def _is_filter(asked: Asked, slot: Span) -> bool:
    inside = [one for one in asked.message.mentions if overlaps(one.span, [slot[1:]])]
    kinds = {one.kind for one in inside if one.sure}
    if slot.label in ("level", "baseline"):
        compared = COMPARED.search(asked.text, 0, slot.start) and _before(asked, slot) == "filter"
        grouped = kinds & {"value", "segment", "date"} and not kinds & {"level", "number"}
        return bool(compared or grouped)
    if slot.label == "audience" and asked.request.intent != "design_test":
        return not asked.spans("total_budget") and "audience" not in asked.context.missing
    if slot.label not in ("by", "column") or "column" in kinds or asked.request.intent in LIMITS:
        return False
    return bool(kinds & {"value", "segment"}) and not _rivals(asked, slot)


def _before(asked: Asked, slot: Span) -> str:
    touching = (other for other in asked.request.slots if 0 <= slot.start - other.end <= 1)
    return next((other.label for other in touching), "")


def _rivals(asked: Asked, slot: Span) -> list[Span]:
    """The values that a slot sets against each other, or that it alone stands for."""
    columns = asked.message.columns(slot[1:])[:1]
    values = [
        Span("by", *one.span)
        for one in asked.message.mentions
        if one.kind == "value" and one.sure and list(one.columns[:1]) == columns
    ]
    alone = asked.spans("by", "column") == [slot[1:]] and asked.request.intent != "describe_data"
    return values if len(values) > 1 or alone else []


def _contrast(asked: Asked) -> Asked:
    """Where one side of "app users against web users" is the breakdown, so is the other."""
    if asked.request.intent not in BREAKDOWNS:
        return asked
    slots = asked.request.slots
    sides = [
        side
        for slot in slots
        if slot.label == "by" and asked.mentions("value", within=slot[1:])
        for side in _rivals(asked, slot)
    ]
    kept = [
        slot
        for slot in slots
        if slot.label == "by" or not overlaps(slot[1:], [side[1:] for side in sides])
    ]
    return _with(asked, list(dict.fromkeys(kept + sides)))
