import io
import logging
import re
from pathlib import Path

import pytest
from aiohttp import ClientSession
from pydantic import SecretStr

from bot.logs import JsonFormatter
from bot.manifest import load_manifest
from bot.service import open_service
from bot.web import serving_http
from bot.workspace.api.gateway import Gateway
from bot.workspace.server import Workspace
from tests.support.bots import NoBrowser, idle, running_bot, settings_for
from tests.support.people import Person
from tools.refusal import Refusal

ROOT = Path(__file__).parents[2]


@pytest.fixture
async def workspace():
    async with Workspace(load_manifest()) as workspace:
        yield workspace


async def test_wrong_tokens_are_named_at_start_up(workspace, settings):
    wrong = settings_for(workspace, settings, bot_token=SecretStr("xoxb-wrong"))
    with pytest.raises(Refusal, match=r"SLACK_BOT_TOKEN \(invalid_auth\)"):
        await open_service(wrong, NoBrowser()).__aenter__()
    async with open_service(settings_for(workspace, settings), NoBrowser()) as service:
        with pytest.raises(Refusal, match="SLACK_APP_TOKEN"):
            await service.listening("xapp-wrong").__aenter__()
        assert await service.health() == {
            "redis": True,
            "worker": False,
            "browser": True,
            "models": False,
        }


async def test_a_refused_socket_is_tried_at_a_new_address(workspace, settings, monkeypatch):
    monkeypatch.setattr("bot.service.PING_SECONDS", 0.5)
    async with running_bot(workspace, settings):
        workspace.switches.sockets_to_refuse = 2
        await workspace.delivery.drop_sockets("refresh_requested")
        await (await Person(workspace, workspace.member).asks("help")).reply("No dataset")


async def test_http_takes_signed_requests_only(workspace, settings, winback):
    changes = {"signing_secret": SecretStr(workspace.signing_secret), "host": "127.0.0.1"}
    member = Person(workspace, workspace.member)
    async with (
        running_bot(workspace, settings, **changes) as bot,
        serving_http(bot, 0) as port,
        ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        workspace.delivery.request_url = f"http://127.0.0.1:{port}/slack/events"
        thread = await member.asks("effect for gold")
        await thread.clicks("tier is gold")
        await thread.reply("No conditions")
        await (await member.runs("/nextbest help")).reply("/nextbest clear")
        assert (await http.get("/healthz")).status == 200
        for body in ('{"event": {"type": "message"}}', "{", "[]", b"\xff"):
            assert (await http.post("/slack/events", data=body)).status in (400, 401)


async def test_the_manifest_grants_what_the_code_uses_and_no_more(workspace, settings, winback):
    member = Person(workspace, workspace.member)
    private = workspace.add_channel("board", member.user, workspace.bot, private=True)
    async with running_bot(workspace, settings) as bot:
        await bot.stores.catalog.publish("winback", "Win-back", winback.current, [private.id])
        for channel in (workspace.marketing, private, member.dm):
            await member.asks("current", channel)
        await member.runs("/nextbest help")
        await bot.services.poster.direct(member.id)
        member.gestures.open_home()
        await idle(workspace, bot)
    assert workspace.log.refused == []
    assert (workspace.log.scopes, workspace.log.events) == (
        workspace.app.scopes,
        workspace.app.events,
    )
    assert all(ack.seconds is not None for ack in workspace.log.acks)


async def test_the_local_workspace_checks_every_method_that_the_code_calls(workspace):
    source = "".join(path.read_text() for path in (ROOT / "handlers").rglob("*.py"))
    called = set(re.findall(r"\.((?:chat|conversations|files|users|views)_\w+)\(", source))
    known = {name.replace(".", "_") for name in Gateway(workspace.delivery).methods}
    assert "chat_postMessage" in called
    assert called - {"files_upload_v2"} <= known


def test_logs_hold_neither_a_librarys_words_nor_an_exceptions():
    handler, secret = logging.StreamHandler(io.StringIO()), "xoxb-secret"
    handler.setFormatter(JsonFormatter())
    for name, message in (("slack_bolt", secret), ("handlers.routes", "job failed")):
        logger = logging.Logger(name)
        logger.addHandler(handler)
        try:
            raise ValueError(secret)
        except ValueError:
            logger.exception(message, extra={"job": "C1:2"})
    logged = handler.stream.getvalue()
    assert secret not in logged
    assert all(word in logged for word in ("job failed", "C1:2", "ValueError", "test_service.py"))
