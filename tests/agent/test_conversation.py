import asyncio

import pytest

from agent.actions import Choice, Clarify, ClearConditions, Remove
from agent.thoughts import Answer, Failure, OffTopic, Question, Running
from agent.turn import Message
from tests.support.talk import Talk, do, where

GOLD = where("tier", "in", ["gold"])
OLD = where("age", ">", 60)
PLAN = do("run_optimize", num_rules=3, average_budget=2)


async def test_it_says_what_it_is_running_and_then_answers(talk):
    answer = await talk.says(GOLD, do("show_causal_effect"))
    running = talk.thoughts[0]
    assert isinstance(running, Running)
    assert running.text == "Running counterfactual with the rows where tier is gold…"
    assert [chip.label for chip in answer.chips] == ["tier is gold"]
    assert answer.footer.startswith(
        f"{answer.result['rows']:,} of 20,000 rows · Win-back offers v1"
    )


async def test_it_asks_for_each_missing_parameter_through_an_aside(talk):
    await talk.says(do("run_optimize"))
    assert talk.heard.missing == ["num_rules", "average_budget"]
    question = await talk.says(do("answer", num_rules=4))
    assert talk.heard.intents == ["run_optimize"]
    assert "Today you spend" in question.text

    await talk.says(do("off_topic"))
    assert [type(reply) for reply in talk.replies] == [OffTopic, Question]
    answer = await talk.clicks("No limit")
    assert answer.tool == "run_optimize"
    assert talk.heard.parameters == {"num_rules": 4, "average_budget": None}


async def test_another_analysis_closes_the_question(talk):
    await talk.says(do("run_optimize"))
    await talk.says(do("show_current_policy"))
    assert (talk.ran, talk.heard.missing) == (["show_current_policy"], [])


async def test_two_requests_run_in_order_even_when_the_first_must_wait(talk):
    await talk.says(do("run_optimize", num_rules=2), do("export", format="sql"))
    assert talk.ran == []
    await talk.says(do("answer", average_budget=1))
    assert talk.ran == ["run_optimize", "export"]


async def test_a_follow_up_repeats_the_analysis_with_the_new_condition(talk):
    await talk.says(OLD, GOLD, do("show_current_policy"))
    await talk.says(where("tier", "in", ["silver"]), do("follow_up"))
    assert talk.ran == ["show_current_policy"]
    assert [each.value for each in talk.heard.conditions] == [60, ["silver"]]


async def test_conditions_are_removed_cleared_and_brought_back(talk):
    await talk.says(OLD, GOLD)
    await talk.clicks("age over 60")
    assert talk.columns == ["tier"]
    await talk.says(ClearConditions())
    assert talk.columns == []
    await talk.says(do("undo"))
    await talk.says(do("undo"))
    assert (talk.columns, talk.heard.intents) == (["age", "tier"], ["update_conditions"])


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        (where("age", ">", 200), "No rows have"),
        (where("height", ">", 2), "no column called “height”"),
        (where("basket", ">", 0), "known only after the action"),
        (where("customer_id", "in", ["000001"]), "left out"),
    ],
)
async def test_a_refused_condition_names_its_cause_and_loses_nothing(talk, condition, cause):
    await talk.says(GOLD)
    failure = await talk.says(condition, do("counterfactual"))
    assert isinstance(failure, Failure)
    assert cause in failure.text
    assert (talk.columns, talk.ran) == (["tier"], [])


async def test_a_refused_parameter_is_asked_for_again_and_the_rest_is_kept(talk):
    await talk.says(do("run_optimize", num_rules=40, average_budget=2))
    assert [type(reply) for reply in talk.replies] == [Failure, Question]
    assert (talk.heard.parameters, talk.heard.missing) == ({"average_budget": 2}, ["num_rules"])


async def test_a_refused_correction_keeps_the_earlier_value_and_runs_nothing(talk):
    await talk.says(PLAN)
    failure = await talk.says(do("answer", num_rules=40))
    assert isinstance(failure, Failure)
    assert talk.heard.parameters["num_rules"] == 3


async def test_an_unclear_phrase_holds_the_whole_message(talk):
    choices = [
        Choice(label=f"age over {age}", actions=[where("age", ">", age)]) for age in (50, 65)
    ]
    unclear = Clarify(phrase="older", question="What counts as older?", choices=choices)
    await talk.says(GOLD, unclear, do("counterfactual"))
    assert (talk.heard.clarifying, talk.columns, talk.ran) == (True, [], [])
    await talk.says("65")
    assert (talk.columns, talk.ran) == (["tier", "age"], ["counterfactual"])


async def test_a_limit_replans_is_shown_and_can_be_removed(talk):
    await talk.says(PLAN)
    limit = {"kind": "max_share", "action": "coupon", "share": 0.1}
    answer = await talk.says(do("set_constraint", constraints=[limit]))
    assert (
        sum(rule["share"] for rule in answer.result["rules"] if rule["action"] == "coupon") <= 0.1
    )
    await talk.clicks("at most 10% get coupon")
    assert talk.ran == ["run_optimize"]
    assert "constraints" not in talk.heard.parameters


async def test_a_limit_redraws_the_budget_curve_on_show(talk):
    await talk.says(do("budget_curve"))
    await talk.says(do("set_constraint", constraints=[{"kind": "max_share", "share": 0.1}]))
    assert talk.ran == ["budget_curve"]


async def test_a_limit_beside_a_request_needs_no_reply_of_its_own(talk):
    limit = {"kind": "ignore_column", "column": "region"}
    await talk.says(PLAN, do("set_constraint", constraints=[limit]))
    (answer,) = talk.replies
    assert "no rule uses region" in [chip.label for chip in answer.chips]


async def test_plans_are_named_and_compared(talk):
    await talk.says(PLAN, do("name_policy", name="Generous"))
    await talk.says(do("answer", average_budget=0.8))
    answer = await talk.says(do("compare_policies"))
    assert "Generous" in str(answer.result)
    assert "Plan 2" in str(answer.result)


async def test_a_thread_keeps_two_exchanges_and_threads_are_apart(agent, talk):
    for text in ("hello", "only gold customers", "thanks"):
        await talk.says(text)
    state = await talk.state()
    assert [exchange.message for exchange in state.exchanges] == ["only gold customers", "thanks"]
    other = Talk(agent)
    await other.says(do("show_current_policy"))
    assert (talk.columns, other.columns) == (["tier"], [])


async def test_a_message_delivered_again_is_not_answered_again(talk):
    await talk.says(do("show_current_policy"), id="1")
    assert await talk.says(do("show_current_policy"), id="1") is None


async def test_a_thread_keeps_its_version_and_offers_the_new_one(stores, winback, talk):
    await talk.says(do("show_current_policy"))
    files, newer = stores.library.files, winback.current.model_copy(update={"folder": "datasets/b"})
    files.folder(newer.folder).symlink_to(files.folder(winback.current.folder))
    await stores.catalog.publish("winback", winback.title, newer, [])
    assert "v1" in (await talk.says(Remove(), do("follow_up"))).footer
    assert "v2" in (await talk.clicks("Re-run on v2")).footer


async def test_a_saved_analysis_never_expires_and_summarises_its_findings(stores, talk):
    first = await talk.says(GOLD, do("counterfactual"))
    assert await stores.redis.ttl(f"nextbest:thread:{talk.thread}") > 0
    summary = await talk.says(do("save_thread", name="Q3 win-back"), do("summarise_thread"))
    assert await stores.redis.ttl(f"nextbest:thread:{talk.thread}") == -1
    assert [each.name for each in await stores.threads.saved("winback")] == ["Q3 win-back"]
    (section,) = summary.report.sections
    assert (section.finding.verdict, section.charts) == (first.text, first.charts)
    assert "tier is gold" in section.footer


async def test_stored_rows_go_only_to_admins(agent, talk):
    assert "Only admins" in (await talk.says(PLAN, do("apply_policy"))).text
    answer = await Talk(agent, admin=True).says(PLAN, do("apply_policy"))
    assert answer.attachments[0].data.count(b"\n") == 20_001


async def test_a_stopped_turn_keeps_what_it_found(agent, talk):
    async def stop_at_first_answer(thought):
        if isinstance(thought, Answer):
            task.cancel("stopped")

    message = Message("1", talk.thread, "winback", actions=[do("full_analysis")])
    task = asyncio.create_task(agent.respond(message, stop_at_first_answer))
    await asyncio.wait([task])
    state = await talk.state()
    assert ([entry.tool for entry in state.journal], state.runs) == (["show_current_policy"], [])


async def test_an_overlong_message_is_refused(talk):
    assert "over 1,000 characters" in (await talk.says("gold " * 500)).text
