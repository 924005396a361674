import json
import re
from functools import cache

import numpy as np
import pytest

from benchmarks.simulations import simulate
from onboarding.tables import load_table
from tests.support.effects import ask, level, near, study_of, verdict
from tools.causal.fit import fit_study
from tools.refusal import Refusal


@pytest.fixture(scope="module")
def public(shared):
    return cache(lambda name: fit_study(load_table(shared / "data" / f"{name}.yml")))


@pytest.fixture(scope="module")
def offers():
    """A coupon adds 1 for the old only; the young never get a gift; three rows got a car."""
    luck = np.random.default_rng(0)
    age = luck.integers(20, 70, 6000)
    action = luck.choice(["none", "coupon", "gift"], 6000)
    action[(age < 35) & (action == "gift")] = "none"
    action[:3] = "car"
    outcome = age / 20 + (action == "coupon") * (age >= 45) + 2 * (action == "gift")
    return study_of({"age": age, "action": action, "outcome": outcome + luck.normal(size=6000)})


def test_hillstrom_matches_the_experiment_against_any_baseline(public):
    study = public("hillstrom")
    result = ask(study)
    assert level(result, "Mens E-Mail").effect == pytest.approx(0.07659, abs=0.003)
    assert level(result, "Womens E-Mail").effect == pytest.approx(0.04523, abs=0.003)
    assert verdict(study, result).startswith("Mens E-Mail raises visit by 7.")
    head_to_head = level(ask(study, baseline="womens e-mail"), "Mens E-Mail")
    assert head_to_head.effect == pytest.approx(0.03136, abs=0.003)


def test_lalonde_gives_no_overall_figure_but_recovers_the_experiment(public):
    trained = level(ask(public("lalonde_cps")), 1)
    assert not trained.supported
    assert trained.mean is trained.interval is trained.effect is trained.effect_interval is None
    assert 479 < trained.among_comparable.effect < 3109
    assert level(ask(public("lalonde_nsw")), 1).effect == pytest.approx(1794, abs=300)


def test_the_bank_is_never_told_that_calling_lowers_conversion(public):
    study = public("bank")
    everyone, group = ask(study), ask(study, ("euribor3m", "==", 4.964))
    assert level(everyone, 3).mean == pytest.approx(0.144, abs=0.01)
    assert level(everyone, 3).average_attempts == pytest.approx(2.84, abs=0.05)
    assert group.rows == 1175
    for result in (everyone, group):
        assert "raises conversion" in verdict(study, result)
        assert all(one.effect >= 0 for one in result.levels if one.supported)
    assert re.match(r"Up to [2-6] calls", verdict(study, everyone))  # not the least certain level


def test_two_named_actions_are_compared_in_the_verdict(offers):
    result = ask(offers, ("age", ">=", 45), action_level="gift", baseline="coupon")
    assert re.match(r"Gift raises outcome by .* against coupon", verdict(offers, result))


def test_dearer_juice_sells_less_and_weeks_widen_the_interval(public):
    asked = {"action_level": 2.49, "baseline": 1.99}
    brand = ("brand", "in", ["minute.maid"])
    plain, weekly = (level(ask(public(name), brand, **asked), 2.49) for name in ("oj", "oj_stores"))
    assert plain.effect_interval[1] < 0
    assert weekly.effect < 0
    assert np.ptp(weekly.effect_interval) > 2 * np.ptp(plain.effect_interval)


def test_a_group_is_told_and_drawn_beside_everyone(offers):
    result = ask(offers, ("age", ">=", 45))
    assert near(level(result, "coupon"), 1)
    assert verdict(offers, result).startswith("Gift raises outcome by")
    (chart,) = result.charts(offers.table.schema)
    assert "This group" in chart.alt_text and "Everyone" in chart.alt_text


def test_an_action_that_some_never_got_has_a_figure_only_for_those_who_did(offers):
    result = ask(offers, action_level="gift")
    gift = level(result, "gift")
    assert not gift.supported
    assert gift.among_comparable.rows == (offers.table.frame["action"] == "gift").sum()
    assert near(gift.among_comparable, 2)
    assert verdict(offers, result).startswith("The data cannot say what gift would do")


def test_an_unsupported_baseline_leaves_no_overall_figure(offers):
    result = ask(offers, baseline="gift")
    assert not any(one.supported for one in result.levels)
    assert near(level(result, "none").among_comparable, -2)


def test_three_rows_give_no_figure(offers):
    result = ask(offers, action_level="car")
    assert not level(result, "car").supported
    assert level(result, "car").among_comparable is None
    assert "fewer than 10 of these rows got car" in verdict(offers, result)


def test_no_effect_is_not_dressed_up_as_one(offers):
    assert "makes no clear difference" in verdict(offers, ask(offers, ("age", "<", 35)))


def test_the_best_of_many_idle_actions_is_not_crowned():
    luck = np.random.default_rng(3)
    action = luck.choice(["none", *(f"offer {index}" for index in range(24))], 6000)
    cells = {"age": luck.normal(size=6000), "action": action, "outcome": luck.normal(size=6000)}
    study = study_of(cells, randomised=True)
    finding = ask(study).tell(study.table.schema)
    assert "clear" in finding.verdict and "raises" not in finding.verdict
    assert len(finding.details) <= 7


def test_a_what_if_is_set_against_today(offers):
    result = ask(offers, action_level="none")
    assert result.change_from_today == pytest.approx(
        level(result, "none").mean - result.current_value
    )
    assert "today" in verdict(offers, result)


def test_the_ranges_are_drawn_unless_asked_not_to(offers):
    def drawn(**parameters):
        return json.dumps(ask(offers, **parameters).charts(offers.table.schema)[0].figure)

    assert "error_x" in drawn()
    assert "error_x" not in drawn(show_error=False)


def test_an_unknown_action_is_refused_and_forgotten(offers):
    with pytest.raises(Refusal, match="never “yacht”") as refused:
        ask(offers, baseline="yacht")
    assert refused.value.parameter == "baseline"


def test_a_condition_on_what_came_after_is_refused():
    study = fit_study(simulate("mediator", 500, seed=0).table)
    with pytest.raises(Refusal, match="only after the action"):
        ask(study, ("visits", ">", 0))


def test_when_everyone_got_one_action_only_a_test_can_tell():
    table = simulate("no_effect", 500, seed=0).table
    table.frame["action"] = table.frame["action"].where(np.zeros(500, bool), "offer")
    study = fit_study(table)
    result = ask(study)
    assert "Only a test can tell" in verdict(study, result)
    assert result.charts(table.schema) == []


def test_a_small_group_with_no_successes_still_gets_a_wide_interval():
    luck = np.random.default_rng(0)
    age = np.arange(4000) // 40
    outcome = (luck.random(4000) < 0.03) & (age > 0)
    study = study_of({"age": age, "action": luck.integers(2, size=4000), "outcome": outcome * 1})
    low, high = level(ask(study, ("age", "==", 0)), 1).effect_interval
    assert low < -0.08 and high > 0.08
