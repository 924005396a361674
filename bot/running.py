"""Runs a command, and decides what a person reads when it fails."""

import asyncio
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine
from typing import Any

from pydantic import ValidationError
from redis import RedisError

from bot.settings import Settings
from storage.private_redis import RedisUnavailable
from storage.records import NewerFormat
from tools.refusal import Refusal

Command = Callable[[Namespace, Settings], Coroutine[Any, Any, None]]


def run_command(command: Command, arguments: Namespace) -> int:
    """The exit status."""
    try:
        asyncio.run(command(arguments, _settings()))
        sys.stdout.flush()
    except (Refusal, NewerFormat, RedisUnavailable) as refusal:
        return _refuse(str(refusal))
    except RedisError as error:
        return _refuse(f"Redis cannot be used: {error} Check REDIS_URL.")
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return 130
    return 0


def report(text: str) -> None:
    """Progress goes to standard error, which leaves standard output to the data."""
    print(text, file=sys.stderr, flush=True)


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise Refusal.from_validation("A setting is wrong", error) from None


def _refuse(text: str) -> int:
    report(" ".join(text.splitlines()))
    return 2
