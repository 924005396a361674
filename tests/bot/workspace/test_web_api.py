import pytest
from aiohttp import ClientSession
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient

from bot.workspace.server import Workspace
from tests.bot.workspace.kit import PNG, SCOPES, manifest, picture, refusal, section, upload


@pytest.fixture
def post(client, workspace):
    def post(text="hello", channel=workspace.marketing, **more):
        return client.chat_postMessage(channel=channel.id, text=text, **more)

    return post


async def test_each_token_opens_only_its_own_door(client, workspace):
    assert set((await client.auth_test()).headers["x-oauth-scopes"].split(",")) == SCOPES
    assert await refusal(client.auth_test(token="xoxb-wrong")) == "invalid_auth"
    assert await refusal(client.auth_test(token=workspace.app_token)) == "not_allowed_token_type"
    connect = client.apps_connections_open(app_token=workspace.bot_token)
    assert await refusal(connect) == "not_allowed_token_type"


async def test_scopes_are_enforced_and_recorded():
    async with Workspace(manifest(without={"users:read"})) as workspace:
        client = AsyncWebClient(workspace.bot_token, base_url=workspace.api_url)
        assert await refusal(client.users_info(user=workspace.admin.id)) == "missing_scope"
        await client.conversations_info(channel=workspace.marketing.id)
        assert workspace.log.scopes == {"users:read", "channels:read"}
        assert workspace.log.methods == {"users.info": 1, "conversations.info": 1}


async def test_the_bot_posts_only_where_it_belongs(post, workspace):
    public, private = workspace.add_channel("sales"), workspace.add_channel("board", private=True)
    workspace.general.archived = True
    assert await refusal(post(channel=public)) == "not_in_channel"
    assert await refusal(post(channel=private)) == "channel_not_found"
    assert await refusal(post(channel=workspace.general)) == "is_archived"


async def test_a_long_post_is_cut_and_a_long_edit_refused(client, post, member):
    posted = await post("x" * 40_001)
    assert len(posted["message"]["text"]) == 40_000
    where = {"channel": posted["channel"], "ts": posted["ts"]}
    assert await refusal(client.chat_update(**where, text="x" * 4001)) == "msg_too_long"
    theirs = where | {"ts": (await member.posts("mine")).ts}
    assert await refusal(client.chat_update(**theirs, text="x")) == "cant_update_message"
    await client.chat_delete(**where)
    assert await refusal(client.chat_update(**where, text="x")) == "message_not_found"


async def test_pings_are_recorded(post, workspace):
    quiet = {"type": "section", "text": {"type": "mrkdwn", "text": "@here", "verbatim": True}}
    await post("&lt;!channel&gt; @everyone", blocks=[quiet])
    assert workspace.log.pings == []
    await post("<!channel>", blocks=[section("@here and <@U123>")])
    assert workspace.log.pings == ["!channel", "!here", "@U123"]


async def test_replies_carry_metadata_only_when_asked(client, post, member):
    thread = await member.posts("question")
    tag = {"event_type": "job", "event_payload": {"id": "7"}}
    posted = await post(thread_ts=thread.ts, metadata=tag)
    await client.chat_update(channel=thread.channel.id, ts=posted["ts"], text="done")
    where = {"channel": thread.channel.id, "ts": thread.ts}
    assert "metadata" not in (await client.conversations_replies(**where))["messages"][1]
    tagged = await client.conversations_replies(**where, include_all_metadata=True)
    assert tagged["messages"][1]["metadata"] == tag


async def test_an_ephemeral_needs_a_thread_to_show_in(client, post, member, admin):
    thread = await member.posts("question")
    where = {"channel": thread.channel.id, "user": member.id, "thread_ts": thread.ts}
    await client.chat_postEphemeral(**where, text="lost")
    await thread.says("more", by=admin)
    await client.chat_postEphemeral(**where, text="seen")
    assert [(reply.text, reply.ephemeral) for reply in thread.replies] == [("seen", True)]


async def test_the_directory_pages_and_tells_admins_apart(client, workspace):
    pages = await client.conversations_members(channel=workspace.marketing.id, limit=2)
    assert [len(page["members"]) async for page in pages] == [2, 1]
    assert (await client.users_info(user=workspace.admin.id))["user"]["is_admin"]
    assert not (await client.users_info(user=workspace.member.id))["user"]["is_admin"]
    direct = await client.conversations_open(users=workspace.member.id)
    assert direct["channel"]["id"].startswith("D")


async def test_a_picture_cannot_be_posted_until_it_is_processed(client, post, member, workspace):
    workspace.switches.files_never_ready = True
    stuck = await upload(client)
    assert (await client.files_info(file=stuck))["file"]["mimetype"] == ""
    assert await refusal(post(blocks=[picture(stuck)])) == "invalid_blocks"
    workspace.switches.files_never_ready = False
    channel = member.watches()
    await post(blocks=[picture(await upload(client))])
    assert [image.content for image in (await channel.reply()).images] == [PNG]


async def test_a_picture_added_by_an_edit_is_broken(client, post, member, workspace):
    channel, posted, chart = member.watches(), await post(), await upload(client)
    await client.chat_update(
        channel=posted["channel"], ts=posted["ts"], text="done", blocks=[picture(chart)]
    )
    assert (await channel.reply()).images == []
    assert workspace.log.broken_images == [chart]


async def test_a_later_post_overtakes_a_share(client, post, member, workspace):
    workspace.switches.timing.file_share = 0.5
    thread = await member.posts("question")
    await upload(client, channel=thread.channel.id, thread_ts=thread.ts, initial_comment="chart")
    await post("after", thread_ts=thread.ts)
    await thread.reply("chart")
    assert [reply.text for reply in thread.replies] == ["after", "chart"]


async def test_uploads_can_be_disabled(client, workspace):
    workspace.switches.uploads_disabled = True
    assert await refusal(upload(client)) == "file_uploads_disabled"


async def test_a_download_without_the_token_is_a_sign_in_page(client, member, workspace):
    thread = await member.posts("data", files={"a.csv": "x\n1"})
    address = (await client.files_info(file=thread.root.files[0].id))["file"]["url_private"]
    async with ClientSession() as session:
        signed_in = {"Authorization": f"Bearer {workspace.bot_token}"}
        assert await (await session.get(address, headers=signed_in)).text() == "x\n1"
        denied = await session.get(address)
        assert (denied.status, denied.content_type) == (200, "text/html")


async def test_rate_limits_count_posts_per_channel(post, workspace):
    workspace.switches.rate_limits = True
    for _ in range(5):
        await post()
    with pytest.raises(SlackApiError) as caught:
        await post()
    assert caught.value.response.status_code == 429
    assert int(caught.value.response.headers["Retry-After"]) >= 1
    assert (await post(channel=workspace.general))["ok"]


async def test_injected_faults_run_out(client, post, workspace):
    workspace.switches.fail("chat.postMessage", "restricted_action")
    workspace.switches.throttle("chat.postMessage", retry_after=0)
    client.retry_handlers.append(AsyncRateLimitErrorRetryHandler())
    assert await refusal(post()) == "restricted_action"
    assert (await post())["ok"]
    assert [error for _, error in workspace.log.refused] == ["restricted_action", "ratelimited"]


async def test_a_dropped_response_makes_the_sdk_post_twice(post, workspace):
    workspace.switches.drop_response("chat.postMessage")
    await post()
    assert len(workspace.marketing.messages) == 2


@pytest.mark.parametrize("path", ["/", "/api/auth.test", "/page/watch/anyone"])
@pytest.mark.parametrize(
    "headers", [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}]
)
async def test_other_sites_are_turned_away(workspace, path, headers):
    async with ClientSession() as session:
        assert (await session.get(workspace.url + path, headers=headers)).status == 403
