"""An action's effect group by group, and whether the groups really differ."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tools.causal.curve import Array
from tools.causal.estimates import Z95, Estimate
from tools.causal.segments_contrast import Contrast
from tools.causal.segments_search import Search
from tools.causal.selection_fit import chi_square
from tools.conditions import describe, select
from tools.groups import Group, group_rows
from tools.table import SMALLEST_GROUP

FALSE_WINNERS = 0.04  # the chance of naming one where the effect is the same for everyone


class Response(NamedTuple):
    group: Group
    effect: Estimate | None


@dataclass(frozen=True)
class Breakdown:
    contrast: Contrast
    responses: list[Response]
    best: int | None = None  # of the responses, where they differ by more than chance
    worst: int | None = None


def by_column(contrasts: list[Contrast], rows: Array, name: str) -> list[Breakdown]:
    most = 12 if len(contrasts) > 2 else 20
    table = contrasts[0].study.table
    groups = group_rows(table, name, rows, most if table.schema.columns[name].levels else 8, 5)
    breakdowns = []
    for contrast in contrasts:
        responses = [Response(group, contrast.effect(group.rows)) for group in groups]
        breakdowns.append(_judged(contrast, responses, FALSE_WINNERS / len(contrasts)))
    return breakdowns


def discover(contrasts: list[Contrast], rows: Array) -> list[Breakdown]:
    study = contrasts[0].study
    search, breakdowns = Search(study.table, rows, study.clusters), []
    for contrast in contrasts:
        least = 3 * SMALLEST_GROUP * len(search.rows) // max(1, contrast.fewest(search.rows))
        chance, responses = FALSE_WINNERS / len(contrasts), []
        for leaf in search.leaves(contrast.gap, contrast.supported, least, chance):
            inside = rows[select(study.table.frame, leaf.conditions)[rows]]
            group = Group(describe(leaf.conditions, study.table.schema), leaf.conditions, inside)
            responses.append(Response(group, _widened(contrast.effect(inside), leaf.luck)))
        sign = study.table.schema.sign
        responses.sort(key=lambda one: -sign * one.effect.value if one.effect else np.inf)
        breakdowns.append(_judged(contrast, responses, None))
    return breakdowns


def _widened(effect: Estimate | None, errors: float) -> Estimate | None:
    if effect is None:
        return None
    (low, high), extra = effect.interval, errors * effect.error
    return effect._replace(interval=(low - extra, high + extra))


def _judged(contrast: Contrast, responses: list[Response], chance: float | None) -> Breakdown:
    """Name the best and worst, unless a test at this `chance` puts the gaps down to noise."""
    known = [(i, group, effect) for i, (group, effect) in enumerate(responses) if effect]
    if len(known) < 2:
        return Breakdown(contrast, responses)
    values = np.array([effect.value for *_, effect in known])
    spread = contrast.gap[np.concatenate([group.rows for _, group, _ in known])].std() + 1e-12
    # A group that looks quieter than the whole has usually just missed the rare big values.
    errors = [
        max((effect.interval[1] - effect.value) / Z95, spread / len(group.rows) ** 0.5)
        for _, group, effect in known
    ]
    weights = 1 / np.square(errors)
    gaps = values - np.average(values, weights=weights)
    disagreement, freedom = float(weights @ gaps**2), len(known) - 1
    if chance is not None and disagreement < chi_square(freedom, chance):
        return Breakdown(contrast, responses)
    # Ranked after shrinking (DerSimonian and Laird), so a small lucky group does not win.
    real = max(disagreement - freedom, 1) / (weights.sum() - weights @ weights / weights.sum())
    gains = contrast.study.table.schema.sign * gaps * real / (real + 1 / weights)
    return Breakdown(contrast, responses, known[gains.argmax()][0], known[gains.argmin()][0])
