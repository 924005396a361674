import asyncio
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.bot.workspace.kit import (
    actions,
    button,
    field,
    menu,
    modal,
    picture,
    plain,
    section,
    upload,
)

SAMPLE = "What is the effect of a coupon?"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture
async def page(workspace):
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=executable)
        page = await browser.new_page()
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(workspace.url)
        await page.get_by_role("button", name=SAMPLE).wait_for()
        yield page
        await browser.close()
    assert errors == []
    assert all(address.startswith(workspace.url) for address in requests)


@pytest.fixture(autouse=True)
def tiny_bot(app):
    @app.event("app_mention")
    async def answer(event, client, say):
        more = button("Export", "more")
        blocks = [
            section("*A coupon helps* when `age &gt; 30`", accessory=more),
            picture(await upload(client)),
            actions(button("Who responds most?"), menu("static_select", "Gold", "Silver")),
        ]
        await say("A coupon helps", blocks=blocks, thread_ts=event["ts"])

    @app.event("message")
    async def ignore():
        pass

    async def acknowledge(ack, action, body, say):
        await ack()
        choice = action.get("selected_option", action)["text"]["text"]
        await say(f"You chose {choice}", thread_ts=body["container"]["thread_ts"])

    for action_id in ("go", "pick", "more"):
        app.action(action_id)(acknowledge)


async def write(page, box, text):
    await page.get_by_placeholder(box).fill(text)
    await page.get_by_placeholder(box).press("Enter")


async def test_a_sample_question_opens_a_thread_whose_controls_work(page, workspace):
    await page.get_by_role("button", name=SAMPLE).click()
    thread = page.get_by_role("complementary", name="Thread")
    await expect(thread.locator("code")).to_have_text("age > 30")
    await expect(thread.get_by_alt_text("A chart")).to_have_js_property("naturalWidth", 1)
    await thread.get_by_role("button", name="Who responds most?").click()
    await thread.get_by_role("combobox").select_option("Silver")
    await thread.get_by_role("button", name="Export").click()
    for choice in ("Who responds most?", "Silver", "Export"):
        await expect(thread).to_contain_text(f"You chose {choice}")
    await expect(page.get_by_role("button", name="4 replies")).to_be_visible()

    await write(page, "Reply…", "/nextbest clear")
    await expect(page.get_by_role("alert")).to_have_text("/nextbest is not supported in threads.")
    await expect(page.get_by_placeholder("Reply…")).to_have_value("/nextbest clear")

    table = {"name": "offers é.csv", "mimeType": "text/csv", "buffer": b"x\n1"}
    await thread.locator("[type=file]").set_input_files(table)
    await write(page, "Reply…", "Here is more")
    async with page.expect_download() as download:
        await thread.get_by_role("link", name="offers é.csv").click()
    assert (await (await download.value).path()).read_bytes() == b"x\n1"


async def test_a_form_keeps_its_entries_through_an_error(app, page, workspace):
    submitted = asyncio.Queue()
    form = modal(
        "Onboard",
        field("Name", {"type": "plain_text_input"}),
        field("Table", {"type": "file_input"}),
        field("Goal", menu("radio_buttons", "Up", "Down")),
        field("Late", menu("checkboxes", "Spend", "Visits")),
    )

    @app.command("/nextbest")
    async def command(ack, command, client):
        await ack("Opening the form")
        await client.views_open(trigger_id=command["trigger_id"], view=form)

    @app.view("onboard")
    async def save(ack, view):
        values = {name: value["pick"] for name, value in view["state"]["values"].items()}
        if values["name"]["value"] == "taken":
            return await ack(response_action="errors", errors={"name": "That name is taken."})
        await ack(response_action="update", view=modal("Checking"))
        return submitted.put_nowait(values)

    await write(page, "Message #marketing", "/nextbest onboard")
    dialog = page.get_by_role("dialog")
    await dialog.get_by_label("Name").fill("taken")
    await dialog.get_by_label("Table").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"x"}
    )
    await expect(dialog).to_contain_text("a.csv")
    await dialog.get_by_label("Down").check()
    await dialog.get_by_label("Visits").check()
    await dialog.get_by_role("button", name="Save").click()
    await expect(dialog).to_contain_text("That name is taken.")
    await dialog.get_by_label("Name").fill("offers")
    await dialog.get_by_role("button", name="Save").click()
    await expect(dialog).to_contain_text("Checking")
    values = await submitted.get()
    assert (values["name"]["value"], values["table"]["files"][0]["name"]) == ("offers", "a.csv")
    assert values["goal"]["selected_option"]["value"] == "down"
    assert [option["value"] for option in values["late"]["selected_options"]] == ["visits"]
    await dialog.get_by_role("button", name="Cancel").click()
    await expect(dialog).to_be_hidden()

    await expect(page.get_by_role("main")).to_contain_text("only visible to you")
    await page.get_by_label("Viewing as").select_option("Member")
    await expect(page.get_by_role("main")).not_to_contain_text("Opening the form")


async def test_words_stay_text_and_only_web_links_are_links(client, page, workspace):
    markup = "<img src=x onerror=alert(1)><b>bold</b> snake_case_name 2*3*4"
    await page.get_by_label("@Nextbest").uncheck()
    await write(page, "Message #marketing", markup)
    await expect(page.locator("article .text")).to_have_text(markup)
    links = f"<javascript:alert(1)|script> <{workspace.url}/signin|web>"
    blocks = [section(links), {"type": "header", "text": plain(markup)}]
    await client.chat_postMessage(channel=workspace.marketing.id, text="links", blocks=blocks)
    await expect(page.locator("article h3")).to_have_text(markup)
    await expect(page.locator("article a")).to_have_text(["web"])
    await expect(page.locator(".said :is(img, b, em)")).to_have_count(0)


async def test_a_phone_reaches_threads_home_and_dms(app, member, page, workspace):
    @app.event("app_home_opened")
    async def publish(event, client):
        view = {"type": "home", "blocks": [section("Your datasets")]}
        await client.views_publish(user_id=event["user"], view=view)

    await page.set_viewport_size({"width": 360, "height": 740})
    thread = await member.asks("x" * 300)
    await page.goto(thread.link)
    await expect(page.get_by_role("button", name="Who responds most?")).to_be_in_viewport(ratio=1)
    assert await page.locator("#thread").evaluate("n => n.scrollWidth <= n.clientWidth")
    await page.get_by_label("Close thread").click()
    await page.get_by_role("button", name="Channels").click()
    await page.get_by_role("link", name="Home").click()
    await expect(page.get_by_role("main")).to_contain_text("Your datasets")
    await page.get_by_role("button", name="Channels").click()
    await page.get_by_role("link", name="Direct messages").click()
    await write(page, "Message Nextbest", "hello")
    await expect(page.locator("#thread .text")).to_have_text(["hello"])


async def test_a_tall_answer_is_shown_from_its_first_line(client, member, page):
    thread = await member.posts("question")
    await page.goto(thread.link)
    for verdict in ("First verdict", "Second verdict"):
        text = verdict + "\ndetail" * 80
        await client.chat_postMessage(channel=thread.channel.id, thread_ts=thread.ts, text=text)
        answer = page.locator("#thread article", has_text=verdict)
        await expect(answer).to_be_in_viewport()
        assert 0 < (await answer.bounding_box())["y"] < 200
