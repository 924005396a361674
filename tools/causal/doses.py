"""A continuous action: a dose-response curve, corrected near each dose by the rows that got it."""

from dataclasses import replace

import numpy as np

from tools.arrays import Array
from tools.causal.actions import round_doses
from tools.causal.context import Context
from tools.causal.curve import Curve, position
from tools.causal.learning.features import number
from tools.causal.learning.links import Link
from tools.causal.learning.model import Lever
from tools.causal.learning.peers import likeness
from tools.causal.study import Study, dose_arm, stacked

KNOTS = 17
OFFSETS = 2001
HABIT = 0.1  # a dose that this share of rows got, such as no discount, may differ in kind


def fit_doses(context: Context) -> Study:
    given = context.table.frame[context.table.schema.action].to_numpy(float)
    scale = _scale(given)
    places = position(given, scale)
    worth = _worth(places, context.clusters)
    lever, habits = _lever(places, worth)
    informed = context.with_leanings(places[None])
    started = informed.outcome_models(lever)
    bins, codes = lever.feature.values.copy(), lever.feature.codes
    bins[[0, -1]] = places.min(), places.max()
    spread = _scatter(context, lever.feature.values[codes], worth, slide=not len(habits))
    models, settings = list(started), _settings(lever, habits)
    knots, fits = bins[settings], informed.forecasts(models, settings)

    # Straight lines between knots cut the curve's corners. Put back what they cut on average.
    some = [feature.take(context.order[:256]) for feature in informed.features]
    exact = [model.predict(some, np.arange(len(bins))).mean(1) for model in models]
    bends = np.array([line - np.interp(bins, knots, line[settings]) for line in exact], np.float32)

    place, rows = np.interp(places, knots, np.arange(len(knots))), np.arange(len(given))
    low = np.minimum(place.astype(int), len(knots) - 2)
    below, above = fits[context.folds, low, rows], fits[context.folds, low + 1, rows]
    bend = bends[context.folds, codes]
    residual = context.outcome - below - (place - low) * (above - below) - bend
    added = context.from_peers(residual, places[None])
    fits += added
    residual = (residual - added).astype(np.float32)

    curve = Curve(np.array(scale), knots, fits, bins, bends, codes, _spline(lever), *spread)
    actions = round_doses(given)
    control = context.table.schema.control
    actions = actions if control in actions else sorted([*actions, control])
    arms = context.each(lambda d: dose_arm(curve, float(d), context.folds, residual), actions)
    menu = (context.table, actions, context.folds, residual, *stacked(arms))
    return Study(*menu, fits[:, :0], None, context.clusters, curve)


def _scale(given: Array) -> float:
    """Doses well above this are compared by ratio. It is 0, for never, without a long tail."""
    skewed = np.mean((given - given.mean()) ** 3) > 1.5 * given.std() ** 3
    return float(np.quantile(given[given > 0], 0.05)) if skewed and given.min() >= 0 else 0.0


def _worth(places: Array, clusters: Array | None) -> float:
    """How many independent rows the table is worth, where a cluster's rows get like doses."""
    if clusters is None:
        return len(places)
    size = len(places) / (clusters.max() + 1)
    return float(len(places) / (1 + (size - 1) * likeness(clusters, places).share))


def _lever(places: Array, worth: float) -> tuple[Lever, Array]:
    """A natural cubic spline that every model holds; and the bins of habitual doses."""
    feature = number(places, blur=places.std() / 4)
    share = np.bincount(feature.codes) / len(places)
    habits = np.flatnonzero(share >= HABIT)
    line, count = feature.shapes[0], int(np.clip(worth**0.2, 3, 9))
    ranked = np.quantile(line[feature.codes], np.linspace(0.02, 0.98, count))
    knots = np.unique(ranked + np.linspace(ranked[0], ranked[-1], count))[:, None] / 2
    cubes = ((line - knots[:-1]).clip(0) ** 3 - (line - knots[-1]).clip(0) ** 3) / (
        knots[-1] - knots[:-1]
    )
    extra = np.vstack([cubes[:-1] - cubes[-1:], np.eye(len(line))[habits]])
    first, probes = len(feature.shapes), feature.probes
    feature = replace(
        feature,
        shapes=np.vstack([feature.shapes, extra]),
        base=[0, 3, *range(first, first + len(extra))],
        probes=probes[:first],  # a curve has no steps
        probed=feature.probed[:first],
    )
    return Lever(feature, [0, 3]), habits


def _spline(lever: Lever) -> Array:
    feature = lever.feature
    share = np.bincount(feature.codes) / len(feature.codes)
    terms = feature.shapes[feature.base, :-1]
    terms -= (terms @ share)[:, None]
    sizes, directions = np.linalg.eigh((terms * share) @ terms.T)
    kept = sizes > 1e-9 * sizes.max()
    spline: Array = (directions[:, kept] / np.sqrt(sizes[kept])).T @ terms
    return spline


def _settings(lever: Lever, habits: Array) -> Array:
    """The bins at which forecasts are kept: half spaced by rank, half by value."""
    values, codes = lever.feature.values, lever.feature.codes
    ranked = np.quantile(codes, np.linspace(0, 1, KNOTS // 2 + 1), method="nearest")
    low, high = values[np.quantile(codes, [0.002, 0.998], method="nearest")]
    spaced = np.searchsorted(values, np.linspace(low, high, KNOTS // 2 + 1))
    bins = np.concatenate([ranked, spaced, habits - 1, habits, habits + 1])
    return np.unique(bins.clip(0, len(values) - 1))


def _scatter(context: Context, places: Array, worth: float, slide: bool) -> tuple[Array, ...]:
    """How doses scatter among rows with a like expected dose and a like spread round it."""
    if context.earlier and (known := context.earlier.curve):
        return known.width, known.centre, known.stratum, known.offsets, known.scatter
    centre = context.expect(places, Link.IDENTITY)
    spread = context.expect(np.abs(places - centre), Link.IDENTITY)
    uneven = spread.std() > 0.1 * spread.mean()
    count = int(np.clip(worth**0.5 / 12, 1, 40))
    stratum = 4 * _bands(centre, count) + _bands(spread, min(4, count) if uneven else 1)
    stratum = np.unique(stratum, return_inverse=True)[1].astype(np.int32)

    typical = max((places - centre).std(), places.std() / 4)
    width = typical * float(np.clip(0.5 * (worth / 20_000) ** -0.2, 0.2, 1))
    centre = centre * slide  # a habitual dose stays where it is, whoever gets it
    gaps = places - centre
    reach = np.quantile(gaps, [0.0001, 0.9999], method="nearest") + np.array([-1.1, 1.1]) * width
    offsets, step = np.linspace(reach[0], reach[1], OFFSETS, retstep=True)
    cells = np.rint((gaps - offsets[0]) / step).astype(int).clip(0, OFFSETS - 1)
    counts = np.zeros((stratum.max() + 1, OFFSETS))
    np.add.at(counts, (stratum, cells), 1)
    kernel = 1 - (np.arange(-int(width / step), int(width / step) + 1) * step / width) ** 2
    scatter = np.array([np.convolve(row / row.sum(), kernel, "same") for row in counts])
    scatter[:, [0, -1]] = 0
    return np.array(width), centre.astype(np.float32), stratum, offsets, scatter.astype(np.float32)


def _bands(values: Array, count: int) -> Array:
    edges = np.unique(np.quantile(values, np.linspace(0, 1, count + 1)[1:-1]))
    return np.searchsorted(edges, values)
