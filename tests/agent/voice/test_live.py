import json
from dataclasses import replace
from functools import partial

import pytest
from aiohttp import web

from agent.actions import Clarify, Reading
from agent.thoughts import Question, Running
from agent.turn import Message
from agent.voice.picking import Pick, settled
from agent.voice.usage import Meter, Usage
from bot.settings import Settings
from bot.wiring import build_live
from tests.support.chat_server import faithful, scripted, sentence_in, thought_in
from tests.support.talk import Talk, do, where
from tools.refusal import Refusal
from tools.registry import tool_names

EFFECT = "what is the effect of the offer?"
GOLD = where("tier", "in", ["gold"])


@pytest.fixture
def serve(agent, settings, stores):
    return partial(scripted, agent, settings, stores)


@pytest.fixture
def unsure(agent, settings, stores):
    """A router that doubts its first reading, and calls it off topic."""

    def read(text, schema, context, adapter):
        if context.intent:
            return agent.read(text, schema, context, adapter)
        return Reading(actions=[do("off_topic")], confidence=0.3)

    return partial(scripted, replace(agent, read=read), settings, stores)


async def test_a_result_is_worded_live_and_counted_until_its_dataset_goes(serve, talk, stores):
    plain = await talk.says(EFFECT)
    async with serve(faithful) as (agent, _):
        said = await Talk(agent).says(EFFECT)
    assert said.text == plain.text.replace("raises", "boosts").replace("against", "versus")
    assert replace(said, text=plain.text) == plain
    usage = await Meter(stores.redis).read("winback")
    assert (usage.calls, usage.prompt_tokens, usage.completion_tokens) == (1, 100, 10)
    await stores.catalog.remove("winback")
    assert await Meter(stores.redis).read("winback") == Usage()


async def test_a_flipped_verdict_gives_way_to_the_plain_sentence(serve, talk, stores):
    async with serve(lambda asked: sentence_in(asked).replace("raises", "lowers")) as (agent, _):
        assert await Talk(agent).says(EFFECT) == await talk.says(EFFECT)
    assert (await Meter(stores.redis).read("winback")).rejected == 1


@pytest.mark.parametrize(
    "script",
    [
        lambda _: None,
        lambda _: web.Response(status=500),
        lambda _: web.Response(text="<html>"),
        lambda _: web.json_response({"choices": []}),
    ],
    ids=["slow", "error", "not JSON", "no choices"],
)
async def test_a_failed_call_gives_the_plain_sentence_and_the_server_a_rest(
    serve, talk, stores, script
):
    plain = await talk.says(EFFECT)
    async with serve(script, seconds=0.2) as (agent, _):
        assert [await Talk(agent).says(EFFECT) for _ in range(2)] == [plain, plain]
    usage = await Meter(stores.redis).read("winback")
    assert (usage.calls, usage.failed, usage.rejected) == (1, 1, 0)


async def test_running_is_said_before_the_model_is_called(serve):
    calls = []
    async with serve(faithful) as (agent, server):

        async def listen(thought):
            calls.append((isinstance(thought, Running), len(server.requests)))

        await agent.respond(Message("1", "thread", "winback", EFFECT), listen)
    assert calls == [(True, 0), (False, 1)]


async def test_the_model_gets_the_edited_prompt_two_exchanges_and_a_thought(serve, stores, winback):
    stores.library.files.write(f"{winback.current.folder}/language/system_prompt.txt", b"Be kind.")
    async with serve(faithful) as (agent, server):
        talk = Talk(agent)
        for text in ("hello", "what do we do today?", "tell me a joke", "find the best plan"):
            await talk.says(text)
    system, first, _, second, _, last = server.requests[-1]["messages"]
    assert system == {"role": "system", "content": "Be kind."}
    assert (first["content"], second["content"]) == ("what do we do today?", "tell me a joke")
    assert last["content"].startswith("find the best plan\n\n[Your thought] I need a missing")


async def test_no_row_reaches_the_model(serve, tmp_path):
    columns = "customer_id,age,tier,region,months_away,past_spend,uses_app\n"
    (good := tmp_path / "good.csv").write_text(columns + "SECRET,30,gold,north,14,90,yes\n")
    (bad := tmp_path / "bad.csv").write_text(columns + "1,30,gold,north,SECRET,90,yes\n")
    async with serve(faithful) as (agent, server):
        talk = Talk(agent)
        await talk.says(do("run_optimize", num_rules=3, average_budget=2))
        assert (await talk.says(do("apply_policy"), upload=good)).attachments
        assert "SECRET" in (await talk.says(do("apply_policy"), upload=bad)).text
        await talk.says("what does this mean?")
    assert "The dataset is" in server.requests[-1]["messages"][0]["content"]
    assert "SECRET" not in json.dumps(server.requests)


@pytest.mark.parametrize(
    ("question", "verb"),
    [
        ("¿cuál es el efecto?", "sube repeat orders en"),
        ("quel est l'effet ?", "fait monter repeat orders de"),
        ("was ist der Effekt?", "steigert repeat orders um"),
    ],
)
async def test_it_replies_in_the_users_language(serve, question, verb):
    said = []

    async def listen(thought):
        said.append(thought.text)

    async with serve(faithful) as (agent, _):
        message = Message("1", "thread", "winback", question, [do("show_causal_effect")])
        await agent.respond(message, listen)
    assert verb in said[-1]


async def test_an_open_question_is_answered_from_true_statements(serve, talk):
    def choose(request):
        lines = thought_in(request).splitlines()
        wanted = (line for line in lines if "Confounding is" in line)
        return next(wanted, "Trust me.").partition(" ")[0]

    await talk.says(EFFECT)
    plain = await talk.says("how did you work that out?")
    async with serve(choose) as (talk.agent, server):
        said = await talk.says("how did you work that out?")
        server.script = lambda _: "1, because coupons always work."
        assert await talk.says("how did you work that out?") == plain
    assert said.details[0].startswith("Confounding is")
    assert (said.text, said.details[1:], said.caveats) == (plain.text, plain.details, plain.caveats)


async def test_the_model_picks_the_tool_and_code_reads_the_conditions(unsure):
    reason = {"because": "how are things", "conditions": [{"column": "age"}]}
    async with unsure(lambda _: ("show_current_policy", reason)) as (agent, server):
        talk = Talk(agent)
        await talk.says("how are things for gold customers")
    assert (talk.ran, talk.columns) == (["show_current_policy"], ["tier"])
    assert "took “how are things” as" in talk.replies[0].text
    assert {each["function"]["name"] for each in server.requests[0]["tools"]} >= set(tool_names())


async def test_an_invented_reason_or_tool_is_not_shown(unsure):
    async with unsure(lambda _: ("describe_data", {"because": "sales rose 9%"})) as (agent, server):
        talk = Talk(agent)
        await talk.says("paint me the landscape")
        assert talk.ran == ["describe_data"]
        assert "took that as" in talk.replies[0].text
        server.script = lambda _: ("delete_everything", {})
        assert "outside what I can" in (await talk.says("paint me the landscape")).text


async def test_a_group_that_code_cannot_read_is_asked_about(unsure):
    pick = ("show_current_policy", {"group": "the brave"})
    async with unsure(lambda _: pick) as (agent, _):
        talk = Talk(agent)
        question = await talk.says("paint me the landscape, just the brave")
    assert isinstance(question, Question)
    assert ("brave" in question.text, talk.ran) == (True, [])


@pytest.mark.parametrize("term", [GOLD, Clarify(phrase="older", question="How old?")])
def test_a_pick_that_would_lose_a_condition_is_refused(term):
    pick = Pick(tool="explain")
    assert settled([term, do("counterfactual")], [do("explain")], pick) is None


async def test_an_ambient_key_neither_starts_the_model_nor_is_sent(monkeypatch, serve, stores):
    monkeypatch.setenv("OPENAI_API_KEY", "someone-elses")
    assert build_live(Settings(), stores) is None
    async with serve(faithful) as (agent, server):
        await Talk(agent).says(EFFECT)
    assert server.keys == ["Bearer none"]


async def test_half_a_setting_stops_start_up(stores):
    with pytest.raises(Refusal, match="needs both NEXTBEST_CHAT_MODEL and NEXTBEST_CHAT_URL"):
        build_live(Settings(chat_model="small"), stores)
