"""The parameters of a request for an analysis."""

import re
from collections.abc import Callable
from typing import Any

from agent.actions import Action, Do
from agent.understanding.meaning.asked import Asked, cover, overlaps, whole

Parameters = dict[str, Any]

EFFECTS = ("show_causal_effect", "counterfactual")
ABOUT_PLANS = {"compare_policies", "export", "design_test", "apply_policy", "check_guardrails"}
NUMBERS = {
    "rules": "num_rules",
    "budget": "average_budget",
    "total_budget": "total_budget",
    "audience": "audience",
}
FORMATS = {
    "sql": r"sql|\bcase\b|query|warehouse",
    "csv": r"csv|excel|sheet|xls",
    "pdf": r"pdf",
}


def analysis(asked: Asked) -> list[Action]:
    """Any request with no meaning of its own below, a new tool's among them."""
    intent = asked.request.intent
    parameters = _errors(asked) | PARAMETERS.get(intent, _none)(asked)
    names = _plan_names(asked) if intent in ABOUT_PLANS else {}
    return [Do(intent=intent, parameters=parameters | names)]


def _none(asked: Asked) -> Parameters:
    return {}


def _errors(asked: Asked) -> Parameters:
    if asked.spans("hide_error"):
        return {"show_error": False}
    return {"show_error": True} if asked.spans("show_error") else {}


def _levels(asked: Asked) -> Parameters:
    baselines = [asked.level(span) for span in asked.spans("baseline")]
    levels = [asked.level(span) for span in asked.spans("level")]
    if not any(level is not None for level in levels):
        slots = [slot[1:] for slot in asked.request.slots]
        loose = [span for span in asked.mentions("level") if not overlaps(span, slots)]
        levels = [asked.level(span) for span in loose]
    named = list(dict.fromkeys(level for level in levels + baselines if level is not None))
    if named and named[0] not in levels:
        return {} if named[0] == asked.schema.control else {"baseline": named[0]}
    return dict(zip(("action_level", "baseline"), named, strict=False))


def _breakdown(asked: Asked) -> Parameters:
    spans = asked.spans("by")
    own = {asked.schema.action, asked.schema.outcome}
    if spans and asked.message.columns(cover(spans)) == [asked.schema.action]:
        return {"by": asked.schema.action} if asked.request.intent == "describe_data" else {}
    spans = [span for span in spans if not own.intersection(asked.message.columns(span)[:1])]
    column = asked.message.contrasted() or asked.column(spans)
    return {"by": column} if column else {}


def _plan(asked: Asked) -> Parameters:
    found: Parameters = {
        name: numbers[-1] for role, name in NUMBERS.items() if (numbers := asked.numbers(role))
    }
    return {"average_budget": None} | found if asked.spans("no_limit") else found


def _answer(asked: Asked) -> Parameters:
    """A number with no word beside it answers the open question."""
    found = _plan(asked)
    numbers = asked.mentions("number", "level")
    number = asked.message.number(numbers[-1]) if numbers else None
    if number is None or (found and not asked.spans("number")):
        return found
    number = whole(asked.numbers("number")[-1] if asked.numbers("number") else number)
    countable = isinstance(number, int) and 0 < number <= 16 and not _money(asked)
    names = [name for name in asked.context.missing if name not in found]
    names += ["num_rules", "average_budget"]
    name = next(name for name in names if countable or name != "num_rules")
    return {"cost_per_unit" if name == "costs" else name: number} | found


def _money(asked: Asked) -> bool:
    return any(mention.unit == "money" for mention in asked.message.mentions)


def _follow_up(asked: Asked) -> Parameters:
    if asked.context.last_intent == "run_optimize":
        return _answer(asked) if asked.spans("level") else {}
    return _levels(asked) | _breakdown(asked)


def _format(asked: Asked) -> Parameters:
    for name, pattern in FORMATS.items():
        if re.search(pattern, asked.words(), re.IGNORECASE):
            return {"format": name}
    return {"format": "pdf"} if re.search(r"(?i)report|pager|print", asked.words()) else {}


def _audience(asked: Asked) -> Parameters:
    rows = asked.numbers("audience")
    return {"rows": int(rows[0])} if rows else {}


def _guardrail(asked: Asked) -> Parameters:
    others = [column.name for column in asked.schema.visible if column.role == "after_action"]
    spans = asked.spans("column") or asked.mentions("column")
    named = [span for span in spans if set(others) & set(asked.message.columns(span))]
    column = (
        asked.column(named, others)
        if named
        else asked.column(asked.spans("column"), others or None)
    )
    return {"column": column} if column else {}


def _term(asked: Asked) -> Parameters:
    terms = asked.spans("term", "column")
    return {"term": asked.words(terms[0])} if terms else {}


def _plan_names(asked: Asked) -> Parameters:
    found = {
        match.start(): name
        for name in asked.context.plans
        if (match := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", asked.words(), re.IGNORECASE))
    }
    return {"names": [found[at] for at in sorted(found)]} if found else {}


PARAMETERS: dict[str, Callable[[Asked], Parameters]] = {
    "show_causal_effect": _levels,
    "compare_segments": _breakdown,
    "describe_data": _breakdown,
    "run_optimize": _plan,
    "full_analysis": _plan,
    "launch_campaign": _plan,
    "answer": _answer,
    "follow_up": _follow_up,
    "export": _format,
    "design_test": _audience,
    "check_guardrails": _guardrail,
    "explain": _term,
}
