import csv
import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.campaign import simulate_campaign
from tools.campaign.spreadsheet import write_csv
from tools.conditions import Condition
from tools.policy.rules import Policy, Rule
from tools.refusal import Refusal

GOLD = Condition(column="tier", op="in", value=["gold"])


def test_rows_come_back_in_order_as_they_came(desk, plan):
    file = (
        "id,Region,months_away,note\n"
        "007, North ,3,-12.50\n"
        '12345678901234567890,south,13.0,"a, ""b""\nc"\n'
        "1e5,atlantis,,NA\n"
    )
    result = desk.run("apply_policy", plan, file)
    assert desk.lines(result) == [
        ["id", "Region", "months_away", "note", "recommended_action", "rule"],
        ["007", " North ", "3", "-12.50", "free delivery", "1"],
        ["12345678901234567890", "south", "13.0", 'a, "b"\nc', "coupon", "2"],
        ["1e5", "atlantis", "", "NA", "none", "3"],
    ]
    assert result.attachments[0].holds_rows
    assert result.drifted == ["region", "months_away"]
    assert "fewer than 10 rows" in desk.told(result)
    assert "atlantis" not in desk.told(result)
    assert [level.rows for level in result.levels] == [None] * 3


def test_every_missing_column_is_named(desk, plan):
    with pytest.raises(Refusal, match="columns “tier”, “region” and “months_away”"):
        desk.run("apply_policy", plan.model_copy(update={"conditions": [GOLD]}), "id,age\n1,30\n")


def test_only_a_needed_column_must_be_readable(desk, plan):
    file = "region,months_away,age\nwest,20,unknown-ish\n,,\nnorth,{},30\n"
    listed = desk.lines(desk.run("apply_policy", plan, file.format(2)))
    assert [line[3] for line in listed[1:]] == ["coupon", "none", "free delivery"]
    with pytest.raises(Refusal, match="“months_away” holds “ages”"):
        desk.run("apply_policy", plan, file.format("ages"))


def test_rows_outside_the_conditions_are_blank(desk, plan):
    file = "tier,region,months_away\ngold,north,1\nsilver,north,1\n,north,1\n"
    own = desk.run("apply_policy", plan.model_copy(update={"conditions": [GOLD]}), file)
    narrowed = desk.run("apply_policy", plan, file, conditions=[GOLD])
    for result in (own, narrowed):
        added = [line[3:] for line in desk.lines(result)[1:]]
        assert added == [["free delivery", "1"], ["", ""], ["", ""]]


def test_conditions_that_contradict_the_plan_are_refused(desk, plan, customers):
    silver = GOLD.model_copy(update={"value": ["silver"]})
    with pytest.raises(Refusal, match="plan is for rows where tier is gold"):
        desk.run(
            "apply_policy", plan.model_copy(update={"conditions": [GOLD]}), customers, [silver]
        )


def test_a_clash_of_names_loses_nothing(desk, plan):
    result = desk.run("apply_policy", plan, "rule,original_rule,region,months_away\na,b,west,20\n")
    header, line = desk.lines(result)
    assert dict(zip(header, line, strict=True)) == {
        "original_original_rule": "a",
        "original_rule": "b",
        "region": "west",
        "months_away": "20",
        "recommended_action": "coupon",
        "rule": "2",
    }
    assert "“rule” column is now “original_original_rule”" in desk.told(result)


@pytest.mark.parametrize(
    "cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "＝1", "-1-1", "+1-555-0100", "=\n1"]
)
def test_no_cell_or_header_is_a_formula(desk, plan, cell):
    file = pd.DataFrame({"region": "west", "months_away": [1, 2], cell: ["plain", cell]})
    header, first, second = desk.lines(desk.run("apply_policy", plan, file))
    assert (header[2], first[2], second[2]) == (f"'{cell}", "plain", f"'{cell}")


@pytest.mark.parametrize(
    "cell", ["-5", "-0.50", "-1e-05", "-12%", "-$4", "+447700900123", "-", "a=b", "a@b.org", "007"]
)
def test_numbers_and_harmless_signs_stay_exact(cell):
    assert write_csv(["x"], [pa.array([cell])]) == (f"x\n{cell}\n".encode(), 0)


@given(st.lists(st.tuples(*[st.text(",;\"'\r\n\t =-+@a1é")] * 2), min_size=1))
def test_any_text_survives_the_round_trip(rows):

    sheet = write_csv(["a", "b"], [pa.array(cells) for cells in zip(*rows, strict=True)])
    back = list(csv.reader(io.StringIO(sheet.data.decode(), newline="")))[1:]
    pairs = [
        pair for old, new in zip(rows, back, strict=True) for pair in zip(old, new, strict=True)
    ]
    assert all(new in (old, f"'{old}") for old, new in pairs)
    assert sum(new != old for old, new in pairs) == sheet.defused


@pytest.mark.parametrize("rows", [15, 200, 5_000])
def test_like_rows_raise_no_warning(desk, plan, rows):
    for seed in range(10, 15):
        assert desk.run("apply_policy", plan, simulate_campaign(rows, seed)).warnings == []


def test_unlike_rows_are_warned_of_by_column(desk, plan, customers):
    customers["age"] += 12
    customers.loc[:3000, "tier"] = "gold"
    customers.loc[:2000, "past_spend"] = np.nan
    result = desk.run("apply_policy", plan, customers)
    assert set(result.drifted) == {"age", "tier", "past_spend"}
    assert "% gold, against 20%" in result.warnings[0]
    assert "past_spend (more blanks)" in result.warnings[0]


def test_drift_is_judged_among_the_rows_that_the_plan_covers(desk, plan, customers):
    for_gold = plan.model_copy(update={"conditions": [GOLD]})
    assert desk.run("apply_policy", for_gold, customers.query("tier == 'gold'")).warnings == []


def test_the_holdout_is_exact_repeatable_and_gets_no_action(desk, plan, customers):
    plan = plan.model_copy(update={"conditions": [GOLD]})
    first, again, other = (
        desk.lines(desk.run("apply_policy", plan, customers, holdout_share=0.2, seed=seed))
        for seed in (0, 0, 1)
    )
    assert first == again != other
    listed = pd.DataFrame(first[1:], columns=first[0])
    gold, held = listed.tier == "gold", listed.test_group == "holdout"
    assert held.sum() == round(0.2 * gold.sum())
    assert ((listed.test_group != "") == gold).all()
    assert ((listed.recommended_action != "") == (gold & ~held)).all()


def test_a_holdout_too_small_for_this_file_is_warned_of(desk, plan, customers):
    assert desk.run("apply_policy", plan, customers, holdout_share=0.2).warnings == []
    [warning] = desk.run("apply_policy", plan, customers.head(1000), holdout_share=0.2).warnings
    assert "too little to prove the forecast" in warning


def test_the_holdout_takes_whole_clusters(stores_desk):
    plan, frame = Policy(rules=[Rule(action="coupon")]), stores_desk.study.table.frame
    header, *lines = stores_desk.lines(
        stores_desk.run("apply_policy", plan, frame, holdout_share=0.25)
    )
    groups = pd.DataFrame(lines, columns=header).groupby("store").test_group.agg(set)
    assert groups.tolist().count({"holdout"}) == 15
    assert groups.tolist().count({"plan"}) == 45
    with pytest.raises(Refusal, match="“store”, which the holdout is drawn by"):
        stores_desk.run("apply_policy", plan, frame.drop(columns="store"), holdout_share=0.25)
