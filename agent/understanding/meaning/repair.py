"""Corrects the router by what the table, the thread and a few set phrases make plain."""

import re
from dataclasses import replace

from agent.understanding.corpus.marked import Span
from agent.understanding.meaning.analyses import EFFECTS, HOLDOUT, NUMBERS, READERS
from agent.understanding.meaning.asked import Asked
from agent.understanding.meaning.notes import defined
from agent.understanding.phrases.text.tokens import overlaps

NARROWING = {"show_current_policy", "set_conditions", "evaluate_policy", *READERS} - {"explain"}
PLANNING = re.compile(r"\b(plan|polic|rule|optimi|target)", re.I)
PLANS = {"answer", "run_optimize"}
NO_LIMIT = re.compile(
    r"\b(un(limited|capped|constrained)|no (budget |spending )?(limit|cap|budget))\b", re.I
)
NO_FILTERS = re.compile(r"\b(unfiltered|(no|without( any| the)?) (filters?|conditions))\b", re.I)
EVERYONE = re.compile(
    r"\b(overall|in general|every(one|body)|all (of them|\w+s)|(whole|full|entire) \w+)(?=\W*$)",
    re.I,
)
SMALL = re.compile(r"an?|the|of|to|for|in|on|at|\W*")
EXCLUDES = re.compile(r"\b(only|just|no|not|ex[cl]\w+|without|out|drop|but)\b", re.I)
IGNORE = re.compile(r"(ignore|forget|drop|remove)( about)?( the)? ", re.I)
WHAT_TO_DO = re.compile(r"\W*(so,? )?what should we do\W*", re.I)
RULES = re.compile(r"[ -]rules?\b", re.I)
MORE_FOR = re.compile(
    r"\b((bigg|larg|small|strong|weak|high|bett)er|different(ly)?|more effective)"
    r" (for|on|among|with) (the )?$",
    re.I,
)
BY = re.compile(r"\b(by|per|each|every|across)\s+$", re.I)
COUNT = re.compile(r"\b(how many|count|number of|share of|percent)", re.I)


def repaired(asked: Asked) -> Asked:
    if stops := asked.spans("nothing"):
        slots = [s._replace(label="level") if s[1:] in stops else s for s in asked.request.slots]
        asked = replace(asked.with_slots(slots), stops=stops)
    if WHAT_TO_DO.fullmatch(asked.text):
        return asked.with_slots([], "full_analysis")
    if slots := defined(asked):
        return asked.with_slots(slots, "remember")
    for repair in (
        _ignored,
        _bare_answer,
        _snapped,
        _contrasted,
        _tried_again,
        _new_threshold,
        _counted_rules,
        _no_limit,
        _widened,
        _bare_group,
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
    if asked.request.intent == "compare_segments" and not asked.spans("by"):
        sides = [one.span for one in values if MORE_FOR.search(asked.text, 0, one.span[0])]
        asked = asked.with_slots([*asked.request.slots, *(Span("by", *side) for side in sides)])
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


def _snapped(asked: Asked) -> Asked:
    """No slot holds half a name or half a number, or only a small word."""
    slots: list[Span] = []
    for role, start, end in asked.request.slots:
        spans = [
            m.span for m in asked.message.mentions if m.sure and overlaps(m.span, [(start, end)])
        ]
        spans.append((start, end))
        slots.append(Span(role, min(span[0] for span in spans), max(span[1] for span in spans)))
    worded = [slot for slot in slots if not SMALL.fullmatch(asked.words(slot[1:]))]
    return asked.with_slots([*dict.fromkeys(worded)])


def _ignored(asked: Asked) -> Asked:
    """While age is filtered on, "ignore age" lifts the filter and limits no plan."""
    in_force = {condition.column for condition in asked.context.conditions}
    spans = [s for s in asked.mentions("column") if in_force.intersection(asked.message.columns(s))]
    lifts = asked.request.intent == "ignore_column" or (
        spans and IGNORE.fullmatch(asked.text, 0, spans[0][0])
    )
    if not (spans and lifts) or PLANNING.search(asked.words()) or asked.spans("filter"):
        return asked
    return asked.with_slots([Span("drop", *span) for span in spans], "remove_condition")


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


def _counted_rules(asked: Asked) -> Asked:
    """The number in "a 3-rule plan" is the count of rules, whatever else is."""
    numbers = [span for span in asked.mentions("number") if RULES.match(asked.text, span[1])]
    if asked.request.intent not in PLANS or not numbers:
        return asked
    others = [slot for slot in asked.request.slots if not overlaps(slot[1:], numbers)]
    others = [slot._replace(label="number") if slot.label == "rules" else slot for slot in others]
    return asked.with_slots([*others, *(Span("rules", *span) for span in numbers)])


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
