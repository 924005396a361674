import math
from dataclasses import replace

import numpy as np
import pytest

from onboarding.tables import load_table
from tests.support.effects import study_of
from tools.refusal import Refusal
from tools.registry import Scope, find_tool

BASKET = math.exp(4 + 0.4**2 / 2)  # the mean order of a customer who returns


def test_a_plans_effect_on_another_outcome_is_recovered(desk, plan):
    result = desk.run("check_guardrails", plan)
    [basket] = result.effects
    expected = BASKET * desk.run("design_test", plan).forecast_gain
    assert basket.effect_interval[0] < expected < basket.effect_interval[1]
    assert result.tell(desk.schema).verdict.startswith(
        "Against today, this plan raises basket by $"
    )


def test_a_named_action_is_checked_instead_of_the_plan(desk, plan):
    result = desk.run("check_guardrails", plan, column="basket", action_level="Coupon")
    [coupon] = result.effects
    expected = BASKET * (0.01 + 0.13 * 12 / 23 * 0.8)
    assert (coupon.action, result.baseline, result.policy_id) == ("coupon", "none", None)
    assert coupon.effect_interval[0] < expected < coupon.effect_interval[1]


def test_a_blank_counts_as_zero_only_where_nothing_was_bought(desk, desk_for, plan):
    table = desk.study.table

    def blanked(rows):
        frame = table.frame.assign(basket=table.frame.basket.mask(rows))
        return desk_for(replace(table, frame=frame)).run("check_guardrails", plan)

    unbought = blanked(table.frame.returned == 0)
    assert unbought.effects == desk.run("check_guardrails", plan).effects
    assert "blanks count as 0" in unbought.warnings[0]
    lost = blanked(table.frame.age > 60)
    assert lost.effects == []
    assert desk.told(lost).startswith("The data cannot say what this plan does to basket.")


def test_only_an_outcome_can_be_a_guardrail(desk, stores_desk):
    with pytest.raises(Refusal, match="known before the action"):
        desk.run("check_guardrails", column="age")
    with pytest.raises(Refusal, match="no outcome but “sales”"):
        stores_desk.run("check_guardrails")


@pytest.mark.parametrize(("words", "effect"), [(("N", "Y"), 0.4), (("kept", "sent back"), None)])
def test_a_worded_guardrail_is_read_only_where_one_word_means_yes(words, effect):
    luck = np.random.default_rng(0)
    action, outcome = luck.integers(2, size=(2, 2000))
    returns = np.take(words, 1 * (luck.random(2000) < 0.2 + 0.4 * action))
    study = study_of(
        {"action": action, "outcome": outcome, "returns": returns},
        columns={"returns": {"type": "boolean", "after_action": True}},
    )
    result = find_tool("check_guardrails").run(Scope(study), {})
    if effect:
        assert result.effects[0].effect == pytest.approx(effect, abs=0.06)
    else:
        assert result.effects == []
        assert "neither plainly means yes" in result.warnings[0]


def test_hillstroms_spend_matches_the_experiment(desk_for, shared):
    desk = desk_for(load_table(shared / "data/hillstrom.yml"))
    found = {
        each.action: (each.effect, *each.effect_interval)
        for each in desk.run("check_guardrails", column="spend").effects
    }
    assert found["Mens E-Mail"] == pytest.approx((0.770, 0.485, 1.055), abs=0.02)
    assert found["Womens E-Mail"] == pytest.approx((0.424, 0.169, 0.680), abs=0.02)
