"""Block Kit's rules: what Slack accepts in a message, a modal or a Home tab."""

import json
from collections.abc import Iterator
from typing import Any

from bot.workspace.records import Json, SlackError, new_id

# For each type, the most characters or items that a field may hold. `!` marks a required field.
OPTION = {"text!": 75, "value!": 150, "description": 75}
MENU = {"placeholder": 150}
SELECT = MENU | {"options": 100, "option_groups": 100}
VIEW = {"blocks!": 100, "private_metadata": 3000, "callback_id": 255}
VIEWS = {"home": VIEW, "modal": VIEW | {"title!": 24, "submit": 24, "close": 24}}
BLOCKS: dict[str, dict[str, int]] = {
    "section": {"text": 3000, "fields": 10},
    "header": {"text!": 150},
    "context": {"elements!": 10},
    "actions": {"elements!": 25},
    "divider": {},
    "image": {"alt_text!": 2000, "title": 2000, "image_url": 3000},
    "input": {"label!": 2000, "hint": 2000},
    "markdown": {"text!": 12000},
    "table": {"rows!": 100},
}
ELEMENTS: dict[str, dict[str, int]] = {
    "button": {"text!": 75, "value": 2000, "url": 3000, "accessibility_label": 75},
    "overflow": {"options!": 5},
    "checkboxes": {"options!": 10},
    "radio_buttons": {"options!": 10},
    "static_select": SELECT,
    "multi_static_select": SELECT,
    "conversations_select": MENU,
    "multi_conversations_select": MENU,
    "channels_select": MENU,
    "multi_channels_select": MENU,
    "plain_text_input": MENU | {"initial_value": 3000},
    "number_input": MENU,
    "file_input": {},
}
DECORATIONS = {"mrkdwn": {"text!": 3000}, "plain_text": {"text!": 3000}, "image": BLOCKS["image"]}
INPUT_ONLY = {"plain_text_input", "number_input", "file_input"}
PLAIN_FIELDS = ("title", "submit", "close", "label", "hint", "placeholder")
FOREIGN_FLAGS = {"mrkdwn": "emoji", "plain_text": "verbatim"}
MESSAGE_BLOCKS, MESSAGE_CHARACTERS, VIEW_BYTES = 50, 13_200, 250_000


def objects_in(tree: Any) -> Iterator[Json]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from objects_in(branch)


def parts_of(block: Json) -> list[Json]:
    single = [block[key] for key in ("accessory", "element") if key in block]
    return [*block.get("elements", []), *single]


def controls_of(blocks: list[Json]) -> Iterator[tuple[Json, Json]]:
    """Each thing that can be clicked or filled in, with its block."""
    return ((block, part) for block in blocks for part in parts_of(block) if "action_id" in part)


def options_of(element: Json) -> list[Json]:
    groups = element.get("option_groups", [element])
    return [option for group in groups for option in group.get("options", [])]


def accept_message_blocks(blocks: list[Json]) -> list[Json]:
    if len(blocks) > MESSAGE_BLOCKS:
        raise SlackError("invalid_blocks", f"no more than {MESSAGE_BLOCKS} blocks")
    if problems := list(_block_problems(blocks, "message")):
        raise SlackError("invalid_blocks", *problems)
    texts = (part["text"] for part in objects_in(blocks) if isinstance(part.get("text"), str))
    if sum(map(len, texts)) > MESSAGE_CHARACTERS:
        raise SlackError("msg_blocks_too_long")
    return _with_ids(blocks)


def accept_view(view: Json, surface: str) -> Json:
    if view.get("type") != surface:
        raise SlackError("invalid_arguments", f"view/type must be {surface}")
    blocks = view.get("blocks", [])
    problems = [*_field_problems(view, VIEWS[surface], "view"), *_block_problems(blocks, surface)]
    has_input = any(block.get("type") == "input" for block in blocks)
    if surface == "modal" and has_input and "submit" not in view:
        problems.append("view/submit is required with an input block")
    if problems:
        raise SlackError("invalid_arguments", *problems)
    if len(json.dumps(view)) > VIEW_BYTES:
        raise SlackError("view_too_large")
    return view | {"blocks": _with_ids(blocks)}


def _with_ids(blocks: list[Json]) -> list[Json]:
    for block in blocks:
        block.setdefault("block_id", new_id(""))
        for part in parts_of(block):
            if part["type"] in ELEMENTS:
                part.setdefault("action_id", new_id(""))
    return blocks


def _field_problems(thing: Json, limits: dict[str, int], where: str) -> Iterator[str]:
    for key, most in (limits | {"block_id": 255, "action_id": 255}).items():
        name = key.rstrip("!")
        value = thing.get(name)
        if isinstance(value, dict):
            plain = name in PLAIN_FIELDS or thing.get("type") in ("button", "header")
            if plain and value.get("type") != "plain_text":
                yield f"{where}/{name} must be plain_text"
            value = value.get("text", "")
        elif value is not None and name in PLAIN_FIELDS:
            yield f"{where}/{name} must be a text object"
        if value is None:
            if key.endswith("!"):
                yield f"{where}/{name} is required"
        elif not isinstance(value, str | list):
            yield f"{where}/{name} has the wrong type"
        elif len(value) > most:
            yield f"{where}/{name} is longer than {most}"
        elif not value and name not in ("private_metadata", "initial_value", "blocks"):
            yield f"{where}/{name} is empty"


def _repeats(things: list[Json], key: str, where: str) -> Iterator[str]:
    values = [thing[key] for thing in things if key in thing]
    if len(values) != len(set(values)):
        yield f"{where} repeats a {key}"


def _block_problems(blocks: list[Json], surface: str) -> Iterator[str]:
    yield from _repeats(blocks, "block_id", "blocks")
    kinds = [block.get("type", "") for block in blocks]
    if kinds.count("table") > 1:
        yield "blocks hold more than one table"
    for index, (kind, block) in enumerate(zip(kinds, blocks, strict=True)):
        where = f"blocks/{index}"
        if kind not in BLOCKS or (kind in ("markdown", "table") and surface != "message"):
            yield f"{where}: a {kind} block is not supported in a {surface}"
            continue
        yield from _field_problems(block, BLOCKS[kind], where)
        yield from _shape_problems(block, where)
        yield from _repeats(parts_of(block), "action_id", where)
        for part in parts_of(block):
            yield from _element_problems(part, kind, surface, f"{where}/{part.get('type')}")


def _shape_problems(block: Json, where: str) -> Iterator[str]:
    kind = block["type"]
    if kind == "section" and not (isinstance(block.get("text"), dict) or block.get("fields")):
        yield f"{where} needs a text object or fields"
    if kind == "input" and "element" not in block:
        yield f"{where}/element is required"
    if kind == "image" and ("image_url" in block) == ("slack_file" in block):
        yield f"{where} needs either image_url or slack_file"
    if any(len(row) > 20 for row in block.get("rows", [])):
        yield f"{where} has more than 20 columns"
    for text in block.get("fields", []):
        yield from _field_problems(text, {"text!": 2000}, f"{where}/fields")
    for part in objects_in(block):
        if FOREIGN_FLAGS.get(part.get("type", "")) in part:
            yield f"{where}: emoji is only for plain_text, and verbatim only for mrkdwn"


def _element_problems(element: Json, block: str, surface: str, where: str) -> Iterator[str]:
    kind = element.get("type", "")
    decorates = block == "context" or (block == "section" and kind == "image")
    limits = (DECORATIONS if decorates else ELEMENTS).get(kind)
    misplaced = (kind in INPUT_ONLY and block != "input") or (kind, block) == ("button", "input")
    if limits is None or misplaced or (kind == "file_input" and surface != "modal"):
        yield f"{where} is not supported here"
        return
    yield from _field_problems(element, limits, where)
    if not 1 <= element.get("max_files", 1) <= 10:
        yield f"{where}/max_files must be 1 to 10"
    if element.get("style", "primary") not in ("primary", "danger"):
        yield f"{where}/style must be primary or danger"
    if "confirm" in element:
        confirm = {"title!": 100, "text!": 300, "confirm!": 30, "deny!": 30}
        yield from _field_problems(element["confirm"], confirm, f"{where}/confirm")
    yield from _option_problems(element, where)


def _option_problems(element: Json, where: str) -> Iterator[str]:
    options = options_of(element)
    if element["type"].endswith("static_select") and not options:
        yield f"{where}/options is required"
    for group in element.get("option_groups", []):
        yield from _field_problems(group, {"label!": 75, "options!": 100}, f"{where}/option_groups")
    for option in options:
        yield from _field_problems(option, OPTION, f"{where}/options")
    yield from _repeats(options, "value", f"{where}/options")
    if element.get("initial_options") == []:
        yield f"{where}/initial_options is empty"
    initial = element.get("initial_options", [element.get("initial_option")])
    if any(option and option not in options for option in initial):
        yield f"{where}: an initial option is not among the options"
