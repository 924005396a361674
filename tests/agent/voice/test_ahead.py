import asyncio
import subprocess
import sys

import pytest

from agent.voice.ahead import Ahead
from agent.voice.local import Samples
from agent.voice.usage import Meter, Usage
from bot.wiring import word_ahead
from tests.support.replicas import eventually
from tests.support.talk import Talk, do, where
from tools.refusal import Refusal


class Parrot:
    """Repeats its examples, and adds one wording with a claim of its own."""

    def __init__(self):
        self.orders = []

    async def __call__(self, order):
        self.orders.append(order)
        await asyncio.sleep(0)
        texts = [[turn["content"] for turn in chat[2::2]] for chat in order.chats]
        texts = [[*each, f"{each[0]} Sales will double."] for each in texts]
        return Samples(texts=texts, usage=Usage(calls=sum(map(len, texts))))


@pytest.fixture
def ahead(stores, winback):
    return Ahead(stores.catalog, stores.library, "parrot", Parrot())


@pytest.fixture
async def tuned(stores, winback):
    await stores.catalog.change("winback", lambda each: setattr(each.current, "adapter", "tuned"))


@pytest.fixture
async def worded(ahead, winback):
    await ahead.word(winback)


async def test_wording_waits_for_tuning(ahead):
    await ahead.once()
    assert ahead.generate.orders == []


async def test_a_version_is_worded_once_among_replicas(ahead, tuned, stores):
    await asyncio.gather(ahead.once(), ahead.once())
    await ahead.once()
    (order,) = ahead.generate.orders
    wordings = (await stores.catalog.get("winback")).current.wordings
    assert len(wordings) == len(order.chats) == 6
    assert all(wordings.values())
    assert "double" not in str(wordings)
    assert (await Meter(stores.redis).read("winback")).rejected == 6


async def test_a_model_that_fails_is_not_tried_again_at_once(stores, tuned):
    async def fail(order):
        raise Refusal("No such model.")

    ahead = Ahead(stores.catalog, stores.library, "absent", fail)
    with pytest.raises(Refusal):
        await ahead.once()
    await ahead.once()
    assert (await stores.catalog.get("winback")).current.wordings is None


async def test_a_dataset_deleted_meanwhile_leaves_nothing(stores, winback):
    async def delete_first(order):
        await stores.catalog.remove("winback")
        return await Parrot()(order)

    with pytest.raises(Refusal):
        await Ahead(stores.catalog, stores.library, "parrot", delete_first).word(winback)
    assert await stores.redis.keys("*winback*") == []


@pytest.mark.parametrize("intent", ["off_topic", "run_optimize", "show_causal_effect"])
async def test_wordings_are_used_in_turn_and_a_rerun_says_the_same(worded, agent, stores, intent):
    async def three_replies():
        await stores.threads.delete_all("winback")
        talk = Talk(agent, thread="same")
        return [(await talk.says(do(intent))).text for _ in range(3)]

    replies = await three_replies()
    assert replies[0] != replies[1] != replies[2]
    assert await three_replies() == replies


async def test_a_stored_wording_takes_the_facts_of_each_request(worded, talk):
    said = set()
    for _ in range(3):
        await talk.says(where("tier", "in", ["gold"]), do("counterfactual"))
        said.add(talk.thoughts[0].text)
    assert len(said) == 3
    assert all(
        text.endswith("unning counterfactual with the rows where tier is gold…") for text in said
    )


def test_the_serving_process_loads_neither_the_model_nor_the_client():
    code = "import sys, bot.wiring; print({'openai', 'torch', 'transformers'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("changes", [{"local_model": "off"}, {"chat_url": "http://127.0.0.1/v1"}])
async def test_nothing_is_worded_ahead_when_off_or_live(settings, stores, changes):
    chosen = settings.model_copy(update={"local_model": "any"} | changes)
    await asyncio.wait_for(word_ahead(chosen, stores), 60)
    assert await stores.redis.keys("*wording*") == []


async def test_a_worker_words_a_dataset_that_it_finds(settings, stores, tuned, monkeypatch):
    monkeypatch.setattr("bot.wiring.in_child", Parrot())
    monkeypatch.setattr("agent.voice.ahead.LOOK_SECONDS", 0.01)

    async def wordings():
        return (await stores.catalog.get("winback")).current.wordings

    task = asyncio.create_task(
        word_ahead(settings.model_copy(update={"local_model": "any"}), stores)
    )
    assert "Running {x1} with {x2}…" in await eventually(wordings)
    task.cancel()
