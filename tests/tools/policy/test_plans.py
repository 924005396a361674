"""run_optimize finds planted plans and values them honestly."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.policies import Trial
from benchmarks.simulations import simulate
from tools.causal.fit import fit_study
from tools.conditions import Condition, select
from tools.policy.rules import Policy, first_match
from tools.refusal import Refusal
from tools.registry import Scope, find_tool
from tools.table import Table

OFFER = {"none": 0, "offer": 1}


def given(plan, frame):
    return np.array([rule.action for rule in plan.rules])[first_match(plan.rules, frame)]


def test_the_planted_plan_comes_back_without_spare_rules(shop, run, fresh):
    plan = run(shop, num_rules=16)
    best = np.select([fresh["tier"] == "gold", fresh["age"] > 50], ["call", "coupon"], "none")
    assert (given(plan, fresh) == best).all()
    assert len(plan.rules) == 3
    assert plan.beats_today
    assert plan.gain == pytest.approx(plan.value - plan.current_value)
    assert "It uses 3 of 16 rules: more added nothing." in plan.tell(shop.table.schema).caveats


@pytest.mark.parametrize(
    "helped",
    [
        lambda f: f["income"].isna(),
        lambda f: ~(f["income"] <= 40_000),
        lambda f: f["joined"] >= "2024-01-01",
        lambda f: f["region"].isin(["north", "west"]) ^ (f["member"] == 1),
        lambda f: f["age"].between(31, 45),
    ],
)
def test_blanks_dates_sets_and_bands_are_found(plant, run, fresh, helped):
    plan = run(plant({"offer": lambda f: 2 * helped(f) - 1}, OFFER))
    assert ((given(plan, fresh) == "offer") == helped(fresh)).all()


def test_an_interaction_is_found_among_forty_columns():
    assert Trial("interaction", 1).measure(None)["regret"] < 0.1


def test_every_row_meets_exactly_one_rule_even_if_blank_or_unseen(shop, run, fresh):
    odd = fresh.assign(tier=fresh["tier"].cat.rename_categories({"basic": "platinum"}))
    odd = odd.mask(np.random.default_rng(0).random(odd.shape) < 0.3)
    for budget in (None, 0.3, 1.2):
        rules = run(shop, num_rules=8, average_budget=budget).rules
        assert (sum(select(odd, rule.conditions) for rule in rules) == 1).all()


def test_protected_and_after_action_columns_never_appear(plant, run):
    plan = run(plant({"offer": lambda f: np.where(f["gender"] == "f", 2, -2)}, OFFER))
    assert not {"gender", "visits"} & {c.column for rule in plan.rules for c in rule.conditions}


def test_less_is_better_when_the_goal_says_so(plant, run, fresh):
    study = plant({"offer": lambda f: np.where(f["age"] > 50, -1, 1)}, OFFER, goal="minimize")
    plan = run(study)
    assert ((given(plan, fresh) == "offer") == (fresh["age"] > 50)).all()
    assert plan.gain == pytest.approx(plan.current_value - plan.value)
    assert "lowers sales" in plan.tell(study.table.schema).verdict
    verdict = run(study, outcome_value=10).tell(study.table.schema).verdict
    assert "raises net profit" in verdict and "from" not in verdict


def test_a_budget_is_used_even_where_everyone_responds_alike(plant, run):
    plan = run(plant({"offer": lambda f: 1}, OFFER), average_budget=0.3)
    assert 0.28 < plan.average_cost <= 0.3


def test_no_gain_is_claimed_where_nothing_works(plant, run):
    study = plant({"offer": lambda f: 0}, OFFER)
    plan = run(study, num_rules=8)
    assert len(plan.rules) == 1
    assert not plan.beats_today
    assert plan.tell(study.table.schema).verdict.startswith("No plan is shown to beat today’s")


def test_the_judging_rows_outcomes_do_not_move_the_rules(run):
    table = simulate("coupons", 6000, 0).table
    study = fit_study(table)
    raw = np.where(study.folds == 0, 1 - study.raw, study.raw)
    fits = np.concatenate([study.fits[:1], -study.fits[1:]])
    before, after = run(study), run(replace(study, raw=raw, fits=fits))
    assert before.rules == after.rules
    assert after.value == pytest.approx(1 - before.value)


def test_an_action_is_not_given_to_rows_that_never_got_it():
    trial = Trial("thin_segment", 0)
    thin = simulate("thin_segment", 20_000, 0).thin(trial.frame)
    assert (given(trial.plan(None), trial.frame)[thin] == "premium").mean() < 0.1


def test_the_same_question_gives_the_same_saved_plan(shop, run):
    first, second = (run(shop, num_rules=6, average_budget=0.8) for _ in range(2))
    assert first.model_dump() == second.model_dump()
    assert Policy.model_validate_json(first.policy.model_dump_json()).id == first.policy_id


def test_a_plan_keeps_its_conditions(shop, run):
    gold = [Condition(column="tier", op="in", value=["gold"])]
    plan = run(shop, conditions=gold)
    assert plan.policy.conditions == gold
    assert [rule.action for rule in plan.rules] == ["call"]
    assert plan.rows == (shop.table.frame["tier"] == "gold").sum()


def test_with_no_usable_column_everyone_gets_one_action(shop, run):
    schema = shop.table.schema
    hidden = {name: c.model_copy(update={"hidden": True}) for name, c in schema.columns.items()}
    table = Table(schema.model_copy(update={"columns": hidden}), shop.table.frame)
    assert [rule.conditions for rule in run(replace(shop, table=table)).rules] == [[]]


def test_too_few_rows_are_refused(shop, run):
    cut = float(pd.Series(shop.table.frame["income"]).nsmallest(15).max())
    with pytest.raises(Refusal, match="too few"):
        run(shop, conditions=[Condition(column="income", op="<=", value=cut)])


def test_it_asks_for_the_rules_and_then_for_the_budget(shop):
    request = find_tool("run_optimize").request
    assert request.missing({}) == ["num_rules", "average_budget"]
    assert request.missing({"num_rules": 4, "average_budget": None}) == []
    assert request.missing({"num_rules": 4, "total_budget": 500}) == ["audience"]
    question = request.ask("average_budget", Scope(shop))
    assert "call 4" in question.text
    assert f"Today you spend {shop.cost.mean():.2f}" in question.text
    assert question.choices["No limit"] is None
    restated = Scope(shop, given={"costs": {"call": 9}})
    assert "call 9" in request.ask("average_budget", restated).text


def test_the_tree_names_every_rule_as_text(plant, run):
    study = plant({"<b>x</b>": lambda f: f["age"] - 50.5}, {"none": 0, "<b>x</b>": 1})
    texts = [
        note["text"]
        for note in run(study).charts(study.table.schema)[1].figure["layout"]["annotations"]
    ]
    assert {"age up to 50", "age over 50", "<b>&lt;b&gt;x&lt;/b&gt;</b>"} <= set(texts)
