import numpy as np
import pytest

from benchmarks import traps
from onboarding.tables import load_table
from tests.support.insight import ask, customers, marked, study_of, where
from tools.causal.fit import fit_study
from tools.conditions import select
from tools.refusal import Refusal


def campaign(gain, **settings):
    frame, luck = customers()
    frame["spend"] = gain(frame) * (frame.offer == "coupon") + luck.normal(size=len(frame))
    return study_of(frame, **settings)


@pytest.fixture(scope="module")
def study():
    return campaign(lambda frame: np.where(frame.tier == "gold", 1, -0.4))


def ends(result, end):
    return [(s.action, s.label) for s in result.segments if s.responds == end]


def test_it_names_who_responds_and_whom_to_leave_alone(study):
    result, finding, _ = ask(study, "compare_segments")

    assert ends(result, "most") == [("coupon", "tier is gold")]
    low, high = result.segments[0].effect_interval
    assert low < 1 < high
    assert "backfires" in finding.verdict
    assert finding.details[0].startswith("Leave alone")


def test_a_goal_to_lower_the_outcome_turns_the_ranking_round():
    study = campaign(lambda frame: -1.0 * (frame.tier == "gold"), goal="minimize")
    assert ends(ask(study, "compare_segments")[0], "most") == [("coupon", "tier is gold")]


def test_two_columns_that_matter_only_together_are_found():
    study = campaign(lambda f: np.where((f.age >= 50) == f.region.isin(["north", "east"]), 1, -1))
    best = ask(study, "compare_segments")[0].segments[0]
    assert {condition.column for condition in best.conditions} == {"age", "region"}
    assert best.effect > 0.7


def test_by_a_column_gives_the_effect_tools_own_figures(study):
    young = where("age", "<", 60)
    result, _, _ = ask(study, "compare_segments", young, by="income")

    assert sum(segment.rows for segment in result.segments) == result.rows
    assert not result.differs
    for segment in result.segments:
        assert select(study.table.frame, segment.conditions).sum() == segment.rows
        levels = ask(study, "counterfactual", *segment.conditions)[0].levels
        assert segment.effect_interval in [level.effect_interval for level in levels]


@pytest.mark.parametrize("recipe", traps.SAME_EFFECT)
def test_noise_is_not_crowned(recipe):
    studies = (fit_study(traps.build(recipe, 2000, seed)[0]) for seed in range(3))
    assert not any(ask(study, "compare_segments")[0].differs for study in studies)


@pytest.mark.parametrize("mark", ["hidden", "protected"])
def test_the_search_leaves_out_columns_that_rules_may_not_use(study, mark):
    assert "tier" not in ask(marked(study, "tier", **{mark: True}), "compare_segments")[2]


def test_a_group_that_never_got_the_action_has_no_figure():
    frame, luck = customers()
    frame.loc[frame.tier == "gold", "offer"] = "none"
    study = study_of(frame.assign(spend=luck.normal(size=len(frame))))
    result, finding, _ = ask(study, "compare_segments", by="tier")

    assert {segment.label for segment in result.segments} == {"basic", "silver"}
    assert result.unsupported[0].conditions == [where("tier", "in", ["gold"])]
    assert any(line.startswith("gold: the data cannot say") for line in finding.details)


def test_bad_requests_name_the_parameter(study):
    after = marked(study, "age", role="after_action")
    for name, value in (("by", "age"), ("action_level", "yacht"), ("baseline", "yacht")):
        with pytest.raises(Refusal, match=value) as refused:
            ask(after, "compare_segments", **{name: value})
        assert refused.value.parameter == name


def test_hillstrom_shows_its_known_pattern(shared):
    study = fit_study(load_table(shared / "data/hillstrom.yml"))
    result, _, _ = ask(study, "compare_segments")

    assert dict(ends(result, "most")) == {
        "Mens E-Mail": "mens is yes and womens is yes",
        "Womens E-Mail": "womens is yes",
    }
    assert ask(study, "check_evidence")[0].verdict == "strong"
