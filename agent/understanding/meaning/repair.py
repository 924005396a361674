"""Corrects the router by what the table, the thread and a few set phrases make plain."""

import re

from agent.understanding.corpus.marked import Span
from agent.understanding.meaning.analyses import EFFECTS, HOLDOUT, NUMBERS
from agent.understanding.meaning.asked import Asked
from agent.understanding.meaning.notes import defined
from agent.understanding.meaning.rerouting import NARROWING, rerouted
from agent.understanding.phrases.text.tokens import overlaps

PLANS = {"answer", "run_optimize"}
NO_LIMIT = re.compile(r"\b(unlimited|uncapped|no (budget |spending )?(limit|cap|budget))\b", re.I)
NO_FILTERS = re.compile(r"\b(unfiltered|(no|without( any| the)?) (filters?|conditions))\b", re.I)
EVERYONE = re.compile(
    r"\b(overall|in general|every(one|body)|all (of them|\w+s)|(whole|full|entire) \w+)(?=\W*$)",
    re.I,
)
BY = re.compile(r"\b(by|per|each|every|across)\s+$", re.I)
COUNT = re.compile(r"\b(how many|count|number of|share of|percent)", re.I)


def repaired(asked: Asked) -> Asked:
    if slots := defined(asked):
        return asked.with_slots(slots, "remember")
    for repair in (
        rerouted,
        _bare_answer,
        _refereed,
        _contrasted,
        _tried_again,
        _new_threshold,
        _no_limit,
        _widened,
        _described,
    ):
        asked = repair(asked)
    return asked


def _marked(asked: Asked, role: str, said: re.Match[str] | None) -> Asked:
    if not said:
        return asked
    others = [slot for slot in asked.request.slots if not overlaps(slot[1:], [said.span()])]
    return asked.with_slots([*others, Span(role, *said.span())])


def _contrasted(asked: Asked) -> Asked:
    """In "does gold respond more than silver?", neither side is a filter."""
    values = [one for one in asked.message.mentions if one.kind == "value" and one.sure]
    columns = {one.columns for one in values if overlaps(one.span, asked.spans("by"))}
    sides = [one.span for one in values if one.columns in columns]
    kept = [s for s in asked.request.slots if s.label == "by" or not overlaps(s[1:], sides)]
    added = [Span("by", *side) for side in sides if not overlaps(side, asked.spans("by"))]
    return asked.with_slots(kept + added)


def _bare_answer(asked: Asked) -> Asked:
    """An amount that stands alone is for whatever was asked, however it looks."""
    numbers = [one for one in asked.message.mentions if one.number is not None]
    priced = asked.context.missing[:1] == ["costs"] and asked.mentions("level") and numbers
    if priced and asked.request.intent in ("answer", "follow_up"):
        return asked.with_slots([Span("cost", *one.span) for one in numbers], "set_money")
    if not asked.context.missing or len(numbers) != 1:
        return asked
    start, end = numbers[0].span
    alone = not re.search(r"\w", asked.text[:start] + asked.text[end:])
    unplanned = asked.context.missing[0] not in NUMBERS.values()
    named = re.search(r"budget|rule", asked.text, re.I)
    if alone or (unplanned and asked.request.intent == "answer" and not named):
        return asked.with_slots([Span("number", start, end)], "answer")
    return asked


def _refereed(asked: Asked) -> Asked:
    """A slot that hides a filter would have it dropped unseen."""
    if asked.request.intent not in NARROWING:
        return asked
    sized = asked.spans("total_budget") or "audience" in asked.context.missing
    stray = "audience" if asked.request.intent in PLANS and not sized else None
    slots = [
        slot._replace(label="number") if slot.label == stray else slot
        for slot in asked.request.slots
    ]
    return asked.with_slots([Span(*slot) for slot in asked.message.repair(slots)])


def _tried_again(asked: Asked) -> Asked:
    """After a what-if, a bare number is another action to try; after a test, another holdout."""
    last, intent = asked.context.last_intent, asked.request.intent
    if HOLDOUT.search(asked.words()) and intent in ("follow_up", "answer", *EFFECTS):
        return asked.with_slots([], "apply_policy" if last == "apply_policy" else "design_test")
    bare = intent == "answer" and not asked.spans("rules", "budget", "no_limit")
    if bare and not asked.context.missing and last in EFFECTS:
        levels = [Span("level", *span) for span in asked.spans("number")]
        return asked.with_slots(levels, "follow_up")
    return asked


def _new_threshold(asked: Asked) -> Asked:
    """Where the action is no number, "make that 25" corrects the last comparison."""
    context, numbers = asked.context, asked.mentions("number")
    compared = context.conditions and context.conditions[-1].op[0] in "<>"
    counted = asked.schema.columns[asked.schema.action].type == "number"
    planning = context.missing or context.last_intent == "run_optimize"
    if not compared or counted or planning or not numbers or asked.mentions("level"):
        return asked
    if asked.request.intent not in ("follow_up", "answer") or asked.spans("filter", *NUMBERS):
        return asked
    return asked.with_slots([Span("filter", *span) for span in numbers], "follow_up")


def _no_limit(asked: Asked) -> Asked:
    said = NO_LIMIT.search(asked.text, *asked.request.span)
    return _marked(asked, "no_limit", said) if asked.request.intent in PLANS else asked


def _widened(asked: Asked) -> Asked:
    """Conditions last until removed, so "everyone" removes them only where it is the point."""
    said = NO_FILTERS.search(asked.text, *asked.request.span)
    if asked.request.intent in ("follow_up", "set_conditions") and not asked.message.mentions:
        said = said or EVERYONE.search(asked.text, *asked.request.span)
    return _marked(asked, "everyone", said) if asked.request.intent in NARROWING else asked


def _described(asked: Asked) -> Asked:
    """A column is a breakdown after "by", and a yes-or-no column is a filter when counting."""

    def role(slot: Span) -> str:
        if BY.search(asked.text, 0, slot.start):
            return "by"
        named = [asked.schema.columns[name] for name in asked.message.columns(slot[1:])[:1]]
        flag = any(one.type == "boolean" or "yes" in map(str.lower, one.levels) for one in named)
        return "filter" if flag and COUNT.search(asked.words()) else slot.label

    if asked.request.intent != "describe_data":
        return asked
    slots = asked.request.slots
    return asked.with_slots(
        [s._replace(label=role(s)) if s.label in ("by", "column") else s for s in slots]
    )
