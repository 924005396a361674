"""The paper's demonstration, on its own data, with the real language model and browser."""

from bot.manifest import load_manifest
from bot.wiring import build_onboarder
from bot.workspace.server import Workspace
from onboarding.metadata import load_metadata
from tests.support.bots import idle, running_bot
from tests.support.people import Person
from tools.charts.renderer import Renderer


async def here(stage):
    return stage(print)


async def test_the_bank_conversation_runs_in_a_thread(shared, settings, stores, reader):
    metadata = load_metadata(shared / "data" / "bank.yml")
    await build_onboarder(settings, stores).add("bank", metadata, ["CMARKETING0"], here)
    async with (
        Workspace(load_manifest()) as workspace,
        Renderer() as renderer,
        running_bot(workspace, settings, read=reader.read, renderer=renderer) as bot,
    ):
        thread = await Person(workspace, workspace.member).asks("What can you do?")
        await thread.reply("who should get what")

        async def charted(question):
            await thread.says(question)
            await idle(workspace, bot, patience=120)
            assert thread.replies[-1].images, thread.replies[-1].text
            return thread.replies[-1]

        assert "euribor" in (await charted("What are the most important features?")).text.lower()
        effect = await charted("What is the effect when euribor is 4.964?")
        assert any("4.964" in label and "✕" in label for label in effect.buttons)
        await thread.says("clear conditions")
        await thread.reply("No conditions are in force")
        assert "11.27%" in (await charted("Show me the current strategy")).text
        await thread.says("Can you optimise it?")
        await thread.reply("rules")
        await thread.says("4")
        await thread.reply("today")
        plan = await charted("3.5")
        assert len(plan.images) == 2
        assert all(image.content.startswith(b"\x89PNG") for image in plan.images)
        await thread.reply("Ran run_optimize with up to 4 rules and a budget of 3.5")
    assert workspace.log.refused == workspace.log.pings == workspace.log.broken_images == []
