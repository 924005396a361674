"""Lines with bands, for doses, budgets and anything else along a number line."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tools.charts import theme
from tools.charts.series import Scale, Series, alt_text, colours, keys, span
from tools.charts.theme import MUTED, PAD, Json, escape, shorten, text_width, tint
from tools.result import Chart

DASHES = ("solid", "dash", "dot", "dashdot")


@dataclass(frozen=True)
class Mark:
    """A place worth naming, such as today's spend: a point, or with no `y` a vertical line."""

    label: str
    x: float
    y: float | None = None


def curve_chart(
    title: str,
    x: Sequence[float],
    series: Sequence[Series],
    x_scale: Scale,
    scale: Scale,
    subtitle: str = "",
    marks: Sequence[Mark] = (),
    reference: float | None = None,
) -> Chart:
    """A line for each series over rising `x`, broken where a value is None."""
    x = [float(point) for point in x]
    heights = [mark.y for mark in marks if mark.y is not None]
    across = span([], *x, *(mark.x for mark in marks), margin=0.04)
    y_axis = scale.axis(*span(series, *heights, *[reference or 0] * (reference is not None)), 5)
    left = PAD + 4 + max(text_width(scale.write(tick, 6), 12) for tick in y_axis["tickvals"])
    subtitle = f"{scale.heading}. {subtitle}" if subtitle else scale.heading
    layout = theme.layout(title, subtitle, 220, keys=keys(series), left=left, right=24, bottom=54)
    layout["xaxis"] = x_scale.axis(*across, ticks=5) | {"showgrid": False}
    if all(point.is_integer() for point in x):
        _keep_whole_ticks(layout["xaxis"])
    layout["yaxis"] = y_axis
    layout["annotations"] += [
        x_scale.caption(left),
        *(_name(mark, across, y_axis) for mark in marks),
    ]
    layout["shapes"] = [_rule("x", mark.x, "dot") for mark in marks if mark.y is None]
    if reference is not None:
        layout["shapes"].append(_rule("y", reference, "solid"))
    drawn = list(zip(series, colours(series), strict=True))
    traces = [band for one, colour in drawn for band in _bands(x, one, colour)]
    traces += [_line(x, one, colour, lane) for lane, (one, colour) in enumerate(drawn)]
    traces += [_point(mark.x, mark.y) for mark in marks if mark.y is not None]
    labels = [f"at {x_scale.write(point)}" for point in x]
    text = alt_text(f"{title}, by {x_scale.heading}", labels, series, scale)
    return Chart(title, text, {"data": traces, "layout": layout})


def _keep_whole_ticks(axis: Json) -> None:
    whole = [index for index, tick in enumerate(axis["tickvals"]) if tick.is_integer()]
    for key in ("tickvals", "ticktext"):
        axis[key] = [axis[key][index] for index in whole]


def _line(x: list[float], one: Series, colour: str, lane: int) -> Json:
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": x,
        "y": [None if value is None else float(value) for value in one.values],
        "line": {"color": colour, "width": 2.5, "dash": DASHES[lane % len(DASHES)]},
        "marker": {"size": 7 if len(x) <= 16 else 3},
    }


def _bands(x: list[float], one: Series, colour: str) -> list[Json]:
    bands = []
    for known, run in groupby(zip(x, one.intervals or (), strict=False), lambda at: bool(at[1])):
        ends = [(point, interval) for point, interval in run if interval]
        outline = [(point, low) for point, (low, _) in ends]
        outline += [(point, high) for point, (_, high) in reversed(ends)]
        if known:
            bands.append(
                {
                    "type": "scatter",
                    "mode": "lines",
                    "x": [point for point, _ in outline],
                    "y": [float(end) for _, end in outline],
                    "fill": "toself",
                    "fillcolor": tint(colour, 0.16),
                    "line": {"width": 0 if len(ends) > 1 else 5, "color": tint(colour, 0.3)},
                }
            )
    return bands


def _point(x: float, y: float) -> Json:
    marker = {"color": theme.ORANGE, "size": 12, "symbol": "diamond"}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [float(x)],
        "y": [float(y)],
        "marker": marker,
    }


def _rule(axis: str, at: float, dash: str) -> Json:
    other = "y" if axis == "x" else "x"
    ends = {f"{axis}0": float(at), f"{axis}1": float(at), f"{other}0": 0, f"{other}1": 1}
    line = {"color": MUTED, "width": 1, "dash": dash}
    return {"type": "line", "layer": "between", "line": line, f"{other}ref": "paper", **ends}


def _name(mark: Mark, across: tuple[float, float], y_axis: Json) -> Json:
    on_left = mark.x > sum(across) / 2
    place: Json = {"xanchor": "right", "xshift": -8} if on_left else {"xshift": 8}
    if mark.y is None:
        place |= {"yref": "paper", "y": 1}
    else:
        low, high = y_axis["range"]
        near_ticks = mark.y < low + 0.15 * (high - low)
        place |= {"y": float(mark.y), "yshift": 24 if near_ticks else -10}
    text = escape(shorten(mark.label, 160, 12))
    return theme.note(
        text, 12, x=float(mark.x), yanchor="top", bgcolor=tint("#FFFFFF", 0.7), **place
    )
