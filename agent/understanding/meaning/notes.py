"""Names for plans and threads, and what is to be remembered or forgotten."""

import re

from agent.actions import Action, Do
from agent.understanding.corpus.marked import Span
from agent.understanding.meaning.asked import Asked, Unclear, cover
from agent.understanding.meaning.plans import money
from agent.understanding.phrases.text.tokens import overlaps

NAME = r"(?:an? |the )?[\"“‘']?(?P<name>\w[\w -]{0,29}?)[\"”’']?"
DEFINITIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:please )?remember\W+(?:that )?{NAME} ?(?:=|\bmeans?\b|\bstands for\b) ?(?P<means>.+)",
        rf"define {NAME} as (?P<means>.+)",
        rf"(?:by|when (?:I|we) say) {NAME},? (?:I|we) mean (?P<means>.+)",
        r"call (?!this|that|it|the plan)(?P<means>.+) [\"“](?P<name>[^\"”]+)[\"”]\W*",
    )
]
QUOTED = re.compile(r"[\"“«`]([^\"”»`]+)[\"”»`]|(?<!\w)['‘](.+?)['’](?!\w)")


def defined(asked: Asked) -> list[Span]:
    """The slots of a definition in set words: a name, and a group or a column."""
    matches = (each.fullmatch(asked.text, *asked.request.span) for each in DEFINITIONS)
    if not (said := next(filter(None, matches), None)):
        return []
    means = said.span("means")
    if not (mentioned := [one for one in asked.message.mentions if overlaps(one.span, [means])]):
        return []
    named = [asked.schema.columns[name] for name in asked.message.columns(mentioned[0].span)]
    flag = any(column.type == "boolean" and column.visible for column in named)
    alias = [one.kind for one in mentioned] in (["column"], ["action"], ["outcome"]) and not flag
    meaning = Span("column", *mentioned[0].span) if alias else Span("filter", *means)
    return [Span("name", *said.span("name")), meaning]


def _name(asked: Asked) -> dict[str, str]:
    if slots := defined(asked):
        return {"name": asked.words(slots[0][1:])}
    if quoted := QUOTED.search(asked.words()):
        return {"name": (quoted[1] or quoted[2]).strip()}
    spans = asked.spans("name")
    if not spans:
        return {}
    span = spans[0] if asked.request.intent == "remember" else cover(spans)
    return {"name": re.sub(r"^(an?|it) ", "", asked.words(span).strip(" .,:;!?=*_"))}


def named(asked: Asked) -> list[Action]:
    return [Do(intent=asked.request.intent, parameters=_name(asked))]


def forgotten(asked: Asked) -> list[Action]:
    known = [name for name in asked.context.segments if name.lower() in asked.words().lower()]
    parameters = {"name": max(known, key=len)} if known else _name(asked)
    if not parameters and re.search(r"(?i)cost|price", asked.words()):
        parameters = {"name": "costs"}
    return [Do(intent="forget", parameters=parameters)]


def remembered(asked: Asked) -> list[Action]:
    if amounts := money(asked):
        return [Do(intent="remember", parameters=amounts)]
    name = _name(asked)
    if not name:
        raise Unclear(
            asked.request.span, "What should I remember? Say a name, and then what it means."
        )
    groups = [span for span in asked.spans("filter") if asked.words(span) != name["name"]]
    if groups:
        conditions = asked.group(cover(groups))
    elif column := asked.column(asked.spans("column"), [one.name for one in asked.schema.nameable]):
        return [Do(intent="remember", parameters=name | {"column": column})]
    else:
        conditions = asked.context.conditions  # "save this filter as VIP"
    if not conditions:
        raise Unclear(asked.request.span, f"What does “{name['name']}” mean?")
    definition = {"conditions": [condition.model_dump() for condition in conditions]}
    return [Do(intent="remember", parameters=name | definition)]
