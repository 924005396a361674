"""Effects as a picture: intervals for a list of actions, a curve for amounts."""

from collections.abc import Sequence

from tools.causal.effects import Comparable, Effects, Level
from tools.charts.curves import Mark, curve_chart
from tools.charts.intervals import interval_chart
from tools.charts.series import Scale, Series, change_scale
from tools.charts.theme import MUTED, ORANGE
from tools.figures import action_name, outcome_name
from tools.result import Chart
from tools.table import Schema

MOST_ROWS = 12


def draw(effects: Effects, schema: Schema) -> list[Chart]:
    told = [level for level in effects.levels if level.supported or level.among_comparable]
    others = [level for level in told if level.value != effects.baseline]
    if not others:
        return []
    title = f"Effect of {schema.action} on {outcome_name(schema)}"
    subtitle, scale = f"Against {action_name(effects.baseline, schema)}", change_scale(schema)
    known = [level for level in told if level.supported]
    if not isinstance(effects.baseline, str) and len(known) > 3:
        places = [float(level.value) for level in effects.levels]
        ends = float(known[0].value), float(known[-1].value)
        shown = [
            one for one, x in zip(effects.levels, places, strict=True) if ends[0] <= x <= ends[1]
        ]
        marks = [
            Mark(action_name(level.value, schema), float(level.value), level.effect)
            for level in known
            if level.value == effects.action_level
        ]
        axis = Scale(schema.action, schema.columns[schema.action].unit)
        if schema.stops_on_success:
            axis = Scale(f"{schema.action}: up to this many {axis.unit or 'attempts'}")
        doses, series = [float(level.value) for level in shown], _series(effects, shown)
        return [curve_chart(title, doses, series, axis, scale, subtitle, marks, reference=0)]
    shown = effects.highlights(others, MOST_ROWS, schema.sign)
    if len(shown) < len(others):
        subtitle += f"; {len(shown)} of {len(others)} actions"
    if not any(level.supported for level in shown):
        subtitle += ", only for rows that can be compared"
    labels = [action_name(level.value, schema) for level in shown]
    series = _series(effects, shown, comparable=True)
    return [interval_chart(title, labels, series, scale, subtitle)]


def _series(effects: Effects, levels: list[Level], comparable: bool = False) -> list[Series]:
    def one(name: str, found: Sequence[Level | Comparable | None], colour: str | None) -> Series:
        values = [each.effect if each else None for each in found]
        intervals = [each.effect_interval if each else None for each in found]
        return Series(name, values, intervals if effects.show_error else None, colour)

    everyone = {level.value: level for level in effects.everyone}
    series = [
        one("This group" if effects.share < 1 else "Everyone", levels, None),
        one("Everyone", [everyone.get(level.value) for level in levels], MUTED),
    ]
    if comparable:
        series.append(one("Comparable rows", [level.among_comparable for level in levels], ORANGE))
    return [line for line in series if any(line.extent)] or series[:1]
