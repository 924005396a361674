"""Block Kit's rules: what Slack accepts in a message, a modal or a Home tab.

Only what Nextbest sends is modelled. The rest is refused, so that nothing passes unchecked.
"""

import json
from collections.abc import Iterator
from typing import Any

from bot.workspace.records import Json, SlackError, new_id

# For each type, the most characters or items that a field may hold. `!` marks a required field.
OPTION = {"text!": 75, "value!": 150, "description": 75}
MENU = {"placeholder": 150}
SELECT = MENU | {"options!": 100}
VIEW = {"blocks!": 100, "private_metadata": 3000, "callback_id": 255}
VIEWS = {"home": VIEW, "modal": VIEW | {"title!": 24, "submit": 24, "close": 24}}
BLOCKS: dict[str, dict[str, int]] = {
    "section": {"text!": 3000},
    "header": {"text!": 150},
    "context": {"elements!": 10},
    "actions": {"elements!": 25},
    "divider": {},
    "image": {"alt_text!": 2000, "title": 2000},
    "input": {"label!": 2000, "hint": 2000},
}
ELEMENTS: dict[str, dict[str, int]] = {
    "button": {"text!": 75, "value": 2000},
    "checkboxes": {"options!": 10},
    "radio_buttons": {"options!": 10},
    "static_select": SELECT,
    "multi_static_select": SELECT,
    "multi_conversations_select": MENU,
    "plain_text_input": MENU | {"initial_value": 3000},
    "number_input": MENU,
    "file_input": {},
}
TEXTS = {"mrkdwn": {"text!": 3000}, "plain_text": {"text!": 3000}}
UNMODELLED = {
    *("clear_on_close", "confirm", "dispatch_action", "fields", "image_url", "notify_on_close"),
    *("option_groups", "url"),
}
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
    return list(element.get("options", []))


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
    yield from (f"{where}/{key} is not modelled here" for key in thing if key in UNMODELLED)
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
    for index, block in enumerate(blocks):
        kind, where = block.get("type", ""), f"blocks/{index}"
        if kind not in BLOCKS:
            yield f"{where}: a {kind} block is not modelled here"
            continue
        yield from _field_problems(block, BLOCKS[kind], where)
        yield from _shape_problems(block, where)
        yield from _repeats(parts_of(block), "action_id", where)
        for part in parts_of(block):
            yield from _element_problems(part, kind, surface, f"{where}/{part.get('type')}")


def _shape_problems(block: Json, where: str) -> Iterator[str]:
    kind = block["type"]
    if kind == "section" and not isinstance(block.get("text"), dict):
        yield f"{where} needs a text object"
    if kind == "input" and "element" not in block:
        yield f"{where}/element is required"
    if kind == "image" and "slack_file" not in block:
        yield f"{where}/slack_file is required"
    for part in objects_in(block):
        if FOREIGN_FLAGS.get(part.get("type", "")) in part:
            yield f"{where}: emoji is only for plain_text, and verbatim only for mrkdwn"


def _element_problems(element: Json, block: str, surface: str, where: str) -> Iterator[str]:
    kind = element.get("type", "")
    limits = (TEXTS if block == "context" else ELEMENTS).get(kind)
    misplaced = (kind in INPUT_ONLY and block != "input") or (kind, block) == ("button", "input")
    if limits is None or misplaced or (kind == "file_input" and surface != "modal"):
        yield f"{where} is not supported here"
        return
    yield from _field_problems(element, limits, where)
    if not 1 <= element.get("max_files", 1) <= 10:
        yield f"{where}/max_files must be 1 to 10"
    if element.get("style", "primary") not in ("primary", "danger"):
        yield f"{where}/style must be primary or danger"
    yield from _option_problems(element, where)


def _option_problems(element: Json, where: str) -> Iterator[str]:
    options = options_of(element)
    for option in options:
        yield from _field_problems(option, OPTION, f"{where}/options")
    yield from _repeats(options, "value", f"{where}/options")
    if element.get("initial_options") == []:
        yield f"{where}/initial_options is empty"
    initial = element.get("initial_options", [element.get("initial_option")])
    if any(option and option not in options for option in initial):
        yield f"{where}: an initial option is not among the options"
