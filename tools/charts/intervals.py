"""Dots with the range that each is likely to lie in, for effects."""

from collections.abc import Sequence

from tools.charts.rows import Rows
from tools.charts.series import Scale, Series, colours, span
from tools.charts.theme import tint
from tools.result import Chart

SYMBOLS = ("circle", "diamond", "square", "triangle-up")


def interval_chart(
    title: str,
    labels: Sequence[str],
    series: Sequence[Series],
    scale: Scale,
    subtitle: str = "",
    reference: float | None = 0,
) -> Chart:
    """A row for each label, with a dot for each series and a line down the `reference`."""
    rows = Rows(labels, series, scale)
    traces = []
    for lane, colour in enumerate(colours(series)):
        trace = {"type": "scatter", "mode": "markers", "cliponaxis": False, **rows.points(lane)}
        trace["marker"] |= {
            "size": 12,
            "symbol": SYMBOLS[lane % len(SYMBOLS)],
            "line": {"color": "white", "width": 1},
        }
        if "error_x" in trace:
            trace["error_x"] |= {"color": tint(colour, 0.4), "thickness": 5}
        traces.append(trace)
    extent = span(series) if reference is None else span(series, reference)
    return rows.chart(title, subtitle, traces, extent, reference)
