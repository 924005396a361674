"""What the terminal commands share: lines in, and charts and files out."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from uuid import uuid4

from bot.running import report
from tools.charts.renderer import Renderer, RenderFailed
from tools.charts.report import print_report
from tools.refusal import Refusal
from tools.result import Attachment, Chart, Report


async def lines(prompt: str = "") -> AsyncIterator[str]:
    """Standard input's lines, without the blank ones. Ctrl-C does not wait for the next."""
    loop, ready = asyncio.get_running_loop(), asyncio.Queue[str | None](maxsize=1)

    def pump() -> None:
        for line in sys.stdin.buffer:
            text = line.decode("utf-8-sig", errors="replace").strip()
            asyncio.run_coroutine_threadsafe(ready.put(text), loop).result()
        asyncio.run_coroutine_threadsafe(ready.put(None), loop)

    threading.Thread(target=pump, daemon=True).start()
    while True:
        if sys.stdin.isatty():
            print(prompt, end="", file=sys.stderr, flush=True)
        if (line := await ready.get()) is None:
            return
        if line:
            yield line


class Outbox:
    """Writes charts and exports into a folder. The browser starts only when it is needed."""

    def __init__(self, folder: Path, stack: AsyncExitStack) -> None:
        self.folder = folder.resolve()
        self.renderer = Renderer()
        stack.push_async_exit(self.renderer)

    async def images(self, tool: str, charts: Sequence[Chart]) -> list[str]:
        try:
            return [self._write(f"{tool}.png", await self.renderer.png(chart)) for chart in charts]
        except RenderFailed as failure:
            report(str(failure))
            return []

    async def files(self, attachments: Sequence[Attachment], page: Report | None) -> list[str]:
        paths = [self._write(file.name, file.data) for file in attachments]
        try:
            if page:
                paths.append(self._write("report.pdf", await print_report(page, self.renderer)))
        except RenderFailed as failure:
            raise Refusal(str(failure)) from None
        return paths

    def _write(self, name: str, data: bytes) -> str:
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / f"{uuid4().hex[:8]}-{Path(name).name}"
        path.write_bytes(data)
        return str(path)
