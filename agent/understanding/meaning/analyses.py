"""The parameters of a request for an analysis."""

import re
from collections.abc import Callable
from typing import Any

from agent.actions import Action, ClearConditions, Do
from agent.understanding.meaning.asked import Asked, Unclear, whole
from agent.understanding.phrases.text.tokens import Span, overlaps
from tools.table import Value

Parameters = dict[str, Any]

EFFECTS = ("show_causal_effect", "counterfactual")
NUMBERS = {
    "rules": "num_rules",
    "budget": "average_budget",
    "total_budget": "total_budget",
    "audience": "audience",
}
PERCENT = r"(\d+(?:\.\d+)?) ?(?:%|percent)"
ARTICLE = re.compile(r"^(an?|the) ", re.IGNORECASE)
WHAT_IS = re.compile(r"what(?:['’]s| is) an? ([\w -]+)\??", re.IGNORECASE)
HOLDOUT = re.compile(
    rf"(?:h[eo]ld|keep)\w*\W?(?:out|back)(?: of)? {PERCENT}|{PERCENT}(?: as a)? (?:hold|control)",
    re.I,
)
STOPPING = re.compile(
    r"\b(stop\w*|quit|ceased?|paused?|(switch|turn)\w* off|scrap\w*|(left|leave) .* alone)\b"
    r"|\b(nobody|no.?one|(g[eo]t|g[ia]ve|sen[dt]|offer\w*|do|did)( them)? (none|nothing))\b"
    r"|\b(we|by) (just )?(not|never|no longer|d(id|o)(n['’]?t| not))\b",
    re.I,
)
CHANGE_BEFORE = re.compile(
    r"(\b(rais|cut|increas|lower|drop|reduc|up|down|hik|bump).* by |\b(another|extra) |\+)\W?$",
    re.I,
)
CHANGE_AFTER = re.compile(r"\S+ (more|fewer|less|extra|higher|lower|cheaper|dearer)\b", re.I)
SUPPOSING = re.compile(r"\b(if|suppos\w+|say|imagine|assume|lose)\b", re.I)
ASKING = re.compile(r"\b(does|do|is|worth)\b", re.I)
WHAT_IF = re.compile(r"\b(what if|suppos\w+|imagine|if (we|every\w+|all))\b", re.I)
WHICH = re.compile(r"\b(which|per|each|across|(split|down|effect|lift) by)\s+$", re.I)
VERSUS = re.compile(
    r"\b(than|vs?|versus|or|to|over|against|instead|between|beat\w*|compar\w+|outperform\w*)\b",
    re.I,
)
EACH = re.compile(r"\b((of|does|do|did) each|each one)\b", re.I)
WITHOUT = re.compile(r"\b(no|without|w/o|hide|skip|drop)( the| any)? $", re.I)
FORMATS = {
    r"sql|\bcase\b|query|warehouse": "sql",
    r"csv|excel|sheet|xls": "csv",
    r"pdf|report|pager|print": "pdf",
}


def analysis(asked: Asked) -> list[Action]:
    """Any request with no meaning of its own, a new tool's among them."""
    parameters = _errors(asked)
    for read in READERS.get(asked.request.intent, ()):
        parameters |= read(asked)
    widened: list[Action] = [ClearConditions()] if asked.spans("everyone") else []
    if asked.request.intent == "set_conditions":
        return widened
    return [*widened, Do(intent=asked.request.intent, parameters=parameters)]


def _errors(asked: Asked) -> Parameters:
    denied = (WITHOUT.search(asked.text, 0, start) for start, _ in asked.spans("show_error"))
    if asked.spans("hide_error") or any(denied):
        return {"show_error": False}
    return {"show_error": True} if asked.spans("show_error") else {}


def _levels(asked: Asked) -> Parameters:
    baselines = [asked.level(span) for span in asked.spans("baseline")]
    levels = [_fixed(asked, span, level) for span, level in asked.levels()]
    listed = len(levels) > 1 and not asked.spans("level") and not VERSUS.search(asked.words())
    if listed or len({*levels, *baselines}) > 2 or (levels and EACH.search(asked.words())):
        return {}  # “do calls and visits help?” is about every action
    if not levels and STOPPING.search(asked.words()) and SUPPOSING.search(asked.words()):
        levels = [asked.nothing]
    if not levels and _is_switch(asked) and WHAT_IF.search(asked.words()):
        levels = [
            level for span in asked.mentions("action")[:1] for level in asked.message.levels(span)
        ]
    named = list(dict.fromkeys(level for level in levels + baselines if level is not None))
    if len(named) == 1 and not levels:
        return {} if named[0] == asked.schema.control else {"baseline": named[0]}
    return dict(zip(("action_level", "baseline"), named, strict=False))


def _is_switch(asked: Asked) -> bool:
    return asked.schema.columns[asked.schema.action].type == "boolean"


def _fixed(asked: Asked, span: Span, level: Value) -> Value | None:
    """“One more call” is no value of the action, and must not be read as one call."""
    before, rest = asked.text[: span[0]], asked.text[span[0] :]
    relative = CHANGE_BEFORE.search(before) or CHANGE_AFTER.match(rest)
    if isinstance(level, str) or span in asked.settled or not relative:
        return level
    if not SUPPOSING.search(asked.words()) and ASKING.search(asked.words()):
        return None  # what one more does is the effect itself
    question = f"I can try a fixed value of {asked.schema.action}, but not a change to it. Which?"
    raise Unclear(span, question, {"Show every value": None})


def _breakdown(asked: Asked) -> Parameters:
    schema = asked.schema
    spans = [span for span in asked.spans("by") if not asked.message.is_row_noun(span)]
    columns = [one.span for one in asked.message.mentions if one.kind == "column" and one.sure]
    free = [span for span in columns if not overlaps(span, asked.claimed)]
    spans = spans or [span for span in free if WHICH.search(asked.text, 0, span[0])]
    named = {span: asked.message.columns(span)[:1] for span in spans}
    others = [span for span in spans if named[span] not in ([schema.action], [schema.outcome])]
    if column := asked.column(others):
        return {"by": column}
    by_action = [schema.action] in named.values() and asked.request.intent == "describe_data"
    return {"by": schema.action} if by_action else {}


def _subject(asked: Asked) -> Parameters:
    """The one column that "does age matter?" or "average age" is about."""
    own = ([asked.schema.action], [asked.schema.outcome])
    spans = [span for span in asked.spans("column") if asked.message.columns(span)[:1] not in own]
    named = [span for span in spans if asked.message.columns(span)]
    if len(named) > 1 or (named and len(asked.message.columns(named[0])) > 1):
        return {}  # the whole answer covers them all
    column = asked.column(named or spans)
    return {"column": column} if column else {}


def _plan(asked: Asked) -> Parameters:
    found: Parameters = {
        name: numbers[-1] for role, name in NUMBERS.items() if (numbers := asked.numbers(role))
    }
    shares = [one.span for one in asked.message.mentions if one.unit == "percent"]
    for span in (span for span in shares if overlaps(span, asked.spans("budget", "level"))):
        if _is_switch(asked):  # “we can afford 30% of them”
            found["average_budget"] = asked.message.number(span)
        elif asked.schema.columns[asked.schema.action].type == "number":  # “6% off on average”
            found |= dict(zip(["average_budget"], asked.message.levels(span), strict=False))
    return {"average_budget": None} | found if asked.spans("no_limit") else found


def _spare_number(asked: Asked) -> Parameters:
    """A number with no word beside it answers the open question, or corrects the plan."""
    found = _plan(asked)
    used = [*asked.spans(*NUMBERS, "show_error", "hide_error"), *asked.claimed]
    spare = [one for one in asked.message.mentions if one.number is not None]
    spare = [one for one in spare if overlaps(one.span, [asked.request.span])]
    spare = [
        one for one in spare if not overlaps(one.span, used) and one.number not in found.values()
    ]
    for mention in reversed(spare):
        number = whole(mention.number or 0)
        countable = isinstance(number, int) and number > 0 and mention.unit != "money"
        missing = [name for name in asked.context.missing if name != "upload"]  # no number is one
        names = [*missing, *["num_rules"] * (number <= 16), "average_budget"]
        names = [name for name in names if name not in found and (countable or name != "num_rules")]
        if mention.span in asked.settled:
            return {asked.settled[mention.span]: number}
        if "total_budget" in found and "audience" not in found and countable and number > 16:
            return {"audience": number}
        if "average_budget" in names and overlaps(mention.span, asked.spans("level")):
            return {"average_budget": number}  # in units of the action
        counts_rules = names == ["num_rules"] and not mention.unit and number > 1
        if asked.request.intent != "run_optimize" or mention.unit == "money" or counts_rules:
            return {"cost_per_unit" if name == "costs" else name: number for name in names[:1]}
        if mention.unit == "" and names and asked.words(mention.span).lower() != "one":
            options = {name.replace("num_", "number of ").replace("_", " "): name for name in names}
            raise Unclear(mention.span, f"What is “{asked.words(mention.span)}” here?", options)
    return {}


def _follow_up(asked: Asked) -> Parameters:
    if asked.context.last_intent == "run_optimize":
        return _spare_number(asked) | _breakdown(asked)
    return _levels(asked) | _breakdown(asked)


def _format(asked: Asked) -> Parameters:
    named = [name for pattern, name in FORMATS.items() if re.search(pattern, asked.words().lower())]
    return {"format": named[0]} if named else {}


def _test_size(asked: Asked) -> Parameters:
    rows = asked.numbers("audience")
    return {"rows": int(rows[0])} if rows else {}


def _holdout(asked: Asked) -> Parameters:
    said = HOLDOUT.search(asked.words())
    name = "share" if asked.request.intent == "design_test" else "holdout_share"
    return {name: float(said[1] or said[2]) / 100} if said else {}


def _guardrail(asked: Asked) -> Parameters:
    others = [column.name for column in asked.schema.visible if column.role == "after_action"]
    spans = asked.spans("column") + asked.mentions("column")
    named = [span for span in spans if set(others) & set(asked.message.columns(span))]
    column = asked.column(named or asked.spans("column"), others or None)
    return {"column": column} if column else {}


def _term(asked: Asked) -> Parameters:
    terms = asked.spans("term", "column")
    if terms:
        return {"term": ARTICLE.sub("", asked.words(terms[0]))}
    plain = WHAT_IS.fullmatch(asked.words())
    return {"term": plain[1]} if plain else {}


def _plan_names(asked: Asked) -> Parameters:
    found = {
        match.start(): name
        for name in asked.context.plans
        if (match := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", asked.words(), re.IGNORECASE))
    }
    return {"names": [found[at] for at in sorted(found)]} if found else {}


def _plain_levels(asked: Asked) -> Parameters:
    """Where an action is seldom named, only a plain mention of one counts."""
    levels = asked.message.levels() if asked.mentions("level") else []
    return dict(zip(("action_level", "baseline"), levels, strict=False))


READERS: dict[str, list[Callable[[Asked], Parameters]]] = {
    "show_causal_effect": [_levels],
    "select_features": [_subject],
    "compare_segments": [_breakdown, _plain_levels],
    "describe_data": [_breakdown, _subject],
    "check_evidence": [_plain_levels],
    "run_optimize": [_plan, _spare_number],
    "full_analysis": [_plan],
    "launch_campaign": [_plan],
    "answer": [_plan, _spare_number],
    "follow_up": [_follow_up],
    "compare_policies": [_plan_names],
    "export": [_format, _plan_names],
    "design_test": [_test_size, _holdout, _plan_names],
    "apply_policy": [_holdout, _plan_names],
    "check_guardrails": [_guardrail, _plain_levels, _plan_names],
    "explain": [_term],
}
