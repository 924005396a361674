"""What a tool hands back. All text here is plain text, never markup."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from tools.policy.rules import Policy
from tools.table import Schema


class Finding(BaseModel, frozen=True):
    """A result in words. It must stand alone when its chart cannot be shown."""

    verdict: str  # one or two sentences that a marketer can act on
    details: list[str] = []  # short lines: the levels, the rules
    caveats: list[str] = []
    explanation: str = ""  # for "what does that mean?": how to read this result and its chart


@dataclass(frozen=True)
class Chart:
    title: str
    alt_text: str
    figure: dict[str, Any]  # plotly's JSON form, with layout.width and layout.height set


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    holds_rows: bool = False  # goes only to the person who asked


@dataclass(frozen=True)
class Section:
    heading: str
    finding: Finding
    charts: list[Chart]
    footer: str = ""  # the conditions, rows and data behind it


@dataclass(frozen=True)
class Report:
    """A page for the caller to print as a PDF."""

    title: str
    subtitle: str
    sections: list[Section]


class Result(BaseModel, frozen=True):
    """A tool's public JSON, and how to tell and draw it."""

    rows: int
    policy: Policy | None = Field(default=None, exclude=True)  # a plan for the caller to save
    attachments: list[Attachment] = Field(default=[], exclude=True)
    report: Report | None = Field(default=None, exclude=True)
    remember: dict[str, Any] = Field(default={}, exclude=True)  # parameters for later tools

    def tell(self, schema: Schema) -> Finding:
        raise NotImplementedError

    def charts(self, schema: Schema) -> list[Chart]:
        return []


def is_marked(detail: str) -> bool:
    """Whether a line brings its own number or tick, and so needs no bullet."""
    return bool(re.match(r"(\d+\.|[✓✕]) ", detail))
