"""Small jobs on arrays of rows that several tools share."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]


def some_rows(rows: Array, most: int) -> Array:
    """All of these row numbers, or the same random `most` of them each time."""
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def unit_codes(cells: "pd.Series[Any]") -> NDArray[np.intp]:
    """Rows with the same value share a code. Each blank stands alone."""
    codes = pd.factorize(cells)[0]
    blank = codes < 0
    codes[blank] = codes.max() + 1 + np.arange(blank.sum())
    return codes
