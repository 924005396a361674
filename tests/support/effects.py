"""Small tables with planted effects, and the effect tools as a user calls them."""

import pandas as pd

from onboarding.metadata import Metadata
from onboarding.tables import build_table
from tools.causal.fit import fit_study
from tools.conditions import Condition
from tools.registry import Scope, find_tool


def study_of(cells, **metadata):
    named = Metadata(action="action", outcome="outcome", **metadata)
    return fit_study(build_table(pd.DataFrame(cells), named).table)


def ask(study, *conditions, **parameters):
    chosen = [Condition(column=column, op=op, value=value) for column, op, value in conditions]
    tool = find_tool("counterfactual" if chosen or parameters else "show_causal_effect")
    return tool.run(Scope(study, chosen), parameters)


def level(result, value):
    return next(one for one in result.levels if one.value == value)


def verdict(study, result):
    return result.tell(study.table.schema).verdict


def near(found, truth, slack=1.5):
    """Whether the truth lies in the interval, stretched so that a seeded test is not a lottery."""
    low, high = found.effect_interval
    return abs(found.effect - truth) <= slack * (high - low) / 2
