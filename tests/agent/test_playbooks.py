from dataclasses import replace

import pytest

from agent.agent import all_playbooks
from agent.controller import MOST_STEPS
from agent.thoughts import Answer, Failure, OffTopic, Question
from benchmarks.playbooks import conversations
from tests.support.talk import Talk, do, where
from tools.refusal import Refusal

HEAD = "title: Mine\nsteps:\n  - {tool: show_current_policy}\n"
LOOKS = ["show_current_policy", "select_features", "show_causal_effect", "compare_segments"]
TERMS = {"outcome_value": 60, "costs": {"coupon": 3}, "num_rules": 3, "average_budget": 2}


@pytest.fixture
def admin(agent):
    return Talk(agent, admin=True)


@pytest.fixture
def with_playbook(agent, tmp_path):
    def talk(text):
        (tmp_path / "mine.yml").write_text(text)
        return Talk(replace(agent, playbooks=all_playbooks(tmp_path)))

    return talk


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (HEAD + "  - {tool: make_tea}", "line 4: tool: “make_tea” is not a tool"),
        (HEAD + "  - {tool: show_current_policy}", "line 4: tool: .* is already a step"),
        (HEAD + "  - tool: help\n    after: [stop]", "line 5: after: “stop” is not an earlier"),
        (HEAD + "  - tool: help\n    slots: [x]", "line 5: slots: “x” is not one of"),
        (HEAD + "  - tool: help\n    afterr: []", "line 5: afterr: Extra inputs"),
        (HEAD + "  - label: No tool", "line 4: tool: Field required"),
        (HEAD + "  - tool: help\n   label: x", "line 5: expected <block end>"),
        (
            HEAD + "  - tool: export\n    parameters: {shape: round}",
            "line 5: parameters: “shape” is not a parameter",
        ),
        (
            HEAD + "  - tool: help\n    after: [show_current_policy]\n    skip_if:\n"
            "      {step: show_current_policy, field: mood, equals: bad, answer: Skipped.}",
            "line 6: skip_if: “mood” is not in that step’s result",
        ),
        ("steps: [{tool: help}]", "line 1: playbook: it needs a title"),
        ("", "line 1: playbook: Input should be"),
        ("title: \x07", "line 1: "),
    ],
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(tmp_path, text, fault):
    (tmp_path / "mine.yml").write_text(text)
    with pytest.raises(Refusal, match=f"mine.yml, {fault}"):
        all_playbooks(tmp_path)


def test_a_missing_folder_or_a_tools_name_is_refused(tmp_path):
    with pytest.raises(Refusal, match="no folder"):
        all_playbooks(tmp_path / "absent")
    (tmp_path / "export.yml").write_text(HEAD)
    with pytest.raises(Refusal, match="line 1: playbook: “export” is a tool’s name"):
        all_playbooks(tmp_path)


async def test_the_full_analysis_ticks_off_and_ends_in_a_summary(talk):
    await talk.says("what should we do?")
    assert talk.ran == [*LOOKS, "check_evidence"]
    assert list(talk.checklist.values()) == [*["done"] * 5, "next", "waiting"]
    summary = await talk.says("3 rules and a budget of 2")
    assert set(talk.checklist.values()) == {"done"}
    assert len(summary.report.sections) == 6
    await talk.says("a coupon costs $3")
    assert talk.ran == ["run_optimize"]


async def test_an_aside_is_answered_and_the_playbook_resumes(talk):
    question = await talk.says("launch a campaign")
    assert await talk.says("tell me a joke") == question
    assert isinstance(talk.replies[0], OffTopic)
    assert await talk.says("what do we do today?") == question
    assert talk.ran == ["show_current_policy"]


async def test_a_jump_ahead_waits_its_turn_and_keeps_its_parameters(admin):
    await admin.says("launch a campaign")
    await admin.says(do("design_test", share=0.3))
    assert (admin.ran, "comes after" in admin.replies[0].text) == ([], True)
    await admin.says(do("answer", **TERMS))
    assert admin.ran == ["run_optimize", "design_test"]
    assert admin.heard.parameters["holdout_share"] == 0.3


async def test_a_correction_redoes_only_what_rested_on_it(admin):
    await admin.says(do("launch_campaign", **TERMS))
    assert admin.heard.missing == ["upload"]
    await admin.says("actually make that 4 rules")
    assert admin.ran == ["run_optimize", "design_test"]
    assert (admin.heard.parameters["num_rules"], admin.heard.missing) == (4, ["upload"])


async def test_a_cost_is_kept_with_the_action_that_it_names(talk):
    await talk.says(do("launch_campaign", outcome_value=40))
    await talk.says("3 for a coupon and 1 for free delivery")
    assert talk.heard.parameters["costs"] == {"coupon": 3, "free delivery": 1}


async def test_slots_can_be_left_out(talk):
    await talk.says("launch a campaign")
    await talk.clicks("Just aim for the outcome")
    assert (await talk.says("skip")).parameter == "num_rules"


async def test_a_pointless_step_is_skipped_with_those_that_need_it(admin):
    unmoved = [where("tier", "in", ["gold"]), where("region", "in", ["south", "east", "west"])]
    said = await admin.says(*unmoved, do("launch_campaign", **TERMS))
    plan = next(each for each in admin.replies if isinstance(each, Answer))
    assert plan.result["beats_today"] is False
    assert list(admin.checklist.values()) == ["done", "skipped", "skipped"]
    assert "stopping before the launch" in said.text


async def test_a_step_that_fails_pauses_until_it_is_skipped(with_playbook):
    talk = with_playbook("title: Mine\nsteps: [{tool: export}, {tool: show_current_policy}]")
    assert "paused" in (await talk.says("mine")).text
    await talk.says("skip this step")
    assert list(talk.checklist.values()) == ["skipped", "done"]


async def test_a_run_can_be_stopped(talk):
    await talk.says("launch a campaign")
    await talk.says("stop")
    assert (await talk.state()).runs == []


async def test_a_run_that_goes_round_in_circles_ends_at_the_cap(with_playbook):
    talk = with_playbook(HEAD + "  - {tool: run_optimize}")
    said = await talk.says("mine")
    for age in range(20, 20 + MOST_STEPS - 1):
        assert isinstance(said, Question)
        said = await talk.says(where("age", ">", age))
    assert isinstance(said, Failure)
    assert f"after {MOST_STEPS} steps" in said.text
    assert (await talk.state()).runs == []


async def test_seeded_conversations_finish_and_break_no_precondition(agent):
    tally = await conversations(agent, 4, seed=0)
    assert (tally["right"], tally["broken"]) == (4, 0)
