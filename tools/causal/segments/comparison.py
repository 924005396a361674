"""An action's effect group by group, and whether the groups really differ."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tools.arrays import Array
from tools.causal.estimates import Z95, Estimate
from tools.causal.segments.contrast import Contrast
from tools.causal.segments.search import Search
from tools.causal.selection.sparse_fit import chi_square
from tools.conditions import Condition, select
from tools.groups import Group, group_rows
from tools.table import SMALLEST_GROUP, Table

FALSE_WINNERS = 0.04  # the chance of naming one where the effect is the same for everyone


class Response(NamedTuple):
    group: Group
    effect: Estimate | None
    comparable: int | None = None  # the rows that the effect is for, where that is not all of them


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
        responses = [_response(contrast, group) for group in groups]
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
            group = Group(_label(leaf.conditions, study.table, inside), leaf.conditions, inside)
            responses.append(_response(contrast, group, leaf.luck))
        sign = study.table.schema.sign
        responses.sort(key=lambda one: -sign * one.effect.value if one.effect else np.inf)
        # The search tested whole groups. Figures for parts of them must pass a test of their own.
        partial = any(one.comparable or not one.effect for one in responses)
        found = _judged(contrast, responses, chance if partial else None)
        if found.best is None:
            found = Breakdown(contrast, [_response(contrast, Group("everyone", [], rows))])
        breakdowns.append(found)
    return breakdowns


def _label(conditions: list[Condition], table: Table, rows: Array) -> str:
    """As `describe` has it, but “age at least 30 and under 40” names its column once."""
    phrases = []
    for name in dict.fromkeys(condition.column for condition in conditions):
        own = sorted((c for c in conditions if c.column == name), key=lambda c: c.op[0] == "<")
        if len(own) > 1 and len(groups := group_rows(table, name, rows)) == 1:
            own = own if groups[0].value is None else groups[0].conditions
        sides = [condition.describe(table.schema).removeprefix(name) for condition in own]
        phrases.append(name + " and".join(sides))
    return " and ".join(phrases)


def _response(contrast: Contrast, group: Group, luck: float = 0) -> Response:
    level = contrast.level(group.rows)
    found = level.among_comparable or level
    if found.effect is None or found.effect_interval is None:
        return Response(group, None)
    low, high = found.effect_interval
    error = max(level.error, (high - low) / (2 * Z95))  # larger where few clusters stand behind it
    effect = Estimate(found.effect, error, (low - luck * error, high + luck * error))
    return Response(group, effect, level.among_comparable.rows if level.among_comparable else None)


def _judged(contrast: Contrast, responses: list[Response], chance: float | None) -> Breakdown:
    """Name the best and worst, unless a test at this `chance` puts the gaps down to noise."""
    known = [(i, group, effect) for i, (group, effect, _) in enumerate(responses) if effect]
    if len(known) < 2:
        return Breakdown(contrast, responses)
    values = np.array([effect.value for *_, effect in known])
    rows = np.concatenate([group.rows for _, group, _ in known])
    spread = (contrast.gap[rows] * contrast.supported[rows]).std() + 1e-12
    # A group that looks quieter than the whole has usually just missed the rare big values.
    errors = [max(effect.error, spread / len(group.rows) ** 0.5) for _, group, effect in known]
    weights = 1 / np.square(errors)
    gaps = values - np.average(values, weights=weights)
    disagreement, freedom = float(weights @ gaps**2), len(known) - 1
    if chance is not None and disagreement < chi_square(freedom, chance):
        return Breakdown(contrast, responses)
    # Ranked after shrinking (DerSimonian and Laird), so a small lucky group does not win.
    real = max(disagreement - freedom, 1) / (weights.sum() - weights @ weights / weights.sum())
    gains = contrast.study.table.schema.sign * gaps * real / (real + 1 / weights)
    return Breakdown(contrast, responses, known[gains.argmax()][0], known[gains.argmin()][0])
