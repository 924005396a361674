"""Boosted trees over named facts, held as plain arrays so that they load without a pickle."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Facts = dict[str, float]
Case = tuple[Facts, bool]

DEPTH = 9


@dataclass(frozen=True)
class Trees:
    names: list[str]
    nodes: NDArray[Any]  # as scikit-learn lays them out, a row for each tree
    baseline: float

    @classmethod
    def fit(cls, cases: Sequence[Case], leaves: int, rounds: int, rising: str = "") -> Self:
        """More of a `rising` fact, or of a lead over rivals, never counts against a case."""
        from sklearn.ensemble import HistGradientBoostingClassifier

        names = sorted({name for facts, _ in cases for name in facts})
        model = HistGradientBoostingClassifier(
            learning_rate=0.06,
            max_iter=rounds,
            max_leaf_nodes=leaves,
            max_depth=DEPTH,
            l2_regularization=5,
            max_features=0.4,
            max_bins=63,
            monotonic_cst=[int(name in rising.split() or name.endswith("lead")) for name in names],
            early_stopping=False,
            random_state=0,
        ).fit(_rows([facts for facts, _ in cases], names), [right for _, right in cases])
        nodes = np.stack([np.resize(tree.nodes, 2 * leaves) for (tree,) in model._predictors])
        return cls(names, nodes, model._baseline_prediction.item())

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["names"].tolist(), saved["nodes"], saved["baseline"].item())

    def save(self, path: Path) -> None:
        np.savez(path, **vars(self))

    def odds(self, cases: Sequence[Facts]) -> list[float]:
        """The log odds of each."""
        rows, nodes = _rows(cases, self.names), self.nodes.ravel()
        roots = np.arange(0, self.nodes.size, self.nodes.shape[1])
        at = np.tile(roots, (len(cases), 1))
        for _ in range(DEPTH):
            fact = np.take_along_axis(rows, nodes["feature_idx"][at], 1)
            low = fact <= nodes["num_threshold"][at]
            left = np.where(np.isnan(fact), nodes["missing_go_to_left"][at], low)
            below = roots + np.where(left, nodes["left"][at], nodes["right"][at])
            at = np.where(nodes["is_leaf"][at], at, below)
        return list(nodes["value"][at].sum(1) + self.baseline)

    def chances(self, cases: Sequence[Facts]) -> list[float]:
        return [1 / (1 + np.exp(-odds)) for odds in self.odds(cases)]


def leads(own: Facts, rivals: Sequence[Facts], names: Sequence[str]) -> Facts:
    """By how much each named fact beats the best rival's."""
    return {
        f"{name}_lead": own[name] - max((one[name] for one in rivals if name in one), default=0)
        for name in names
        if name in own
    }


def _rows(cases: Sequence[Facts], names: list[str]) -> NDArray[np.float64]:
    rows = [[facts.get(name, np.nan) for name in names] for facts in cases]
    return np.array(rows, float).reshape(-1, len(names))
