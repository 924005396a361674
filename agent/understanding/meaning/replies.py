"""Corrects the router where a short message leans on what the thread has said."""

import re
from dataclasses import replace

from agent.understanding.corpus.marked import Span
from agent.understanding.meaning.analyses import EFFECTS, HOLDOUT, NUMBERS
from agent.understanding.meaning.asked import Asked

PLANNING = re.compile(r"\b(plan|polic|rule|optimi|target)", re.I)
EXCLUDES = re.compile(r"\b(only|just|no|not|ex[cl]\w+|without|out|drop|but)\b", re.I)
IGNORE = re.compile(r"(?:ignore|forget|drop|remove)(?: about)?(?: the)? (.+?)\W*", re.I)


def as_reply(asked: Asked) -> Asked:
    for repair in (_ignored, _bare_answer, _tried_again, _new_threshold, _bare_group):
        asked = repair(asked)
    return asked


def _ignored(asked: Asked) -> Asked:
    """While age is filtered on, "ignore age" lifts the filter and limits no plan."""
    in_force = {condition.column for condition in asked.context.conditions}
    spans = [s for s in asked.mentions("column") if in_force.intersection(asked.message.columns(s))]
    said = IGNORE.fullmatch(asked.text, *asked.request.span)
    lifts = asked.request.intent == "ignore_column" or (said and said.span(1) in spans)
    if not (spans and lifts) or PLANNING.search(asked.words()) or asked.spans("filter"):
        return asked
    return asked.with_slots([Span("drop", *span) for span in spans], "remove_condition")


def _bare_answer(asked: Asked) -> Asked:
    """An amount that stands alone is for whatever was asked, however it looks."""
    numbers = [one for one in asked.message.mentions if one.number is not None]
    priced = asked.context.missing[:1] == ["costs"] and asked.mentions("level") and numbers
    if (
        priced
        and "?" not in asked.text
        and asked.request.intent in ("answer", "follow_up", *EFFECTS)
    ):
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
    if asked.request.intent not in ("follow_up", "answer") or asked.spans("rules", "no_limit"):
        return asked
    return replace(asked.with_slots([], "follow_up"), insisted=numbers)


def _bare_group(asked: Asked) -> Asked:
    """A turn that is only about a group has one, even in words that were not heard as such."""
    groups = asked.spans("filter")
    rest = asked.text[: groups[0][0]] + asked.text[groups[-1][1] :] if groups else asked.text
    alone = len(asked.words()) == len(asked.text.strip()) and not re.search(r"\w", rest)
    narrows = asked.request.intent == "set_conditions" and not EXCLUDES.search(asked.text)
    if alone and narrows and asked.context.last_intent:
        asked = asked.with_slots(asked.request.slots, "follow_up")  # “over 50”, after an analysis
    short = asked.request.intent == "set_conditions" or asked.request.intent == "follow_up"
    if not short or asked.request.slots or asked.insisted:
        return asked
    return replace(asked, insisted=asked.mentions("value", "segment", "date"))
