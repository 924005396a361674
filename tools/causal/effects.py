"""Each action against a baseline, for some rows: a figure, or the reason that there is none."""

import math
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from tools.arrays import Array
from tools.causal.actions import cost_of
from tools.causal.estimates import Estimate, mean_interval
from tools.causal.study import Study, least_chance
from tools.figures import Interval
from tools.table import SMALLEST_GROUP, Value

MOST_UNSUPPORTED = 0.05
UNCHECKED_ERROR = 1.5  # of the model on an unsupported row, in standard deviations of the noise

Gap = Literal["few_rows", "no_lookalikes", "one_cluster"]


class Comparable(BaseModel, frozen=True):
    rows: int
    effect: float
    effect_interval: Interval


class Level(BaseModel, frozen=True):
    value: Value
    supported: bool
    mean: float | None = None
    interval: Interval | None = None
    effect: float | None = None
    effect_interval: Interval | None = None
    among_comparable: Comparable | None = None
    average_cost: float | None = None
    average_attempts: float | None = None  # where they stop on success
    gap: Gap | None = None  # why it is unsupported
    error: float = Field(default=0, exclude=True)  # of the effect


class Effects(BaseModel, frozen=True):
    baseline: Value
    levels: list[Level]
    action_level: Value | None
    everyone: list[Level]  # the same effects without the conditions, where there are any
    current_value: float
    change_from_today: float | None  # if all these rows got `action_level`
    change_from_today_interval: Interval | None
    share: float = Field(exclude=True)  # of the table's rows
    continuous: bool = Field(exclude=True)
    only_action: Value | None = Field(exclude=True)
    show_error: bool = Field(exclude=True)

    def highlights(self, levels: list[Level], most: int, sign: int) -> list[Level]:
        """The one asked for, with the best of named actions or an even spread of amounts."""
        if isinstance(self.baseline, str):
            levels = sorted(levels, key=lambda one: (not one.supported, -sign * (one.effect or 0)))
            kept = levels[:most]
        else:
            known = [level for level in levels if level.supported]
            spread = known if len(levels) > most and len(known) > 2 else levels
            places = np.linspace(0, len(spread) - 1, min(most, len(spread)))
            kept = [spread[round(place)] for place in places]
        return [level for level in levels if level in kept or level.value == self.action_level]


class Side:
    """One action, seen from the selected rows."""

    def __init__(self, study: Study, action: Value, mask: Array, rows: Array | slice) -> None:
        self.action, self.arm = action, study.arm(action)
        self.raw = self.arm.raw[rows]
        self.unsupported = mask & ~self.arm.supported
        self.takers = mask & self.arm.got.astype(bool, copy=False)
        self.count = int(np.count_nonzero(self.takers))
        # Few rows can all be quiet by luck, so allow for one large residual that was not seen.
        self.doubt = study.surprise / max(self.count, 1)
        if self.unsupported.any():
            # The model alone speaks for these rows, and nothing could show it to be wrong.
            chances = self.arm.chance[self.unsupported]
            unchecked = (1 - chances / least_chance(self.arm.got)).clip(0).sum() / len(self.raw)
            self.doubt = math.hypot(self.doubt, unchecked * UNCHECKED_ERROR * study.noise)


class Comparison:
    """The selected rows under a baseline, against which any action can be set."""

    def __init__(self, study: Study, mask: Array, baseline: Value) -> None:
        self.study, self.mask, self.size = study, mask, int(np.count_nonzero(mask))
        self.rows = slice(None) if self.size == len(mask) else np.flatnonzero(mask)
        self.clusters = None if study.clusters is None else study.clusters[self.rows]
        self.one_cluster = self.clusters is not None and not np.ptp(self.clusters)
        self.base = Side(study, baseline, mask, self.rows)

    def level(self, action: Value) -> Level:
        base = self.base
        side = base if action == base.action else Side(self.study, action, self.mask, self.rows)
        if gap := self._gap(side):
            comparable = None if side is base else self._among_comparable(side)
            return Level(value=action, supported=False, gap=gap, among_comparable=comparable)
        mean, effect = self._mean(side.raw, side.doubt), Estimate(0, 0, (0, 0))
        if side is not base:
            effect = self._effect(side)
        mean, made = mean.within(*self.study.limits), self._attempts(action)
        return Level(
            value=action,
            supported=True,
            mean=mean.value,
            interval=mean.interval,
            effect=effect.value,
            effect_interval=effect.interval,
            average_cost=cost_of([action if made is None else made], self.study.table.schema)[0],
            average_attempts=made,
            error=effect.error,
        )

    def brief(self, action: Value) -> Level:
        """The effect alone."""
        side = Side(self.study, action, self.mask, self.rows)
        if gap := self._gap(side):
            return Level(value=action, supported=False, gap=gap)
        value, error, ends = (0, 0, (0, 0)) if action == self.base.action else self._effect(side)
        return Level(value=action, supported=True, effect=value, effect_interval=ends, error=error)

    def _effect(self, side: Side) -> Estimate:
        effect = self._mean(side.raw - self.base.raw, math.hypot(side.doubt, self.base.doubt))
        return effect.within(*self._possible_change(side.action))

    def against_today(self, action: Value) -> Estimate:
        side = Side(self.study, action, self.mask, self.rows)
        return self._mean(side.raw - self.study.outcome[self.rows], side.doubt)

    def _mean(self, values: Array, doubt: float) -> Estimate:
        return mean_interval(values, self.clusters, doubt)

    def _gap(self, side: Side) -> Gap | None:
        if self.one_cluster:
            return "one_cluster"
        if side.count < SMALLEST_GROUP:
            return "few_rows"
        if (
            np.count_nonzero(side.unsupported | self.base.unsupported)
            > MOST_UNSUPPORTED * self.size
        ):
            return "no_lookalikes"
        return "few_rows" if self.base.count < SMALLEST_GROUP else None

    def _possible_change(self, action: Value) -> Interval:
        """One more attempt cannot undo a success."""
        schema, ends = self.study.table.schema, (action, self.base.action)
        if not schema.binary_outcome:
            return -math.inf, math.inf
        if not schema.stops_on_success or 0 in ends:
            return -1, 1
        change = self.study.arm(action).smooth[0] - self.base.arm.smooth[0]  # one way for all rows
        return -float(change <= 0), float(change >= 0)

    def _attempts(self, action: Value) -> float | None:
        if self.study.attempts is None:
            return None
        return float(self.study.attempts[self.study.actions.index(action)][self.rows].mean())

    def _among_comparable(self, side: Side) -> Comparable | None:
        if min(side.count, self.base.count) < SMALLEST_GROUP:
            return None
        # Rows that got many attempts are the ones that kept failing, so they are no fair group.
        found = self._on_takers(side) if self.study.attempts is None else self._where_both(side)
        if found is None or not math.isfinite(found[1].error):
            return None
        rows, effect = found[0], found[1].within(*self._possible_change(side.action))
        return Comparable(rows=rows, effect=effect.value, effect_interval=effect.interval)

    def _where_both(self, side: Side) -> tuple[int, Estimate] | None:
        both = self.mask & side.arm.supported & self.base.arm.supported
        counts = [int(np.count_nonzero(one.takers & both)) for one in (side, self.base)]
        if min(counts) < SMALLEST_GROUP:
            return None
        rows = np.flatnonzero(both)
        return len(rows), self._over(rows, side.arm.raw[rows] - self.base.arm.raw[rows], counts)

    def _on_takers(self, side: Side) -> tuple[int, Estimate] | None:
        """The effect on the rows that got the action, with baseline rows weighted to match them."""
        arm, base = side.arm, self.base.arm
        rows = np.flatnonzero((side.takers | self.base.takers) & base.supported)
        took = arm.got[rows].astype(float)
        match = base.got[rows] * arm.chance[rows].astype(float) / base.chance[rows]
        takers = int(np.count_nonzero(took))
        if min(takers, int(np.count_nonzero(match))) < SMALLEST_GROUP:
            return None
        matches = match.sum() ** 2 / np.square(match).sum()
        if matches < SMALLEST_GROUP / 2:
            return None
        residual = self.study.residual[rows]
        gain = arm.smooth[rows] + residual - base.smooth[rows]
        took, match = took / took.mean(), match / match.mean()
        gained, missed = np.mean(took * gain), np.mean(match * residual)
        scores = gained - missed + took * (gain - gained) - match * (residual - missed)
        return takers, self._over(rows, scores, [takers, matches])

    def _over(self, rows: Array, scores: Array, counts: list[int]) -> Estimate:
        clusters = None if self.study.clusters is None else self.study.clusters[rows]
        doubt = math.hypot(*(self.study.surprise / count for count in counts))
        return mean_interval(scores, clusters, doubt)
