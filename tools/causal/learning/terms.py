"""A term is a product of shapes of columns. The action, where there is one, is the last column."""

from collections.abc import Iterable, Sequence

import numpy as np

from tools.arrays import Array
from tools.causal.learning.features import Feature

Factor = tuple[int, int]  # a column and one of its shapes
Term = tuple[Factor, ...]  # sorted; the empty term is the constant


def times(term: Term, *factors: Factor) -> Term:
    return tuple(sorted({*term, *factors}))


def without(term: Term, factor: Factor) -> Term:
    return tuple(other for other in term if other != factor)


def distinct(terms: Iterable[Term], known: Iterable[Term] = ()) -> list[Term]:
    seen = set(known)
    return [term for term in dict.fromkeys(terms) if term not in seen]


class Design:
    """Some rows of the features, and the values of terms on them."""

    def __init__(self, features: Sequence[Feature], rows: Array | slice) -> None:
        self.features = features
        self.codes = [feature.codes[rows].astype(np.intp) for feature in features]
        self.size = len(self.codes[0])
        self._factors: dict[Factor, Array] = {}

    def factor(self, factor: Factor) -> Array:
        if factor not in self._factors:
            column, shape = factor
            table = self.features[column].table(shape)
            self._factors[factor] = table.take(self.codes[column], mode="clip")
        return self._factors[factor]

    def matrix(self, terms: Sequence[Term], scale: Array | float = 1.0) -> Array:
        """(terms, rows), each row of the data multiplied by `scale`."""
        matrix = np.empty((len(terms), self.size))
        for row, term in zip(matrix, terms, strict=True):
            np.multiply(self.factor(term[0]) if term else 1.0, scale, out=row)
            for factor in term[1:]:
                row *= self.factor(factor)
        return matrix

    def keep_only(self, terms: Iterable[Term]) -> None:
        """Free the factors that these terms do not use."""
        used = {factor for term in terms for factor in term}
        self._factors = {key: values for key, values in self._factors.items() if key in used}
