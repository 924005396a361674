import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.simulations import simulate
from tests.support.effects import ask, level, near, study_of
from tools.causal.fit import fit_study
from tools.causal.study import Study
from tools.refusal import Refusal


@pytest.fixture(scope="module")
def coupons():
    return fit_study(simulate("coupons", 2000, seed=0).table)


@pytest.mark.parametrize("kind", ["messy", "prices", "attempts", "clustered"])
def test_a_saved_study_gives_the_same_answers(kind, tmp_path):
    business = simulate(kind, 2000, seed=0)
    study = fit_study(business.table)
    study.save(tmp_path)
    loaded, asked = Study.load(tmp_path), 10.37 if business.continuous else business.actions[1]
    pd.testing.assert_frame_equal(loaded.table.frame, study.table.frame)
    assert ask(loaded, action_level=asked) == ask(study, action_level=asked)


def test_a_study_in_another_format_is_refused(coupons, tmp_path):
    coupons.save(tmp_path)
    (tmp_path / "study.json").write_text(json.dumps({"format": 0}))
    with pytest.raises(Refusal, match="Onboard it again"):
        Study.load(tmp_path)


def test_costs_follow_an_edited_schema(coupons):
    schema = coupons.table.schema.model_copy(update={"costs": {"none": 0, "small": 2, "large": 6}})
    dearer = replace(coupons, table=replace(coupons.table, schema=schema))
    assert np.array_equal(dearer.cost, 2 * coupons.cost)
    assert np.array_equal(dearer.scores().cost, 2 * coupons.scores().cost)


def test_actions_are_found_however_they_are_spelt(coupons):
    attempts = fit_study(simulate("attempts", 500, seed=0).table)
    assert coupons.resolve(" LARGE ") == "large"
    assert attempts.resolve("3.0") == 3
    with pytest.raises(Refusal, match="Try large"):
        coupons.resolve("larg")
    for wrong in (2.5, -1, "nan", "lots"):
        with pytest.raises(Refusal, match="number"):
            attempts.resolve(wrong)


def test_another_outcome_gets_its_own_effect():
    luck = np.random.default_rng(0)
    action = luck.integers(2, size=4000)
    columns = {
        "age": luck.normal(size=4000),
        "action": action,
        "outcome": action + luck.normal(size=4000),
        "complained": np.where(luck.random(4000) < 0.1 + 0.2 * action, "yes", "no"),
    }
    study = study_of(columns, columns={"complained": {"after_action": True}})
    assert near(level(ask(study.for_outcome("complained")), 1), 0.2)


@pytest.mark.parametrize("rounded", [True, False])
def test_another_outcome_gets_the_scores_of_a_study_of_its_own(rounded):
    luck = np.random.default_rng(1)
    age, push, noise = luck.normal(size=(3, 2000))
    action = (age + push).clip(-1, 1).round() if rounded else age + push
    columns = {"age": age, "action": action, "spend": action + age + noise}
    later = {"spend": {"after_action": True}}
    other = study_of(columns | {"outcome": noise > age}, columns=later).for_outcome("spend")
    own = study_of({"age": age, "action": action, "outcome": columns["spend"]})
    assert other.raw == pytest.approx(own.raw)
