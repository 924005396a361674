"""Adjustment for categories with too many values to model: each row borrows from its peers."""

from typing import NamedTuple

import numpy as np

from tools.arrays import Array


class Likeness(NamedTuple):
    """How alike the residuals of one value's rows are."""

    share: float  # of their variance that the value explains
    z: float


def likeness(groups: Array, residual: Array) -> Likeness:
    centred, sizes = residual - residual.mean(), np.bincount(groups)
    pairs, variance = float(sizes @ (sizes - 1.0)), float(centred.var())
    if not pairs or not variance:
        return Likeness(0.0, 0.0)
    products = np.bincount(groups, centred) ** 2 - np.bincount(groups, centred**2)
    # Big groups count by their rows, not by their pairs, or one of them would decide.
    weight = 1 / np.maximum(sizes - 1, 1)
    mass = float(weight @ (sizes * (sizes - 1.0)))
    share = float(weight @ products) / mass / variance
    error = np.sqrt(2 * float(weight**2 @ (sizes * (sizes - 1.0)))) / mass
    return Likeness(float(np.clip(share, 0, 0.999)), share / error)


def borrowed(groups: Array, residual: Array, shrink: bool = True) -> Array:
    """The mean residual of the other rows with the same value."""
    alike = likeness(groups, residual)
    if alike.z < 1:
        return np.zeros(len(groups))
    prior = (1 - alike.share) / alike.share if shrink else 1e-9
    others = np.bincount(groups, residual)[groups] - residual
    peers = np.bincount(groups)[groups] - 1
    mean: Array = np.where(peers > 0, others, 0) / (peers + prior)
    return mean


def design_effect(terms: Array, residual: Array, clusters: Array) -> Array:
    """How much clustering swells the variance of each centred term. A cluster's rows adjoin."""
    starts = np.flatnonzero(np.diff(clusters, prepend=-1))
    sums, pulls, masses = (
        np.add.reduceat(part, starts, 1) for part in (terms, terms * residual, terms**2 + 1e-12)
    )
    mass = masses.sum(1)
    expected = 1 + likeness(clusters, residual).share * ((sums**2).sum(1) / mass - 1)
    # Each cluster is judged by the others, so that a term cannot live on one alone.
    pulls -= masses * (pulls.sum(1, keepdims=True) - pulls) / (mass[:, None] - 0.99 * masses)
    effect: Array = np.maximum(expected, (pulls**2).sum(1) / mass / (residual.var() + 1e-12))
    return effect
