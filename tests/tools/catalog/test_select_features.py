import numpy as np
import pytest

from benchmarks import traps
from benchmarks.simulations import simulate
from tests.support.insight import ask, customers, marked, study_of, where
from tools.causal.fit import fit_study
from tools.causal.selection.drivers import select_columns
from tools.refusal import Refusal


@pytest.fixture(scope="module")
def study():
    frame, luck = customers()
    gold = frame.tier == "gold"
    frame["spend"] = 3 * gold + gold * ((frame.age - 49) / 20) ** 2 + luck.normal(size=len(frame))
    frame["points"] = frame.spend + luck.normal(size=len(frame))
    frame["card"] = np.where(gold ^ (luck.random(len(frame)) < 0.2), "metal", "plastic")
    return study_of(frame, columns={"points": {"after_action": True}})


def test_drivers_are_ranked_and_drawn_with_their_cross_validation(study):
    result, finding, _ = ask(study, "select_features")

    assert result.selected == ["tier", "age"]
    assert sorted(result.interactions[0]) == ["age", "tier"]
    assert finding.verdict.startswith("The main drivers of spend are tier and age.")
    assert len(result.charts(study.table.schema)) == 2


def test_it_follows_conditions_and_can_find_nothing(study):
    result, finding, _ = ask(study, "select_features", where("tier", "in", ["basic"]))
    assert result.selected == []
    assert finding.verdict.startswith("No column")


@pytest.mark.parametrize(
    ("column", "answer"),
    [("age", "Yes"), ("card", "Not by itself"), ("region", "These rows show no")],
)
def test_one_column_is_answered_directly(study, column, answer):
    assert ask(study, "select_features", column=column)[1].verdict.startswith(answer)


def test_a_column_known_afterwards_is_refused(study):
    with pytest.raises(Refusal, match="only after the action"):
        ask(study, "select_features", column="points")


def test_hidden_columns_are_never_named_and_pinned_ones_stay(study):
    edited = marked(marked(study, "tier", hidden=True), "region", pinned=True)
    assert "tier" not in ask(edited, "select_features")[2]
    assert select_columns(edited) == ["age", "region"]


@pytest.mark.parametrize(
    "recipe", [traps.look_alikes, traps.action_only, traps.curves, traps.many_labels]
)
def test_traps_do_not_mislead_it(recipe):
    table, drivers = traps.build(recipe, 8000, seed=0)
    kept = set(select_columns(fit_study(table)))
    assert kept >= set(drivers)
    assert len(kept) <= len(drivers) + 1


def test_a_pure_interaction_is_found_among_forty_columns():
    business = simulate("interaction", 8000, seed=0)
    pair = {name for name in business.drivers if name.startswith("x")}
    assert len(pair) == 2
    assert pair <= set(select_columns(fit_study(business.table)))
