import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from tools.conditions import select
from tools.groups import group_rows
from tools.table import Column, Schema, Table


def groups_of(cells, **column):
    columns = {"x": Column(name="x", **column)}
    schema = Schema(title="", columns=columns, action="a", outcome="y", control=0)
    table = Table(schema, pd.DataFrame({"x": cells}))
    return table, group_rows(table, "x", np.arange(len(cells)))


@given(
    kind=st.sampled_from(["number", "category", "date"]),
    rows=st.integers(10, 400),
    spread=st.sampled_from([0.1, 1, 30, 5000]),
    blanks=st.sampled_from([0, 0.02, 0.3, 0.97, 1]),
    seed=st.integers(0, 99),
)
def test_groups_cover_every_row_once_and_none_is_small(kind, rows, spread, blanks, seed):
    luck = np.random.default_rng(seed)
    cells = pd.Series(np.floor(luck.exponential(spread, rows)) - 2).mask(luck.random(rows) < blanks)
    if kind == "category":
        cells = cells.map("v{}".format, na_action="ignore").astype("category")
    elif kind == "date":
        cells = pd.to_datetime(cells, unit="D", origin="2020-01-01")
    table, groups = groups_of(cells, type=kind, whole=True)

    assert sorted(np.concatenate([group.rows for group in groups])) == list(range(rows))
    for group in groups:
        assert len(group.rows) >= 10
        assert list(np.flatnonzero(select(table.frame, group.conditions))) == list(group.rows)


def test_numbers_are_cut_at_round_places():
    _, groups = groups_of(np.arange(20.0, 80).repeat(10), type="number", whole=True)
    labels = ["under 30", "30 to 39", "40 to 49", "50 to 59", "60 to 69", "70 or more"]
    assert [group.label for group in groups] == labels


def test_a_very_common_value_stands_alone():
    _, groups = groups_of(np.r_[np.zeros(800), np.linspace(0.5, 99, 200)], type="number", unit="$")
    assert [(group.label, len(group.rows)) for group in groups] == [("$0", 800), ("over $0", 200)]


def test_a_rare_value_cannot_be_worked_out_from_the_rest():
    cells = pd.Categorical(["common"] * 90 + ["less"] * 20 + ["Jane Doe"] * 2)
    _, groups = groups_of(cells, type="category")
    assert [(g.label, len(g.rows)) for g in groups] == [("common", 90), ("all others", 22)]
