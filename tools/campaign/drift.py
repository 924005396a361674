"""Whether new rows resemble the rows that a plan was learnt from."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tools.arrays import some_rows
from tools.campaign.plans import plan_columns
from tools.conditions import Mask, select
from tools.figures import amount, headcount, listing, share
from tools.policy.rules import Policy
from tools.table import SMALLEST_GROUP, Column, Table

MATERIAL = 0.1  # of the rows would have to change before the two sets matched
FALSE_ALARMS = 0.01  # at most, over all columns together
SAMPLE = 50_000


class Shift(NamedTuple):
    column: str
    size: float
    how: str


def drift_warnings(table: Table, policy: Policy, new: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The columns that differ among the rows that the plan covers, and what to say about them."""
    covered = select(new, policy.conditions)
    before = sample(table.frame, select(table.frame, policy.conditions))
    found = shifts(before, sample(new, covered), table.schema.covariates)
    warnings = []
    if found:
        named = [f"{shift.column} ({shift.how})" for shift in found]
        warnings.append(
            f"These rows differ from those that the plan was learnt from in "
            f"{listing(named, most=8)}, so its forecast may not hold for them."
        )
    unseen = {
        name: text
        for name in plan_columns(policy)
        if (text := _unseen(name, table.frame[name], new[name]))
    }
    return list(dict.fromkeys([*(s.column for s in found), *unseen])), [*warnings, *unseen.values()]


def sample(frame: pd.DataFrame, rows: Mask) -> pd.DataFrame:
    return frame.iloc[some_rows(np.flatnonzero(rows), SAMPLE)]


def shifts(before: pd.DataFrame, after: pd.DataFrame, columns: Sequence[Column]) -> list[Shift]:
    """Differences that are both material and beyond luck, largest first."""
    shared = [column for column in columns if column.visible and column.name in after]
    if not shared or min(len(before), len(after)) < SMALLEST_GROUP:
        return []
    noise = math.sqrt(1 / len(before) + 1 / len(after))
    # The Dvoretzky–Kiefer–Wolfowitz and McDiarmid bounds, which hold for any distribution.
    luck = noise * math.sqrt(math.log(2 * len(shared) / FALSE_ALARMS) / 2)
    found = []
    for column in shared:
        old, new = before[column.name], after[column.name]
        if column.type in ("category", "boolean"):
            size, usual = _mix_gap(old, new)
            bar = luck + usual * noise
        else:
            size, bar = _rank_gap(old, new), luck
        if size > max(MATERIAL, bar):
            found.append(Shift(column.name, size, _how(column, old, new)))
    return sorted(found, key=lambda shift: -shift.size)


def _mixes(old: "pd.Series[Any]", new: "pd.Series[Any]") -> tuple[Any, Any]:
    then, now = (cells.value_counts().rename(str) / len(cells) for cells in (old, new))
    return then.align(now, fill_value=0)


def _mix_gap(old: "pd.Series[Any]", new: "pd.Series[Any]") -> tuple[float, float]:
    """Total variation, and its mean between like samples in units of the noise."""
    then, now = _mixes(old, new)
    gap = (now - then).abs().sum() + abs(now.sum() - then.sum())
    pooled = (then * len(old) + now * len(new)) / (len(old) + len(new))
    return gap / 2, 0.4 * np.sqrt(pooled * (1 - pooled)).sum()


def _rank_gap(old: "pd.Series[Any]", new: "pd.Series[Any]") -> float:
    """The Kolmogorov–Smirnov distance, with blanks ranked last."""
    then, now = (np.sort(cells.dropna().to_numpy()) for cells in (old, new))
    points = np.concatenate([each[:: -(len(each) // 500 + 1)] for each in (then, now)])
    gaps = then.searchsorted(points, "right") / len(old) - now.searchsorted(points, "right") / len(
        new
    )
    return float(np.abs(gaps).max(initial=0))


def _how(column: Column, old: "pd.Series[Any]", new: "pd.Series[Any]") -> str:
    was_blank, is_blank = old.isna().mean(), new.isna().mean()
    if abs(is_blank - was_blank) > MATERIAL / 2:
        return "more blanks" if is_blank > was_blank else "fewer blanks"
    if min(old.count(), new.count()) < SMALLEST_GROUP:
        return "other values"
    if column.type == "date":
        return "later" if new.mean() > old.mean() else "earlier"
    if column.type == "number":
        was, now = (amount(cells.mean(), column.unit) for cells in (old, new))
        moved = abs(new.mean() - old.mean()) > MATERIAL * old.std() and was != now
        return f"{now} on average, against {was}" if moved else "spread differently"
    then, mix = _mixes(old, new)
    value = (mix - then).idxmax()
    if min(then[value] * len(old), mix[value] * len(new)) < SMALLEST_GROUP:
        return "other values"
    name = value if column.levels else "yes" if float(value) else "no"
    return f"{share(mix[value])} {name}, against {share(then[value])}"


def _unseen(name: str, old: "pd.Series[Any]", new: "pd.Series[Any]") -> str | None:
    """Values that decide a row's action although the plan never met them."""
    odd = new.isna().to_numpy() & (not old.hasnans)
    kinds = ["a blank"] * bool(odd.any())
    if isinstance(old.dtype, pd.CategoricalDtype):
        novel = (new.notna() & ~new.isin(old.cat.categories)).to_numpy()
        # Like rows bring new values about as often as the old rows held a value only once.
        usual = len(new) * (old.value_counts() == 1).sum() / len(old)
        if novel.sum() > 2 * usual + 5 * math.sqrt(usual):
            odd, kinds = odd | novel, ["a value", *kinds]
    if not kinds:
        return None
    return (
        f"In {headcount(int(odd.sum()))}, “{name}” holds {listing(kinds, 'or')} that the plan has "
        "never seen. Those rows follow the rules as written, with no evidence behind them."
    )
