import numpy as np
import pytest

from onboarding.tables import load_table
from tests.support.insight import ask, customers, study_of, where
from tools.causal.fit import fit_study


def test_the_bank_converts_11_27_percent(shared):
    result, finding, _ = ask(fit_study(load_table(shared / "data/bank.yml")), "show_current_policy")

    assert "11.27%" in finding.verdict
    assert (result.levels[0].value, result.levels[0].share) == (1, 17_642 / 41_188)
    assert sum(level.share for level in result.levels) == pytest.approx(1)
    assert result.average_cost == pytest.approx(2.568, abs=0.001)
    assert finding.details[1] == "2 calls: 26% of rows"


def test_it_follows_conditions_even_on_what_came_after():
    frame, luck = customers(1000)
    frame["spend"], frame["visits"] = luck.normal(50, 5, 1000), luck.poisson(2, 1000)
    columns, costs = {"visits": {"after_action": True}}, {"none": 0, "coupon": 4}
    study = study_of(frame, columns=columns, costs=costs)
    result, _, _ = ask(study, "show_current_policy", where("visits", ">", 2))

    chosen = frame[frame.visits > 2]
    assert result.rows == len(chosen)
    assert result.value == pytest.approx(chosen.spend.mean())
    assert result.average_cost == pytest.approx(4 * (chosen.offer == "coupon").mean())


def test_an_action_given_to_a_few_is_not_shown():
    frame, luck = customers(1000)
    frame["spend"] = luck.normal(size=1000)
    frame.loc[:29, "offer"], frame.loc[:2, "offer"] = "call", "yacht"
    result, _, seen = ask(study_of(frame), "show_current_policy")

    assert "yacht" not in seen
    assert [level.share for level in result.levels if level.pooled] == [0.03]


def test_prices_come_in_round_bands():
    frame, luck = customers(1000)
    frame["offer"], frame["spend"] = luck.uniform(0, 80, 1000), luck.normal(size=1000)
    result, _, _ = ask(study_of(frame), "show_current_policy")

    assert [band.label for band in result.bands[:2]] == ["offer under 10", "offer 10 to 20"]
    mean = np.dot(*zip(*((level.value, level.share) for level in result.levels), strict=True))
    assert mean == pytest.approx(frame.offer.mean())
