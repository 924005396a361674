"""Horizontal bars, for shares and levels."""

from collections.abc import Sequence

from tools.charts.rows import LANE, Rows
from tools.charts.series import Scale, Series, span
from tools.charts.theme import INK
from tools.result import Chart


def bar_chart(
    title: str, labels: Sequence[str], series: Sequence[Series], scale: Scale, subtitle: str = ""
) -> Chart:
    """A row for each label, with a bar for each series."""
    rows = Rows(labels, series, scale)
    traces = []
    for lane in range(len(series)):
        trace = {"type": "bar", "orientation": "h", "width": LANE - 2, **rows.points(lane)}
        trace["marker"]["cornerradius"] = 2
        if "error_x" in trace:
            trace["error_x"] |= {"color": INK, "thickness": 1.5}
        traces.append(trace)
    low, high = span(series, 0, margin=0.02)
    negative = any(value < 0 for one in series for value in one.extent)
    chart = rows.chart(title, subtitle, traces, (low if negative else 0, high), line=0)
    chart.figure["layout"]["barmode"] = "overlay"
    return chart
