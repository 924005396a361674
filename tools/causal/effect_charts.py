"""Effects as a picture: intervals for a list of actions, a curve for amounts."""

from tools.causal.effects import Effects, Level
from tools.charts.curves import Mark, curve_chart
from tools.charts.intervals import interval_chart
from tools.charts.series import Scale, Series, change_scale
from tools.charts.theme import MUTED, PALETTE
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
    subtitle = f"Against {action_name(effects.baseline, schema)}"
    if not isinstance(effects.baseline, str) and sum(level.supported for level in told) > 3:
        return [_curve(effects, schema, title, subtitle)]
    shown = effects.highlights(others, MOST_ROWS, schema.sign)
    if len(shown) < len(others):
        subtitle += f"; {len(shown)} of {len(others)} actions"
    labels = [action_name(level.value, schema) for level in shown]
    if any(level.supported for level in shown):
        notes = ["" if level.supported else " (comparable rows)" for level in shown]
        labels = [label + note for label, note in zip(labels, notes, strict=True)]
    else:
        subtitle += ", only for rows that can be compared"
    series = _series(effects, shown, comparable=True)
    return [interval_chart(title, labels, series, change_scale(schema), subtitle)]


def _curve(effects: Effects, schema: Schema, title: str, subtitle: str) -> Chart:
    known = [index for index, level in enumerate(effects.levels) if level.supported]
    shown = effects.levels[known[0] : known[-1] + 1]
    marks = [
        Mark(action_name(level.value, schema), float(level.value), level.effect)
        for level in shown
        if level.supported and level.value == effects.action_level
    ]
    axis = Scale(schema.action, schema.columns[schema.action].unit)
    if schema.stops_on_success:
        axis = Scale(f"Up to this many {axis.unit or 'attempts'}")
    doses, series = [float(level.value) for level in shown], _series(effects, shown)
    return curve_chart(title, doses, series, axis, change_scale(schema), subtitle, marks, 0)


def _series(effects: Effects, levels: list[Level], comparable: bool = False) -> list[Series]:
    own = [(comparable and level.among_comparable) or level for level in levels]
    everyone = {level.value: level for level in effects.everyone if level.supported}
    lines = [("This group", own, PALETTE[0])]
    if any(level.value in everyone for level in levels):
        blank = Level(value=0, supported=False)
        lines.append(("Everyone", [everyone.get(level.value, blank) for level in levels], MUTED))
    return [
        Series(
            name,
            [one.effect for one in found],
            [one.effect_interval for one in found] if effects.show_error else None,
            colour,
        )
        for name, found, colour in lines
    ]
