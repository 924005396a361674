"""Labelled text, written as `what if [students](filter) got [a coupon](level)?`."""

import re
from collections.abc import Callable
from typing import Annotated, NamedTuple

from pydantic import Field

MARK = re.compile(r"\[([^\[\]]+)\]\((\w+)\)")
# These two differ by what is in force, not by their wording.
SAME_AS = {"counterfactual": "show_causal_effect"}


class Span(NamedTuple):
    label: str
    start: int
    end: int


class Prompt(NamedTuple):
    """One request."""

    intent: str
    query: Annotated[str, Field(pattern=r"\S")]  # marked


class Example(NamedTuple):
    """One message: its requests by intent, and its slots by role."""

    text: str
    requests: list[Span]
    slots: list[Span]


def mark(text: str, role: str) -> str:
    return f"[{text.replace('[', '(').replace(']', ')')}]({role})"


def rewrite(query: str, change: Callable[[str], str]) -> str:
    """Change the words of a query, and keep its marks."""
    return "".join(
        mark(change(text), role) if role else change(text) for text, role in _parts(query)
    )


def unmark(prompts: list[Prompt]) -> Example:
    message, requests, slots = "", [], []
    for intent, query in prompts:
        start = len(message)
        for text, role in _parts(query):
            if role:
                slots.append(Span(role, len(message), len(message) + len(text)))
            message += text
        requests.append(Span(SAME_AS.get(intent, intent), start, len(message)))
    return Example(message, requests, slots)


def _parts(query: str) -> list[tuple[str, str]]:
    pieces = MARK.split(query)
    parts = [(pieces[0], "")]
    for text, role, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        parts += [(text, role), (after, "")]
    return parts
