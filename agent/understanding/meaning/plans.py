"""Plans that people describe, and what they say things cost."""

import re
from itertools import groupby
from typing import Any

from agent.actions import Action, Do
from agent.understanding.meaning.asked import Asked, Span, Unclear, cover, overlaps
from tools.conditions import Condition
from tools.table import Value

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
EVERYONE_BUT = re.compile(
    r"\b(except|apart from|other than|unless|but)\W*(for\W*)?$", re.IGNORECASE
)
NOTHING = re.compile(r"\b(nothing|none|no one|nobody)\b", re.IGNORECASE)


def described_plan(asked: Asked) -> list[Action]:
    levels = _levels(asked)
    if not levels:
        raise Unclear(asked.request.span, "Who should get what? Name each group and its action.")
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
    slots = [slot[1:] for slot in asked.request.slots]
    loose = [span for span in asked.mentions("level") if not overlaps(span, slots)]
    found = {span: asked.level(span) for span in asked.spans("level") + loose}
    for word in NOTHING.finditer(asked.text, *asked.request.span):
        if not overlaps(word.span(), [*found, *slots]):
            found[word.span()] = asked.schema.control
    return sorted((span, level) for span, level in found.items() if level is not None)


def _rule_number(asked: Asked) -> int | None:
    numbers = asked.numbers("rule_number")
    numbers += [
        index
        for index, word in enumerate(ORDINALS, 1)
        if re.search(rf"\b{word} (rule|segment|row|line)\b", asked.words(), re.IGNORECASE)
    ]
    return int(numbers[0]) if numbers else None


def _rules(asked: Asked, levels: list[tuple[Span, Value]]) -> list[tuple[list[Condition], Value]]:
    """Each group takes the nearest action that is left. The one that remains is for the rest."""
    parts = sorted(
        [(span, True) for span in asked.spans("filter")] + [(s, False) for s, _ in levels]
    )
    runs = groupby(parts, key=lambda part: part[1])
    groups = [
        part for is_group, run in runs if is_group for part in _split(asked, [s for s, _ in run])
    ]
    if not 0 <= len(levels) - len(groups) <= 1:
        raise Unclear(
            asked.request.span,
            "Who should get what? Say each group with its action, then what the rest get.",
        )
    # Groups and actions keep their order, so the only choice is which action is for the rest.
    spare = range(len(levels)) if len(levels) > len(groups) else [len(levels)]
    rest = min(reversed(spare), key=lambda index: _distance(asked, groups, levels, index))
    paired = zip(groups, levels[:rest] + levels[rest + 1 :], strict=True)
    rules = [(asked.group(group), level) for group, (_, level) in paired]
    return [*rules, ([], levels[rest][1] if rest < len(levels) else asked.schema.control)]


def _split(asked: Asked, spans: list[Span]) -> list[Span]:
    return [cover(spans)] if ";" not in asked.words(cover(spans)) else spans


def _distance(asked: Asked, groups: list[Span], levels: list[tuple[Span, Value]], rest: int) -> int:
    """How far apart groups and their actions stand. A group after "except" leaves its neighbour."""
    total = 0
    for group, (span, _) in zip(groups, levels[:rest] + levels[rest + 1 :], strict=True):
        between = asked.text[min(group[1], span[1]) : max(group[0], span[0])]
        total += len(between.split()) + 5 * len(re.findall(r"[,;.]", between))
        total += 50 * bool(span < group and EVERYONE_BUT.search(between))
    return total


def money(asked: Asked) -> dict[str, Any]:
    worth = asked.numbers("worth")
    found: dict[str, Any] = {"outcome_value": worth[0]} if worth else {}
    amounts = asked.numbers("cost")
    if not amounts:
        return found
    action = asked.schema.columns[asked.schema.action]
    if not action.levels:
        return found | {"cost_per_unit": amounts[0]}
    levels = [level for _, level in _levels(asked)]
    paid = [level for level in action.levels if level != asked.schema.control]
    if not levels and len(amounts) == 1:
        levels = paid
    if len(amounts) == 1:
        amounts *= len(levels)
    if len(amounts) != len(levels):
        raise Unclear(asked.request.span, "Which action costs what? Say each with its cost.")
    return found | {"costs": dict(zip(map(str, levels), amounts, strict=True))}


def stated_money(asked: Asked) -> list[Action]:
    if not (parameters := money(asked)):
        raise Unclear(asked.request.span, "What does an action cost, or what is an outcome worth?")
    return [Do(intent="set_money", parameters=parameters)]
