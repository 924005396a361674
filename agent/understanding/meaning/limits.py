"""Limits on a plan, and lifting them."""

import re
from collections.abc import Callable
from typing import Any

from agent.actions import Action, Do, Remove
from agent.understanding.meaning.asked import Asked, Unclear, cover
from agent.understanding.phrases.text.tokens import Span, overlaps
from tools.conditions import Condition

Fields = dict[str, Any]

FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10, "twentieth": 20}
DENIAL = re.compile(r"no ", re.IGNORECASE)
RISING = re.compile(r"\b(up|ris|increas|grow|climb|more|high|big|larg|great|long|old|better)")
FALLING = re.compile(r"\b(down|fall|drop|decreas|shrink|less|few|low|small|short|young|worse)")
NEVER = re.compile(r"\b(?:never|not|no|non|cannot)\b|n['’]t")
PARAMETER_WORDS = {
    r"budget": ["average_budget", "total_budget", "audience"],
    r"number of rules|rule (count|limit|cap)|\brules (limit|cap)": ["num_rules"],
}
# What people call each kind of limit, by the words that it is shown in.
KIND_WORDS = {
    r"^at most": r"\bcap|ceiling|\bmax|at most|quota|share",
    r"^never": r"\bban|never|forbid|exclu|block|allow",
    r"^every rule": r"size|small|minimum|tiny",
    r"^no rule uses": r"\bus(e|ing)\b|ignor|target",
    r"^spend within": r"parity|fair|equal|even|same",
    r"^spend never": r"monoton|order|less|more",
}


def limit(asked: Asked) -> list[Action]:
    kind = asked.request.intent.removesuffix("_down")
    constraints = [{"kind": kind} | fields for fields in LIMITS[asked.request.intent](asked)]
    return [Do(intent="set_constraint", parameters={"constraints": constraints})]


def _shares(asked: Asked) -> list[float]:
    percentages = [one.span for one in asked.message.mentions if one.unit == "percent"]
    spans = asked.spans("share") or [s for s in percentages if overlaps(s, [asked.request.span])]
    shares = [share for span in spans if (share := _share(asked, span)) is not None]
    if not shares or not all(0 <= share <= 1 for share in shares):
        raise Unclear(asked.request.span, "What share do you mean? Say it as a percentage.")
    return shares


def _share(asked: Asked, span: Span) -> float | None:
    words = asked.words(span).lower()
    numbers = [asked.message.number(part) for part in asked.mentions("number", within=span)]
    if " in " in words and len(numbers) == 2 and numbers[0] and numbers[1]:
        return numbers[0] / numbers[1]
    for word, parts in FRACTIONS.items():
        if word in words:
            return (3 if "three" in words else 2 if "two" in words else 1) / parts
    number = asked.message.number(span)
    percent = re.match(r".*(%|per ?cent)", asked.text[span[0] : span[1] + 8].lower())
    return number if number is None or percent or number < 1 else None


def _actions(asked: Asked) -> list[Fields]:
    """With no action named, a limit is on acting at all. "No coupon for…" is about the coupon."""
    levels = [
        asked.level((denial.end(), span[1]))
        if (denial := DENIAL.match(asked.text, *span))
        else level
        for span, level in asked.levels()
    ]
    named = [level for level in dict.fromkeys(levels) if level not in (None, asked.nothing)]
    return [{"action": level} for level in named] or [{}]


def _named_column(asked: Asked, *roles: str) -> str:
    span = asked.request.span
    if column := asked.column(
        asked.spans(*roles) or asked.mentions("value") or asked.mentions("column")
    ):
        return column
    if span in asked.settled:
        return str(asked.settled[span])
    names = {column.name: column.name for column in asked.schema.covariates if column.visible}
    raise Unclear(span, "Which column is that limit about?", names)


def _max_share(asked: Asked) -> list[Fields]:
    actions, shares = _actions(asked), _shares(asked)
    shares = shares if len(shares) == len(actions) else shares[-1:] * len(actions)
    return [action | {"share": share} for action, share in zip(actions, shares, strict=True)]


def _forbid(asked: Asked) -> list[Fields]:
    spans = asked.spans("filter") or asked.mentions("value", "segment")
    conditions = [one.model_dump() for one in asked.group(cover(spans))] if spans else []
    if not conditions and _actions(asked) == [{}]:
        raise Unclear(asked.request.span, "Who should never get which action?")
    return [action | {"conditions": conditions} for action in _actions(asked)]


def _min_rule_size(asked: Asked) -> list[Fields]:
    return [{"share": _shares(asked)[0]}]


def _ignore_column(asked: Asked) -> list[Fields]:
    named = [asked.column([span]) for span in asked.spans("column", "by")]
    return [{"column": name} for name in dict.fromkeys(named or [_named_column(asked)])]


def _parity(asked: Asked) -> list[Fields]:
    tolerance = {"tolerance": _shares(asked)[0]} if asked.numbers("share") else {}
    return [{"column": _named_column(asked, "column", "by")} | tolerance]


def _monotone(asked: Asked) -> list[Fields]:
    higher, lower = asked.spans("higher"), asked.spans("lower")
    if higher and lower:
        return [_ranked(asked, higher[0], lower[0])]
    if len(values := asked.mentions("value")) == 2:
        words = asked.words().lower()
        first_is_higher = bool(FALLING.search(words)) == bool(NEVER.search(words))
        return [_ranked(asked, *(values if first_is_higher else reversed(values)))]
    return [{"column": _named_column(asked, "column"), "direction": _direction(asked)}]


def _direction(asked: Asked) -> str:
    """Each "lower" and each "never" turns it round: "never less as it rises" is up."""
    words = asked.words().lower().split(" than ")[0]
    falling, rising = len(FALLING.findall(words)), len(RISING.findall(words))
    if falling + rising < 2:
        return "down" if asked.request.intent.endswith("_down") else "up"
    return "down" if (falling + len(NEVER.findall(words))) % 2 else "up"


def _rank(asked: Asked, span: Span) -> list[Condition]:
    """The "less than" before a value belongs to the limit, and picks out no rows."""
    plain = (one for one in asked.message.mentions if one.sure and len(one.columns) == 1)
    senses = [one.senses[0] for one in plain if one.kind == "value" and overlaps(one.span, [span])]
    named = [Condition(column=one.column, op="in", value=list(one.values)) for one in senses]
    return named or asked.group(span)


def _ranked(asked: Asked, higher: Span, lower: Span) -> Fields:
    above, below = _rank(asked, higher), _rank(asked, lower)
    if not (above and below) or len({one.column for one in above + below}) > 1:
        raise Unclear(asked.request.span, "Which two values of one column should I rank?")
    column = asked.schema.columns[above[0].column]
    if column.levels:
        order = [str(value) for one in below + above for value in one.values]
        return {"column": column.name, "direction": "up", "order": order}
    top, bottom = ((one[0].values[0], one[0].op.startswith(">")) for one in (above, below))
    return {"column": column.name, "direction": "up" if top > bottom else "down"}


LIMITS: dict[str, Callable[[Asked], list[Fields]]] = {
    "max_share": _max_share,
    "forbid": _forbid,
    "min_rule_size": _min_rule_size,
    "ignore_column": _ignore_column,
    "parity": _parity,
    "monotone": _monotone,
    "monotone_down": _monotone,
}


def lifted(asked: Asked) -> list[Action]:
    """The remembered parameter or the limit in force that a request speaks of."""
    words, limits, span = asked.words().lower(), asked.context.constraints, asked.request.span
    if span in asked.settled:
        return [Remove(constraints=[asked.settled[span]])]
    for pattern, names in PARAMETER_WORDS.items():
        if re.search(pattern, words):
            return [Remove(parameters=names)]
    scores = {shown: likeness(asked, shown) for shown in limits}
    best = [shown for shown in limits if scores[shown] == max(scores.values())]
    if len(best) == 1 or (best and re.search(r"\b(all|every|both|limits|constraints)\b", words)):
        return [Remove(constraints=best)]
    question = "Which limit should I lift?" if limits else "No limit is in force. What should go?"
    raise Unclear(span, question, {shown: shown for shown in best})


def likeness(asked: Asked, shown: str) -> int:
    """How much a request has in common with a limit, as that was shown."""
    names = [
        name for span in asked.mentions("column", "value") for name in asked.message.columns(span)
    ]
    names += [str(level) for level in asked.message.levels(asked.request.span)]
    names += re.findall(r"\d+%", asked.words())
    named = sum(bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", shown)) for name in set(names))
    return 2 * named + any(
        re.search(kind, shown) and re.search(said, asked.words(), re.IGNORECASE)
        for kind, said in KIND_WORDS.items()
    )
