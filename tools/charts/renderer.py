"""Figures become PNGs, and pages PDFs, in one warm browser."""

import asyncio
import base64
import contextlib
import hashlib
import json
import logging
import os
import signal
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self, TypeVar

from tools.result import Chart

SCALE = 2.5  # sharp on a phone's screen
START_SECONDS = 60
REST_SECONDS = 2  # after a failed start, so that a queue of charts does not each wait for another
CACHED_IMAGES = 64
NO_BROWSER = "Chromium did not draw the chart. Check that it is on PATH, or set BROWSER_PATH."
WARM_UP = {
    "data": [{"type": "bar", "y": [1]}, {"type": "scatter", "y": [1]}],
    "layout": {"width": 100, "height": 100, "annotations": [{"text": "a"}]},
}

Made = TypeVar("Made")
log = logging.getLogger(__name__)


class RenderFailed(Exception):
    """No picture this time: answer in text. The next request starts a new browser if need be."""


class Renderer:
    """Requests take turns, and each has `deadline` seconds once its turn has come."""

    def __init__(self, deadline: float = 15) -> None:
        self.deadline = deadline
        self._browser: Any = None
        self._turn = asyncio.Lock()
        self._resting_until = 0.0
        self._images: dict[bytes, bytes] = {}

    async def __aenter__(self) -> Self:
        """Warm the browser. Without one the renderer still opens, but is not `healthy`."""
        with contextlib.suppress(RenderFailed):
            await self.warm()
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._turn:
            await self._stop()

    @property
    def pid(self) -> int | None:
        process = getattr(self._browser, "subprocess", None)
        return process.pid if process and process.poll() is None else None

    @property
    def healthy(self) -> bool:
        return self.pid is not None and bool(self._browser.tabs)

    async def warm(self) -> None:
        """Start the browser unless it is running, and prove that it draws."""
        await self._use(partial(self._draw, json.dumps(WARM_UP), "png"))

    async def png(self, chart: Chart) -> bytes:
        return await self._image(chart, "png")

    async def svg(self, chart: Chart) -> bytes:
        return await self._image(chart, "svg")

    async def pdf(self, html: str) -> bytes:
        """Print a page with its scripts and the network off. Its CSS sets the paper size."""
        return await self._use(partial(self._print, html))

    async def _image(self, chart: Chart, kind: str) -> bytes:
        figure = json.dumps(chart.figure)
        key = hashlib.sha256((kind + figure).encode()).digest()
        image = self._images.pop(key, None) or await self._use(partial(self._draw, figure, kind))
        self._images[key] = image
        if len(self._images) > CACHED_IMAGES:
            del self._images[next(iter(self._images))]
        return image

    async def _use(self, work: Callable[[], Awaitable[bytes]]) -> bytes:
        # Shielded, because a reply that nobody waits for any more upsets the browser's client.
        task = asyncio.create_task(self._in_turn(work))
        task.add_done_callback(_forget)
        return await asyncio.shield(task)

    async def _in_turn(self, work: Callable[[], Awaitable[bytes]]) -> bytes:
        async with self._turn:
            try:
                if not self.healthy:
                    await self._restart()
                return await _within(self.deadline, work())
            except RenderFailed:
                raise
            except Exception as error:
                log.warning("The chart browser failed: %s", type(error).__name__)
                await self._stop()
                raise RenderFailed(NO_BROWSER) from error

    async def _restart(self) -> None:
        if time.monotonic() < self._resting_until:
            raise RenderFailed(NO_BROWSER)
        await self._stop()
        try:
            await _within(START_SECONDS, self._start())
        except Exception:
            self._resting_until = time.monotonic() + REST_SECONDS
            raise

    async def _start(self) -> None:
        from kaleido import Kaleido

        self._browser = Kaleido(mathjax=False, enable_extensions=False)
        await self._browser.open()
        await _go_offline(self._browser.get_tab())

    async def _stop(self) -> None:
        pid, browser, self._browser = self.pid, self._browser, None
        if pid:  # a hung browser would ignore a polite request; it leads its own process group
            with contextlib.suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
        if browser:
            with contextlib.suppress(Exception):
                await _within(5, browser.close())

    async def _draw(self, figure: str, kind: str) -> bytes:
        # Kaleido's own call reloads the page, and so all of plotly.js, after every image.
        script = f"""(figure => Plotly.toImage(figure, {{
            format: "{kind}", scale: {SCALE if kind == "png" else 1}, imageDataOnly: true,
            width: figure.layout.width, height: figure.layout.height
        }}))(JSON.parse({json.dumps(figure)}))"""
        tab = self._browser.get_tab()
        reply = await _send(tab, "Runtime.evaluate", expression=script, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RenderFailed("Plotly could not draw the figure.")
        image: str = reply["result"]["value"]
        return base64.b64decode(image) if kind == "png" else image.encode()

    async def _print(self, html: str) -> bytes:
        tab = await self._browser.create_tab("about:blank")
        await _go_offline(tab)
        await _send(tab, "Emulation.setScriptExecutionDisabled", value=True)
        await _send(tab, "Page.setDocumentContent", frameId=tab.target_id, html=html)
        reply = await _send(tab, "Page.printToPDF", printBackground=True, preferCSSPageSize=True)
        await self._browser.close_tab(tab)
        return base64.b64decode(reply["data"])


async def _within(seconds: float, work: Awaitable[Made]) -> Made:
    """Like `wait_for`, but the cancellation that a dying browser causes is an ordinary error."""
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=seconds)
    if task.cancelled():
        raise ConnectionError
    if task.cancel():
        task.add_done_callback(_forget)
        raise TimeoutError
    return task.result()


def _forget(task: "asyncio.Future[Any]") -> None:
    """Keeps asyncio from logging the error of a task that nobody waits for."""
    if not task.cancelled():
        task.exception()


async def _send(tab: Any, command: str, **parameters: Any) -> Any:
    return (await tab.send_command(command, parameters))["result"]


async def _go_offline(tab: Any) -> None:
    await _send(tab, "Network.enable")
    await _send(tab, "Network.setBlockedURLs", urls=["http://*", "https://*"])
