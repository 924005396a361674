import numpy as np
import pandas as pd
import pytest

from tools.campaign.listing import draw_holdout
from tools.campaign.trial import difference
from tools.conditions import Condition
from tools.policy.rules import Policy, Rule
from tools.policy.terms import Terms
from tools.refusal import Refusal

COUPONS = Policy(rules=[Rule(action="coupon")])


def clear_share(draw, units, share, clustered=False, tests=1000):
    luck, found = np.random.default_rng(0), 0
    for test in range(tests):
        held = draw_holdout(units, share, str(test))
        low, high = difference(draw(luck, ~held), held, units if clustered else None).interval
        found += low > 0 or high < 0
    return found / tests


def test_the_stated_power_holds_for_a_rate(desk, plan):
    design = desk.run("design_test", plan, rows=6_000)
    today, units = desk.study.outcome.mean(), np.arange(6_000)
    assert design.large_enough
    assert design.remember["rows"] == 6_000
    assert design.holdout_rows == round(6_000 * design.remember["holdout_share"])
    for effect, expected, room in ((design.detectable_effect, 0.8, 0.04), (0, 0.05, 0.02)):

        def draw(luck, planned, effect=effect):
            return 1.0 * (luck.random(len(planned)) < today + effect * planned)

        assert clear_share(draw, units, design.holdout_share) == pytest.approx(expected, abs=room)


def test_the_stated_power_holds_for_clusters(stores_desk):
    design = stores_desk.run("design_test", COUPONS)
    units = np.repeat(np.arange(60), 100)
    assert (design.clusters, design.holdout_rows) == (60, 100 * design.holdout_clusters)
    spread = stores_desk.study.table.frame.groupby("store").sales.mean().std()
    for effect, expected, room in ((design.detectable_effect, 0.8, 0.06), (0, 0.05, 0.02)):

        def draw(luck, planned, effect=effect):
            return luck.normal(0, spread, 60)[units] + effect * planned

        found = clear_share(draw, units, design.holdout_share, clustered=True)
        assert found == pytest.approx(expected, abs=room)


def test_a_small_audience_is_told_what_it_would_take(desk, plan):
    small = desk.run("design_test", plan, audience=400)
    assert (small.holdout_rows, small.large_enough) == (200, False)
    assert "too small" in small.tell(desk.schema).verdict
    assert desk.run("design_test", plan, rows=small.rows_needed).large_enough
    assert not desk.run("design_test", plan, rows=int(0.85 * small.rows_needed)).large_enough


def test_the_audience_defaults_to_the_rows_that_the_plan_covers(desk, plan):
    gold = Condition(column="tier", op="in", value=["gold"])
    design = desk.run("design_test", plan.model_copy(update={"conditions": [gold]}))
    assert design.audience == (desk.study.table.frame.tier == "gold").sum()
    assert "assumes an audience" in desk.told(design)


@pytest.fixture
def finished(desk, plan, customers):
    """The list, once the campaign has run with a given true gain."""

    def run(gain, policy=plan):
        header, *lines = desk.lines(desk.run("apply_policy", policy, customers, holdout_share=0.3))
        listed = pd.DataFrame(lines, columns=header)
        chance = 0.18 + gain * (listed.test_group == "plan")
        won = np.random.default_rng(3).random(len(listed)) < chance
        return listed.assign(returned=np.where(won, "yes", "no"))

    return run


@pytest.mark.parametrize(
    ("gain", "said"),
    [
        (0.05, ["The plan worked", "in line with the forecast"]),
        (0.15, ["The plan worked", "better than forecast"]),
        (0, ["cannot tell", "worse than forecast"]),
        (-0.06, ["did worse than the holdout", "lowered"]),
    ],
)
def test_the_readout_sets_the_result_against_the_forecast(desk, plan, finished, gain, said):
    results = finished(gain)
    readout = desk.run("read_test", plan, results)
    rates = (results.returned == "yes").groupby(results.test_group).mean()
    assert readout.effect == pytest.approx(rates["plan"] - rates["holdout"])
    assert readout.effect_interval[0] < gain < readout.effect_interval[1]
    assert readout.forecast.value == pytest.approx(desk.run("design_test", plan).forecast_gain)
    assert all(words in readout.tell(desk.schema).verdict for words in said)
    assert (readout.split_as_planned, readout.warnings) == (True, [])
    assert len(readout.charts(desk.schema)) == 1


def test_lost_rows_fail_the_split_check(desk, plan, finished):
    results = finished(0.05)
    lost = (results.test_group == "holdout") & (results.index % 5 == 0)
    readout = desk.run("read_test", plan, results[~lost])
    assert readout.split_as_planned is False
    assert readout.tell(desk.schema).verdict.startswith("Do not rely")


def test_a_chosen_holdout_is_noticed_even_at_the_right_size(desk, plan, finished):
    results = finished(0.05).sort_values("age", ignore_index=True)
    results["test_group"] = np.where(results.index < 0.3 * len(results), "holdout", "plan")
    readout = desk.run("read_test", plan, results)
    assert not readout.sound
    assert "differ in age" in readout.warnings[0]


def test_blank_outcomes_are_never_dropped_silently(desk, plan, finished):
    results = finished(0.05)
    even = results.assign(returned=results.returned.mask(results.index % 10 == 0))
    readout = desk.run("read_test", plan, even)
    assert (readout.blank_outcomes, readout.sound) == (800, True)
    assert "blank “returned”: 800 rows" in readout.warnings[0]

    uneven = results.assign(returned=even.returned.where(results.test_group == "plan", "no"))
    assert not desk.run("read_test", plan, uneven).sound

    only_yes = results.assign(returned=results.returned.where(results.returned == "yes"))
    with pytest.raises(Refusal, match="a blank may mean no"):
        desk.run("read_test", plan, only_yes)
    zeroed = desk.run("read_test", plan, only_yes, blank_outcome="zero")
    assert zeroed.effect == desk.run("read_test", plan, results).effect


def test_a_holdout_that_got_nothing_is_set_against_that_forecast(desk, plan, finished):
    results = finished(0.08)
    readout = desk.run(
        "read_test", plan, results.assign(offer=results.recommended_action.replace("", "none"))
    )
    assert readout.against_control
    assert readout.forecast.value > desk.run("design_test", plan).forecast_gain + 0.02


def test_another_plans_forecast_is_left_out(desk, plan, finished):
    readout = desk.run("read_test", COUPONS, finished(0.05))
    assert readout.forecast is None
    assert "not made from this plan" in desk.told(readout)


def test_a_plan_for_profit_is_judged_on_profit(desk, finished):
    costly = COUPONS.model_copy(update={"terms": Terms(outcome_value=20, objective="profit")})
    readout = desk.run("read_test", costly, finished(0.05, costly))
    extra_cost = 5 - desk.study.cost.mean()
    assert readout.money.value == pytest.approx(20 * readout.effect - extra_cost)
    assert readout.tell(desk.schema).verdict.startswith("The plan did worse")


def test_a_clear_forecast_of_profit_is_not_called_luck(desk):
    terms = Terms(outcome_value=20, objective="profit", costs={"free delivery": 500})
    young = [Condition(column="age", op="<", value=22)]
    plan = Policy(conditions=young, rules=[Rule(action="free delivery")], terms=terms)
    design = desk.run("design_test", plan)
    assert design.forecast_gain_interval[0] < 0 < design.forecast_gain_interval[1]
    assert "could be luck" not in desk.told(design)


def test_a_test_split_elsewhere_is_read_without_a_plan(desk, finished):
    results = finished(0.05)
    arm = results.test_group.map({"plan": "Treatment", "holdout": "Control"})
    readout = desk.run("read_test", None, pd.DataFrame({"arm": arm, "returned": results.returned}))
    assert (readout.holdout_rows, readout.forecast, readout.split_as_planned) == (2400, None, None)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda results: results.drop(columns="returned"), "lacks the column “returned”"),
        (lambda results: results.drop(columns="test_group"), "one column called “test_group”"),
        (lambda results: results.replace("holdout", "B"), "holds “b”"),
        (lambda results: results.head(20), "Fewer than 10 rows of the holdout"),
        (lambda results: results.assign(returned=""), "Fewer than 10 rows"),
        (lambda results: None, "Attach that file"),
    ],
)
def test_a_file_that_cannot_be_read_out_is_refused(desk, plan, finished, spoil, cause):
    with pytest.raises(Refusal, match=cause):
        desk.run("read_test", plan, spoil(finished(0.05)))
