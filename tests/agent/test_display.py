"""What stands around an answer is true of that answer, and in the reader's own units."""

import pytest

from agent import display
from agent.datasets import ColumnEdit
from tests.support.talk import do, where
from tools.conditions import Condition
from tools.figures import outcome_name
from tools.policy.wording import who
from tools.table import Column, Schema

PLAN = do("run_optimize", num_rules=3, average_budget=1.5)
CALLS = Schema(
    title="Calls",
    columns={
        "calls": Column(name="calls", type="number", role="action", unit="calls"),
        "Won?": Column(name="Won?", type="boolean", role="outcome"),
        "faults": Column(name="faults", type="number", whole=True, low=0, has_blanks=True),
        "age": Column(name="age", type="number", whole=True, low=18, has_blanks=True),
    },
    action="calls",
    outcome="Won?",
    control=1,
)


def labels(thought):
    return [chip.label for chip in thought.chips]


@pytest.mark.parametrize(
    ("budget", "beside", "said"),
    [(3.5, [], "3.5 calls"), (1, [], "1 call"), (3.5, ["cost_per_unit"], "3.5")],
)
def test_a_budget_says_what_it_counts(budget, beside, said):
    label = display.describe_parameter("average_budget", budget, CALLS, beside)
    assert label == f"a budget of {said} each"


def test_names_and_rules_read_plainly():
    old = Condition(column="age", op=">", value=55, or_blank=True)
    faultless = Condition(column="faults", op="<=", value=0)
    assert who([old, faultless], CALLS) == "age over 55 or blank, and faults is 0"
    assert outcome_name(CALLS) == "Won"


def test_a_footer_never_counts_fewer_than_ten_rows(winback):
    assert display.footer(3, winback, winback.current, CALLS).startswith("fewer than 10 of 20,000")


async def test_an_answer_shows_only_the_parameters_that_it_used(talk):
    plan = await talk.says(where("tier", "in", ["gold"]), PLAN)
    assert labels(plan) == ["tier is gold", "up to 3 rules", "a budget of $1.50 each"]
    assert "on the rows kept aside to check it" in plan.text
    today = await talk.says(do("show_current_policy"))
    assert labels(today) == ["tier is gold"]
    assert today.details[-1].startswith("Spend: $")
    assert labels(await talk.says(do("list_memory"))) == labels(plan)
    summary = await talk.says(do("summarise_thread"))
    assert summary.caveats[0].startswith("On 1: For a fair check")


async def test_a_list_replaces_the_holdout_that_was_suggested(talk, tmp_path):
    file = tmp_path / "new.csv"
    rows = "gold,north,14,30,99,yes\n" * 50
    file.write_text(f"tier,region,months_away,age,past_spend,uses_app\n{rows}")
    await talk.says(PLAN, do("design_test"))
    listed = await talk.says(do("apply_policy", holdout_share=0.37), upload=file)
    assert labels(listed) == ["a holdout of 37%"]


async def test_a_plan_on_a_column_that_is_turned_off_goes_no_further(talk, stores):
    column = (await talk.says(PLAN)).result["rules"][0]["conditions"][0]["column"]
    off = {column: ColumnEdit(hidden=True)}
    await stores.catalog.change("winback", lambda dataset: dataset.edits.update(off))
    assert "now turned off" in (await talk.says(do("export", format="sql"))).text
