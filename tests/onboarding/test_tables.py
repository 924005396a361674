import numpy as np
import pandas as pd
import pytest

from onboarding.metadata import Metadata
from onboarding.questions import Unanswered
from onboarding.reading.reader import read_cells
from onboarding.tables import build_table, load_table
from tools.refusal import Refusal


def test_the_bank(shared):
    table = load_table(shared / "data/bank.yml")
    columns = table.schema.columns
    assert (len(table.frame), table.frame["y"].sum()) == (41_188, 4_640)
    assert table.frame["cons.price.idx"][0] == 93.994
    assert (columns["y"].aliases, columns["campaign"].unit) == (["conversion"], "calls")
    assert [c.name for c in columns.values() if c.role != "covariate"] == [
        "duration",
        "campaign",
        "y",
    ]
    assert (table.schema.control, table.schema.success) == (1, "yes")


@pytest.mark.parametrize(
    ("name", "unit"),
    [("tenure_months", "months"), ("Spend next 90 days", ""), ("orders_last_six_months", "")],
)
def test_a_period_in_a_name_is_not_its_unit(customers, prepare, name, unit):
    table = prepare(customers.assign(**{name: np.arange(len(customers)) % 37})).table
    assert table.schema.columns[name].unit == unit


def test_a_messy_export_gives_the_clean_table(customers, prepare, tmp_path):
    clean = customers.assign(score=customers["score"].round(2), spend=np.arange(4000) % 9 * 500)
    messy = clean.astype(str).assign(
        score=clean["score"].map(lambda x: f"({-x})" if x < 0 else str(x)).str.replace(".", ","),
        spend=clean["spend"].map("{:,} €".format).str.replace(",", "."),
        bought=clean["bought"].map({0: "no", 1: "Yes"}),
    )
    messy.loc[::7, "offer"] = messy["offer"].str.upper() + " "
    messy.loc[::9, "bought"] = clean["bought"].map({0: "FALSE", 1: "TRUE"})
    messy = messy.rename(columns={"offer": " Offer "})
    text = "Export, Q3\n\n" + messy.to_csv(sep=";", index=False) + "Total;;;;;812;\n"
    (tmp_path / "a.csv").write_bytes(text.encode("cp1252"))
    table = prepare(read_cells(tmp_path / "a.csv")).table
    expected = prepare(clean).table.frame.rename(columns={"offer": "Offer"})
    pd.testing.assert_frame_equal(table.frame, expected)
    assert (table.schema.control, table.schema.columns["spend"].unit) == ("None", "€")


@pytest.mark.parametrize(
    ("values", "keys", "control", "costs"),
    [
        (["a", "a", "Control"], {}, "Control", {"a": 1, "Control": 0}),
        (["a", "a", "No e-mail"], {}, "No e-mail", {"a": 1, "No e-mail": 0}),
        (["a", "b", "b"], {}, "b", {"a": 1, "b": 0}),
        (["a", "b", "b"], {"control": "A "}, "a", {"a": 0, "b": 1}),
        (["a", "none"], {"costs": {"A": 1, "none": 2}}, "a", {"a": 1, "none": 2}),
        (["a", "none"], {"costs": {"a": 5}}, "none", {"a": 5, "none": 0}),
        (["Yes", "No"], {"costs": {True: 5, False: 0}}, "No", {"Yes": 5, "No": 0}),
        ([1, 1, 0], {"cost_per_unit": 4}, 0, {"0": 0, "1": 4}),
        (["5%", "10%"], {"costs": {5: 1, "10%": 3}}, "5%", {"5%": 1, "10%": 3}),
        ([0, 5, 10], {}, 0, {}),
        ([1.5, 2.5, 4.5, 9.5], {}, 2.5, {}),
        ([1.5, 2.5, 4.5], {"control": "$4.50"}, 4.5, {}),
        ([1, 2, 3], {"stops_on_success": True}, 1, {}),
    ],
)
def test_the_control_and_the_costs(customers, prepare, values, keys, control, costs):
    schema = prepare(customers.assign(offer=np.resize(values, 4000)), **keys).table.schema
    assert (schema.control, schema.costs) == (control, costs)


@pytest.mark.parametrize(
    ("change", "keys", "cause"),
    [
        ({}, {"action": "ofer"}, "action: the table has no column “ofer”. Try “offer”"),
        ({}, {"outcome": "OFFER"}, "different column"),
        ({}, {"control": "post"}, "control: the action is never “post”"),
        ({}, {"costs": {"credit": 1}}, "no cost for “phone”"),
        ({}, {"costs": {"credt": 1}}, "costs: .* Try “credit”"),
        ({}, {"success": "Won"}, "success: “bought” is never “Won”"),
        ({}, {"stops_on_success": True}, "stops_on_success needs"),
        ({}, {"columns": {"scor": {"after_action": True}}}, "no column “scor”"),
        ({}, {"columns": {"region": {"type": "boolean"}}}, "columns.region.type"),
        ({}, {"columns": {"region": {"type": "number"}}}, "not a number"),
        ({"offer": "credit"}, {}, "only a test can tell"),
        ({"offer": ["1", "2"] * 1999 + ["3", "thre"]}, {}, "“thre” in data row 4,000"),
        ({"bought": [1, 2] * 2000}, {}, "Set success to “1” or “2”"),
        ({"bought": 0}, {}, "same in every row"),
        ({"age ": 1}, {}, "2 columns are called “age”"),
    ],
)
def test_what_cannot_work_is_refused(customers, prepare, change, keys, cause):
    with pytest.raises(Refusal, match=cause):
        prepare(customers.assign(**change), **keys)


def test_every_open_question_is_asked_at_once_and_can_be_answered(customers):
    cells = customers.assign(
        offer=customers["offer"].replace("None", ""),
        bought=np.resize(["Won", "Lost", "Open", "Lost", ""], 4000),
        joined=np.resize(["01/02/2026", "03/04/2026", "05/04/2026"], 4000),
    )
    metadata = Metadata(action="offer", outcome="bought")
    with pytest.raises(Unanswered) as asked:
        build_table(cells, metadata)
    questions = {question.key[0]: question for question in asked.value.questions}
    assert list(questions) == ["day_first", "blank_action", "blank_outcome", "success"]
    assert all(f"Set {key} " in str(asked.value) for key in questions)

    labels = ["Day first", "They mean none", "Leave those rows out", "Won"]
    answers = {q.key: q.choices[label] for q, label in zip(questions.values(), labels, strict=True)}
    prepared = build_table(cells, metadata.answered(answers))
    frame, schema = prepared.table.frame, prepared.table.schema
    assert (len(frame), frame["bought"].mean(), schema.control) == (3200, 0.25, "none")
    assert schema.columns["joined"].low == "2026-02-01"
    assert "Left out 800 rows where “bought” is blank." in prepared.warnings


@pytest.mark.parametrize(
    ("values", "meaning"),
    [(["Yes", ""], "no"), (["1", ""], "no"), (["Yes", "n/a"], "no"), (["$2", "", "n/a", ""], 0)],
)
def test_a_blank_outcome_can_mean_no_sale(customers, prepare, values, meaning):
    cells = customers.assign(bought=np.resize(values, 4000))
    assert prepare(cells, blank_outcome=meaning).table.frame["bought"].mean() == 0.5


def test_only_a_count_that_looks_as_if_it_stops_is_asked_about(customers, prepare):
    random = np.random.default_rng(0)
    planned, needed = random.integers(1, 7, 4000), random.geometric(0.15, 4000)
    stopping = customers.assign(offer=np.minimum(planned, needed), bought=needed <= planned)
    with pytest.raises(Unanswered, match="Set stops_on_success"):
        prepare(stopping)
    assert not prepare(stopping, stops_on_success=False).table.schema.stops_on_success
    for chance in (0.1 * planned, 0.7 - 0.1 * planned):
        assert prepare(customers.assign(offer=planned, bought=random.random(4000) < chance))


def test_a_clear_date_settles_the_order_for_the_whole_file(customers, prepare):
    cells = customers.assign(a=["01/02/2026", "03/04/2026"] * 2000, b="31/01/2026")
    assert prepare(cells).table.schema.columns["a"].low == "2026-02-01"
    assert prepare(cells, day_first=False).table.schema.columns["a"].low == "2026-01-02"


def test_rows_too_new_to_have_converted_are_left_out(customers, prepare):
    sent = pd.Timestamp("2026-01-01") + pd.to_timedelta(np.arange(4000) // 40, "D")
    prepared = prepare(customers.assign(sent=sent), time_to_convert={"column": "Sent", "days": 30})
    assert prepared.table.frame["sent"].max() == sent.max() - pd.Timedelta(days=30)
    assert prepared.warnings == ["Left out 1,200 rows that have had under 30 days to convert."]


def test_an_action_that_three_rows_got_is_kept_and_named(customers, prepare):
    customers.loc[:2, "offer"] = "visit"
    prepared = prepare(customers)
    assert prepared.table.schema.columns["offer"].levels == ["credit", "None", "phone", "visit"]
    assert "“visit”" in prepared.warnings[0]


@pytest.mark.parametrize(
    ("description", "unit"),
    [
        ("Last year's spending in dollars", "$"),
        ("Number of phone calls to the client", "calls"),
        ("Months as a customer", "months"),
        ("Discount (%)", "%"),
        ("Logarithm of income in dollars", ""),
        ("Share of homes worth over $150,000", ""),
    ],
)
def test_a_unit_is_taken_only_where_it_is_plain(customers, prepare, description, unit):
    schema = prepare(customers, columns={"Score": {"description": description}}).table.schema
    assert schema.columns["score"].unit == unit


def test_raising_an_unwanted_outcome_is_questioned_unless_it_was_asked_for(customers):
    frame = customers.rename(columns={"bought": "Cancelled"})
    silent = Metadata.checked({"action": "offer", "outcome": "Cancelled"})
    said = silent.answered({("goal",): "maximize"}).answered({("title",): "Offers"})
    assert "try to raise “Cancelled”" in " ".join(build_table(frame, silent).warnings)
    assert build_table(frame, said).warnings == []
