import numpy as np
import pytest

from onboarding.tables import load_table
from tests.support.insight import ask, customers, marked, study_of, where
from tools.causal.fit import fit_study


def campaign(chance, gain=1.0, **settings):
    frame, luck = customers()
    frame["offer"] = np.where(luck.random(len(frame)) < chance(frame), "coupon", "none")
    frame["spend"] = (
        frame.age / 20 + gain * (frame.offer == "coupon") + luck.normal(size=len(frame))
    )
    return study_of(frame, **settings)


def judged(study, *conditions):
    result, _, _ = ask(study, "check_evidence", *conditions)
    return result.verdict, {check.name for check in result.checks if not check.passed}


def by_age(frame):
    return frame.age / 100


def test_a_randomised_test_is_strong_until_the_group_is_too_small():
    study = campaign(lambda frame: 0.5, randomised=True)
    assert judged(study) == ("strong", set())
    verdict, failed = judged(study, where("age", "==", 30), where("tier", "in", ["gold"]))
    assert verdict == "weak" and "enough_data" in failed


def test_an_observed_table_is_fair_at_best_and_shows_what_adjusting_did():
    study = campaign(by_age)
    assert judged(study) == ("fair", {"randomised"})
    worst = ask(study, "check_evidence")[0].balance[0]
    assert worst.column == "age" and worst.after < 0.1 < 0.5 < worst.before


def test_a_small_effect_could_come_from_a_hidden_cause():
    assert "hidden_cause" in judged(campaign(by_age, gain=0.1))[1]


def test_a_false_claim_of_randomness_is_caught_without_naming_a_hidden_column():
    study = marked(campaign(by_age, randomised=True), "age", hidden=True)
    verdict, failed = judged(study)
    assert verdict == "weak" and {"randomised", "balance", "placebo"} <= failed
    assert "age" not in ask(study, "check_evidence")[2].replace("average", "")


@pytest.mark.parametrize("chance", [lambda frame: frame.age > 50, lambda frame: 0.001])
def test_without_look_alikes_it_is_weak(chance):
    verdict, failed = judged(campaign(chance))
    assert verdict == "weak" and "overlap" in failed


def test_the_lalonde_comparison_group_is_weak(shared):
    verdict, failed = judged(fit_study(load_table(shared / "data/lalonde_cps.yml")))
    assert verdict == "weak" and {"overlap", "balance"} <= failed
