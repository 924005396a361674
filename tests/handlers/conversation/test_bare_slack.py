"""A Slack that lacks optional methods and fields still gets answers, and keeps access closed."""

import pytest
from slack_bolt.request.async_request import AsyncBoltRequest

from handlers.slack import uploads
from tests.support.bots import idle

pytestmark = pytest.mark.usefixtures("winback")
OPTIONAL = ("conversations.replies", "conversations.members", "files.info", "chat.delete")
OPTIONAL += ("chat.update", "users.info", "conversations.open")


def lacks(workspace, *methods):
    for method in methods:
        workspace.switches.fail(method, "unknown_method", times=999)


async def test_an_answer_and_its_chart_need_no_optional_method(bot, member, workspace):
    lacks(workspace, *OPTIONAL)
    workspace.switches.fail("chat.postMessage", times=2)
    thread = await member.asks("effect")
    await thread.reply("Win-back offers v1")
    await thread.reply(lambda reply: reply.images)


@pytest.mark.parametrize("answer", [{"file": None}, {"file": {"id": "F1"}}])
async def test_a_chart_does_not_wait_for_news_that_never_comes(bot, member, monkeypatch, answer):
    async def files_info(file):
        return answer

    monkeypatch.setattr(uploads, "WAIT_SECONDS", 600)
    monkeypatch.setattr(bot.services.slack, "files_info", files_info)
    thread = await member.asks("effect")
    await thread.reply(lambda reply: reply.images)
    await thread.says("help")
    await thread.reply("Ask in your own words")


async def test_access_that_cannot_be_checked_is_refused_in_words(bot, member, admin, workspace):
    thread = await member.asks("help")
    answer = await thread.reply()
    lacks(workspace, "conversations.members", "conversations.info", "users.info")
    await thread.clicks(answer.buttons[0])
    direct = await member.asks("current", member.dm)
    await idle(workspace, bot)
    for (refusal,) in (thread.new_replies, direct.replies):
        assert "would not tell me who may see this" in refusal.text
    assert not await bot.services.access.is_admin(admin.id)
    assert "Win-back" not in (await member.opens_home()).text


async def test_a_direct_message_is_heard_without_its_channel_type(
    bot, member, workspace, monkeypatch
):
    def emit(subscription, event, *rest, emit=workspace.delivery.emit):
        kept = ("type", "channel", "user", "text", "ts")
        emit(subscription, {name: event[name] for name in kept}, *rest)

    monkeypatch.setattr(workspace.delivery, "emit", emit)
    await (await member.asks("help", member.dm)).reply("Win-back offers")


async def test_the_barest_mention_and_click_are_answered(bot, member):
    async def deliver(body):
        request = AsyncBoltRequest(body=body, mode="socket_mode")
        assert (await bot.routes.app.async_dispatch(request)).status == 200

    thread = await member.posts("a thread")
    event = {"type": "app_mention", "user": member.id, "channel": thread.channel.id}
    event |= {"ts": thread.ts, "text": f"<@{bot.services.bot_user}> help"}
    await deliver({"type": "event_callback", "event": event})
    button = (await thread.reply("Win-back offers")).blocks[-1]["elements"][0]
    click = {"type": "block_actions", "user": {"id": member.id}, "actions": [button]}
    await deliver(
        click | {"channel": {"id": thread.channel.id}, "message": {"thread_ts": thread.ts}}
    )
    await thread.reply("Today the rate")
