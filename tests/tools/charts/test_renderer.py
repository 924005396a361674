import asyncio
import os
import signal
import struct

import pytest
import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer

from tools.charts.bars import bar_chart
from tools.charts.renderer import SCALE, Renderer, RenderFailed
from tools.charts.report import count_pages, print_report
from tools.charts.series import Scale, Series
from tools.result import Chart, Finding, Report, Section

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def renderer():
    async with Renderer(deadline=60) as opened:
        yield opened


def chart(bars, title="Shares"):
    labels = [f"offer {at}" for at in range(bars)]
    return bar_chart(title, labels, [Series("Today", [0.1] * bars)], Scale("Share", "%"))


def height(png):
    return struct.unpack(">I", png[20:24])[0]


async def test_twenty_charts_at_once_each_get_their_own_image_from_one_launch(renderer):
    charts = [chart(bars) for bars in range(1, 21)]
    pid = renderer.pid
    images = await asyncio.gather(*map(renderer.png, charts))

    heights = [SCALE * one.figure["layout"]["height"] for one in charts]
    assert list(map(height, images)) == pytest.approx(heights, abs=1)
    assert len(set(images)) == 20
    assert pid and renderer.pid == pid


async def test_markup_in_a_title_is_drawn_as_text(renderer):
    svg = (await renderer.svg(chart(1, '<a href="x">$5</a>'))).decode()
    assert "<a " not in svg
    assert "$5" in svg


async def test_a_bad_figure_or_an_impatient_caller_does_not_cost_the_browser(renderer):
    pid = renderer.pid
    with pytest.raises(RenderFailed):
        await renderer.png(Chart("", "", {}))
    waiting = asyncio.create_task(renderer.png(chart(3, "Abandoned")))
    await asyncio.sleep(0.005)
    waiting.cancel()

    assert await renderer.png(chart(2, "Next"))
    assert renderer.pid == pid


async def test_a_page_fetches_nothing(renderer):
    asked = []

    async def record(request):
        asked.append(request.path)
        return web.Response()

    app = web.Application()
    app.router.add_get("/pixel", record)
    async with TestServer(app) as server:
        pdf = await renderer.pdf(f'<p>Hello</p><img src="{server.make_url("/pixel")}">')
    assert pdf.startswith(b"%PDF")
    assert not asked


async def test_a_report_is_one_page_of_real_text_with_no_links(renderer):
    text = '<a href="mailto:x">click</a> </style>'
    finding = Finding(verdict=text, details=[text] * 3, caveats=[text])
    sections = [Section(text, finding, [chart(4, text)], text)] * 4
    pdf = await print_report(Report(text, text, sections), renderer)

    assert count_pages(pdf) == 1
    assert b"/ToUnicode" in pdf
    assert b"/Link" not in pdf
    assert count_pages(await print_report(Report("Long", "", sections * 5), renderer)) > 1


async def test_tall_charts_shrink_to_keep_a_full_analysis_on_one_page(renderer):
    finding = Finding(verdict="A verdict.", details=["1. A rule"] * 4)
    sections = [Section("A question", finding, [chart(12)])] * 6
    assert count_pages(await print_report(Report("Full", "", sections), renderer)) == 1


@pytest.mark.parametrize("killed", [True, False], ids=["killed", "hung"])
async def test_a_failed_browser_gives_one_error_and_then_a_chart(renderer, killed, monkeypatch):
    pid = renderer.pid
    os.killpg(pid, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(renderer, "deadline", 60 if killed else 0.3)
        drawing = asyncio.create_task(renderer.png(chart(2, f"Lost {killed}")))
        await asyncio.sleep(0.1)
        if killed:
            os.killpg(pid, signal.SIGKILL)
        with pytest.raises(RenderFailed):
            await drawing
    assert not renderer.healthy

    assert await renderer.png(chart(2, f"Found {killed}"))
    assert renderer.healthy and renderer.pid != pid


async def test_without_a_browser_it_opens_and_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "missing"))
    async with Renderer() as renderer:
        assert not renderer.healthy
        with pytest.raises(RenderFailed, match="BROWSER_PATH"):
            await renderer.png(chart(1))
