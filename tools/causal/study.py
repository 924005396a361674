"""A fitted table: for every row and action, a score, a cost and whether the data supports it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tools.arrays import Array
from tools.causal import archive
from tools.causal.actions import cost_of, resolve
from tools.causal.curve import Curve
from tools.table import SMALLEST_GROUP, Table, Value

THIN = 0.015  # a chance below this is "almost none"
THIN_SHARE = 0.15  # unless the action is rare for everyone: then, this part of its usual chance


class Scores(NamedTuple):
    """Matrices of (rows, actions)."""

    actions: list[Value]
    raw: Array  # doubly robust: noisy, but its mean over any group is unbiased
    smooth: Array  # the outcome model alone
    cost: Array
    supported: Array


class Arm(NamedTuple):
    """One action's figures for some rows."""

    raw: Array
    smooth: Array
    chance: Array
    supported: Array
    got: Array  # 1 where the row got the action; for a dose, how nearly


@dataclass(frozen=True, eq=False)
class Study:
    table: Table
    actions: list[Value]  # the menu: the levels, 1 to K attempts, or round points of a dose
    folds: Array  # (rows,)
    residual: Array  # (rows,) the outcome less the model's forecast for the action given
    raw: Array  # (actions, rows), as are the next four
    smooth: Array
    chance: Array
    supported: Array
    got: Array
    fits: Array  # (folds, actions, rows) by the model that never saw each fold
    attempts: Array | None = None  # (actions, rows) expected, where they stop on success
    clusters: Array | None = None
    curve: Curve | None = None

    @property
    def continuous(self) -> bool:
        return self.curve is not None

    @property
    def outcome(self) -> Array:
        return self.table.frame[self.table.schema.outcome].to_numpy(float)

    @cached_property
    def cost(self) -> Array:
        """What was really spent on each row."""
        codes, values = pd.factorize(self.table.frame[self.table.schema.action])
        return cost_of(list(values), self.table.schema)[codes]

    @cached_property
    def limits(self) -> tuple[float, float]:
        """What no mean of the outcome can pass."""
        if self.table.schema.binary_outcome:
            return 0, 1
        return (0 if self.outcome.min() >= 0 else -np.inf), np.inf

    @cached_property
    def noise(self) -> float:
        return float(self.residual.std(dtype=float))

    @cached_property
    def surprise(self) -> float:
        """A large residual: an ordinary one for normal noise, far more for rare or skewed."""
        squares = np.square(self.residual[:: len(self.residual) // 100_000 + 1], dtype=float)
        usual = squares.mean()
        return float(np.sqrt(max(np.mean(squares**2) / (usual or 1) - 3 * usual, usual / 2)))

    def resolve(self, value: Value) -> Value:
        """The action that a user means, or a Refusal."""
        return resolve(value, self.actions, self.table.schema)

    def arm(self, action: Value, rows: Array | None = None) -> Arm:
        """`rows` is a mask or row numbers. An action that nobody got is supported nowhere."""
        picked = _picked(rows)
        if action in self.actions:
            index = self.actions.index(action)
            parts = (self.raw, self.smooth, self.chance, self.supported, self.got)
            return Arm(*(part[index][picked] for part in parts))
        if self.curve is not None:
            return Arm(*(part[picked] for part in self._dose_arm(float(action))))
        smooth = self.smooth[self._nearest(action)][picked]
        never = np.zeros(len(smooth), bool)
        return Arm(smooth, smooth, never.astype(np.float32), never, never)

    @cached_property
    def _dose_arm(self) -> Callable[[float], Arm]:
        """One answer looks at a dose several times."""
        assert self.curve is not None
        return lru_cache(2)(partial(dose_arm, self.curve, folds=self.folds, residual=self.residual))

    def scores(
        self,
        actions: Sequence[Value] | None = None,
        rows: Array | None = None,
        without: int | None = None,
    ) -> Scores:
        """By default each row's `smooth` comes from the model that never saw that row.

        With `without`, all come from the model that never saw that fold, so a plan chosen on
        them owes nothing to the fold that will judge it.
        """
        actions = list(self.actions if actions is None else actions)
        picked = _picked(rows)
        arms = [self.arm(action, rows) for action in actions]
        smooth = [arm.smooth for arm in arms]
        if without is not None:
            smooth = [self.forecasts(action, rows)[without] for action in actions]
        if self.attempts is None:
            cost = np.tile(cost_of(actions, self.table.schema)[:, None], len(arms[0].raw))
        else:
            made = np.array([self.attempts[self._nearest(action)][picked] for action in actions])
            cost = cost_of(made, self.table.schema)
        raw, supported = [arm.raw for arm in arms], [arm.supported for arm in arms]
        return Scores(
            actions,
            np.array(raw, float).T,
            np.array(smooth, float).T,
            cost.T,
            np.array(supported).T,
        )

    def forecasts(self, action: Value, rows: Array | None = None) -> Array:
        """(folds, rows): the outcome by each fold's model. Their mean is the best forecast."""
        if self.curve is not None:
            return self.curve.expected(float(action), _picked(rows))
        forecasts: Array = self.fits[:, self._nearest(action)][:, _picked(rows)]
        return forecasts

    def _nearest(self, action: Value) -> int:
        if isinstance(action, str):
            return self.actions.index(action)
        return int(np.abs(np.array(self.actions, float) - action).argmin())

    def for_outcome(self, column: str) -> "Study":
        """The same rows and actions, with the outcome's models fitted for another."""
        from tools.causal.fit import fit_other_outcome

        return self if column == self.table.schema.outcome else fit_other_outcome(self, column)

    def save(self, folder: Path) -> None:
        arrays = {name: getattr(self, name) for name in self.__dataclass_fields__}
        curve = vars(self.curve) if self.curve else {}
        arrays |= {f"curve.{name}": array for name, array in curve.items()}
        kept = {name: array for name, array in arrays.items() if isinstance(array, np.ndarray)}
        archive.write(folder, self.table, self.actions, kept)

    @classmethod
    def load(cls, folder: Path) -> "Study":
        table, actions, arrays = archive.read(folder)
        dotted = [name for name in arrays if name.startswith("curve.")]
        curve = {name.removeprefix("curve."): arrays.pop(name) for name in dotted}
        return cls(table, actions, curve=Curve(**curve) if curve else None, **arrays)


def _picked(rows: Array | None) -> Any:
    if rows is None:
        return slice(None)
    return np.flatnonzero(rows) if rows.dtype == bool else rows


def least_chance(got: Array) -> float:
    """Below this chance of an action, a row has no look-alikes that got it."""
    if np.count_nonzero(got) < SMALLEST_GROUP:
        return np.inf
    return min(THIN, THIN_SHARE * float(got.mean()))


def weights(got: Array, chance: Array) -> Array:
    """The unlikelier a row was to get the action, the more rows it speaks for, up to a limit."""
    weight: Array = got / np.maximum(chance, least_chance(got) / 3)
    return weight


def weigh(smooth: Array, chance: Array, got: Array, residual: Array) -> Arm:
    """Correct the model by the residuals of the rows that got the action."""
    raw = (smooth + weights(got, chance) * residual).astype(np.float32)
    return Arm(raw, smooth, chance, chance >= least_chance(got), got)


def dose_arm(curve: Curve, dose: float, folds: Array, residual: Array) -> Arm:
    smooth = own(curve.expected(dose, slice(None)), folds)
    arm = weigh(smooth, curve.chance(dose), curve.nearness(dose), residual)
    arm.raw[:] += curve.borrowing(dose, weights(arm.got, arm.chance)) * residual
    return arm


def own(fits: Array, folds: Array) -> Array:
    """From every fold's forecasts, each row's by the model that never saw it."""
    total: Array = fits[0] * (folds == 0)
    for fold in range(1, len(fits)):
        total += fits[fold] * (folds == fold)
    return total


def stacked(arms: Sequence[Arm]) -> Arm:
    return Arm(*(np.array(part) for part in zip(*arms, strict=True)))
