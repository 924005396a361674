"""Corrects the router by what the table and a few set phrases make plain."""

import re
from dataclasses import replace

from agent.understanding.corpus.marked import Span
from agent.understanding.meaning.analyses import READERS
from agent.understanding.meaning.asked import Asked
from agent.understanding.meaning.notes import defined
from agent.understanding.meaning.replies import as_reply
from agent.understanding.phrases.text.tokens import overlaps

NARROWING = {"show_current_policy", "set_conditions", "evaluate_policy", *READERS} - {"explain"}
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
# What the router heard, and words that settle the request all the same.
SET_PHRASES = {
    ("", r"\W*(so,? )?what should we do\W*"): "full_analysis",
    ("set_money", r"(please )?remember\b.*"): "remember",
    ("describe_data", r"what does .+ mean\W*"): "explain",
}
BY_WHAT = re.compile(
    r"\b(?:down|out|split|effect|lift) by (?!how )([\w -]+?)(?=[^\w -]|$| for )", re.I
)
NAMING = ("by", "column", "filter")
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
    for (heard, wording), intent in SET_PHRASES.items():
        if heard in ("", asked.request.intent) and re.fullmatch(wording, asked.words(), re.I):
            asked = asked.with_slots(asked.request.slots, intent)
    if slots := defined(asked):
        return asked.with_slots(slots, "remember")
    asked = _snapped(as_reply(asked))
    for repair in (_contrasted, _broken_down, _counted_rules, _no_limit, _widened, _described):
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


def _broken_down(asked: Asked) -> Asked:
    """A breakdown by something unknown is asked about, and not passed over."""
    said = BY_WHAT.search(asked.text, *asked.request.span)
    if not said or asked.request.intent != "compare_segments" or asked.spans("by"):
        return asked
    return asked.with_slots([*asked.request.slots, Span("by", *said.span(1))])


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
        if slot.label != "filter" and BY.search(asked.text, 0, slot.start):
            return "by"
        named = [asked.schema.columns[name] for name in asked.message.columns(slot[1:])[:1]]
        flag = any(one.type == "boolean" or "yes" in map(str.lower, one.levels) for one in named)
        if slot.label == "filter":
            return "column" if slot[1:] in asked.mentions("column") and not flag else "filter"
        return "filter" if flag and COUNT.search(asked.words()) else slot.label

    if asked.request.intent != "describe_data":
        return asked
    named = {slot: role(slot) for slot in asked.request.slots if slot.label in NAMING}
    slots = [slot._replace(label=named.get(slot, slot.label)) for slot in asked.request.slots]
    return replace(
        asked.with_slots(slots), insisted=[s[1:] for s in named if named[s] == "filter" != s.label]
    )
