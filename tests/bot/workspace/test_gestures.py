import asyncio

import pytest

from bot.workspace.records import SlackError
from tests.bot.workspace.kit import actions, button, field, menu, modal, refusal, section

NAME = field("Name", {"type": "plain_text_input"})


@pytest.fixture
def commands(app):
    """The payload of each slash command, acked with nothing."""
    received = asyncio.Queue()

    @app.command("/nextbest")
    async def note(ack, command):
        await ack()
        received.put_nowait(command)

    return received


@pytest.fixture
def opens(client, commands, member):
    async def opens(view):
        await member.runs("/nextbest")
        await client.views_open(trigger_id=(await commands.get())["trigger_id"], view=view)
        return await member.modal()

    return opens


async def test_a_command_is_answered_privately_and_refused_in_a_thread(app, member, admin):
    @app.command("/nextbest")
    async def command(ack):
        await ack("Here is help")

    elsewhere = admin.watches()
    assert (await (await member.runs("/nextbest help")).reply("help")).ephemeral
    assert elsewhere.replies == []
    with pytest.raises(SlackError, match="not supported in threads"):
        await member.runs("/nextbest help", thread=await member.posts("hello"))


async def test_a_trigger_works_once_and_not_for_long(client, commands, member, workspace):
    await member.runs("/nextbest")
    once = {"trigger_id": (await commands.get())["trigger_id"], "view": modal("Form")}
    await client.views_open(**once)
    assert await refusal(client.views_open(**once)) == "exchanged_trigger_id"
    workspace.switches.timing.trigger_life = 0
    await member.runs("/nextbest")
    late = once | {"trigger_id": (await commands.get())["trigger_id"]}
    assert await refusal(client.views_open(**late)) == "expired_trigger_id"


async def test_a_response_url_takes_five_posts(app, member):
    statuses = asyncio.get_running_loop().create_future()

    @app.command("/nextbest")
    async def command(ack, respond):
        await ack()
        statuses.set_result([(await respond("again")).status_code for _ in range(6)])

    channel = await member.runs("/nextbest")
    assert await statuses == [200] * 5 + [404]
    assert len(channel.replies) == 5


@pytest.mark.parametrize(
    ("replace", "shown"), [(None, ["Picked b"]), (False, ["Choose", "Picked b"])]
)
async def test_a_response_overwrites_the_clicked_message_unless_told(
    app, client, member, replace, shown
):
    @app.action("pick")
    async def pick(ack, action, body, respond):
        await ack()
        text, thread_ts = action["selected_option"]["value"], body["container"]["thread_ts"]
        await respond(f"Picked {text}", replace_original=replace, thread_ts=thread_ts)

    thread = await member.posts("hello")
    blocks = [section("Choose", accessory=menu("static_select", "A", "B"))]
    await client.chat_postMessage(
        channel=thread.channel.id, thread_ts=thread.ts, text="Choose", blocks=blocks
    )
    await thread.clicks("B")
    await thread.reply("Picked")
    assert [reply.text for reply in thread.replies] == shown


async def test_a_submitted_form_reports_every_kind_of_field(app, opens, member, workspace):
    submitted = {}

    @app.view("form")
    async def save(ack, view):
        submitted.update({name: v["pick"] for name, v in view["state"]["values"].items()})
        await ack()

    goal = menu("radio_buttons", "Up", "Down")
    form = await opens(
        modal(
            "Form",
            NAME,
            field("Table", {"type": "file_input"}),
            field("Goal", goal | {"initial_option": goal["options"][1]}),
            field("Late", menu("checkboxes", "Spend", "Visits")),
            field("Where", {"type": "multi_conversations_select"}),
            field("Note", {"type": "plain_text_input"}, optional=True),
        )
    )
    assert (await form.submits()).keys() == {"Name", "Table", "Late", "Where"}
    answers = {"Name": "Offers", "Table": {"a.csv": "x"}, "Late": ["Visits"]}
    assert await form.submits(answers | {"Where": workspace.general}) == {}
    assert (submitted["name"]["value"], submitted["note"]["value"]) == ("Offers", None)
    assert submitted["table"]["files"][0]["name"] == "a.csv"
    assert submitted["goal"]["selected_option"]["value"] == "down"
    assert [option["value"] for option in submitted["late"]["selected_options"]] == ["visits"]
    assert submitted["where"]["selected_conversations"] == [workspace.general.id]
    assert member.modals == []


async def test_the_ack_can_object_and_update(app, opens, member):
    @app.view("form")
    async def save(ack, view):
        action = view["state"]["values"]["name"]["pick"]["value"]
        await ack(response_action=action, errors={"name": "Taken"}, view=modal("Form", NAME))

    form = await opens(modal("Form", section("First"), NAME))
    assert await form.submits({"Name": "errors"}) == {"Name": "Taken"}
    await form.submits({"Name": "update"})
    assert ("First" in form.text, form.values) == (False, {"Name": "update"})


async def test_a_stale_or_closed_view_cannot_be_updated(client, opens):
    form = await opens(modal("Form"))
    change = {"view_id": form.source.id, "hash": form.source.hash, "view": modal("Next")}
    await client.views_update(**change)
    assert form.title == "Next"
    assert await refusal(client.views_update(**change)) == "hash_conflict"
    await form.closes()
    assert await refusal(client.views_update(**change)) == "not_found"


async def test_home_is_published_on_opening_and_its_buttons_work(app, member):
    @app.event("app_home_opened")
    async def publish(event, client):
        view = {"type": "home", "blocks": [section("Datasets"), actions(button("Add"))]}
        await client.views_publish(user_id=event["user"], view=view)

    @app.action("go")
    async def add(ack, body, client):
        await ack()
        await client.views_open(trigger_id=body["trigger_id"], view=modal("Add a table"))

    await (await member.opens_home("Datasets")).clicks("Add")
    assert (await member.modal()).title == "Add a table"
