"""Plans that people describe, and what they say things cost."""

import re
from typing import Any

from agent.actions import Action, Do
from agent.understanding.meaning.asked import Asked, Unclear, whole
from agent.understanding.phrases.text.tokens import Span, overlaps
from tools.conditions import Condition
from tools.table import Value

MOST_RULES = 16
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
EVERYONE_BUT = re.compile(
    r"\b(except|apart from|other than|unless|but)\W*(for\W*)?$", re.IGNORECASE
)
WORTH = re.compile(r"\b(worth|brings( in)?|earns|nets)( us)?( about| around| roughly)? $", re.I)
COSTS = re.compile(r"\b(costs?|runs)( us)?( about| around| roughly)? $", re.I)
NOTHING = re.compile(r"\b(nothing|none|no one|nobody)\b", re.IGNORECASE)


def described_plan(asked: Asked) -> list[Action]:
    levels = _levels(asked)
    if not levels:
        raise Unclear(asked.request.span, "Who should get what? Name each group and its action.")
    if len(levels) > MOST_RULES:
        raise Unclear(
            asked.request.span, f"Which {MOST_RULES} rules should I keep? I can take no more."
        )
    if number := _rule_number(asked):
        parameters: dict[str, Any] = {"rule_number": number, "action_level": levels[-1][1]}
    else:
        rules = [
            {"conditions": [one.model_dump() for one in conditions], "action": action}
            for conditions, action in _rules(asked, levels)
        ]
        parameters = {"rules": rules}
    return [Do(intent="evaluate_policy", parameters=parameters)]


def _levels(asked: Asked) -> list[tuple[Span, Value]]:
    found = dict(asked.levels())
    for word in NOTHING.finditer(asked.text, *asked.request.span):
        if not overlaps(word.span(), [*found, *asked.mentions("value")]):
            found[word.span()] = asked.nothing
    return sorted(found.items())


def _rule_number(asked: Asked) -> int | None:
    numbers = asked.numbers("rule_number")
    numbers += [
        index
        for index, word in enumerate(ORDINALS, 1)
        if re.search(rf"\b{word} (rule|segment|row|line)\b", asked.words(), re.IGNORECASE)
    ]
    return int(numbers[0]) if numbers else None


def _rules(asked: Asked, levels: list[tuple[Span, Value]]) -> list[tuple[list[Condition], Value]]:
    """Groups and actions pair off in order. One action may be left, and is for the rest."""
    spans = [span for span, _ in levels]
    groups = _groups(asked, spans)
    if not 0 <= len(levels) - len(groups) <= 1:
        raise Unclear(
            asked.request.span,
            "Who should get what? Say each group with its action, then what the rest get.",
        )
    spare = range(len(levels)) if len(levels) > len(groups) else [len(levels)]
    rest = min(reversed(spare), key=lambda index: _distance(asked, groups, spans, index))
    paired = zip(groups, levels[:rest] + levels[rest + 1 :], strict=True)
    rules = [(asked.group(group), level) for group, (_, level) in paired]
    return [*rules, ([], levels[rest][1] if rest < len(levels) else asked.schema.control)]


def _groups(asked: Asked, levels: list[Span]) -> list[Span]:
    """The filter in each stretch of text between two actions."""
    start, end = asked.request.span
    stretches = zip([start, *(s[1] for s in levels)], [*(s[0] for s in levels), end], strict=True)
    groups = []
    for stretch in stretches:
        hints = [hint for hint in asked.spans("filter") if overlaps(hint, [stretch])]
        outside = [(0, stretch[0]), (stretch[1], len(asked.text))]
        if read := asked.linked.filters(outside).spans:
            low, high = min(span[0] for span in read + hints), max(span[1] for span in read + hints)
            groups.append((max(low, stretch[0]), min(high, stretch[1])))
    return groups


def _distance(asked: Asked, groups: list[Span], levels: list[Span], rest: int) -> int:
    """How far groups stand from their actions. A group after "except" leaves its neighbour."""
    total = 0
    for group, span in zip(groups, levels[:rest] + levels[rest + 1 :], strict=True):
        between = asked.text[min(group[1], span[1]) : max(group[0], span[0])]
        total += len(between.split()) + 8 * len(re.findall(r"[,;.]|\b(?:and|else)\b", between))
        total += 50 * bool(span < group and EVERYONE_BUT.search(between))
    return total


def money(asked: Asked) -> dict[str, Any]:
    said: dict[str, list[float]] = {"cost": [], "worth": [], "": []}
    for span in asked.mentions("number"):
        said[_kind_of_amount(asked, span)].append(whole(asked.message.number(span) or 0))
    found: dict[str, Any] = {"outcome_value": said["worth"][0]} if said["worth"] else {}
    amounts = said["cost"]
    if not amounts:
        return found
    action = asked.schema.columns[asked.schema.action]
    if not action.levels:
        return found | {"cost_per_unit": amounts[0]}
    levels = [level for _, level in _levels(asked)]
    paid = [level for level in action.levels if level != asked.schema.control]
    if not levels and len(amounts) == 1:
        levels = [*paid]
    if len(amounts) == 1:
        amounts *= len(levels)
    if len(amounts) != len(levels):
        raise Unclear(asked.request.span, "Which action costs what? Say each with its cost.")
    return found | {"costs": dict(zip(map(str, levels), amounts, strict=True))}


def _kind_of_amount(asked: Asked, number: Span) -> str:
    """The word just before an amount says most about it; failing that, the router does."""
    marked = next((slot.label for slot in asked.request.slots if overlaps(number, [slot[1:]])), "")
    if WORTH.search(asked.text, 0, number[0]):
        return "worth"
    if COSTS.search(asked.text, 0, number[0]):
        return "cost"
    if marked in ("cost", "worth"):
        return marked
    trails = any(0 < number[0] - end <= 3 for _, end in asked.mentions("level"))  # "coupon 8"
    return "cost" if trails else ""


def stated_money(asked: Asked) -> list[Action]:
    if not (parameters := money(asked)):
        raise Unclear(asked.request.span, "What does an action cost, or what is an outcome worth?")
    return [Do(intent="set_money", parameters=parameters)]
