"""Spellings of one value become one level, spelt as most rows spell it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from onboarding.spelling import fold, tidy

ODD = r"[^ -~]|^ | $|  |\.0*$"  # any other text is already tidy, and is folded by lowering it


def as_categories(
    spellings: pa.Array, counts: NDArray[np.intp], codes: NDArray[np.int32], keys: list[str] | None
) -> "tuple[pd.Series[Any], bool]":
    """The rows as a Categorical, commonest level first, and whether any spellings were merged.

    `keys` says what each spelling means, "" for a blank; by default, itself in any case.
    """
    odd = pc.match_substring_regex(spellings, ODD)

    def redo(plain: pa.Array, change: Callable[[str], str]) -> pa.Array:
        changed = [change(text) for text in spellings.filter(odd).to_pylist()]
        return pc.replace_with_mask(plain, odd, pa.array(changed, plain.type))

    texts = redo(spellings, tidy)
    meanings = pa.array(keys) if keys else redo(pc.ascii_lower(spellings), fold)
    known = pc.not_equal(meanings, "")
    if not known.true_count:
        return pd.Series(pd.Categorical.from_codes(codes * 0 - 1, pd.Index([], dtype="str"))), False
    groups = np.asarray(pc.rank(meanings, tiebreaker="dense"), np.intp) - 1
    alike = np.asarray(texts.dictionary_encode().indices)
    by_count = np.argsort(-np.bincount(alike, counts)[alike], kind="stable")
    commonest = by_count[np.unique(groups[by_count], return_index=True)[1]]
    order = np.argsort(-np.bincount(groups, counts), kind="stable")
    order = order[np.asarray(known)[commonest[order]]]
    position = np.full(len(commonest), -1, np.int32)
    position[order] = np.arange(len(order))
    levels = pd.Index(texts.take(commonest[order]).to_pandas(), dtype="str")
    merged = len(pd.unique(alike[np.asarray(known)])) > len(levels)
    return pd.Series(pd.Categorical.from_codes(position[groups][codes], levels)), merged
