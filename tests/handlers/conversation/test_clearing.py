import pytest

from tests.support.bots import idle
from tests.support.people import Person

pytestmark = pytest.mark.usefixtures("winback")


async def by_button(member, thread):
    await thread.clicks("tier is gold ✕")


async def by_phrase(member, thread):
    await thread.says("clear conditions")


async def by_link(member, thread):
    await member.runs(f"/nextbest clear {thread.link}")


async def by_picker(member, thread):
    picker = await (await member.runs("/nextbest clear")).reply("Which thread")
    assert picker.buttons == ["Clear", "Clear"]
    assert "tier is gold" in picker.text
    await picker.clicks("Clear")  # the latest comes first


@pytest.mark.parametrize("clear", [by_button, by_phrase, by_link, by_picker])
async def test_clearing_one_thread_leaves_the_other(bot, member, workspace, clear):
    other = await member.asks("current for gold")
    await idle(workspace, bot)
    thread = await member.asks("effect for gold")
    await idle(workspace, bot)
    await clear(member, thread)
    await thread.reply("No conditions are in force")
    await other.says("effect")
    await other.reply(lambda reply: "tier is gold ✕" in reply.buttons)


async def test_a_link_reaches_only_ones_own_channels(bot, member, workspace):
    thread = await member.asks("current for gold")
    stranger = Person(workspace, workspace.add_user("Stranger"))
    await idle(workspace, bot)
    await (await stranger.runs(f"/nextbest clear {thread.link}", stranger.dm)).reply("not a thread")
    await (await member.runs("/nextbest clear that one")).reply("not a link")
    assert (await bot.stores.threads.get(f"CMARKETING0:{thread.ts}")).memory.conditions
