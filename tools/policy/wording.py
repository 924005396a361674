"""Rules as a person would say them."""

from collections.abc import Sequence
from itertools import groupby

from tools.charts.series import Scale, change_scale
from tools.conditions import COMPARE, Condition
from tools.figures import Interval, action_name, outcome_change, outcome_name, plain, share
from tools.policy.rules import Rule
from tools.policy.terms import Terms, currency, money
from tools.table import Schema


def branches(conditions: Sequence[Condition], schema: Schema) -> list[tuple[str, str]]:
    """Each run of conditions on one column, as that column and a phrase."""
    runs = groupby(conditions, lambda condition: condition.column)
    return [(name, _phrase(list(run), schema)) for name, run in runs]


def who(conditions: Sequence[Condition], schema: Schema) -> str:
    """The conditions in one phrase, without those that a later one implies."""
    needed = [
        condition
        for index, condition in enumerate(conditions)
        if not any(_implies(later, condition) for later in conditions[index + 1 :])
    ]
    phrases = [phrase for _, phrase in branches(needed, schema)]
    return (", and " if any(" or " in each for each in phrases) else " and ").join(phrases)


def _implies(narrow: Condition, wide: Condition) -> bool:
    if narrow.column != wide.column or (narrow.or_blank and not wide.or_blank):
        return False
    if (narrow.op, narrow.value) == (wide.op, wide.value):
        return True
    inner, outer = set(narrow.values), set(wide.values)
    match narrow.op, wide.op:
        case "in", "in":
            return inner <= outer
        case "in", "not_in":
            return not inner & outer
        case "not_in", "not_in":
            return inner >= outer
    alike = narrow.op[0] == wide.op[0] and isinstance(narrow.value, str) == isinstance(
        wide.value, str
    )
    return alike and wide.op in COMPARE and COMPARE[wide.op](narrow.value, wide.value)


def rule_lines(rules: Sequence[Rule], schema: Schema) -> list[str]:
    lines = []
    for number, rule in enumerate(rules, 1):
        group = who(rule.conditions, schema) or "everyone" + " else" * (number > 1)
        size = "" if rule.share is None else f" ({share(rule.share)})"
        lines.append(f"{number}. {group} → {action_name(rule.action, schema)}{size}")
    return lines


def _phrase(run: list[Condition], schema: Schema) -> str:
    column = schema.columns[run[0].column]
    blank = column.has_blanks and all(condition.or_blank for condition in run)
    if len(run) == 1:
        alone = _familiar(run[0].model_copy(update={"or_blank": blank}), schema)
        return alone.describe(schema, most=len(alone.values) + 1)
    parts = [each.model_copy(update={"or_blank": False}).describe(schema) for each in run]
    rest = [part.removeprefix(f"{column.name} ") for part in parts[1:]]
    return ", ".join([parts[0], *rest]) + " or blank" * blank


def _familiar(condition: Condition, schema: Schema) -> Condition:
    """“is landline” for “is not mobile”, where the table holds nothing else."""
    column = schema.columns[condition.column]
    levels = column.levels or (["0", "1"] if column.type == "boolean" else [])
    if condition.op != "not_in" or not levels:
        return condition
    named = {plain(value) for value in condition.values}
    others = sorted(level for level in levels if level not in named)
    if not 0 < len(others) <= max(2, len(named)):
        return condition
    return Condition(column=column.name, op="in", value=[*others], or_blank=column.has_blanks)


def gain_text(gain: float, terms: Terms, schema: Schema) -> str:
    """A gain in the objective: 4.1 points, or $3.20 of net profit per row."""
    return _gain(gain, terms, schema) + f" of {terms.name} per row" * terms.in_money


def _gain(gain: float, terms: Terms, schema: Schema) -> str:
    return money(gain, schema) if terms.in_money else outcome_change(gain, schema)


def gain_range(interval: Interval, terms: Terms, schema: Schema) -> str:
    return f"likely {between(*(_gain(end, terms, schema) for end in interval))}"


def ranged_gain(gain: float, interval: Interval, terms: Terms, schema: Schema) -> str:
    return f"{gain_text(gain, terms, schema)} ({gain_range(interval, terms, schema)})"


def between(low: str, high: str) -> str:
    """Two figures as a range, with their unit said once."""
    return f"{low.partition(' ')[0]} to {high.removesuffix(' points')}"


def gain_scale(terms: Terms, schema: Schema) -> Scale:
    if terms.in_money:
        return Scale(f"Gain in {terms.name} per row", currency(schema), signed=True)
    way = "Gain" if schema.sign > 0 else "Fall"
    return Scale(f"{way} in {outcome_name(schema)}", change_scale(schema).unit, signed=True)
