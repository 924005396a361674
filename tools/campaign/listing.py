"""A file's rows with each one's action, its rule and, for a test, its group."""

import hashlib
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from tools.campaign.spreadsheet import Sheet, write_csv
from tools.conditions import Mask, select
from tools.figures import listing, plain
from tools.policy.rules import Policy, first_match
from tools.refusal import Refusal
from tools.table import Upload

ACTION, RULE, GROUP, SHARE = "recommended_action", "rule", "test_group", "holdout_share"
PLAN, HOLDOUT = "plan", "holdout"

Codes = NDArray[np.intp]


def require(upload: Upload, names: Iterable[str], purpose: str) -> None:
    names = list(names)
    if causes := [upload.unreadable[name] for name in names if name in upload.unreadable]:
        raise Refusal(causes[0])
    if missing := [f"“{name}”" for name in names if name not in upload.typed]:
        columns, them = ("columns", "them") if len(missing) > 1 else ("column", "it")
        raise Refusal(
            f"“{upload.name}” lacks the {columns} {listing(missing, most=50)}, which {purpose}. "
            f"Add {them} and send the file again."
        )


def rule_of(policy: Policy, frame: pd.DataFrame) -> Codes:
    """Each row's rule, or -1 where the plan does not apply."""
    return np.where(select(frame, policy.conditions), first_match(policy.rules, frame), -1)


def draw_holdout(units: Codes, share: float, seed: str) -> Mask:
    """Exactly `share` of the units, as nearly as they divide, the same for the same seed."""
    count = int(units.max(initial=-1)) + 1
    held = round(share * count)
    if not 0 < held < count:
        raise Refusal(
            "The plan covers too few of these rows to hold some out. "
            "Send more rows, or leave the holdout out."
        )
    # A bit generator's raw stream, unlike Generator's methods, is fixed across NumPy versions.
    entropy = int.from_bytes(hashlib.sha256(seed.encode()).digest())
    lots = np.random.PCG64(entropy).random_raw(count)
    drawn: Mask = (lots <= np.partition(lots, held - 1)[held - 1])[units]
    return drawn


def added_columns(
    policy: Policy, rule: Codes, held: Mask, share: float | None
) -> dict[str, pa.Array]:
    """A row that is held out has no action, so that nobody sends it one by mistake."""
    actions = [plain(each.action) for each in policy.rules]
    added = {
        ACTION: _spelt(actions, np.where(held, -1, rule)),
        RULE: _spelt([str(index + 1) for index in range(len(actions))], rule),
    }
    if share:
        group = np.where(rule < 0, -1, held)
        added[GROUP] = _spelt([PLAN, HOLDOUT], group)
        added[SHARE] = _spelt([f"{100 * share:.6g}%"] * 2, group)
    return added


def write_list(cells: pd.DataFrame, added: dict[str, pa.Array]) -> tuple[Sheet, dict[str, str]]:
    """The list, and the new names of the file's own columns that made way for added ones."""
    header = [str(label) for label in cells.columns]
    renamed = {}
    for position, label in enumerate(header):
        if label in added:
            name = label
            while name in header:
                name = f"original_{name}"
            header[position] = renamed[label] = name
    own = [pa.array(column) for _, column in cells.items()]
    return write_csv([*header, *added], [*own, *added.values()]), renamed


def _spelt(names: Sequence[str], codes: Codes) -> pa.Array:
    return pa.array(["", *names]).take(codes + 1)
