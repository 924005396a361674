import numpy as np
import pytest
from scipy.special import expit

from tests.support.effects import ask, level, near, study_of

ROWS = 9000


@pytest.fixture
def luck():
    return np.random.default_rng(11)


def fitted(x, chance, base, luck):
    action = luck.random(ROWS) < chance
    columns = {f"x{index}": cells for index, cells in enumerate(x)}
    return study_of(columns | {"action": action * 1, "outcome": base + luck.normal(size=ROWS)})


@pytest.mark.parametrize("shape", [lambda x: x, np.sign])
def test_a_product_of_three_that_no_pair_shows_is_adjusted_for(luck, shape):
    x = luck.normal(size=(10, ROWS))
    hidden = shape(x[1] * x[4] * x[8])
    found = level(ask(fitted(x, expit(np.tanh(hidden)), hidden, luck)), 1)
    assert near(found, 0)
    assert np.ptp(found.effect_interval) < 0.12


def test_a_smooth_surface_is_learned(luck):
    x = luck.normal(size=(4, ROWS))
    surface = 2 * np.sin(1.5 * (x[0] + x[1]))
    study = fitted(x, expit(surface / 2), surface, luck)
    assert np.std(study.smooth[0] - surface) < 0.3


def test_chances_with_a_floor_are_not_taken_for_none(luck):
    x = luck.normal(size=(5, ROWS))
    chance = 0.08 + 0.84 * expit(1.5 * x.sum(0))
    study = fitted(x, chance, x.sum(0), luck)
    assert study.supported.mean() > 0.998
    assert np.abs(study.chance[1] - chance).mean() < 0.025


@pytest.mark.parametrize("dose", [False, True])
def test_forecasts_do_not_take_a_postcode_for_the_action(luck, dose):
    place = luck.integers(1000, size=ROWS)
    wealth = luck.normal(size=1000)[place]
    push = wealth + luck.logistic(size=ROWS)
    study = study_of(
        {
            "place": [f"P{code}" for code in place],
            "action": push if dose else (push > 0) * 1,
            "outcome": wealth + luck.normal(size=ROWS),
        },
        columns={"place": {"type": "category", "include": True}},
    )
    without, given = study.scores([0, 1]).smooth.mean(0)
    assert abs(given - without) < 0.08
