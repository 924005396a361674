"""One message's situation: all that a step may need."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from agent.actions import Action
from agent.controller import Controller
from agent.datasets import Catalog, Dataset, Version
from agent.playbook import Playbook
from agent.thoughts import Sink
from agent.thread import Memory, Thread
from tools.causal.study import Study
from tools.table import Schema, Upload

ReadUpload = Callable[[Path, Schema], Upload]


@dataclass(frozen=True)
class Message:
    id: str
    thread: str
    dataset: str  # used by a thread's first message only
    text: str = ""
    actions: list[Action] | None = None  # a button's, which need no understanding
    upload: Path | None = None
    admin: bool = False  # may be given stored rows
    overheard: bool = False  # may be people's talk among themselves, which gets no reply
    dry_run: bool = False


@dataclass
class Turn:
    message: Message
    dataset: Dataset
    study: Study
    controller: Controller
    catalog: Catalog
    playbooks: dict[str, Playbook]
    read_upload: ReadUpload
    say: Sink
    before: Memory = field(init=False)  # what a refused message falls back to

    def __post_init__(self) -> None:
        self.before = self.thread.memory

    @cached_property
    def upload(self) -> Upload | None:
        """Read on first use, which blocks."""
        file = self.message.upload
        return self.read_upload(file, self.schema) if file else None

    @property
    def thread(self) -> Thread:
        return self.controller.thread

    @property
    def version(self) -> Version:
        return self.dataset.version(self.thread.version)

    @property
    def schema(self) -> Schema:
        return self.study.table.schema
