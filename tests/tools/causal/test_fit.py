from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.special import expit

from benchmarks.simulations import KINDS, simulate
from tests.support.effects import ask, level, near, study_of
from tools.causal import fit
from tools.causal.fit import fit_study
from tools.table import Table


@pytest.fixture
def luck():
    return np.random.default_rng(7)


@pytest.mark.parametrize("kind", KINDS)
def test_effects_match_the_truth_in_every_kind_of_business(kind):
    business = simulate(kind, 8000, seed=1)
    study, frame = fit_study(business.table), business.frame
    action = business.actions[1]
    result = ask(study, action_level=action)
    truth = business.mean(frame, action) - business.mean(frame, result.baseline)
    assert near(level(result, action), truth.mean())
    cost = study.scores([action]).cost.mean()
    assert cost == pytest.approx(business.cost(frame, action).mean(), rel=0.02)


def test_a_confounder_that_only_shows_as_a_curve_or_a_product_is_adjusted_for(luck):
    x = luck.normal(size=(12, 8000))
    hidden = x[0] * x[1] + np.cos(2 * x[2])
    action = luck.random(8000) < expit(0.7 * hidden.clip(-3, 3))
    columns = {f"x{index}": cells for index, cells in enumerate(x)}
    outcome = 2 * hidden + luck.normal(size=8000)
    found = level(ask(study_of(columns | {"action": action * 1, "outcome": outcome})), 1)
    assert outcome[action].mean() - outcome[~action].mean() > 1
    assert near(found, 0)
    assert np.ptp(found.effect_interval) < 0.15


def test_a_category_with_thousands_of_values_is_adjusted_for(luck):
    place = luck.integers(1500, size=15_000)
    wealth = luck.normal(size=1500)[place]
    action = luck.random(15_000) < expit(0.6 * wealth)
    outcome = wealth + luck.normal(size=15_000)
    study = study_of(
        {"place": [f"P{code}" for code in place], "action": action * 1, "outcome": outcome},
        columns={"place": {"type": "category", "include": True}},
    )
    assert outcome[action].mean() - outcome[~action].mean() > 0.4
    assert abs(level(ask(study), 1).effect) < 0.06


def test_the_model_finds_an_interaction_that_no_single_column_shows():
    business = simulate("interaction", 10_000, seed=2)
    smooth = fit_study(business.table).scores(["none", "offer"]).smooth
    truth = business.mean(business.frame, "offer") - business.mean(business.frame, "none")
    assert np.mean((smooth[:, 1] > smooth[:, 0]) == (truth > 0)) > 0.93


@pytest.mark.parametrize("seed", range(3))
def test_a_segment_that_almost_never_got_an_action_is_flagged(seed):
    business = simulate("thin_segment", 20_000, seed)
    supported = fit_study(business.table).arm("premium").supported
    thin = business.thin(business.frame)
    assert supported[thin].mean() < 0.08
    assert supported[~thin].mean() > 0.97


def test_the_model_without_a_fold_owes_nothing_to_its_outcomes():
    table = simulate("mediator", 3000, seed=0).table
    study = fit_study(table)
    changed = table.frame.assign(outcome=np.where(study.folds == 0, -study.outcome, study.outcome))
    other = fit_study(Table(table.schema, changed))
    assert np.array_equal(study.scores(without=0).smooth, other.scores(without=0).smooth)
    assert not np.array_equal(study.scores(without=1).smooth, other.scores(without=1).smooth)


@pytest.mark.parametrize("kind", ["coupons", "prices", "attempts"])
def test_the_number_of_threads_changes_nothing(kind, monkeypatch):
    table = simulate(kind, 3000, seed=0).table
    many = fit_study(table)
    monkeypatch.setattr(fit, "MOST_THREADS", 1)
    assert np.array_equal(many.raw, fit_study(table).raw)


def test_clusters_stay_whole_in_folds_and_widen_intervals(luck):
    store = luck.integers(60, size=6000)
    action = (luck.random(60) < 0.5)[store]
    columns = {
        "store": [f"S{code}" for code in store],
        "size": luck.normal(size=60)[store],
        "age": luck.normal(size=6000),
        "action": action * 1,
        "outcome": action + luck.normal(size=60)[store] + luck.normal(size=6000),
    }
    study = study_of(columns, cluster="store")
    found = level(ask(study), 1)
    assert all(len(set(study.folds[store == code])) == 1 for code in range(60))
    assert near(found, 1)
    assert np.ptp(found.effect_interval) > 0.8  # about 0.14 if rows were independent
    assert level(ask(study, ("store", "in", ["S1"])), 1).gap == "one_cluster"


def test_a_declared_experiment_uses_the_shares_that_it_was_run_with():
    table = simulate("coupons", 2000, seed=0).table
    study = fit_study(replace(table, schema=table.schema.model_copy(update={"randomised": True})))
    share = (table.frame["action"] == "large").mean()
    assert study.arm("large").chance == pytest.approx(share)


def test_a_dose_curve_is_right_between_its_points_and_jumps_at_no_discount(luck):
    loyalty = luck.normal(size=20_000)
    dose = (luck.random(20_000) < expit(loyalty / 2)) * np.round(luck.uniform(2, 30, 20_000), 1)
    outcome = loyalty + 0.5 * (dose > 0) + np.sqrt(dose) / 5 + luck.normal(size=20_000)
    study = study_of({"loyalty": loyalty, "action": dose, "outcome": outcome}, control=0)
    assert study.continuous
    for asked in (4.3, 17.77):
        assert near(level(ask(study, action_level=asked), asked), 0.5 + asked**0.5 / 5)
    assert not level(ask(study, action_level=45), 45).supported


@pytest.mark.parametrize(("goal", "sign"), [("maximize", 1), ("minimize", -1)])
def test_attempts_may_win_or_prevent_something_and_some_rows_get_none(luck, goal, sign):
    limit, needed = luck.integers(5, size=8000), luck.geometric(0.2, 8000)
    won = needed <= limit
    columns = {
        "age": luck.normal(size=8000),
        "action": np.minimum(limit, needed),
        "outcome": (won if sign > 0 else ~won) * 1,
        "paid": won * luck.uniform(60, 100, 8000),
    }
    study = study_of(
        columns, stops_on_success=True, goal=goal, columns={"paid": {"after_action": True}}
    )
    three = level(ask(study, baseline=0), 3)
    assert near(three, sign * (1 - 0.8**3))
    assert three.average_attempts == pytest.approx(1 + 0.8 + 0.64, rel=0.02)
    assert near(level(ask(study.for_outcome("paid"), baseline=1), 3), 80 * (0.8 - 0.8**3))


ACTIONS = {
    "two": lambda luck, rows: luck.integers(2, size=rows),
    "named": lambda luck, rows: luck.choice([f"offer {i}" for i in range(8)], rows),
    "count": lambda luck, rows: luck.poisson(2, rows),
    "dose": lambda luck, rows: luck.lognormal(size=rows),
    "mostly nothing": lambda luck, rows: luck.lognormal(size=rows) * (luck.random(rows) < 0.1),
    "attempts": lambda luck, rows: luck.geometric(0.4, rows),
}
OUTCOMES = {
    "rare": lambda luck, rows: np.arange(rows) < 2,
    "huge": lambda luck, rows: luck.lognormal(20, 3, rows) * (luck.random(rows) < 0.3),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [60, 400])
@pytest.mark.parametrize(
    ("action", "outcome"),
    [pair for pair in product(ACTIONS, OUTCOMES) if pair != ("attempts", "huge")],
)
def test_awkward_tables_get_finite_answers(luck, action, outcome, rows):
    age = luck.normal(size=rows)
    columns = {
        "age": age,
        "twin": 2 * age,
        "gappy": np.where(luck.random(rows) < 0.9, np.nan, luck.normal(size=rows)),
        "spike": np.append(luck.normal(size=rows - 1), 1e15),
        "joined": np.datetime64("2025-01-01") + luck.integers(400, size=rows),
        "action": ACTIONS[action](luck, rows),
        "outcome": OUTCOMES[outcome](luck, rows) * 1,
    }
    study = study_of(columns, stops_on_success=action == "attempts")
    result, schema = ask(study), study.table.schema
    assert np.isfinite(study.scores().raw).all()
    assert all(np.isfinite(one.effect_interval).all() for one in result.levels if one.supported)
    assert "nan" not in result.tell(schema).verdict
    assert all(chart.alt_text for chart in result.charts(schema))
