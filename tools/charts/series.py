"""What the chart builders take: series of figures, and the scale that they are measured on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tools.charts.theme import GRID, MUTED, PAD, PALETTE, WIDTH, Json, escape, shorten
from tools.figures import CURRENCIES, Interval, amount, number, outcome_name, significant
from tools.table import Schema

ALT_TEXT_LIMIT = 1000  # Slack's, for an uploaded image


@dataclass(frozen=True)
class Series:
    """One figure for each label or point. None stands for a figure that the data cannot give."""

    name: str
    values: Sequence[float | None]
    intervals: Sequence[Interval | None] | None = None
    colour: str | None = None  # by default the palette's next
    faded: Sequence[bool] | None = None  # drawn grey: a baseline, a column left out

    def interval(self, index: int) -> Interval | None:
        return self.intervals[index] if self.intervals else None

    @property
    def extent(self) -> list[float]:
        ends = [end for interval in self.intervals or () if interval for end in interval]
        return [float(value) for value in (*self.values, *ends) if value is not None]


@dataclass(frozen=True)
class Scale:
    """An axis. With the unit "%" or "points" its values are fractions."""

    title: str
    unit: str = ""
    signed: bool = False  # a change, written with its plus sign

    def write(self, value: float, digits: int = 3) -> str:
        value = float(value)
        if self.unit in ("%", "points"):
            text = number(round(100 * value, digits), digits) + "%" * (self.unit == "%")
        else:
            text = amount(value, self.unit if self.unit.lower() in CURRENCIES else "", digits)
        return "+" * (self.signed and value > 0 and text != "0") + text

    def write_column(self, values: Sequence[float]) -> list[str]:
        """Figures to stand under one another, with the same decimals where they can be."""
        if self.unit not in ("%", "points"):
            return _padded([self.write(value) for value in values])
        largest = max(map(abs, values), default=0)
        decimals = 1 if largest >= 0.03 else 2 if largest >= 0.003 else 3
        sign, unit = "+" * self.signed, "%" * (self.unit == "%")
        return [f"{100 * value:{sign}z.{decimals}f}{unit}".replace("-", "−") for value in values]

    @property
    def heading(self) -> str:
        if self.unit in ("", "%") or self.unit.lower() in CURRENCIES or self.unit in self.title:
            return self.title
        return f"{self.title} ({'percentage ' * (self.unit == 'points')}{self.unit})"

    def axis(self, low: float, high: float, ticks: int = 4) -> Json:
        marks = round_marks(low, high, ticks)
        return {
            "type": "linear",
            "range": [low, high],
            "tickvals": marks,
            "ticktext": [escape(self.write(mark, 6)) for mark in marks],
            "tickangle": 0,
            "tickfont": {"size": 12, "color": MUTED},
            "gridcolor": GRID,
            "zeroline": False,
        }

    def caption(self, left: float) -> Json:
        """The title under a horizontal axis, centred on the whole picture so that it fits."""
        return {
            "text": escape(shorten(self.heading, WIDTH - 2 * PAD, 12)),
            "font": {"size": 12, "color": MUTED},
            "showarrow": False,
            "xref": "paper",
            "x": 0,
            "xanchor": "center",
            "xshift": WIDTH / 2 - left,
            "yref": "paper",
            "y": 0,
            "yanchor": "top",
            "yshift": -22,
        }


def _padded(figures: list[str]) -> list[str]:
    decimals = [len(figure.partition(".")[2]) for figure in figures]
    most = max(decimals, default=0)
    if not 0 < most <= 2:
        return figures
    pairs = zip(figures, decimals, strict=True)
    return [figure + "." * (not has) + "0" * (most - has) for figure, has in pairs]


def outcome_scale(schema: Schema) -> Scale:
    """For levels of the outcome."""
    if schema.binary_outcome:
        return Scale(f"Rate of {outcome_name(schema)}", "%")
    return Scale(f"Average {outcome_name(schema)}", schema.columns[schema.outcome].unit)


def change_scale(schema: Schema) -> Scale:
    """For effects on the outcome."""
    unit = "points" if schema.binary_outcome else schema.columns[schema.outcome].unit
    return Scale(f"Change in {outcome_name(schema)}", unit, signed=True)


def round_marks(low: float, high: float, most: int) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, with about `most` steps across the range."""
    rough = (high - low) / (most + 0.9)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [significant(count * step, 12) for count in counts]


def span(series: Sequence[Series], *also: float, margin: float = 0.06) -> Interval:
    values = [value for one in series for value in one.extent] + list(also) or [0.0]
    low, high = min(values), max(values)
    room = margin * (high - low) or 0.1 * abs(high) or 1
    return low - room, high + room


def colours(series: Sequence[Series]) -> list[str]:
    return [one.colour or PALETTE[index % len(PALETTE)] for index, one in enumerate(series)]


def keys(series: Sequence[Series]) -> list[tuple[str, str]]:
    """The legend, which a lone series does without."""
    named = [(one.name, colour) for one, colour in zip(series, colours(series), strict=True)]
    return named if len(named) > 1 else []


def alt_text(title: str, labels: Sequence[str], series: Sequence[Series], scale: Scale) -> str:
    parts = [f"{title}. {scale.heading}."]
    for one in series:
        pairs = zip(labels, one.values, strict=True)
        shown = [f"{label}: {scale.write(value)}" for label, value in pairs if value is not None]
        parts.append(f"{one.name}: " * (len(series) > 1) + ("; ".join(shown) or "no figure") + ".")
    return cut_for_slack(" ".join(parts))


def cut_for_slack(text: str) -> str:
    return text if len(text) <= ALT_TEXT_LIMIT else text[: ALT_TEXT_LIMIT - 1] + "…"
