"""What waits in the queue: something that a person asked for, somewhere."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from handlers.slack.downloads import SlackFile
from handlers.slack.poster import Place
from storage.queue import Ending


class Job(BaseModel, frozen=True):
    id: str  # the same for every delivery of its cause; posts are tagged with it
    kind: str  # which `Work` does it
    place: Place
    user: str
    text: str = ""
    files: list[SlackFile] = []
    data: dict[str, Any] = {}  # whatever else its kind needs


@dataclass(frozen=True)
class Work:
    """`run` may see a job again after a crash. `abandon` says that it will not finish."""

    run: Callable[[Job], Awaitable[None]]
    abandon: Callable[[Job, Ending], Awaitable[None]]
