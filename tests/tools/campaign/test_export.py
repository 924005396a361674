import io
import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onboarding.metadata import Metadata
from onboarding.tables import build_table
from tools.conditions import Condition
from tools.policy.rules import Policy, Rule

ACTIONS = ["none", "it's 10% off", '"VIP" call; --']
DAYS = ["2025-12-31", "2026-01-01", "2026-02-28", "2026-03-01"]
NUMBERS = [-2.5, 0, 0.1, 0.1 + 0.2, 0.3, 7, 1e-7, 123456789.12345679]
LEVELS = {
    'the "tier"': ["Gold", "o'clock", "Élan", "a,b", "back\\slash", "NULL", "%"],
    "branch": ["007", "010", "12345"],
    "select": ["1", "2", "3"],
    "has app?": ["yes", "no"],
    "Opted-in": ["True", "False"],
}
UNSEEN = {'the "tier"': ["new", " GOLD ", "élan", "ÉLAN"], "branch": ["999"], "select": ["4"]}
ORDERED = {"größe €": NUMBERS, "joined.on": DAYS, "flag": [0, 1]}
MISSING = "-999"


def draw_rows(count, seed, unseen):
    luck, columns = np.random.default_rng(seed), {"id": np.arange(count).astype(str)}
    for name, values in (LEVELS | ORDERED).items():
        more = UNSEEN.get(name, []) * unseen + [MISSING] * (values is NUMBERS)
        columns[name] = luck.choice([*map(str, values), *more, ""], count)
    return pd.DataFrame(columns)


@pytest.fixture(scope="module")
def odd(desk_for):
    luck = np.random.default_rng(2)
    cells = draw_rows(900, 0, False).assign(
        offer=luck.choice(ACTIONS, 900), won=luck.choice(["0", "1"], 900)
    )
    columns = {"select": {"type": "category"}, "größe €": {"blanks": [MISSING]}}
    metadata = Metadata(action="offer", outcome="won", columns=columns)
    return desk_for(build_table(cells, metadata).table)


@pytest.fixture(scope="module")
def databases(odd):
    """The same customers as text, as pandas would load them, and as DuckDB would."""
    cells = draw_rows(400, 1, True)
    timed = cells["joined.on"].where(cells["joined.on"] == "", cells["joined.on"] + " 13:30:00")
    cells["joined.on"] = timed
    upload = odd.upload(cells)
    loaded = pd.read_csv(
        io.StringIO(cells.to_csv(index=False)),
        keep_default_na=False,
        na_values=[""],
    )
    text = cells.assign(**{"größe €": loaded["größe €"]})
    with (
        closing(sqlite3.connect(":memory:")) as lite,
        duckdb.connect(config={"threads": 1}) as duck,
    ):
        for name, frame in {"loaded": loaded, "texts": text}.items():
            frame.to_sql(name, lite, index=False)
            duck.from_df(frame.astype({"id": int})).create(name)
        duck.read_csv(str(odd.folder / "customers.csv")).create("sniffed")
        tables = [(lite, "loaded"), (lite, "texts")]
        yield upload, tables + [(duck, name) for name in ("loaded", "texts", "sniffed")]


@st.composite
def conditions(draw):
    name = draw(st.sampled_from([*LEVELS, *ORDERED]))
    values = st.sampled_from((LEVELS | ORDERED)[name])
    op = draw(st.sampled_from(["in", "not_in", "==", *["<", "<=", ">", ">="] * (name in ORDERED)]))
    value = draw(st.lists(values, max_size=3) if op in ("in", "not_in") else values)
    return Condition(column=name, op=op, value=value, or_blank=draw(st.booleans()))


rules = st.builds(
    Rule, conditions=st.lists(conditions(), max_size=2), action=st.sampled_from(ACTIONS)
)
policies = st.builds(
    Policy,
    conditions=st.lists(conditions(), max_size=1),
    rules=st.lists(rules, min_size=1, max_size=4),
)


@settings(max_examples=150)
@given(policies)
def test_the_sql_agrees_with_the_list_on_every_row(odd, databases, policy):
    upload, tables = databases
    listed = [line[-2] or None for line in odd.lines(odd.run("apply_policy", policy, upload))[1:]]
    sql = odd.run("export", policy, format="sql").attachments[0].data.decode()
    assert sql.count("CASE") == 1
    for database, table in tables:
        found = database.execute(f"SELECT {sql} FROM {table} ORDER BY CAST(id AS INT)").fetchall()
        assert [action for (action,) in found] == listed, (database, table)


def test_a_numeric_action_is_a_number(desk):
    policy = Policy(rules=[Rule(action=2.5)])
    sql = desk.run("export", policy, format="sql").attachments[0].data.decode()
    with closing(sqlite3.connect(":memory:")) as lite:
        assert lite.execute(f"SELECT {sql}").fetchone() == (2.5,)


def test_the_rules_come_as_csv_by_default(desk, plan):
    header, *lines = desk.lines(desk.run("export", plan))
    assert header == ["rule", "conditions", "action", "share"]
    assert [line[:3] for line in lines] == [
        ["1", "region is north or islands", "free delivery"],
        ["2", "months_away over 12", "coupon"],
        ["3", "everyone else", "none"],
    ]
    assert sum(float(line[3]) for line in lines) == pytest.approx(1, abs=0.001)


def test_a_long_list_of_values_is_exported_whole(odd):
    name, levels = next(iter(LEVELS.items()))
    rule = Rule(conditions=[Condition(column=name, op="in", value=levels)], action="none")
    who = odd.lines(odd.run("export", Policy(rules=[rule])))[1][1]
    assert all(level in who for level in levels)


def test_the_pdf_holds_the_rules_and_the_tree(desk, plan):
    [section] = desk.run("export", plan, format="pdf").report.sections
    assert "2. months_away over 12 → coupon" in " ".join(section.finding.details)
    assert section.charts[0].title == "The plan in 3 rules"
