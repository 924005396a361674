"""What the agent has to say, as typed objects. All of their text is plain text, never markup."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from agent.actions import Choice
from tools.result import Attachment, Chart, Report


@dataclass(frozen=True, kw_only=True)
class Thought:
    text: str
    details: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    chips: list[Choice] = field(default_factory=list)  # what is in force; choosing one removes it
    footer: str = ""  # rows, dataset version, kind of evidence
    buttons: list[Choice] = field(default_factory=list)  # answers, or next steps
    report: Report | None = None  # to be printed as a PDF


@dataclass(frozen=True, kw_only=True)
class Running(Thought):
    """Said at once. An `Answer` or a `Failure` follows it."""

    tool: str


@dataclass(frozen=True, kw_only=True)
class Question(Thought):
    parameter: str | None = None  # None when it asks what a phrase meant


@dataclass(frozen=True, kw_only=True)
class Answer(Thought):
    tool: str
    result: dict[str, Any]  # the tool's public JSON
    charts: list[Chart] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Note(Thought):
    """A reply that needed no tool."""


@dataclass(frozen=True, kw_only=True)
class Explanation(Note):
    facts: list[str] = field(default_factory=list)  # true statements that a model may add to it


@dataclass(frozen=True, kw_only=True)
class OffTopic(Thought):
    pass


@dataclass(frozen=True, kw_only=True)
class Failure(Thought):
    pass


Progress = Literal["waiting", "next", "done", "skipped"]
TICKS: dict[Progress, str] = {"waiting": "○", "next": "→", "done": "✓", "skipped": "–"}


@dataclass(frozen=True, kw_only=True)
class Checklist(Thought):
    """A playbook's progress. It takes the place of the last checklist with the same `run`."""

    run: str
    steps: list[tuple[str, Progress]]


Sink = Callable[[Thought], Awaitable[None]]
