"""Turns SIGTERM and Ctrl-C into an orderly exit."""

import asyncio
import signal
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


async def until_told_to_stop(work: Coroutine[Any, Any, None]) -> None:
    """The first signal cancels `work` and waits for it. A second ends the process at once."""
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

    def stop() -> None:
        task.cancel()
        for number in SIGNALS:
            loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_DFL)

    for number in SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            loop.add_signal_handler(number, stop)
    await asyncio.wait([task])
    # The loop would otherwise wait at exit for a thread that is still loading a model.
    loop.set_default_executor(ThreadPoolExecutor())
    if not task.cancelled():
        task.result()
