from tests.support.people import settled


async def test_help_lists_the_subcommands_for_the_asker_alone(bot, member, workspace):
    reply = await (await member.runs("/nextbest help")).reply("/nextbest help")
    assert reply.ephemeral
    assert all(f"/nextbest {name}" in reply.text for name in bot.routes.commands)
    assert workspace.log.refused == []


async def test_an_unknown_subcommand_is_named_and_pings_nobody(bot, member, workspace):
    await (await member.runs("/nextbest @here")).reply("I have no command")
    assert workspace.log.pings == []


async def test_a_private_reply_that_slack_refuses_is_logged(bot, member, workspace, caplog):
    workspace.switches.timing.response_url_life = 0
    await member.runs("/nextbest help")
    await settled(workspace)
    assert workspace.log.refused == [("response_url", "expired_url")]
    assert "private reply refused with status 404" in caplog.messages
