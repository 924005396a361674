"""Money, plans of one's own, comparisons and the budget curve."""

import numpy as np
import pandas as pd
import pytest

from onboarding.metadata import Metadata
from onboarding.tables import build_table
from tools.causal.fit import fit_study
from tools.conditions import Condition
from tools.policy.appraisal import appraise
from tools.policy.wording import who
from tools.refusal import Refusal

OVER_50 = [{"conditions": [{"column": "age", "op": ">", "value": 50}], "action": "Coupon"}]
OLDER = 29 / 62


def within(interval, truth):
    middle, reach = sum(interval) / 2, interval[1] - interval[0]
    return abs(truth - middle) < reach


def test_net_profit_drops_an_action_that_does_not_pay(shop, run):
    plan = run(shop, costs={"call": 30, "coupon": 2}, outcome_value=10, audience=1000)
    assert {rule.action for rule in plan.rules} == {"none", "coupon"}
    assert within(plan.money.value_interval, 50 + OLDER * (10 - 2))
    assert plan.totals.money_gain == pytest.approx(1000 * plan.money.gain)
    assert plan.totals.cost == pytest.approx(2000 * OLDER, rel=0.05)
    assert appraise(shop, plan.policy).advantage.value == plan.money.gain


def test_a_total_budget_works_like_an_average_one(shop, run):
    total = run(shop, num_rules=4, total_budget=10_000, audience=20_000)
    assert total.rules == run(shop, average_budget=0.5).rules
    assert total.totals.cost <= 10_000


@pytest.mark.parametrize(
    ("terms", "best"),
    [({"objective": "revenue"}, 5), ({"objective": "margin", "cost_per_unit": 4}, 7)],
)
def test_a_price_is_set_for_revenue_or_margin(run, terms, best):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"price": rng.uniform(1, 9, 6000).round(2), "x": rng.normal(size=6000)})
    frame["units"] = 100 - 10 * frame["price"] + rng.normal(size=6000)
    study = fit_study(build_table(frame, Metadata(action="price", outcome="units")).table)
    plan = run(study, **terms)
    assert [rule.action for rule in plan.rules] == [best]
    earned = (best - terms.get("cost_per_unit", 0)) * (100 - 10 * best)
    assert plan.money.value == pytest.approx(earned, rel=0.02)


@pytest.mark.parametrize(
    ("terms", "parameter"),
    [
        ({"objective": "revenue"}, "objective"),
        ({"objective": "profit"}, "objective"),
        ({"costs": {"fax": 1}}, "costs"),
        ({"costs": {"call": -1}}, "costs"),
    ],
)
def test_terms_that_make_no_sense_are_refused(shop, run, terms, parameter):
    with pytest.raises(Refusal) as refusal:
        run(shop, **terms)
    assert refusal.value.parameter == parameter


def test_a_described_plan_uses_every_row_and_leaves_the_rest_at_the_control(shop, run):
    plan = run(shop, "evaluate_policy", rules=OVER_50)
    assert [rule.action for rule in plan.rules] == ["coupon", "none"]
    assert within(plan.value_interval, 5 + OLDER)
    assert plan.evaluation_rows == plan.rows
    assert not plan.exploratory


def test_a_found_plan_keeps_its_value_when_its_rules_come_back(shop, run):
    found = run(shop, average_budget=0.8)
    rules = found.model_dump(mode="json")["rules"]
    bare = [{"conditions": rule["conditions"], "action": rule["action"]} for rule in rules]
    for plans, passed in (([], rules), ([], bare), ([found], bare)):
        again = run(shop, "evaluate_policy", plans=plans, rules=passed)
        assert (again.gain_interval, again.exploratory) == (found.gain_interval, False)
    assert again.policy_id == found.policy_id


def test_a_changed_rule_makes_a_plan_exploratory(shop, run):
    found = run(shop)
    number = 1 + [rule.action for rule in found.rules].index("call")
    change = {"policy_id": found.policy_id, "rule_number": number, "action_level": "none"}
    edited = run(shop, "evaluate_policy", plans=[found], **change)
    assert edited.exploratory
    assert edited.evaluation_rows == found.evaluation_rows
    assert found.value - edited.value == pytest.approx(2.2 / 3, abs=0.1)
    assert run(shop, "evaluate_policy", plans=[found], rules=OVER_50).exploratory
    with pytest.raises(Refusal, match="from 1 to 3"):
        run(shop, "evaluate_policy", plans=[found], **change | {"rule_number": 9})


@pytest.mark.parametrize(
    ("column", "value", "said"), [("gender", "f", "protected"), ("visits", 5, "after the action")]
)
def test_a_rule_may_not_use_every_column(shop, run, column, value, said):
    rule = {"conditions": [{"column": column, "op": "==", "value": value}], "action": "call"}
    with pytest.raises(Refusal, match=said):
        run(shop, "evaluate_policy", rules=[rule])


def test_an_untried_action_gets_no_figure(run):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"tier": rng.choice(["a", "b"], 2000), "sales": rng.normal(size=2000)})
    frame["offer"] = np.where((frame["tier"] == "a") & (rng.random(2000) < 0.5), "gift", "none")
    study = fit_study(build_table(frame, Metadata(action="offer", outcome="sales")).table)
    with pytest.raises(Refusal, match="almost no chance of gift"):
        run(study, "evaluate_policy", rules=[{"action": "gift"}])


def test_plans_are_compared_on_the_same_rows(shop, run):
    found, own = run(shop), run(shop, "evaluate_policy", rules=OVER_50)
    ids, names = [own.policy_id, found.policy_id], {found.policy_id: "Best"}
    compared = run(shop, "compare_policies", plans=[found, own], policy_ids=ids, names=names)
    assert {plan.name for plan in compared.plans} == {"Best", "Plan 1", "All get call"}
    assert compared.plans[0].gain_interval == found.gain_interval
    pair = next(pair for pair in compared.pairs if (pair.better, pair.worse) == ("Best", "Plan 1"))
    assert within(pair.difference_interval, (2.2 - OLDER) / 3)


def test_with_no_plan_today_meets_the_best_single_action(shop, run):
    assert run(shop, "compare_policies").best_single_action == "call"
    with pytest.raises(Refusal, match="no saved plan"):
        run(shop, "compare_policies", policy_ids=["nothing"])


def test_the_curve_marks_where_more_stops_paying(plant, run):
    study = plant({"offer": lambda f: np.where(f["age"] > 50, 1, -1)}, {"none": 0, "offer": 2})
    curve = run(study, "budget_curve")
    assert curve.enough_budget == pytest.approx(2 * OLDER, abs=0.06)
    assert all(point.average_cost <= point.budget for point in curve.points)
    assert [point.gain for point in curve.points] == sorted(point.gain for point in curve.points)
    assert curve.points[-1].budget > curve.enough_budget


def test_the_curve_promises_nothing_where_nothing_works(plant, run):
    curve = run(plant({"offer": lambda f: 0}, {"none": 0, "offer": 1}), "budget_curve")
    assert (curve.spending_pays, curve.enough_budget) == (False, 0)


def test_a_rule_reads_without_what_it_implies(shop):
    said = [("age", ">", 30), ("tier", "not_in", ["gold", "basic"]), ("age", ">", 50)]
    conditions = [Condition(column=column, op=op, value=value) for column, op, value in said]
    assert who(conditions, shop.table.schema) == "tier is silver and age over 50"
