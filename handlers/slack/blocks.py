"""Block Kit within its limits. A `text` or `label` is plain; `markup` has been made safe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from handlers.slack.text import fit, safe

Json = dict[str, Any]

SECTION_CHARACTERS = 3000
MOST_OPTIONS = 100
MOST_ELEMENTS = 25


@dataclass(frozen=True)
class Content:
    """A message. `text` is plain: it shows in notifications, and wherever blocks cannot."""

    text: str
    blocks: list[Json] = field(default_factory=list)


def words(text: str) -> Content:
    return Content(text, [paragraph(text)])


def plain(text: str, most: int = 75) -> Json:
    return {"type": "plain_text", "text": fit(text, most) or " ", "emoji": False}


def mrkdwn(markup: str) -> Json:
    return {"type": "mrkdwn", "text": fit(markup, SECTION_CHARACTERS, str) or " ", "verbatim": True}


def header(text: str) -> Json:
    return {"type": "header", "text": plain(text, 150)}


def section(markup: str, accessory: Json | None = None) -> Json:
    block = {"type": "section", "text": mrkdwn(markup)}
    return block | {"accessory": accessory} if accessory else block


def paragraph(text: str) -> Json:
    return section(safe(text))


def sections(markup_lines: Iterable[str]) -> list[Json]:
    """As few sections as will hold the lines."""
    texts: list[str] = []
    for line in markup_lines:
        if texts and len(texts[-1]) + len(line) < SECTION_CHARACTERS:
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return [section(text) for text in texts]


def within(markup_lines: Sequence[str], most: int) -> list[str]:
    """The first lines that come to `most` characters, and a last one that counts the rest."""
    used = 0
    for index, line in enumerate(markup_lines):
        used += len(line) + 1
        if used > most:
            return [*markup_lines[:index], f"… and {len(markup_lines) - index:,} more"]
    return list(markup_lines)


def context(markup: str) -> Json:
    return {"type": "context", "elements": [mrkdwn(markup)]}


def button(label: str, action_id: str, value: str = "", **more: Any) -> Json:
    element = {"type": "button", "text": plain(label), "action_id": action_id, **more}
    return element | {"value": value} if value else element


def actions(elements: Sequence[Json]) -> list[Json]:
    """No block for no elements, and several for more than one can hold."""
    return [
        {"type": "actions", "elements": list(elements[start : start + MOST_ELEMENTS])}
        for start in range(0, len(elements), MOST_ELEMENTS)
    ]


def option(label: str, value: str) -> Json:
    return {"text": plain(label), "value": value}


def select(placeholder: str, action_id: str, options: Sequence[Json]) -> Json:
    menu = {
        "type": "static_select",
        "action_id": action_id,
        "options": list(options[:MOST_OPTIONS]),
    }
    return menu | {"placeholder": plain(placeholder, 150)}


def image(file_id: str, alt_text: str) -> Json:
    return {"type": "image", "slack_file": {"id": file_id}, "alt_text": fit(alt_text, 1000)}
