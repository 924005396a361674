"""Learn a model: search a sample for its terms, then fit and shrink them on more rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product

import numpy as np

from tools.arrays import Array
from tools.causal.learning.features import Feature
from tools.causal.learning.links import Link
from tools.causal.learning.search import RIDGE, Search
from tools.causal.learning.terms import Design, Term, distinct, times

SEARCH_ROWS = (24_000, 100_000)  # a fifth of the rows, within these limits
FIT_ROWS = 200_000
BLOCK = 8192  # rows at a time, to stay in the cache
MOST_MODIFIERS = 150
MOST_SURFACES = 3


@dataclass(frozen=True)
class Lever:
    """The action as a column of the model."""

    feature: Feature
    contrasts: list[int]  # its shapes whose effects may differ from row to row
    singles: Sequence[int] = ()  # more such shapes, too many to scan in every round


@dataclass(frozen=True)
class Model:
    sizes: dict[Term, float]
    link: Link
    lever: Lever | None
    shift: float
    scale: float
    limits: tuple[float, float]

    def predict(self, features: Sequence[Feature], settings: Array | None = None) -> Array:
        """(settings, rows): the mean with the lever at each of these bins, or one row without."""
        parts: dict[Term, Array] = {}
        ones = np.ones(1 if settings is None else len(settings))
        for term, size in self.sizes.items():
            part, sizes = term, size * ones
            if self.lever and term and term[-1][0] == len(features):
                part, sizes = term[:-1], size * self.lever.feature.table(term[-1][1])[settings]
            parts[part] = parts.get(part, 0) + sizes
        weights, rows = np.array(list(parts.values())).T, len(features[0].codes)
        means = np.empty((len(ones), rows), np.float32)
        for block in _blocks(rows):
            score = weights @ Design(features, block).matrix(list(parts))
            means[:, block] = (self.shift + self.scale * self.link.mean(score)).clip(*self.limits)
        return means


def learn(
    features: Sequence[Feature],
    target: Array,
    link: Link,
    rows: Array,
    lever: Lever | None = None,
    clusters: Array | None = None,
    search: bool = True,
) -> Model:
    """`rows` are the training rows, in random order."""
    rows = rows[:FIT_ROWS]
    seen = target[rows] if len(rows) else np.zeros(1)
    limits = float(seen.min()), float(seen.max())
    if limits[0] == limits[1]:
        return Model({(): 0.0}, Link.IDENTITY, None, limits[0], 1.0, limits)
    shift, scale = 0.0, float(seen.mean()) if link is Link.LOG else 1.0
    if link is Link.IDENTITY:
        shift, scale = float(seen.mean()), float(seen.std())
    target = (target - shift) / scale

    columns = [*features, lever.feature] if lever else features
    base: list[Term] = [()]
    base += [((c, shape),) for c, feature in enumerate(columns) for shape in feature.base]
    contrasts: list[Term] = [((len(features), s),) for s in lever.contrasts] if lever else []
    sizes = dict.fromkeys(base, 0.0) | {(): link.score(float(target[rows].mean()))}
    if search:
        sample, offset = _sample(target, link, rows)
        if clusters is not None:
            sample = sample[np.argsort(clusters[sample], kind="stable")]
        groups = None if clusters is None else clusters[sample]
        sizes = Search(Design(columns, sample), target[sample], link, base, contrasts, groups).run()
        sizes[()] += offset
    singles: list[Term] = [((len(features), s),) for s in lever.singles] if lever else []
    families = _families(list(sizes), base, contrasts, singles, len(features))
    families.append(distinct(_surfaces(list(sizes), features), chain(*families)))
    sizes = _fit(columns, target, link, np.sort(rows), sizes, families)
    return Model(sizes, link, lever, shift, scale, limits)


def _sample(target: Array, link: Link, rows: Array) -> tuple[Array, float]:
    """Rows to search, and what sampling did to the log odds. A rare class is kept whole."""
    size = int(np.clip(len(target) // 5, *SEARCH_ROWS))
    if link is not Link.LOGIT:
        return np.sort(rows[:size]), 0.0
    yes, no = rows[target[rows] == 1], rows[target[rows] == 0]
    rare = min(len(yes), len(no), size // 2)
    most = min(size - rare, max(3 * rare, 2000))
    kept = min(1, most / len(no)) / min(1, most / len(yes))
    return np.sort(np.append(yes[:most], no[:most])), float(np.log(kept))


def _families(
    terms: list[Term], base: list[Term], contrasts: list[Term], singles: list[Term], lever: int
) -> list[list[Term]]:
    """Terms that stand as they are, then families that each shrink by a common amount."""
    lines = [term for term in base if term and term[0][0] != lever]
    found = distinct(terms, base)
    parts = distinct(tuple(factor for factor in term if factor[0] != lever) for term in found)
    modifying = distinct(term[:-1] for term in found if term[-1][0] == lever)
    firm = distinct(terms + parts, lines)

    def crossed(parts: list[Term], actions: list[Term], known: list[Term]) -> list[Term]:
        products = (times(part, *action) for part in parts for action in actions)
        return distinct(products, known + base)[:MOST_MODIFIERS]

    # What modifies one action's effect is likelier than the rest to modify another's.
    likely = crossed(modifying, contrasts + singles, firm)
    return [firm, lines, likely, crossed(parts + lines, contrasts, firm + likely)]


def _surfaces(terms: list[Term], features: Sequence[Feature]) -> list[Term]:
    """A grid of waves over each pair of numbers that took several curved products to describe."""
    pairs: Counter[tuple[int, int]] = Counter()
    for term in terms:
        curved = {c for c, s in term if c < len(features) and features[c].is_curve(s)}
        pairs.update(combinations(sorted(curved), 2))
    grids = (
        product(*([(), *(((c, wave),) for wave in features[c].waves)] for c in pair))
        for pair, count in pairs.most_common(MOST_SURFACES)
        if count >= 3
    )
    return [one + other for grid in grids for one, other in grid]


def _fit(
    features: Sequence[Feature],
    target: Array,
    link: Link,
    rows: Array,
    start: dict[Term, float],
    families: list[list[Term]],
) -> dict[Term, float]:
    terms = [term for family in families for term in family]
    family = np.repeat(np.arange(len(families)), [len(members) for members in families])
    sizes, target = np.array([start.get(term, 0.0) for term in terms]), target[rows]
    blocks = [(block, Design(features, rows[block]).matrix(terms)) for block in _blocks(len(rows))]
    score = np.concatenate([sizes @ matrix for _, matrix in blocks])
    for _ in range(1 if link is Link.IDENTITY else 8):
        residual, weight = link.slopes(target, score)
        gram, pull = np.zeros((len(terms), len(terms))), np.zeros(len(terms))
        for block, matrix in blocks:
            scaled = matrix if link is Link.IDENTITY else matrix * np.sqrt(weight[block])
            gram += scaled @ scaled.T
            pull += matrix @ residual[block]
        noise = link.noise(residual, weight)
        step = _shrunk(gram, pull + gram @ sizes, family, noise) - sizes
        change = np.concatenate([step @ matrix for _, matrix in blocks])
        stride = link.stride(target, score, change)
        sizes, score = sizes + stride * step, score + stride * change
        if stride == 1 and weight @ change**4 < 0.002 * weight.sum() and abs(change).max() < 1:
            break
    return dict(zip(terms, sizes.tolist(), strict=True))


def _shrunk(gram: Array, pull: Array, family: Array, noise: float) -> Array:
    """Ridge regression in which the evidence sets each family's penalty (MacKay's updates).

    The prior has heavy tails, so one strong term among many idle ones is not shrunk with them.
    """
    least = RIDGE * min(noise, 1)
    penalty, ease = np.where(family, 30 * noise, least), np.ones(len(family))
    for _ in range(6):
        inverse = np.linalg.inv(gram + np.diag(penalty))
        squares, unsure = (inverse @ pull) ** 2 / noise, inverse.diagonal()
        used = np.bincount(family, 1 - penalty * unsure).clip(1e-9)
        usual = (used / (np.bincount(family, ease * squares) + 1e-15))[family].clip(max=1e7)
        ease = 3 / (2 + usual * (squares + unsure))
        penalty = np.where(family, (usual * ease).clip(least), least)
    sizes: Array = np.linalg.solve(gram + np.diag(penalty), pull)
    return sizes


def _blocks(rows: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK) for start in range(0, rows, BLOCK))
