"""Labelled text, written as `what if [students](filter) got [a coupon](level)?`.

Inside a filter, braces may mark the words of each condition, with a minus where the words around
them deny it: `[{students} without {-a loan}](filter)`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

MARK = re.compile(r"\[([^\[\]]+)\]\((\w+)\)")
BRACES = re.compile(r"\{(-?)([^{}]+)\}")
DENIED = "-"
UNKNOWN = "\0"  # stands in a filter whose terms are not marked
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
    """One message: its requests by intent, its slots by role, and the words of each condition."""

    text: str
    requests: list[Span]
    slots: list[Span]
    terms: list[Span]


def mark(text: str, role: str) -> str:
    """Brackets in the text itself are made harmless. ⟨Terms⟩ become braces, if all are known."""
    terms = ("⟨⟩", "{}") if role == "filter" and UNKNOWN not in text else ("", "")
    plain = text if terms[0] else re.sub(f"⟨-?|⟩|{UNKNOWN}", "", text)
    return f"[{plain.translate(str.maketrans('[]{}' + terms[0], '()()' + terms[1]))}]({role})"


def rewrite(query: str, change: Callable[[str], str]) -> str:
    """Change the words of a query, and keep its marks."""
    return "".join(
        f"[{change(text)}]({role})" if role else change(text) for text, role in _parts(query)
    )


def unmark(prompts: Sequence[Prompt]) -> Example:
    message, requests, slots, terms = "", [], [], []
    for intent, query in prompts:
        start = len(message)
        for text, role in _parts(query):
            opening = len(message)
            first, *pieces = BRACES.split(text) if role == "filter" else [text]
            message += first
            for sign, words, after in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
                terms.append(Span(sign, len(message), len(message) + len(words)))
                message += words + after
            if role:
                slots.append(Span(role, opening, len(message)))
        requests.append(Span(SAME_AS.get(intent, intent), start, len(message)))
    return Example(message, requests, slots, terms)


def _parts(query: str) -> list[tuple[str, str]]:
    pieces = MARK.split(query)
    parts = [(pieces[0], "")]
    for text, role, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        parts += [(text, role), (after, "")]
    return parts
