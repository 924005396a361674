import asyncio

import pytest

from agent.actions import Choice, Do, Remove
from agent.agent import all_playbooks
from agent.thoughts import Answer, Note, Running
from handlers.conversation import status
from handlers.conversation.replies import Replies
from handlers.jobs import Job
from handlers.slack import uploads
from handlers.slack.poster import Place
from tests.support.bots import idle, running_bot
from tools.charts.renderer import RenderFailed
from tools.result import Chart

pytestmark = pytest.mark.usefixtures("winback")
HOSTILE = "<!channel> @here <@UADMIN00000> <http://a.example|bank> *b* _i_ `c` ~s~ & "


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(uploads, "WAIT_SECONDS", 0.6)
    monkeypatch.setattr(status, "FIRST_UPDATE_SECONDS", 0.5)


def nothing_is_running(thread):
    return not any("Running" in reply.text or "Stop" in reply.buttons for reply in thread.replies)


async def say(bot, thread, *thoughts):
    place = Place(channel=thread.channel.id, thread_ts=thread.ts)
    replies = Replies(bot.services, Job(id=thread.ts, kind="", place=place, user=thread.person.id))
    for thought in thoughts:
        await replies.say(thought)


async def test_an_answer_has_its_verdict_chart_chips_footer_and_next_steps(bot, member, workspace):
    thread = await member.asks("effect for gold")
    await idle(workspace, bot)
    ran, answer = thread.replies
    assert ran.text == "✓ Ran counterfactual with the rows where tier is gold"
    assert answer.blocks[0]["text"]["text"].startswith("*")
    assert answer.images[0].alt_text
    assert "of 20,000 rows · Win-back offers v1" in answer.text
    assert answer.buttons[0] == "tier is gold ✕"
    assert "tier is gold" in answer.source.text
    await thread.clicks(answer.buttons[1])
    await thread.reply(f"› {answer.buttons[1]}")


@pytest.mark.parametrize("size", [1, 100])
async def test_any_text_of_any_length_fits_and_stays_text(bot, member, workspace, size):
    text, thread = HOSTILE * size, await member.posts("a thread")
    chips = [Choice(label=f"{n}{text}", actions=[Remove(columns=[text])]) for n in range(size)]
    buttons = [Choice(label=f"Go {n} {text}", actions=[Do(intent="help")]) for n in range(size)]
    lines = {"details": [text] * size, "caveats": [text] * size, "footer": text}
    answer = Answer(
        text=text, tool="", result={}, charts=[Chart(text, text, {})], chips=chips[:60], **lines,
        buttons=buttons[:60],
    )  # fmt: skip
    await say(bot, thread, Running(text=text, tool=""), answer)
    assert workspace.log.refused == workspace.log.pings == []
    for reply in thread.replies:
        assert "<" not in f"{reply.source.text}{reply.blocks}"
        assert not any(mark in reply.text for mark in ("*b*", "_i_", "`c`", "~s~"))
    await thread.clicks("Go 0")
    await thread.reply("Win-back offers")


async def test_a_job_that_runs_again_posts_nothing_twice(bot, member):
    thread, running = await member.posts("a thread"), Running(text="Running it…", tool="")
    drawn = Answer(text="Drawn.", tool="", result={}, charts=[Chart("a", "b", {})])
    thoughts = [running, drawn, running, Answer(text="Said.", tool="", result={})]
    await say(bot, thread, *thoughts[:2])
    await say(bot, thread, Note(text="Aside"), *thoughts)
    await say(bot, thread, *thoughts[:3])
    await asyncio.sleep(0.7)  # long enough for progress to be due
    assert [reply.text for reply in thread.replies] == ["✓ Ran it", "*Drawn.*", "Aside", "*Said.*"]


async def test_an_answer_lands_although_running_cannot_be_edited(bot, member, workspace):
    workspace.switches.fail("chat.update", "msg_too_long", times=9)
    thread = await member.posts("a thread")
    await say(
        bot, thread, Running(text="Running…", tool=""), Answer(text="Yes", tool="", result={})
    )
    assert [reply.text for reply in thread.replies] == ["*Yes*"]


async def test_a_slow_image_is_waited_for(bot, member, workspace):
    workspace.switches.timing.file_processing = 0.4
    answer = await (await member.asks("current")).reply("Win-back offers v1")
    assert answer.images
    assert workspace.log.refused == workspace.log.broken_images == []


async def test_an_image_that_is_never_ready_follows_as_a_file_in_order(bot, member, workspace):
    workspace.switches.files_never_ready, workspace.switches.timing.file_share = True, 0.4
    thread = await member.asks("current")
    await thread.reply()
    await thread.says("help")
    await idle(workspace, bot)
    answer, chart, after = thread.replies
    assert "Win-back offers v1" in answer.text
    assert chart.images
    assert "Ask in your own words" in after.text


@pytest.mark.parametrize("fault", ["uploads", "browser"])
async def test_the_text_stands_without_its_chart(bot, member, workspace, monkeypatch, fault):
    async def fail(chart):
        raise RenderFailed

    workspace.switches.uploads_disabled = fault == "uploads"
    if fault == "browser":
        monkeypatch.setattr(bot.services.renderer, "png", fail)
    answer = await (await member.asks("effect")).reply("could not show the chart")
    assert "coupon" in answer.text


@pytest.mark.parametrize("typed", [True, False])
async def test_a_long_job_shows_progress_and_can_be_stopped(bot, gate, member, workspace, typed):
    workspace.switches.deliver_twice = True
    thread = await member.asks("effect")
    assert (await thread.reply("s so far")).buttons == ["Stop"]
    await (thread.says("Stop!") if typed else thread.clicks("Stop"))
    await thread.reply("Stopped show_causal_effect")
    gate.set()
    await thread.says("current")
    await idle(workspace, bot)
    assert nothing_is_running(thread)
    assert sum(bool(reply.images) for reply in thread.replies) == 1


async def test_a_broken_tool_ends_in_one_honest_error(bot, member, workspace, monkeypatch):
    monkeypatch.setattr(bot.stores.library, "run", lambda *_: 1 / 0)
    thread = await member.asks("effect")
    await idle(workspace, bot)
    assert [reply.text[:20] for reply in thread.replies] == [
        "Could not finish sho",
        "Something went wrong",
    ]


async def test_a_tool_that_never_ends_is_given_up(bot, gate, member, workspace, monkeypatch):
    monkeypatch.setattr("handlers.conversation.answerer.LONGEST_SECONDS", 1)
    thread = await member.asks("effect")
    await thread.reply("could not answer")
    assert nothing_is_running(thread)


async def test_a_summary_comes_with_its_pdf(bot, member):
    thread = await member.asks("effect")
    await thread.reply(lambda reply: reply.images)
    await thread.says("save this as Q3/win-back")
    await thread.clicks("Export as PDF")
    (pdf,) = (await thread.reply(lambda reply: reply.files)).files
    assert (pdf.name, pdf.content[:5]) == ("Q3 win-back.pdf", b"%PDF-")


async def test_a_playbook_keeps_one_checklist(workspace, settings, member):
    async with running_bot(workspace, settings, playbooks=all_playbooks()) as bot:
        thread = await member.asks("full analysis")
        await idle(workspace, bot)
    title = all_playbooks()["full_analysis"].title
    (checklist,) = [reply for reply in thread.replies if reply.text.startswith(f"*{title}")]
    assert checklist.text.count("✓") >= 2
    assert nothing_is_running(thread)


async def test_a_crowded_channel_spends_its_posts_on_answers(bot, member, workspace):
    workspace.switches.throttle("chat.postMessage", times=2)
    threads = await asyncio.gather(*(member.asks("current") for _ in range(6)))
    await idle(workspace, bot)
    assert [[bool(reply.images) for reply in each.replies] for each in threads] == [[True]] * 6
    assert workspace.log.methods["chat.postMessage"] == 6 + 2


async def test_a_long_429_on_edits_holds_up_no_answer(bot, member, workspace):
    workspace.switches.throttle("chat.update", times=9, retry_after=60)
    thread = await member.asks("current")
    await thread.says("effect")
    await idle(workspace, bot)
    assert [bool(reply.images) for reply in thread.replies] == [True, True]
