import pytest

from handlers.jobs import Work
from tests.support.bots import idle, running_bot
from tests.support.people import Person

pytestmark = pytest.mark.usefixtures("winback")
LIST = "customer_id,tier,region,months_away,age,past_spend,uses_app\n1,gold,north,14,30,99,yes\n"


async def change(bot, **fields):
    await bot.stores.catalog.change("winback", lambda dataset: vars(dataset).update(fields))


async def planned(person, channel=None):
    thread = await person.asks("plan", channel)
    await thread.reply("rules")
    await thread.clicks("4")
    await thread.clicks("As today")
    await thread.reply("Ran run_optimize")
    return thread


async def test_a_dataset_answers_only_in_its_channels_and_to_their_members(bot, member, workspace):
    stranger = Person(workspace, workspace.add_user("Stranger"))
    elsewhere = await (await member.asks("current", workspace.general)).reply("No dataset")
    private = await (await stranger.asks("current", stranger.dm)).reply("there is none")
    assert "Win-back" not in elsewhere.text + private.text


async def test_access_that_is_taken_away_ends_old_threads_and_their_buttons(bot, member, workspace):
    thread, direct = await member.asks("help"), await member.asks("help", member.dm)
    await idle(workspace, bot)
    workspace.marketing.members.remove(member.id)
    await direct.says("current")
    await direct.reply("there is none")
    workspace.marketing.members.add(member.id)
    await change(bot, channels=[])
    await thread.replies[0].clicks(thread.replies[0].buttons[0])
    await thread.reply("No dataset")


async def test_another_dataset_in_the_channel_does_not_keep_a_thread_open(bot, member, winback):
    thread = await member.asks("help")
    await thread.reply()
    await bot.stores.catalog.publish("other", "Other", winback.current, ["CMARKETING0"])
    await change(bot, channels=[])
    await thread.says("current")
    await thread.reply("no longer answers here")


async def test_shared_channels_need_an_admins_leave(bot, member, workspace):
    outsider = Person(workspace, workspace.add_user("Guest", admin=True, team="T0OTHER0000"))
    shared = workspace.add_channel("agency", member.user, outsider.user, workspace.bot)
    shared.external = True
    await change(bot, channels=[shared.id])
    await (await member.asks("current", shared)).reply("shared with another organisation")
    await (await outsider.asks("current", outsider.dm)).reply("there is none")
    await change(bot, allow_shared=True)
    thread = await outsider.asks("help", shared)
    await thread.reply("Win-back offers")
    await change(bot, allow_shared=False)
    await thread.clicks(thread.replies[0].buttons[0])
    await thread.reply("shared with another organisation")
    assert not await bot.services.access.is_admin(outsider.id)


async def test_admins_are_slacks_or_configured(workspace, settings, member, admin):
    nobody = workspace.add_user("Nobody")
    async with running_bot(workspace, settings, admins=[member.id]) as bot:
        verdicts = [await bot.services.access.is_admin(u.id) for u in (member, admin, nobody)]
    assert verdicts == [True, True, False]


async def test_rows_go_only_to_the_askers_direct_messages(bot, member, workspace):
    thread, direct = await planned(member), member.watches(member.dm)
    await thread.says("", files={"customers.csv": LIST})
    sent = await direct.reply(lambda reply: reply.files)
    assert b"recommended_action" in sent.files[0].content
    await thread.reply("only to the asker")
    assert not any(reply.files for reply in thread.replies)


async def test_a_sign_in_page_is_not_taken_for_the_file(bot, member, workspace):
    workspace.switches.downloads_denied = True
    thread = await member.asks("score these", files={"customers.csv": LIST})
    await thread.reply("web page instead of customers.csv")


async def test_only_an_admins_table_goes_to_onboarding(bot, member, admin, workspace):
    jobs = []

    async def note(job):
        jobs.append(job)

    bot.routes.work["attached"] = Work(note, None)
    await (await member.asks("onboard this", files={"a.csv": LIST})).reply("Only admins")
    await admin.asks("onboard this", files={"b.csv": LIST})
    await admin.asks("here you go", workspace.general, files={"c.csv": LIST})
    await (await admin.asks("who gets what?", files={"d.csv": LIST})).reply("no plan")
    await idle(workspace, bot)
    assert sorted(job.files[0].name for job in jobs) == ["b.csv", "c.csv"]
