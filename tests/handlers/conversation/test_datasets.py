import pytest

from tests.support.bots import idle


@pytest.fixture
async def two(stores, winback):
    await stores.catalog.publish("spring", "Spring sale", winback.current, winback.channels)


async def test_it_asks_which_and_then_answers_the_held_questions(bot, two, member, workspace):
    thread = await member.asks("current")
    assert (await thread.reply("Which dataset")).buttons == ["Spring sale", "Win-back offers"]
    await thread.says("effect")
    await thread.reply("Which dataset")
    await thread.clicks("Spring sale")
    await idle(workspace, bot)
    answers = [reply for reply in thread.replies if reply.images]
    assert ["Spring sale v1" in answer.text for answer in answers] == [True, True]
    assert not any("Which dataset" in reply.text for reply in thread.replies)
    await thread.says("effect")
    await thread.reply("Spring sale v1")


async def test_the_dataset_can_be_typed(bot, two, member):
    thread = await member.asks("current")
    await thread.reply("Which dataset")
    await thread.says("Winback")
    await thread.reply("Win-back offers v1")


async def test_use_sets_one_persons_usual_dataset(bot, two, member, admin):
    top = await member.runs("/nextbest use")
    await top.clicks("Spring sale")
    await top.reply("will use Spring sale")
    await (await member.asks("current")).reply("Spring sale v1")
    await (await admin.asks("current")).reply("Which dataset")


async def test_only_an_admin_brings_a_dataset_to_a_channel(bot, winback, member, admin, workspace):
    await (await member.runs("/nextbest use winback", workspace.general)).reply("No dataset")
    await (await admin.runs("/nextbest use winback", workspace.general)).reply("now answers")
    await (await member.asks("current", workspace.general)).reply("Win-back offers v1")
