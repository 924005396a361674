"""Columns that give the outcome or the action away, or were filled in after them."""

import re

import numpy as np

from onboarding.checks.association import (
    FEW,
    Sample,
    correlation,
    crosstab,
    dependence_given,
    misses,
)
from onboarding.spelling import words
from tools.conditions import Mask

BEFORE = re.compile(
    r"\b(before|beforehand|prior|previous|prev|pre|past|baseline|history|historical|earlier|lag"
    r"|last (year|quarter|month|season|campaign)|since|signup|sign up|age|gender|sex|birth)\b"
)
AFTER = re.compile(
    r"\b(after|afterwards|post(?! ?(code|office|town|grad))|subsequent|following|follow ?up"
    r"|resulting|next (\w+ )?(day|week|month|quarter|year|\d+d)s?|redeemed|redemption|clicked"
    r"|(email|mail|offer|message) open(ed|s)?|opened (the )?(email|mail|offer|message)|^opened$"
    r"|(email|mail|offer|message|campaign) (clicks|opens)|(coupon|offer|voucher|discount) used"
    r"|used (the )?(coupon|offer|voucher|discount)|later|during (the )?(campaign|offer|call|trial)"
    r"|responded|unsubscribed|converted|refunded|call (duration|length|minutes|seconds)"
    r"|^duration$|length of the (last )?call|(churn|cancel\w*|close|closed|conversion|lost|loss"
    r"|won) (date|reason|at|on|value))\b"
)


def sounds_before(name: str, description: str) -> bool:
    return bool(BEFORE.search(words(name)) or BEFORE.search(words(description)))


def sounds_after(name: str, description: str) -> bool:
    said = AFTER.search(words(name)) or AFTER.search(words(description))
    return bool(said) and not sounds_before(name, description)


def is_copy(column: Sample, target: Sample, slack: float) -> bool:
    """The same up to labels or scale, in all but `slack` of the rows."""
    # Any two columns whose values never repeat are relabellings of each other.
    if max(column.count, target.count) <= min(250, len(column.codes) / 5):
        table = crosstab(column.codes, target.codes)
        if all(
            wrong <= slack and share <= 10 * slack for wrong, share in map(misses, (table, table.T))
        ):
            return True
    both = ~column.blank
    if not (column.type == target.type == "number" and both.mean() > 0.5):
        return False
    first, second = (side.values.to_numpy()[both] for side in (column, target))
    closeness = correlation(column.ranks[both], target.ranks[both])
    if closeness < 0.8 or min(column.count, target.count) < 3:
        return False
    if correlation(first, second) >= 1 - max(slack / 10, 1e-9) and closeness > 0.85:
        return True
    # Ranks see through a logarithm, but among mostly tied values they see only the ties.
    rest = target.codes[both] != np.bincount(target.codes).argmax()
    untied = correlation(column.ranks[both][rest], target.ranks[both][rest])
    return (
        min(closeness, untied) >= 1 - max(slack / 6, 1e-9) or (first == second).mean() >= 1 - slack
    )


def is_noisy_copy(column: Sample, outcome: Sample, action: Sample) -> bool:
    """Close to the outcome, and tied to the action only through it.

    An earlier measure is as close, but it drove the action or lacks the action's effect.
    """
    both = ~column.blank
    if not (column.type == outcome.type == "number" and outcome.measured and both.mean() > 0.5):
        return False
    return (
        correlation(column.ranks[both], outcome.ranks[both]) >= 0.95
        and dependence_given(column, action, outcome) < 2.5
        and dependence_given(outcome, action, column) > 3.5
    )


def is_derived(column: Sample, target: Sample) -> bool:
    """Whether the target alone fixes the column, as groups of its values or bands of its range."""
    if column.measured or column.count > FEW or np.sort(np.bincount(column.codes))[:-1].sum() < 20:
        return False
    if not target.measured:
        roomy = target.count * 5 <= len(target.codes)
        return roomy and misses(crosstab(target.codes, column.codes))[0] == 0
    spans = target.values.groupby(column.codes).agg(["min", "max"]).sort_values("min").to_numpy()
    gaps = spans[1:, 0] - spans[:-1, 1]
    # Segments that merely sell in different ranges leave a wide gap; a cut through one does not.
    return bool((gaps > 0).all() and gaps.min() < 0.1 * target.values.std())


def reveals(column: Sample, target: Sample) -> bool:
    """Whether the column alone fixes a target that has few values."""
    if target.count > FEW:
        return False
    if column.measured:
        low, high = (column.ranks[(target.codes == code) & ~column.blank] for code in (0, 1))
        if target.count > 2 or min(len(low), len(high)) < 20:
            return False
        above = np.searchsorted(np.sort(low), high).mean() / len(low)
        below = np.searchsorted(np.sort(high), low).mean() / len(high)
        return bool(max(above, below) >= 0.999)
    roomy = column.count * 20 <= len(column.codes)
    return roomy and misses(crosstab(column.codes, target.codes))[1] <= 0.01


def filled_only_on(column: Sample, rows: Mask, *, least_cover: float) -> bool:
    """Blank, or at its resting value, everywhere but on these rows, beyond any chance."""
    if rows.all() or not rows.any():
        return False
    resting = np.bincount(column.codes[~rows]).argmax()
    filled = column.codes != resting
    inside, strays = (filled & rows).sum(), (filled & ~rows).sum()
    by_chance = inside * (~rows).sum() / rows.sum()
    return bool(
        by_chance > 15 + 10 * strays
        and inside >= max(10, least_cover * rows.sum())
        and strays <= 0.005 * inside
    )
