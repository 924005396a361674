"""Planted campaigns for the descriptive and diagnostic tools."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from onboarding.metadata import Metadata
from onboarding.tables import build_table
from tools.causal.fit import fit_study
from tools.conditions import Condition
from tools.registry import Scope, find_tool


def customers(rows=6000, seed=0):
    luck = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "age": luck.integers(18, 80, rows),
            "income": luck.lognormal(10, 0.5, rows).round(2),
            "tier": luck.choice(["basic", "silver", "gold"], rows),
            "region": luck.choice(["north", "south", "east", "west"], rows),
            "offer": luck.choice(["none", "coupon"], rows),
        }
    )
    return frame, luck


def study_of(frame, **settings):
    metadata = Metadata(**{"action": "offer", "outcome": "spend", **settings})
    return fit_study(build_table(frame, metadata).table)


def marked(study, name, **changes):
    schema = study.table.schema
    columns = schema.columns | {name: schema.columns[name].model_copy(update=changes)}
    table = replace(study.table, schema=schema.model_copy(update={"columns": columns}))
    return replace(study, table=table)


def where(column, op, value):
    return Condition(column=column, op=op, value=value)


def ask(study, tool, *conditions, **parameters):
    """The result, its finding, and everything in them that a person could see."""
    result = find_tool(tool).run(Scope(study, conditions), parameters)
    finding, charts = result.tell(study.table.schema), result.charts(study.table.schema)
    for chart in charts:
        go.Figure(chart.figure)
    drawn = [vars(chart) for chart in charts]
    seen = [result.model_dump(), finding.model_dump(), drawn]
    return result, finding, json.dumps(seen, allow_nan=False, ensure_ascii=False)
