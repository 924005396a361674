import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from handlers.slack.downloads import SlackFile
from onboarding import limits
from tools.refusal import Refusal


@pytest.fixture
async def elsewhere():
    """A second server of the test's own, which records who calls."""
    calls, app = [], web.Application()

    async def note(request):
        calls.append(request.headers)
        return web.Response(text="a,b")

    app.router.add_get("/{name}", note)
    async with Server(app) as server:
        yield str(server.make_url("/a.csv")), calls


def stored(member, name, content, **changes):
    (file,) = member.uploads({name: content})
    return SlackFile.model_validate(file.as_slack(member.workspace.url) | changes)


async def test_a_stub_is_looked_up_and_saved_inside_the_folder(bot, member, tmp_path):
    stub = SlackFile(id=stored(member, "../../list.csv", "a,b").id)
    path = await bot.services.downloads.fetch(stub, tmp_path)
    assert (path.parent, path.suffix, path.read_text()) == (tmp_path, ".csv", "a,b")


async def test_the_token_goes_to_no_other_host(bot, member, tmp_path, elsewhere):
    url, calls = elsewhere
    file = stored(member, "a.csv", "a,b", url_private_download=url)
    with pytest.raises(Refusal, match="not stored in Slack"):
        await bot.services.downloads.fetch(file, tmp_path)
    assert calls == []


async def test_bytes_are_capped_whatever_size_was_claimed(bot, member, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(Refusal, match="over the limit"):
        await bot.services.downloads.fetch(stored(member, "a.csv", "x" * 101, size=1), tmp_path)


async def test_a_web_page_is_refused_whatever_its_type(bot, member, tmp_path):
    with pytest.raises(Refusal, match="web page"):
        await bot.services.downloads.fetch(stored(member, "a.csv", "<!DOCTYPE html>"), tmp_path)
