"""The ways to part a group of rows on one column."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tools.policy.axes import REST, Axis
from tools.policy.histograms import BINS, Floats, Masks, Rows

BITS = np.uint64(1) << np.arange(BINS, dtype=np.uint64)
ALL_SUBSETS_UP_TO = 6
ROUGH_TOLL = 0.04
SET_TOLL = 0.35


@dataclass(frozen=True)
class Splits:
    """A split sends the bins in its mask one way. Its toll, in standard errors, is what its
    freedom to fit noise is expected to earn."""

    columns: Rows
    masks: Masks
    tolls: Floats

    def __len__(self) -> int:
        return len(self.masks)

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        fields = zip(*((part.columns, part.masks, part.tolls) for part in parts), strict=True)
        return cls(*map(np.concatenate, fields))

    def take(self, kept: Rows) -> "Splits":
        return Splits(self.columns[kept], self.masks[kept], self.tolls[kept])


def threshold_splits(column: int, axis: Axis) -> Splits:
    """Blanks may go either way. Where the table has none, a future one joins the larger side."""
    masks, tolls = BITS[: len(axis.cuts)].cumsum(), ROUGH_TOLL * axis.roughness
    counts = np.bincount(axis.codes, minlength=BINS)
    if counts[REST]:
        masks, tolls = np.append(masks, masks | BITS[REST]), np.tile(tolls, 2)
    else:
        larger = counts[: len(masks)].cumsum() * 2 >= len(axis.codes)
        masks = np.where(larger, masks | BITS[REST], masks)
    return Splits(np.full(len(masks), column), masks, tolls)


@lru_cache(maxsize=1024)
def every_set(column: int, present: tuple[int, ...]) -> Splits:
    """Every way to part a few categories."""
    size = len(present)
    chosen = np.arange(1, 2 ** (size - 1))[:, None] >> np.arange(size) & 1
    return _set_splits(column, np.array(present), chosen.astype(bool))


def telling_sets(column: int, present: Rows, rewards: Floats, counts: Floats) -> Splits:
    """Of many categories, the sets that most favour one action over the best for all of them."""
    lead = rewards - rewards[:, [rewards.sum(axis=0).argmax()]]
    rivals = np.argsort(-np.maximum(lead, 0).sum(axis=0) - 1e-9 * lead.any(axis=0))
    lead = lead[:, rivals[: min(3, len(rivals) - 1)]] / counts[:, None]
    rank = lead.T.argsort(axis=1, kind="stable").argsort(axis=1)
    chosen = rank[:, None, :] < np.arange(1, len(present))[:, None]
    return _set_splits(column, present, chosen.reshape(-1, len(present)))


def _set_splits(column: int, present: Rows, chosen: NDArray[np.bool_]) -> Splits:
    # The mask names the shorter list, so that unseen categories join the longer one.
    flip = chosen[:, -1] if present[-1] == REST else chosen.sum(axis=1) * 2 > len(present)
    masks = ((chosen ^ flip[:, None]) * BITS[present]).sum(axis=1, dtype=np.uint64)
    toll = SET_TOLL * max(0, np.sqrt(len(present)) - 2)
    return Splits(np.full(len(masks), column), masks, np.full(len(masks), toll))
