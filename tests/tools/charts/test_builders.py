import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest

from tools.charts.bars import bar_chart
from tools.charts.curves import Mark, curve_chart
from tools.charts.intervals import interval_chart
from tools.charts.series import Scale, Series

MARKUP = '<a href="x">win</a> %{x} $a$ &lt;'


def charts(text, values, intervals=None):
    series = [Series(text, values, intervals), Series("other", values)]
    labels, scale = [f"{text} {at}" for at in range(len(values))], Scale(text, text)
    x = np.arange(len(values))
    return [
        bar_chart(text, labels, series, scale, text),
        interval_chart(text, labels, series, scale, text),
        curve_chart(text, x, series, scale, scale, text, [Mark(text, 0), Mark(text, 0, 1)]),
    ]


@pytest.mark.parametrize(
    "values", [[1, None, -2.5], [0, 0], [None], np.float32([1e-9, 3e-9]), np.array([4e12])]
)
def test_figures_are_plain_json_that_plotly_accepts(values):
    intervals = [None if value is None else (value - 1e-9, value + 1e-9) for value in values]
    for chart in charts("Spend", values, intervals):
        go.Figure(json.loads(json.dumps(chart.figure, allow_nan=False)))


def test_users_text_never_becomes_markup():
    for chart in charts(MARKUP, [1, 2]):
        drawn = json.dumps(chart.figure)
        assert set(re.findall(r"</?(\w+)", drawn)) <= {"b", "br", "span"}
        assert "&lt;a" in drawn and "&amp;lt;" in drawn
        assert "%{" not in drawn and "$" not in drawn


def test_twenty_long_labels_stay_distinct_and_legible_on_a_phone():
    labels = [f"Loyalty bundle {at} with {'free shipping and ' * 4}gift wrap" for at in range(20)]
    chart = bar_chart("Offers", labels, [Series("Today", [0.05] * 20)], Scale("Share", "%"))
    layout = chart.figure["layout"]
    shown = {note["text"] for note in layout["annotations"] if "Loyalty" in note["text"]}

    assert len(shown) == 20
    assert min(note["font"]["size"] for note in layout["annotations"]) * 360 / layout["width"] > 10
    assert len(chart.alt_text) <= 1000


def test_alt_text_gives_the_figures_in_their_units():
    series = [Series("Effect", [0.041, None])]
    chart = interval_chart("Lift", ["coupon", "call"], series, Scale("Change", "points", True))
    assert chart.alt_text == "Lift. Change (percentage points). coupon: +4.1."
    assert "the data cannot say" in json.dumps(chart.figure)


def test_a_column_of_figures_shares_its_decimals():
    assert Scale("Gain", signed=True).write_column([7.51, 6.5, -2]) == ["+7.51", "+6.50", "−2.00"]
