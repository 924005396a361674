import pytest
from redis import RedisError

from tests.support.bots import idle, read_keywords, running_bot
from tests.support.people import Person

pytestmark = pytest.mark.usefixtures("winback")


def charts(thread):
    return [reply for reply in thread.replies if reply.images]


async def test_mentions_replies_broadcasts_and_direct_messages_are_answered(bot, member, workspace):
    thread = await member.asks("current")
    await thread.reply(lambda reply: reply.images)
    await thread.says("effect", broadcast=True)
    await thread.reply("Ran show_causal_effect")
    await thread.says("effect for gold", files={"screenshot.png": b"png"})
    await thread.reply(lambda reply: "tier is gold ✕" in reply.buttons)
    await (await member.asks("current", member.dm)).reply(lambda reply: reply.images)
    assert workspace.log.refused == workspace.log.broken_images == []


@pytest.mark.parametrize("mention_first", [True, False])
async def test_every_copy_of_a_mention_on_two_replicas_makes_one_answer(
    bot, member, workspace, settings, mention_first
):
    workspace.switches.mention_first, workspace.switches.deliver_twice = mention_first, True
    async with running_bot(workspace, settings):
        thread = await member.asks("current for gold")
        await thread.reply(lambda reply: reply.images)
        for _ in range(3):
            await thread.says("effect")
        await idle(workspace, bot)
    assert len(thread.replies) == 8
    assert all("tier is gold ✕" in reply.buttons for reply in charts(thread))


async def test_edits_bots_and_other_threads_are_acked_and_ignored(bot, member, workspace):
    other = Person(workspace, workspace.add_user("Robot", bot_id="B0ROBOT0000"))
    workspace.marketing.members.add(other.id)
    thread = await member.asks("help")
    await thread.reply()
    await member.edits(thread.root, "@nextbest current")
    await thread.says("@nextbest current", by=other)
    elsewhere = await member.posts("current")
    await elsewhere.says("effect")
    await idle(workspace, bot)
    assert (len(thread.replies), elsewhere.replies) == (1, [])
    assert all(ack.seconds is not None for ack in workspace.log.acks)


async def test_talk_among_people_gets_silence_but_their_questions_do_not(
    bot, member, admin, workspace
):
    thread = await member.asks("help")
    await thread.reply()
    await thread.says("lunch?")
    await thread.reply("outside what I can answer")
    await thread.says("@admin look at the effect")
    await thread.says("nice, see you at noon", by=admin)
    await idle(workspace, bot)
    assert len(thread.replies) == 2
    assert await bot.stores.catalog.unclear("winback").newest() == ["lunch?"]
    await thread.says("effect", by=admin)
    await thread.reply(lambda reply: reply.images)


async def test_a_message_that_could_not_be_stored_is_not_acked(bot, member, workspace, monkeypatch):
    queue, failures = bot.services.queue, [RedisError(), RedisError()]
    workspace.switches.timing.ack_window = 0.3

    async def put(*given, put=queue.put, **more):
        if failures:
            raise failures.pop()
        return await put(*given, **more)

    monkeypatch.setattr(queue, "put", put)
    await (await member.asks("help")).reply("Win-back offers")
    assert workspace.log.acks[0].seconds is None


async def test_the_agent_hears_what_was_typed(workspace, settings, member):
    heard = []

    def read(text, *rest):
        heard.append(text)
        return read_keywords(text, *rest)

    async with running_bot(workspace, settings, read=read):
        await (await member.asks("age\u00a0> 40 & site is “acme.com” &lt;")).reply()
    assert heard == ['age > 40 & site is "acme.com" &lt;']


async def test_oauth_settings_in_the_environment_change_nothing(
    member, workspace, settings, monkeypatch
):
    monkeypatch.setenv("SLACK_CLIENT_ID", "1.2")
    monkeypatch.setenv("SLACK_CLIENT_SECRET", "secret")
    async with running_bot(workspace, settings):
        thread = await member.asks("current")
        assert "Today" in (await thread.reply(lambda reply: reply.images)).text
