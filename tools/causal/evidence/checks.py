"""The checks behind “can I trust this?”. Each gives a sentence, and may alone make it weak."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from tools.arrays import Array
from tools.causal.effects import MOST_UNSUPPORTED, Level
from tools.causal.estimates import Z99
from tools.causal.evidence.balance import Gap, Weights, balance
from tools.causal.segments.contrast import Contrast, main_contrasts
from tools.figures import action_name, likely, listing, number, outcome_change, outcome_name, share
from tools.table import SMALLEST_GROUP, Schema, Value

Grade = Literal["strong", "fair", "weak"]

ENOUGH_ROWS, FEWEST_ROWS = 100, 30  # behind each action, once weighted
ENOUGH_EVENTS = 30
ENOUGH_CLUSTERS = 20
STURDY = 1.5  # an E-value that a modest hidden cause does not reach
RARE_ACTION = 0.01


class Check(BaseModel, frozen=True):
    name: str
    passed: bool
    detail: str
    fatal: bool = Field(default=False, exclude=True)


def grade(checks: list[Check]) -> Grade:
    failed = {check.name for check in checks if not check.passed}
    if any(check.fatal for check in checks) or {"balance", "placebo"} <= failed:
        return "weak"
    return "fair" if failed else "strong"


@dataclass(frozen=True)
class Evidence:
    schema: Schema
    offered: list[Contrast]
    rows: Array

    @cached_property
    def judged(self) -> list[Contrast]:
        """The actions in real use: the far ends of a scale are always thin, and are said to be."""
        usual = [float(contrast.arms[0].got[self.rows].mean()) for contrast in self.offered]
        ordered = not isinstance(self.offered[0].action, str)
        least = 0.4 * max(usual) if ordered else min(RARE_ACTION, max(usual))
        return [one for one, part in zip(self.offered, usual, strict=True) if part >= least]

    @cached_property
    def levels(self) -> dict[Value, Level]:
        return {contrast.action: contrast.level(self.rows) for contrast in self.judged}

    @cached_property
    def answerable(self) -> list[Contrast]:
        return [contrast for contrast in self.judged if self.levels[contrast.action].supported]

    @cached_property
    def main(self) -> list[Contrast]:
        return main_contrasts(self.answerable or self.judged, self.rows)

    @cached_property
    def headline(self) -> tuple[Contrast, Level]:
        """The clearest effect, since that is the one that people will act on."""
        pairs = [(contrast, self.levels[contrast.action]) for contrast in self.main]
        return max(pairs, key=lambda pair: abs(pair[1].effect or 0) / (pair[1].error or 1))

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        compared = [one for one in self.main if one.fewest(self.rows) >= SMALLEST_GROUP]
        return balance(compared, self.rows) if compared else {}

    @cached_property
    def randomised(self) -> bool:
        """Declared so, and not contradicted by the columns."""
        return self.schema.randomised and not any(gap.uneven_before for gap in self.gaps.values())

    def checks(self) -> list[Check]:
        first = [self._design(), self._overlap(), self._enough()]
        if self.headline[0].fewest(self.rows) < SMALLEST_GROUP:
            detail = "Too few rows got both actions to run this check."
            names = ("balance", "placebo", "hidden_cause")
            return first + [Check(name=name, passed=False, detail=detail) for name in names]
        return [*first, self._balance(), self._placebo(), self._hidden_cause()]

    def _named(self, contrasts: list[Contrast]) -> str:
        return listing([action_name(one.action, self.schema) for one in contrasts], most=4)

    def _columns(self, names: list[str]) -> str:
        shown = [name for name in names if self.schema.columns[name].visible]
        return listing(shown + ["a column that is turned off"] * (shown != names), most=4)

    def _design(self) -> Check:
        detail = "Actions were assigned at random."
        if not self.schema.randomised:
            detail = "Not declared a randomised test, so only recorded causes are allowed for."
        elif not self.randomised:
            uneven = self._columns([name for name, gap in self.gaps.items() if gap.uneven_before])
            detail = f"The test is declared random, but its groups differ in {uneven}."
        return Check(name="randomised", passed=self.randomised, detail=detail)

    def _overlap(self) -> Check:
        answered = {contrast.action for contrast in self.answerable}
        thin = [contrast for contrast in self.judged if contrast.action not in answered]
        baseline = action_name(self.judged[0].baseline, self.schema)
        detail = f"Nearly every kind of row had a chance of {baseline} and of each action in use."
        if thin:
            detail = (
                f"Too few of these rows got both {self._named(thin)} and {baseline} to compare."
            )
            missing = max(int((~contrast.supported[self.rows]).sum()) for contrast in thin)
            if missing >= max(SMALLEST_GROUP, MOST_UNSUPPORTED * len(self.rows)):
                detail = (
                    f"{'Up to ' * (len(thin) > 1)}{share(missing / len(self.rows))} of rows had "
                    f"almost no chance of {self._named(thin)}, or of {baseline}, so they have no "
                    "look-alikes to compare."
                )
        fatal = len(thin) > len(self.answerable)
        return Check(name="overlap", passed=not thin, detail=detail, fatal=fatal)

    def _enough(self) -> Check:
        study = self.main[0].study
        weights = [Weights.of(contrast, self.rows) for contrast in self.main]
        worth = int(min(pair.effective.min() for pair in weights))
        outcome, used = study.outcome[self.rows], np.any([w.plain.any(0) for w in weights], axis=0)
        events = int((outcome[used] != np.median(outcome)).sum())
        clusters = ENOUGH_CLUSTERS
        if study.clusters is not None:
            sides = (side > 0 for pair in weights for side in pair.plain)
            clusters = min(len(np.unique(study.clusters[self.rows[s]])) for s in sides)
        counted = f"about {worth:,}" if worth >= SMALLEST_GROUP else f"under {SMALLEST_GROUP}"
        detail = f"The smallest group compared is worth {counted} rows."
        if events < ENOUGH_EVENTS:
            name = outcome_name(self.schema)
            detail += f" In fewer than {ENOUGH_EVENTS} rows does {name} differ from the usual."
        if clusters < ENOUGH_CLUSTERS:
            detail += f" It spans fewer than {ENOUGH_CLUSTERS} independent clusters."
        passed = worth >= ENOUGH_ROWS and events >= ENOUGH_EVENTS and clusters >= ENOUGH_CLUSTERS
        fatal = worth < FEWEST_ROWS or min(events, clusters) < SMALLEST_GROUP
        return Check(name="enough_data", passed=passed, detail=detail, fatal=fatal)

    def _balance(self) -> Check:
        if not self.gaps:
            detail = "There are no columns in which to compare the groups."
            return Check(name="balance", passed=self.randomised, detail=detail)
        uneven = [name for name, gap in self.gaps.items() if gap.uneven_after]
        before = max(gap.before for gap in self.gaps.values())
        after = max(gap.after for gap in self.gaps.values())
        state = "are alike in every column, as far as chance allows"
        if uneven:
            state = f"still differ in {self._columns(uneven)}"
        detail = (
            f"Once adjusted, the groups {state}. The largest gap goes from {before:.2f} to "
            f"{after:.2f} standard deviations."
        )
        return Check(name="balance", passed=not uneven, detail=detail)

    def _placebo(self) -> Check:
        """The forecast under the baseline is fixed before acting, yet carries the confounding."""
        (contrast, level), name = self.headline, outcome_name(self.schema)
        forecast = contrast.arms[1].smooth[self.rows].astype(float)
        fake = Weights.of(contrast, self.rows).difference(forecast)
        negligible = max(abs(level.effect or 0) / 4, level.error)
        passed = abs(fake.value) <= max(Z99 * fake.error, negligible, 1e-9)
        detail = (
            f"On a stand-in for {name} that the action cannot have changed, weighting finds "
            f"{'no effect to speak of' if passed else 'a false effect'} "
            f"({outcome_change(round(fake.value, 5), self.schema)})."
        )
        return Check(name="placebo", passed=passed, detail=detail)

    def _hidden_cause(self) -> Check:
        (contrast, level), name = self.headline, outcome_name(self.schema)
        passed, action = self.randomised, self._named([contrast])
        if self.randomised:
            detail = "Random assignment rules out a hidden cause."
        elif level.effect_interval is None:
            detail = "There is no effect over all these rows to put to this test."
        elif level.effect_interval[0] <= 0 <= level.effect_interval[1]:
            ends = likely(level.effect_interval, self.schema)
            detail = (
                f"The effect of {action} is unclear ({ends}), so even a slight hidden cause could "
                "tip it either way."
            )
        else:
            needed = self._e_value(contrast, min(level.effect_interval, key=abs))
            passed = needed >= STURDY
            higher = name if self.schema.binary_outcome else f"high {name}"
            detail = (
                f"To explain away the effect of {action}, something unrecorded would have to make "
                f"both it and {higher} about {number(needed, 2)} times as likely."
            )
        return Check(name="hidden_cause", passed=passed, detail=detail)

    def _e_value(self, contrast: Contrast, effect: float) -> float:
        """VanderWeele and Ding (2017), for the end of the interval that is nearest to zero."""
        if self.schema.binary_outcome:
            base = float(np.clip(contrast.arms[1].raw[self.rows].mean(), 1e-3, 1))
            ratio = max(base + effect, 1e-3) / base
        else:
            spread = float(contrast.study.outcome[self.rows].std()) or 1
            ratio = math.exp(0.91 * min(abs(effect) / spread, 5))
        ratio = max(ratio, 1 / ratio)
        return ratio + math.sqrt(ratio * (ratio - 1))
