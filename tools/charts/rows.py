"""The frame of bar and interval charts: labels on the left, figures on the right."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tools.charts import theme
from tools.charts.series import Scale, Series, alt_text, colours, keys
from tools.charts.theme import GREY, LINE, MUTED, PAD, WIDTH, Json, escape, text_width
from tools.figures import Interval
from tools.result import Chart

WIDEST_BESIDE = 140  # a longer label goes above its marks, where it has the whole width
LANE = 18
MANY_ROWS = 8  # beyond this, rows close up and labels keep to one line if they stay distinct


@dataclass(frozen=True)
class Rows:
    """The y axis counts pixels down from the top, so rows are as tall as their labels need."""

    labels: Sequence[str]
    series: Sequence[Series]
    scale: Scale

    @cached_property
    def widest(self) -> float:
        return max(map(text_width, self.labels), default=0)

    @property
    def beside(self) -> bool:
        return self.widest <= WIDEST_BESIDE

    @cached_property
    def lines(self) -> list[list[str]]:
        single = [theme.wrap(label, WIDTH - 2 * PAD, most=1) for label in self.labels]
        if len(single) > MANY_ROWS and len(set(map(tuple, single))) == len(set(self.labels)):
            return single
        return [theme.wrap(label, WIDTH - 2 * PAD) for label in self.labels]

    @cached_property
    def tops(self) -> list[float]:
        """Where each row's marks begin, and then the height of them all."""
        gap = 14 if len(self.labels) <= MANY_ROWS else 8 if len(self.series) > 1 else 4
        tops, y = [], gap / 2
        for lines in self.lines:
            y += 0 if self.beside else LINE * len(lines)
            tops.append(y)
            y += LANE * len(self.series) + gap
        return [*tops, y - gap / 2]

    def middle(self, row: int, lane: int) -> float:
        return self.tops[row] + LANE * (lane + 0.5)

    def points(self, lane: int) -> Json:
        """One series' positions and whiskers, as trace attributes."""
        one, colour = self.series[lane], colours(self.series)[lane]
        shown = [(row, float(value)) for row, value in enumerate(one.values) if value is not None]
        trace: Json = {
            "x": [value for _, value in shown],
            "y": [self.middle(row, lane) for row, _ in shown],
            "marker": {"color": [GREY if one.faded and one.faded[r] else colour for r, _ in shown]},
        }
        if one.intervals:
            ends = [(value, one.interval(row) or (value, value)) for row, value in shown]
            trace["error_x"] = {
                "array": [float(high - value) for value, (_, high) in ends],
                "arrayminus": [float(value - low) for value, (low, _) in ends],
                "width": 0,
            }
        return trace

    def chart(
        self, title: str, subtitle: str, traces: list[Json], extent: Interval, line: float | None
    ) -> Chart:
        shown = {
            self.middle(row, lane): value
            for lane, one in enumerate(self.series)
            for row, value in enumerate(one.values)
            if value is not None
        }
        written = list(zip(shown, self.scale.write_column(list(shown.values())), strict=True))
        left = PAD + (self.widest + 10 if self.beside else 6)
        right = PAD + 10 + max((text_width(text) for _, text in written), default=0)
        layout = theme.layout(
            title,
            subtitle,
            self.tops[-1],
            keys=keys(self.series),
            left=left,
            right=right,
            bottom=54,
        )
        layout["xaxis"] = self.scale.axis(*extent, ticks=3 if max(map(abs, extent)) >= 1e4 else 4)
        layout["yaxis"] = {"range": [self.tops[-1], 0], "visible": False}
        layout["annotations"] += [self.scale.caption(left), *self._labels(left), *self._gaps()]
        place: Json = {"xref": "paper", "x": 1, "xanchor": "right", "xshift": right - PAD}
        layout["annotations"] += [
            theme.note(f"<b>{escape(text)}</b>", y=y, **place) for y, text in written
        ]
        if line is not None:
            ends = {"x0": line, "x1": line, "y0": 0, "y1": self.tops[-1], "layer": "between"}
            layout["shapes"] = [{"type": "line", "line": {"color": MUTED, "width": 1}, **ends}]
        text = alt_text(title, self.labels, self.series, self.scale)
        return Chart(title, text, {"data": traces, "layout": layout})

    def _labels(self, left: float) -> list[Json]:
        notes = []
        for top, lines in zip(self.tops, self.lines, strict=False):
            y = top + (LANE * len(self.series) if self.beside else -LINE * len(lines)) / 2
            place: Json = {"xref": "paper", "x": 0, "xshift": PAD - left, "y": y}
            notes.append(theme.note("<br>".join(lines), yanchor="middle", bgcolor="white", **place))
        return notes

    def _gaps(self) -> list[Json]:
        place = {"xref": "paper", "x": 0, "xshift": 4, "bgcolor": "white"}
        return [
            theme.note("<i>the data cannot say</i>", 12, MUTED, y=self.middle(row, lane), **place)
            for lane, one in enumerate(self.series)
            for row, value in enumerate(one.values)
            if value is None
        ]
