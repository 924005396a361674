import asyncio

import pytest
from aiohttp.test_utils import TestServer
from slack_bolt.async_app import AsyncApp

from bot.workspace.records import SlackError
from bot.workspace.server import Workspace
from tests.bot.workspace.kit import actions, button, manifest
from tests.support.people import Person, connected, settled


async def test_a_mention_is_answered_in_its_thread(app, member, workspace):
    @app.event("app_mention")
    async def answer(event, say):
        await say(f"You said {event['text']}", thread_ts=event["ts"])

    reply = await (await member.asks("hello")).reply()
    assert reply.text == f"You said <@{workspace.bot.id}> hello"
    assert reply.seconds > 0


@pytest.mark.parametrize("order", [["app_mention", "message"], ["message", "app_mention"]])
async def test_a_mention_arrives_twice_with_one_timestamp(heard, member, workspace, order):
    workspace.switches.mention_first = order[0] == "app_mention"
    thread = await member.asks("hello")
    await settled(workspace, 0.03)
    assert [(event["type"], event["ts"]) for event in heard] == [(k, thread.ts) for k in order]


async def test_a_mention_in_a_dm_is_only_a_message(heard, member, workspace):
    await member.posts("@nextbest hello", member.dm)
    await settled(workspace, 0.03)
    assert [(event["type"], event["channel_type"]) for event in heard] == [("message", "im")]


async def test_typed_text_is_escaped_and_marked_up(member):
    thread = await member.posts("age > 30 & <!here> in #general at acme.com or a@b.org @admin")
    assert thread.root.text == (
        "age &gt; 30 &amp; &lt;!here&gt; in <#CGENERAL000|general> at <http://acme.com|acme.com>"
        " or <mailto:a@b.org|a@b.org> <@UADMIN00000>"
    )


async def test_edits_broadcasts_files_and_other_bots_look_as_in_slack(heard, member, workspace):
    other = Person(workspace, workspace.add_user("Reminders", bot_id="B0REMINDERS"))
    workspace.marketing.members.add(other.id)
    thread = await member.posts("first")
    await member.edits(thread.root, "second")
    await thread.says("to all", broadcast=True)
    await thread.says("data", files={"a.csv": "x\n1"})
    await thread.says("beep", by=other)
    await settled(workspace, 0.03)
    _, edit, broadcast, share, beep = heard
    assert (edit["previous_message"]["text"], edit["message"]["text"]) == ("first", "second")
    assert (edit["subtype"], broadcast["subtype"]) == ("message_changed", "thread_broadcast")
    assert (share["subtype"], share["files"][0]["name"]) == ("file_share", "a.csv")
    assert (beep["bot_id"], beep.get("subtype")) == ("B0REMINDERS", None)


async def test_nothing_arrives_from_a_channel_without_the_bot(heard, member, workspace):
    await member.asks("hello", workspace.add_channel("sales", member.user))
    await settled(workspace, 0.03)
    assert heard == []


async def test_only_subscribed_events_are_delivered():
    async with Workspace(manifest(without={"message.channels"})) as workspace:
        await Person(workspace, workspace.member).asks("hello")
        assert workspace.log.events == {"app_mention"}


async def test_an_outsider_is_marked_and_cannot_run_commands(app, workspace):
    bodies = asyncio.Queue()

    @app.event("app_mention")
    async def note(body):
        bodies.put_nowait(body)

    outsider = Person(workspace, workspace.add_user("Partner", team="T0PARTNER00"))
    shared = workspace.add_channel("agency", outsider.user, workspace.bot, external=True)
    await outsider.asks("hello", shared, files={"a.csv": "x"})
    body = await bodies.get()
    assert body["is_ext_shared_channel"] and body["event"]["user_team"] == "T0PARTNER00"
    assert body["event"]["files"][0].keys() == {"id", "file_access"}
    with pytest.raises(SlackError, match="unknown_command"):
        await outsider.runs("/nextbest help", shared)


async def test_an_unacked_event_comes_three_more_times(app, member, workspace):
    workspace.switches.timing.ack_window, workspace.switches.timing.retries = 0.05, (0, 0, 0)
    attempts = []

    @app.use
    async def count(request, next_):
        attempts.append(request.headers["x-slack-retry-num"][0])
        await next_()

    await member.posts("no listener matches this")
    await settled(workspace, 0.05)
    assert attempts == ["0", "1", "2", "3"]
    assert [ack.seconds for ack in workspace.log.acks] == [None] * 4


async def test_events_can_be_delivered_twice(heard, member, workspace):
    workspace.switches.deliver_twice = True
    await member.posts("hello")
    await settled(workspace, 0.03)
    assert [event["text"] for event in heard] == ["hello", "hello"]


async def test_payloads_are_spread_over_replicas(heard, client, member, workspace):
    second, heard_by_second = AsyncApp(client=client), []

    @second.event("message")
    async def note(event):
        heard_by_second.append(event)

    async with connected(second, workspace):
        for number in range(4):
            await member.posts(str(number))
        await settled(workspace, 0.03)
    assert (len(heard), len(heard_by_second)) == (2, 2)


async def test_the_app_reconnects_and_misses_nothing(heard, member, workspace):
    await workspace.delivery.drop_sockets("refresh_requested")
    await member.posts("while away")
    await settled(workspace, 0.03)
    assert [event["text"] for event in heard] == ["while away"]
    assert workspace.log.methods["apps.connections.open"] >= 2


async def test_an_event_outlasts_a_failed_connect(client, member, workspace):
    app = AsyncApp(client=client)

    @app.event("message")
    async def answer(event, say):
        await say("Back", thread_ts=event["ts"])

    workspace.switches.timing.ack_window, workspace.switches.timing.retries = 0.1, (0,)
    async with connected(app, workspace, ping_interval=0.3):
        workspace.switches.fail("apps.connections.open")
        await workspace.delivery.drop_sockets()
        assert (await (await member.posts("anyone there?")).reply()).text == "Back"
    assert ("apps.connections.open", "internal_error") in workspace.log.refused


async def test_signed_http_carries_events_commands_and_clicks(client, member, workspace):
    app = AsyncApp(client=client, signing_secret=workspace.signing_secret)

    @app.event("message")
    async def offer(event, say):
        await say("Go on?", blocks=[actions(button("Go"))], thread_ts=event["ts"])

    @app.action("go")
    async def go(ack, respond):
        await ack()
        await respond("Gone")

    @app.command("/nextbest")
    async def command(ack, command):
        await ack(f"Ran {command['text']}")

    async with TestServer(app.web_app()) as server:
        workspace.delivery.request_url = str(server.make_url("/slack/events"))
        thread = await member.posts("hello")
        await thread.clicks("Go")
        assert (await thread.reply()).text == "Gone"
        assert (await (await member.runs("/nextbest help")).reply()).text == "Ran help"
        workspace.signing_secret = "another"
        with pytest.raises(SlackError, match="operation_timeout"):
            await member.runs("/nextbest help")
