import asyncio

from agent.datasets import FailedTuning
from handlers.admin import tuning
from handlers.slack.poster import Place
from onboarding.onboarder import Onboarder
from tests.support.admins import PATIENCE, table, uploads
from tests.support.bots import idle
from tests.support.people import Person
from tools.refusal import Refusal


async def columns_of(bot):
    dataset = await bot.stores.catalog.get("winback")
    return bot.stores.library.study(dataset, dataset.current).table.schema


async def test_members_change_nothing_and_see_only_their_datasets(workspace, bot, member, winback):
    await bot.stores.catalog.publish("payroll", "Payroll", winback.current, ["CELSEWHERE0"])
    for command in ("onboard", "refresh", "columns", "channels", "delete", "status", "unclear"):
        assert (await (await member.runs(f"/nextbest {command}")).reply("Only admins")).ephemeral
    listed = await (await member.runs("/nextbest datasets")).reply("Win-back offers")
    assert (listed.ephemeral, listed.buttons, member.modals) == (True, [], [])
    assert "Payroll" not in listed.text
    assert "Payroll" not in (await member.opens_home("Win-back offers")).text


async def test_rights_are_checked_again_on_submit(workspace, bot, admin, winback):
    await admin.runs("/nextbest delete")
    form = await admin.modal("for good")
    admin.user.admin = False
    await form.submits({"name": "winback"})
    await admin.modal("Only admins")
    await idle(workspace, bot)
    assert await bot.stores.catalog.all() == [winback]


async def test_channels_are_moved_and_a_shared_one_allowed(workspace, bot, admin, member, winback):
    partners = workspace.add_channel("partners", member.user, workspace.bot, external=True)
    listed = await admin.runs("/nextbest datasets")
    await listed.clicks("Channels")
    await (await admin.modal("Channels")).submits({"Channels": [partners]})
    await admin.modal("stays silent")
    await (await member.asks("current")).reply("No dataset has been given")
    await listed.clicks("Channels")
    await (await admin.modal("outside your")).submits({"shared": "Answer there too"})
    await (await member.asks("current", partners)).reply("Win-back offers v1")


async def test_a_column_is_described_and_turned_off_but_still_adjusted_for(
    bot, admin, member, winback
):
    await admin.runs("/nextbest columns")
    view = await admin.modal("Loyalty tier")

    async def switch_tier(on):
        at = next(n for n, block in enumerate(view.blocks) if "Loyalty tier" in str(block)) + 1
        block, box = view.blocks[at], view.blocks[at]["elements"][0]
        ticked = [box["options"][0]["value"]] * on
        await admin.gestures.act(view.source, block["block_id"], box["action_id"], ticked)
        await admin.modal(lambda form: form.blocks[at]["block_id"] != block["block_id"])

    await switch_tier(on=False)
    schema = await columns_of(bot)
    assert schema.columns["tier"] in schema.covariates
    assert not schema.columns["tier"].targetable
    await (await member.asks("effect for gold")).reply("left out of this dataset’s questions")
    assert not any("tier" in label for label in (await member.opens_home()).buttons)
    await switch_tier(on=True)
    assert (await columns_of(bot)).columns["tier"].targetable

    await view.clicks("Edit")
    await (await admin.modal("Aliases")).submits({"Description": "<!here>", "Aliases": "deal, a"})
    await admin.modal("Also called deal, a")
    assert (await columns_of(bot)).columns["offer"].description == "<!here>"


async def test_unclear_questions_are_listed_and_cleared(workspace, bot, admin, member, winback):
    await (await member.asks("how is the moon?")).reply()
    await idle(workspace, bot)
    await admin.runs("/nextbest unclear")
    await (await admin.modal("how is the moon?")).clicks("Clear")
    await admin.modal("no unclear questions")


async def test_an_unknown_dataset_gets_a_choice(bot, admin, winback):
    top = await admin.runs("/nextbest columns winbak")
    await top.reply("no dataset called “winbak”")
    await top.clicks("Win-back offers")
    await admin.modal("Loyalty tier")


async def test_status_shows_a_failed_tuning(workspace, bot, admin, winback, monkeypatch):
    async def fail(onboarder, name, run):
        raise Refusal("No room.")

    monkeypatch.setattr(Onboarder, "tune", fail)
    top = await admin.runs("/nextbest status")
    assert "Jobs in the queue: 0" in (await top.reply("All is well")).text
    await top.clicks("Tune")
    await top.reply("I will tune")
    await idle(workspace, bot)
    await (await admin.runs("/nextbest status")).reply("Not tuned, but answering. No room.")


async def test_status_offers_to_tune_what_an_upgrade_could_not(
    workspace, bot, admin, winback, monkeypatch
):
    async def tune(onboarder, name, run):
        await onboarder.amend(winback, failed_tuning=None)

    monkeypatch.setattr(Onboarder, "tune", tune)
    failure = FailedTuning(router="router-new", reason="No room.")
    await bot.services.onboarder.amend(winback, adapter="outdated", failed_tuning=failure)
    top = await admin.runs("/nextbest status")
    await top.reply("Not tuned, but answering. No room.")
    await top.clicks("Tune")
    await top.reply("I will tune")
    await idle(workspace, bot)
    await (await admin.runs("/nextbest status")).reply("Tuned")


async def test_delete_leaves_nothing(workspace, bot, admin, member, winback, gate, monkeypatch):
    async def tune_for_ever(onboarder, name, run):
        await run.report("Training")
        await asyncio.Future()

    monkeypatch.setattr(Onboarder, "tune", tune_for_ever)
    await tuning.request(bot.services, winback, Place(channel=admin.dm.id), admin.id, "tuning")
    await bot.stores.redis.set(f"nextbest:wording:{winback.current.folder}", "")
    gate.set()
    await (await member.runs("/nextbest use winback")).reply()
    saved = await member.asks("effect for gold")
    await saved.reply("Win-back offers v1", PATIENCE)
    await saved.says("save this as Q3 zebra")
    await saved.says("is the moon a zebra?")
    direct = await uploads(admin, table(), name="winback")
    await direct.reply("Please confirm", PATIENCE)
    gate.clear()
    running = await member.asks("current for gold")
    await running.reply("Running")

    await admin.runs("/nextbest delete")
    form = await admin.modal("saved analyses (1)")
    assert await form.submits({"name": "yes"}) != {}
    await form.submits({"name": "winback"})
    await direct.reply("Discarded")
    gate.set()
    await admin.modal("I have deleted winback", PATIENCE)
    await idle(workspace, bot)

    redis = bot.stores.redis
    await redis.config_set("rdbcompression", "no")
    for name in await redis.keys():
        held = (name + (await redis.dump(name) or b"")).lower()
        assert not any(word in held for word in (b"winback", b"win-back", b"zebra", b"gold")), name
        assert b":queue:" in name or not any(it.ts.encode() in name for it in (saved, running))
    assert bot.stores.library.files.paths() == []


async def test_a_sample_on_home_starts_a_thread_on_its_dataset(workspace, bot, member, winback):
    version = winback.current.model_copy(update={"samples": ["What is the current policy?"]})
    await bot.stores.catalog.publish("zebras", "Zebras", version, winback.channels)
    direct = member.watches(member.dm)
    await (await member.opens_home("Zebras")).clicks("What is the current policy?")
    root = (await direct.reply("About Zebras")).source
    await type(direct)(member, member.dm, root).reply("Zebras v1", PATIENCE)


async def test_home_links_only_the_saved_analyses_that_the_viewer_may_see(
    workspace, bot, admin, member, winback
):
    board = workspace.add_channel("board", admin.user, workspace.bot, private=True)
    await bot.stores.catalog.change("winback", lambda each: each.channels.append(board.id))
    threads = {}
    for person, channel, name in [
        (member, None, "Open"),
        (admin, board, "Board"),
        (member, member.dm, "Mine"),
    ]:
        threads[name] = await person.asks("current", channel)
        await threads[name].reply("Win-back offers v1", PATIENCE)
        await threads[name].says(f"save this as {name}")
    await idle(workspace, bot)
    guest = Person(workspace, workspace.add_user("Gus"))
    for person, seen in [(member, {"Open", "Mine"}), (admin, {"Open", "Board"}), (guest, set())]:
        home = await person.opens_home()
        assert {
            name for name, each in threads.items() if f"{each.link}|{name}" in home.text
        } == seen
        assert ("Delete" in home.buttons) == (person is admin)
