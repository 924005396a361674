"""Stages for a child process, which must be able to import them."""

import os
import signal
import sys
import tempfile
import time


def report_and_return(progress):
    print("noise from a library")
    progress("Halfway")
    return os.getpid(), os.getpriority(os.PRIO_PROCESS, 0)


def fail_with(error, progress):
    raise error


def get_killed(progress):
    os.kill(os.getpid(), signal.SIGKILL)


def linger(progress):
    progress(f"{os.getpid()} {tempfile.mkstemp()[1]}")
    time.sleep(300)


if __name__ == "__main__":
    import asyncio

    from onboarding import child
    from tests.support import stages

    async def say(text):
        print(text, file=sys.stdout, flush=True)

    child.NICENESS = 0
    asyncio.run(child.ChildRunner(say)(stages.linger))
