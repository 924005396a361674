"""Names for plans and threads, and what is to be remembered or forgotten."""

import re

from agent.actions import Action, Do
from agent.understanding.meaning.asked import Asked, Unclear, cover
from agent.understanding.meaning.plans import money

DEFINED = re.compile(r"remember\W+(that )?(an? )?(?P<name>[\w -]{1,30}?) ?(=|\bmeans?\b)", re.I)
QUOTED = re.compile(r"[\"“«`]([^\"”»`]+)[\"”»`]|(?<!\w)['‘](.+?)['’](?!\w)")


def _name(asked: Asked) -> dict[str, str]:
    if quoted := QUOTED.search(asked.words()):
        return {"name": (quoted[1] or quoted[2]).strip()}
    spans = asked.spans("name")
    if defined := asked.request.intent == "remember" and DEFINED.match(asked.words()):
        return {"name": defined["name"]}
    if not spans:
        return {}
    span = spans[0] if asked.request.intent == "remember" else cover(spans)
    return {"name": asked.words(span).strip(" .,:;!?=*_")}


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
    elif column := asked.column(asked.spans("column")):
        return [Do(intent="remember", parameters=name | {"column": column})]
    else:
        conditions = asked.context.conditions  # "save this filter as VIP"
    if not conditions:
        raise Unclear(asked.request.span, f"What does “{name['name']}” mean?")
    definition = {"conditions": [condition.model_dump() for condition in conditions]}
    return [Do(intent="remember", parameters=name | definition)]
