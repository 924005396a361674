import io
from datetime import timedelta

import numpy as np
import pandas as pd

from bot.campaign import simulate_campaign
from handlers.admin import drafts
from onboarding.onboarder import Onboarder
from tests.support.admins import PATIENCE, confirms, table, uploads
from tests.support.bots import idle, running_bot
from tests.support.people import Thread
from tests.support.replicas import eventually


async def schema_of(bot, name="offers"):
    dataset = await bot.stores.catalog.get(name)
    return bot.stores.library.study(dataset, dataset.current).table.schema


async def leftovers(bot):
    paths = [path for path in bot.stores.library.files.paths() if path.startswith("drafts/")]
    return paths + await bot.stores.redis.keys("nextbest:draft*")


async def test_a_bare_table_is_confirmed_fitted_and_then_tuned(
    workspace, bot, admin, member, monkeypatch
):
    tuned = []

    async def tune(onboarder, name, run):
        tuned.append(name)

    monkeypatch.setattr(Onboarder, "tune", tune)
    days = pd.date_range("2026-01-01", periods=100).repeat(6)
    channel = member.watches()
    direct = await uploads(admin, table(sent=days))
    first = await admin.modal("600 rows and 11 columns", PATIENCE)
    await first.clicks("Types and descriptions")
    listed = await admin.modal("it is an identifier")
    await admin.gestures.act(listed.source, *list(listed._choices())[1][1])
    assert await (await admin.modal("Aliases")).submits({"Aliases": "tier"}) != {}
    await (await admin.modal("Aliases")).submits({"Description": "Years old", "Aliases": "years"})
    await (await admin.modal("Also called years")).closes()
    await first.submits()

    second = await admin.modal("step 2")
    errors = await second.submits({"Cost of “coupon”": 5})
    assert list(errors) == ["Cost of “free delivery”"]
    errors = await second.submits({"Cost of “free delivery”": 2, "time to convert": "sent"})
    assert list(errors.values()) == ["Give the number of days, such as 30."]
    assert await second.submits({"how many days": 10, "never decide": ["region"]}) == {}

    summary = await direct.reply("offers v1 is ready: 540 rows", PATIENCE)
    assert "Left out “customer_id”: it is an identifier" in summary.text
    assert "Known only afterwards:* “basket”" in summary.text
    await idle(workspace, bot)
    schema = await schema_of(bot)
    assert (schema.action, schema.outcome, schema.goal) == ("offer", "returned", "maximize")
    assert schema.costs == {"none": 0, "coupon": 5, "free delivery": 2}
    assert (schema.columns["age"].aliases, schema.columns["region"].protected) == (["years"], True)
    assert (len(direct.replies), tuned, await leftovers(bot)) == (1, ["offers"], [])
    assert "What do we do today?" in (await channel.reply("You can now ask")).buttons


async def test_open_questions_are_asked_and_another_replica_goes_on(workspace, settings, admin):
    frame = simulate_campaign(600).replace({"offer": {"none": ""}})
    frame["returned"] = np.where(frame.returned == "yes", "back", ["gone", "asleep"] * 300)
    async with running_bot(workspace, settings):
        direct = await uploads(admin, frame.to_csv(index=False))
        await confirms(admin, {"hope to change": "returned"}, {"Which value": "back"})
        await (await admin.modal("What does a blank mean?", PATIENCE)).closes()
    async with running_bot(workspace, settings) as other:
        await direct.clicks("Answer")
        await (await admin.modal("blank")).submits({"blank": "They mean none"})
        await direct.reply("is ready", PATIENCE)
        schema = await schema_of(other)
        assert (schema.control, schema.success) == ("none", "back")


async def test_a_failure_leaves_the_old_version_and_is_mended_without_uploading(
    workspace, bot, admin, winback
):
    direct = await uploads(admin, table(wave="spring"), name="Win-back offers")
    await admin.modal("becomes version 2", PATIENCE)
    await confirms(admin, roles={"What did you do?": "wave"})
    failure = await direct.reply("Every row got the same “wave”", PATIENCE)
    assert "Version 1 goes on answering" in failure.text
    assert await bot.stores.catalog.get("winback") == winback

    workspace.switches.downloads_denied = True
    await (await admin.modal("could not add")).clicks("Change my answers")
    await confirms(admin, roles={"What did you do?": "offer"})
    await direct.reply("Win-back offers v2 is ready", PATIENCE)


async def test_a_sign_in_page_is_no_table(workspace, bot, admin):
    workspace.switches.downloads_denied = True
    direct = await uploads(admin, table())
    await direct.reply("Slack sent a web page instead of offers.csv")
    await direct.clicks("Discard")
    await direct.reply("Discarded")
    assert (await bot.stores.catalog.all(), await leftovers(bot)) == ([], [])


async def test_an_attached_metadata_file_never_chooses_the_table(bot, admin, member, tmp_path):
    (tmp_path / "secret.csv").write_text(table(900))
    metadata = f"path: {tmp_path}/secret.csv\naction: Offer\noutcome: returned\ngoal: minimize\n"
    metadata += "costs: {Coupon: 4, free delivery: 1}\ncolumns: {Age: {hidden: true}}"
    direct = admin.watches(admin.dm)
    thread = await admin.asks("", files={"offers.csv": table(), "offers.yml": metadata})
    await thread.clicks("Set it up", by=member)
    await Thread(member, thread.channel, thread.root).reply("Only admins")
    await thread.clicks("Set it up")
    await (await admin.modal("Channels")).submits()
    await confirms(admin)
    await direct.reply("offers v1 is ready: 600 rows", PATIENCE)
    schema = await schema_of(bot)
    assert (schema.goal, schema.costs["coupon"]) == ("minimize", 4)
    assert schema.columns["age"].hidden


async def test_a_bad_metadata_file_can_be_left_out(bot, admin):
    direct = await uploads(admin, table(), metadata="actoin: offer")
    await direct.reply("there is no key “actoin”", PATIENCE)
    await direct.clicks("Replace a file")
    await (await admin.modal("Replace a file")).submits({"without": "Go on without"})
    await admin.modal("600 rows", PATIENCE)


async def test_a_workbook_of_several_tables_asks_which(bot, admin):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        simulate_campaign(100).to_excel(writer, sheet_name="May", index=False)
        simulate_campaign(120).to_excel(writer, sheet_name="June", index=False)
    await uploads(admin, "", Table={"offers.xlsx": book.getvalue()})
    await (await admin.modal("Which holds the table?", PATIENCE)).submits({"Which": "May"})
    await (await admin.modal("100 rows", PATIENCE)).closes()

    metadata = "{action: offer, outcome: returned, sheet: April}"
    await uploads(admin, "", metadata=metadata, Table={"offers.xlsx": book.getvalue()})
    await (await admin.modal("has no sheet “April”", PATIENCE)).submits({"Which": "June"})
    await admin.modal("120 rows", PATIENCE)


async def test_stop_and_try_again(bot, admin, stages):
    stages.clear()
    direct = await uploads(admin, table())
    await confirms(admin)
    await direct.reply("Preparing to fit")
    await direct.clicks("Stop")
    await direct.reply("Stopped adding offers")
    assert await bot.stores.catalog.all() == []
    stages.set()
    await direct.clicks("Try again")
    await direct.reply("v1 is ready", PATIENCE)


async def test_refresh_keeps_the_answers_and_asks_about_a_new_suspect(bot, admin, winback):
    direct = admin.watches(admin.dm)
    await admin.runs("/nextbest refresh")
    await (await admin.modal("version 2")).submits({"Table": {"newer.csv": table()}})
    await direct.reply("Win-back offers v2 is ready: 600 rows", PATIENCE)
    assert (await schema_of(bot, "winback")).costs["coupon"] == 5

    await admin.runs("/nextbest refresh winback")
    newest = table(call_duration=np.arange(600) % 37)
    await (await admin.modal("version 3")).submits({"Table": {"newest.csv": newest}})
    await confirms(admin)
    await direct.reply("v3 is ready", PATIENCE)
    assert (await schema_of(bot, "winback")).columns["call_duration"].role == "after_action"

    await admin.runs("/nextbest refresh winback")
    await (await admin.modal("version 4")).submits()
    await direct.reply("v4 is ready: 600 rows", PATIENCE)


async def test_a_wide_table_with_hostile_names_stays_text(workspace, bot, admin):
    random = np.random.default_rng(1)
    extra = {f"<!channel> *{n}* {'x' * 160}": random.integers(0, 3, 200) for n in range(110)}
    frame = pd.concat([simulate_campaign(200), pd.DataFrame(extra)], axis="columns")
    direct = await uploads(admin, frame.to_csv(index=False), name="<!here> & co")
    first = await admin.modal("120 columns", PATIENCE)
    errors = await first.submits({"What did you do?": "ofer"})
    assert "Try “offer”" in errors["What did you do?"]
    await first.clicks("Types and descriptions")
    await (await admin.modal("identifier")).clicks("101 to 120")
    await (await admin.modal("109")).closes()
    late = list(extra)[-1]
    await confirms(admin, {"What did you do?": "Offer"}, {"only after": f"basket\n{late}"})
    await direct.reply("is ready", PATIENCE)
    assert (await schema_of(bot, "<!here> & co")).columns[late].role == "after_action"
    assert workspace.log.pings == []


async def test_nothing_is_announced_outside_its_internal_channels(workspace, bot, admin):
    partners = workspace.add_channel("partners", admin.user, workspace.bot, external=True)
    quiet = workspace.add_channel("quiet", admin.user)
    watched = [admin.watches(each) for each in (partners, quiet, workspace.marketing)]
    direct = await uploads(admin, table(), Channels=[partners, quiet])
    await confirms(admin)
    summary = await direct.reply("is ready", PATIENCE)
    await idle(workspace, bot)
    assert f"stays silent in <#{partners.id}>" in summary.text
    assert f"not in <#{quiet.id}>" in summary.text
    assert [each.replies for each in watched] == [[], [], []]
    workspace.log.refused.clear()


async def test_a_draft_that_is_left_is_removed(workspace, settings, admin, monkeypatch):
    async with running_bot(workspace, settings) as bot:
        direct = await uploads(admin, table())
        await direct.reply("Please confirm", PATIENCE)
        assert await leftovers(bot)
        monkeypatch.setattr(drafts, "KEPT", timedelta(0))
        await bot.services.queue.docket.add("discard_stale_drafts")()
        await direct.reply("left for a week")

        async def gone():
            return not await leftovers(bot)

        await eventually(gone)
