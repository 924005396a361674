"""Runs a heavy stage in a process of its own, so that the one serving Slack stays quick.

The two talk in pickles over their own pipes. Nothing is stored in that form.
"""

import asyncio
import os
import pickle
import shutil
import signal
import sys
import threading
import traceback
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from tools.refusal import Refusal

T = TypeVar("T")
NICENESS = 10
LENGTH_BYTES = 8
OUT_OF_MEMORY = (
    "This machine ran out of memory on that table. Send fewer rows or columns, "
    "or give Nextbest more memory."
)


class Crashed(Exception):
    """Says where and of what kind, but not with what words: those may quote a cell."""


@dataclass(frozen=True)
class ChildRunner:
    report: Callable[[str], Awaitable[object]]

    async def __call__(self, stage: Callable[[Callable[[str], None]], T]) -> T:
        with TemporaryDirectory(prefix="nextbest-stage-", ignore_cleanup_errors=True) as scratch:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__, scratch),
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                env=os.environ | {"TMPDIR": scratch},
                start_new_session=True,  # Ctrl-C is the parent's to handle
            )
            try:
                _give_way(child.pid)
                result: T = await self._attend(child, stage)
                return result
            finally:
                with suppress(ProcessLookupError):
                    child.kill()
                await child.wait()

    async def _attend(self, child: Process, stage: object) -> Any:
        assert child.stdin
        assert child.stdout
        child.stdin.write(pickle.dumps(stage))
        with suppress(asyncio.IncompleteReadError):
            while True:
                length = int.from_bytes(await child.stdout.readexactly(LENGTH_BYTES))
                kind, value = pickle.loads(await child.stdout.readexactly(length))
                if kind == "result":
                    return value
                if kind == "refusal":
                    raise value
                if kind == "crash":
                    raise Crashed(value)
                await self.report(value)
        if await child.wait() == -signal.SIGKILL:
            raise Refusal(OUT_OF_MEMORY)
        raise Crashed(f"exit status {child.returncode}")


def _give_way(pid: int) -> None:
    """Last in line for the processor, and first to go when memory runs out."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, NICENESS)
    with suppress(OSError):
        Path(f"/proc/{pid}/oom_score_adj").write_text("1000")


def _serve(scratch: str) -> None:
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # libraries print

    def send(kind: str, value: object) -> None:
        message = pickle.dumps((kind, value))
        pipe.write(len(message).to_bytes(LENGTH_BYTES) + message)
        pipe.flush()

    try:
        stage = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_die_with_parent, args=[scratch], daemon=True).start()
        send("result", stage(lambda text: send("progress", text)))
    except Refusal as refusal:
        send("refusal", refusal)
    except MemoryError:
        send("refusal", Refusal(OUT_OF_MEMORY))
    except Exception as error:
        send("crash", "".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))


def _die_with_parent(scratch: str) -> None:
    os.read(0, 1)  # the pipe closes however the parent ends
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    _serve(sys.argv[1])
