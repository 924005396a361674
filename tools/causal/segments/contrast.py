"""One action against a baseline, row by row, and which such contrasts are worth showing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tools.arrays import Array
from tools.causal.effects import MOST_UNSUPPORTED, Comparison, Level
from tools.causal.study import Arm, Study
from tools.figures import action_name
from tools.refusal import Refusal, blaming
from tools.table import SMALLEST_GROUP, Value

MOST_ACTIONS = 4
SAMPLE = 50_000


@dataclass(frozen=True)
class Contrast:
    study: Study
    action: Value
    baseline: Value
    arms: tuple[Arm, Arm]

    @cached_property
    def gap(self) -> Array:
        gap: Array = self.arms[0].raw - self.arms[1].raw
        return gap

    @cached_property
    def supported(self) -> Array:
        supported: Array = self.arms[0].supported & self.arms[1].supported
        return supported

    def fewest(self, rows: Array) -> int:
        """How many of these rows got the rarer of the two."""
        return min(int(np.count_nonzero(arm.got[rows])) for arm in self.arms)

    def level(self, rows: Array) -> Level:
        """The very figures that the effect tools give for these rows."""
        mask = np.zeros(len(self.study.folds), bool)
        mask[rows] = True
        return Comparison(self.study, mask, self.baseline).level(self.action)


def all_contrasts(
    study: Study, rows: Array, action: Value | None, baseline: Value | None
) -> list[Contrast]:
    """The action asked for, or else every one on the menu, the commonest first."""
    schema = study.table.schema
    base = _resolved(study, schema.control if baseline is None else baseline, "baseline")
    actions = study.actions if action is None else [_resolved(study, action, "action_level")]
    if action is not None and baseline is None and actions == [base]:
        actions = study.actions  # naming the control asks how the others compare with it
    if actions == [base] and len(study.actions) > 1:
        name = action_name(base, schema)
        raise Refusal(f"That compares {name} with itself. Name another action.", "action_level")
    against = study.arm(base)
    contrasts = [Contrast(study, a, base, (study.arm(a), against)) for a in actions if a != base]
    some = rows[:: len(rows) // SAMPLE + 1]
    return sorted(contrasts, key=lambda contrast: -float(contrast.arms[0].got[some].sum()))


def main_contrasts(contrasts: list[Contrast], rows: Array) -> list[Contrast]:
    """The commonest few categories, or the one step along a scale that is best measured.

    The size of the effect plays no part, so the choice does not flatter it.
    """
    if not contrasts or isinstance(contrasts[0].action, str):
        return contrasts[:MOST_ACTIONS]
    some = rows[:: len(rows) // SAMPLE + 1]

    longest = max(abs(float(one.action) - float(one.baseline)) for one in contrasts)

    def merit(contrast: Contrast) -> tuple[bool, float]:
        one, other = contrast.arms
        usable = some[one.supported[some] & other.supported[some]]
        if contrast.fewest(usable) < SMALLEST_GROUP:
            return False, 0
        step = abs(float(contrast.action) - float(contrast.baseline))
        trifling = contrast.study.continuous and step < longest / 4
        covered = len(usable) >= (1 - MOST_UNSUPPORTED / 5) * len(some)
        error = float(np.std(one.raw[usable] - other.raw[usable])) / len(usable) ** 0.5
        # Returns usually diminish, so twice the step counts for less than twice as much.
        return covered and not trifling, step**0.75 * len(usable) / (error + 1e-12)

    return [max(contrasts, key=merit)]


def _resolved(study: Study, value: Value, parameter: str) -> Value:
    with blaming(parameter):
        return study.resolve(value)
