"""Groups and their effects: as JSON, in words and as a picture."""

import math
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from tools.causal.effects import Comparable
from tools.charts.intervals import interval_chart
from tools.charts.series import Series, change_scale
from tools.conditions import Condition
from tools.figures import (
    Interval,
    action_name,
    capitalised,
    likely,
    listing,
    outcome_name,
    signed,
)
from tools.groups import OTHERS
from tools.result import Chart, Finding, Result
from tools.table import Schema, Value

MOST_LINES = 10


class Segment(BaseModel, frozen=True):
    label: str
    conditions: list[Condition]  # the thread's among them
    rows: int
    action: Value
    effect: float | None
    effect_interval: Interval | None
    responds: Literal["most", "least"] | None  # set only where groups differ beyond chance
    comparable: int | None = Field(exclude=True)  # the rows that the effect is for, if not all

    def gains(self, schema: Schema) -> list[float]:
        return sorted(schema.sign * end for end in self.effect_interval or (-math.inf, math.inf))

    def change(self, schema: Schema) -> str:
        return signed(self.effect or 0, schema)

    def figure(self, schema: Schema) -> str:
        if self.effect is None or self.effect_interval is None:
            return "the data cannot say"
        among = f", among {self.comparable:,} comparable rows" if self.comparable else ""
        return f"{self.change(schema)} ({likely(self.effect_interval, schema)}{among})"


class Unsupported(BaseModel, frozen=True):
    """A group with no effect as a whole: rows like it seldom got the action, or the baseline."""

    conditions: list[Condition]
    rows: int
    action: Value
    among_comparable: Comparable | None


class Segments(Result, frozen=True):
    baseline: Value
    by: str | None
    differs: bool
    groups: list[Segment] = Field(exclude=True)
    other_actions: int  # left out, to be asked for by name
    show_error: bool = Field(exclude=True)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def segments(self) -> list[Segment]:
        return [group for group in self.groups if group.effect is not None and not group.comparable]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def unsupported(self) -> list[Unsupported]:
        return [_unsupported(group) for group in self.groups if group not in self.segments]

    @property
    def by_action(self) -> dict[Value, list[Segment]]:
        actions = dict.fromkeys(segment.action for segment in self.groups)
        return {action: [s for s in self.groups if s.action == action] for action in actions}

    def tell(self, schema: Schema) -> Finding:
        ranked = [parts for parts in self.by_action.values() if any(s.responds for s in parts)]
        ends = [(_end(parts, "most"), _end(parts, "least")) for parts in ranked]
        ends.sort(key=lambda pair: pair[1].gains(schema)[1] - pair[0].gains(schema)[0])
        verdict = " ".join(self._winner(best, worst, schema) for best, worst in ends[:2])
        return Finding(
            verdict=verdict or self._no_winner(schema),
            details=self._leave_alone(schema) + self._lines(schema),
            caveats=self._caveats(ranked, schema),
            explanation=(
                f"Each dot is what the action does to {outcome_name(schema)} in that group, "
                f"against {action_name(self.baseline, schema)}, and its bar is the likely range. "
                "Among many groups one always looks best by luck, so a group is named only when "
                "the gap is too large for that. A group that does well anyway is not the same as "
                "one that responds."
            ),
        )

    def _name(self, segment: Segment) -> str:
        if not self.by:
            return segment.label
        return f"{self.by} is {'anything else' if segment.label == OTHERS else segment.label}"

    def _winner(self, best: Segment, worst: Segment, schema: Schema) -> str:
        helps = schema.sign * (best.effect or 0) > 0
        action, other = action_name(best.action, schema), f"“{self._name(worst)}”"
        contrast = f"against {worst.change(schema)} for {other}"
        if helps and worst.gains(schema)[1] < 0:
            contrast = f"but it backfires for {other} ({worst.change(schema)})"
        return (
            f"{capitalised(action)} {'works best' if helps else 'does least harm'} for "
            f"“{self._name(best)}”, moving {outcome_name(schema)} by {best.figure(schema)}, "
            f"{contrast}."
        )

    def _no_winner(self, schema: Schema) -> str:
        known = [[s for s in parts if s.effect is not None] for parts in self.by_action.values()]
        if max(map(len, known)) < (2 if self.by else 1):
            return (
                "The data cannot say who responds most: too few groups have look-alike rows that "
                f"got both an action and {action_name(self.baseline, schema)}."
            )
        if self.by:
            return (
                f"The effect on {outcome_name(schema)} does not clearly differ by {self.by}: the "
                "gaps between groups are no larger than chance would give."
            )
        return (
            f"No group clearly responds more than another: the gaps in the effect on "
            f"{outcome_name(schema)} are no larger than chance would give."
        )

    def _leave_alone(self, schema: Schema) -> list[str]:
        lines = []
        for action, parts in self.by_action.items():
            top = max((s.gains(schema)[0] for s in parts if s.responds == "most"), default=0)
            # Shown to lose, or to gain at most a fraction of what the best group surely does.
            idle = [s for s in parts if s.gains(schema)[0] <= 0 < top / 2 - s.gains(schema)[1]]
            if idle and top > 0:
                names = listing([f"“{self._name(segment)}”" for segment in idle], most=4)
                lines.append(
                    f"Leave alone: {action_name(action, schema)} shows no gain for {names}"
                )
        return lines

    def _lines(self, schema: Schema) -> list[str]:
        shown = self.groups
        if len(shown) > MOST_LINES:
            first = sorted(shown, key=lambda s: (s.responds is None, -s.rows))[:MOST_LINES]
            shown = [segment for segment in shown if segment in first]
        lines = [f"{self._row(s, schema)}: {s.figure(schema)} · {s.rows:,} rows" for s in shown]
        return lines + [f"{len(self.groups) - len(shown)} more in the chart"] * (
            shown != self.groups
        )

    def _row(self, segment: Segment, schema: Schema) -> str:
        several = len(self.by_action) > 1
        return f"{action_name(segment.action, schema)} · " * several + segment.label

    def _compared(self, schema: Schema) -> str:
        actions = listing([action_name(action, schema) for action in self.by_action])
        return f"{actions} against {action_name(self.baseline, schema)}"

    def _caveats(self, ranked: list[list[Segment]], schema: Schema) -> list[str]:
        more = " Name another action to see its groups." * bool(self.other_actions)
        caveats = [f"Compares {self._compared(schema)}.{more}"]
        for parts in ranked:
            best = _end(parts, "most")
            if close := [f"“{self._name(s)}”" for s in parts if s is not best and _tied(s, best)]:
                caveats.append(
                    f"For {action_name(best.action, schema)}, {listing(close, most=3)} may respond "
                    "as much as the best group."
                )
        if self.unsupported:
            caveats.append(
                "Where some of a group almost never got one of the two actions, the figure is only "
                "for its comparable rows (marked * in the chart), or is left out."
            )
        return caveats

    def charts(self, schema: Schema) -> list[Chart]:
        if all(segment.effect is None for segment in self.groups):
            return []
        lanes = list(self.by_action.values()) if self.by else [self.groups]
        labels = [s.label if self.by else self._row(s, schema) for s in lanes[0]]
        partly = [any(s.comparable for s in row) for row in zip(*lanes, strict=True)]
        labels = [label + " *" * starred for label, starred in zip(labels, partly, strict=True)]
        series = [
            Series(
                action_name(parts[0].action, schema),
                [segment.effect for segment in parts],
                [segment.effect_interval for segment in parts] if self.show_error else None,
            )
            for parts in lanes
        ]
        title = "Who responds most" if self.differs else "No group stands out"
        title = f"The effect by {self.by}" if self.by else title
        subtitle = self._compared(schema)
        if len(self.by_action) > 1:
            subtitle = f"Each against {action_name(self.baseline, schema)}"
        subtitle = capitalised(subtitle) + ". * Comparable rows only" * any(partly)
        return [interval_chart(title, labels, series, change_scale(schema), subtitle)]


def _unsupported(group: Segment) -> Unsupported:
    found = None
    if group.comparable:
        figures = group.model_dump(include={"effect", "effect_interval"})
        found = Comparable(rows=group.comparable, **figures)
    return Unsupported(
        conditions=group.conditions, rows=group.rows, action=group.action, among_comparable=found
    )


def _end(parts: list[Segment], end: str) -> Segment:
    return next(segment for segment in parts if segment.responds == end)


def _tied(one: Segment, other: Segment) -> bool:
    if not (one.effect_interval and other.effect_interval):
        return False
    (low, high), (other_low, other_high) = one.effect_interval, other.effect_interval
    return abs(low + high - other_low - other_high) < math.hypot(high - low, other_high - other_low)
