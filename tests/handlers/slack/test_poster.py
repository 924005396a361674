import asyncio

import pytest

from handlers.slack.blocks import Content, image, paragraph, words
from handlers.slack.poster import Place


@pytest.mark.parametrize("in_thread", [True, False])
async def test_a_post_whose_receipt_was_lost_is_not_repeated(bot, member, workspace, in_thread):
    seen = await member.posts("a thread") if in_thread else member.watches()
    place = Place(channel=seen.channel.id, thread_ts=seen.ts)
    workspace.switches.fail("chat.postMessage", "internal_error")
    workspace.switches.drop_response()
    ts = await bot.services.poster.post(place, words("Once"), "tag")
    assert [reply.source.ts for reply in seen.replies] == [ts]


async def test_429s_are_waited_out_and_posts_keep_their_turn(bot, member, workspace):
    top, place = member.watches(), Place(channel=workspace.marketing.id)
    workspace.switches.throttle("chat.postMessage")
    posts = []
    for name in "abc":
        posts.append(asyncio.create_task(bot.services.poster.post(place, words(name), name)))
        await asyncio.sleep(0.1)
    await asyncio.gather(*posts)
    assert [reply.text for reply in top.replies] == ["a", "b", "c"]


async def test_too_many_posts_is_waited_out_like_a_429(bot, member, workspace):
    top = member.watches()
    workspace.switches.fail("chat.postMessage", "rate_limited")
    await bot.services.poster.post(Place(channel=workspace.marketing.id), words("Once"), "tag")
    assert [reply.text for reply in top.replies] == ["Once"]


async def test_a_refused_image_costs_only_the_image(bot, member, workspace):
    top, content = member.watches(), Content("a", [paragraph("Verdict"), image("F00000000", "b")])
    await bot.services.poster.post(Place(channel=workspace.marketing.id), content, "tag")
    assert [reply.text for reply in top.replies] == ["Verdict"]
