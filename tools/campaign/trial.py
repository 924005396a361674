"""A finished test: who was in which group, how they differed, and whether the split was fair."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from tools.arrays import Array
from tools.campaign.listing import GROUP, HOLDOUT, PLAN, SHARE
from tools.causal.estimates import Z95, Z99, Estimate, mean_interval
from tools.conditions import Mask
from tools.figures import listing
from tools.refusal import Refusal
from tools.table import Upload

IS_HELD = dict.fromkeys([HOLDOUT, "hold-out", "hold out", "held out", "control"], True)
IS_HELD |= dict.fromkeys([PLAN, "treatment", "treated", "test"], False)


class Groups(NamedTuple):
    tested: Mask  # the rows that are in either group
    held: Mask


def read_groups(upload: Upload) -> Groups:
    """From the list's own column, or else from the one column that names two such groups."""
    labels = [label for label in upload.cells.columns if _key(label) == GROUP]
    columns = upload.cells.loc[:, upload.cells.columns.isin(labels)] if labels else upload.cells
    found, strange = [], []
    for _, cells in columns.items():
        if not labels and not set(cells[:50].str.strip().str.lower()) <= {"", *IS_HELD}:
            continue
        codes, spellings = pd.factorize(cells)
        words = [text.strip().lower() for text in spellings]
        strange = [f"“{word[:40]}”" for word in words if word and word not in IS_HELD]
        tested = np.array([word in IS_HELD for word in words])[codes]
        held = np.array([IS_HELD.get(word, False) for word in words])[codes]
        if not strange and (labels or (held.any() and (tested & ~held).any())):
            found.append(Groups(tested, held))
    if len(found) == 1:
        return found[0]
    if labels and strange:
        raise Refusal(
            f"“{GROUP}” holds {listing(strange, most=3)}. Mark each row {PLAN} or {HOLDOUT}, "
            "or leave it blank."
        )
    raise Refusal(
        f"“{upload.name}” needs one column called “{GROUP}” that marks each row {PLAN} or "
        f"{HOLDOUT}. Send the list that was drawn for the test, with its outcomes added."
    )


def column_of(upload: Upload, name: str) -> "pd.Series[str] | None":
    """A column that the list added, if the file has kept it."""
    return next((cells for label, cells in upload.cells.items() if _key(label) == name), None)


def stated_share(upload: Upload) -> float | None:
    """The holdout that the list was drawn with: 10%, or 0.1 once a spreadsheet has saved it."""
    cells = column_of(upload, SHARE)
    texts = [] if cells is None else [text.strip() for text in cells.unique() if text.strip()]
    if len(texts) != 1:
        return None
    try:
        share = float(texts[0].rstrip("%").replace(",", ".")) / (100 if "%" in texts[0] else 1)
    except ValueError:
        return None
    return share if 0 < share < 1 else None


def count_units(rows: Mask, clusters: Array | None) -> int:
    return int(rows.sum()) if clusters is None else len(np.unique(clusters[rows]))


def is_planned_split(held: Mask, clusters: Array | None, share: float) -> bool:
    out, kept = count_units(held, clusters), count_units(~held, clusters)
    units = out + kept
    return abs(out - share * units) - 0.5 <= Z99 * math.sqrt(units * share * (1 - share))


def difference(values: Array, held: Mask, clusters: Array | None) -> Estimate:
    """The plan's mean less the holdout's."""
    plan, holdout = values[~held], values[held]
    change = float(plan.mean() - holdout.mean())
    if clusters is None and np.isin(values, (0, 1)).all():
        rates, sizes = np.array([plan.mean(), holdout.mean()]), np.array([len(plan), len(holdout)])
        return rate_difference(rates, sizes)
    scores = np.full(len(values), change)
    for rows, sign in ((~held, 1), (held, -1)):
        units = count_units(rows, clusters)
        weight = sign * math.sqrt(units / (units - 1)) / rows.mean()
        scores[rows] += weight * (values[rows] - values[rows].mean())
    return mean_interval(scores, clusters)


def rate_difference(rates: Array, sizes: Array) -> Estimate:
    """Agresti and Caffo's interval: one more yes and no in each group suits rare outcomes."""
    padded = (rates * sizes + 1) / (sizes + 2)
    error = math.sqrt((padded * (1 - padded) / (sizes + 2)).sum())
    middle = float(padded[0] - padded[1])
    ends = max(middle - Z95 * error, -1), min(middle + Z95 * error, 1)
    return Estimate(float(rates[0] - rates[1]), error, ends)


def _key(label: object) -> str:
    return "_".join(str(label).lower().split())
