"""Modals: their fields, and what was entered in them. Only admins may submit one."""

import json
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from slack_bolt.async_app import AsyncAck

from handlers.routes import UNEXPECTED, Gesture, Routes
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import MOST_OPTIONS, Json, option, plain
from handlers.slack.client import SLACK_FAILURES, error_code
from tools.refusal import Refusal

log = logging.getLogger(__name__)

MOST_RADIO_BUTTONS = 10
LONGEST_ENTRY = 3000
ACK_SECONDS = 0.5  # a job waits for the ack of its form, which would replace what the job has drawn


@dataclass(frozen=True)
class Submission:
    user: str
    view_id: str
    state: Json  # what `modal` was given to carry
    values: Json  # by field: text, an option's value, or a list. Only the fields on show
    services: Services


def modal(title: str, parts: list[Json], form: str = "", submit: str = "", **state: Any) -> Json:
    view = {"type": "modal", "title": plain(title, 24), "blocks": parts}
    view |= {"private_metadata": json.dumps(state), "close": plain("Cancel" if form else "Close")}
    return view | {"callback_id": form, "submit": plain(submit, 24)} if form else view


def notice(text: str, title: str = "Nextbest") -> Json:
    return modal(title, [blocks.paragraph(text)])


def digest(*names: str) -> str:
    """Stands for names where Block Kit has no room for them."""
    return sha256(json.dumps(names).encode()).hexdigest()[:16]


def state_of(view: Json) -> Json:
    return dict(json.loads(view.get("private_metadata") or "{}"))


def field(id: str, label: str, element: Json, hint: str = "", *, optional: bool = True) -> Json:
    block = {"type": "input", "block_id": id, "label": plain(label, 2000), "optional": optional}
    block["element"] = element | {"action_id": id}
    return block | {"hint": plain(hint, 2000)} if hint else block


def text_box(value: str = "", *, multiline: bool = False, most: int = LONGEST_ENTRY) -> Json:
    box = {"type": "plain_text_input", "multiline": multiline, "max_length": most}
    return box | {"initial_value": value[:most]} if value else box


def number_box(value: float | None, *, whole: bool = False) -> Json:
    box: Json = {"type": "number_input", "is_decimal_allowed": not whole}
    return box if value is None else box | {"initial_value": f"{value:.15g}"}


def one_of(labels: Mapping[str, str], chosen: str | None, *, menu: bool = False) -> Json:
    """`labels` are by value."""
    kind = "static_select" if menu or len(labels) > MOST_RADIO_BUTTONS else "radio_buttons"
    options = {value: option(labels[value], value) for value in list(labels)[:MOST_OPTIONS]}
    element = {"type": kind, "options": list(options.values())}
    return element | {"initial_option": options[chosen]} if chosen in options else element


def many_of(labels: Mapping[str, str], chosen: Iterable[str], kind: str = "checkboxes") -> Json:
    options = {value: option(label, value) for value, label in labels.items()}
    initial = [options[value] for value in chosen]
    element = {"type": kind, "options": list(options.values())}
    return element | {"initial_options": initial} if initial else element


def numbered(labels: Iterable[str]) -> dict[str, str]:
    """Options by position, since an option's value is too short for a column's name."""
    return {str(number): label for number, label in enumerate(labels)}


def channel_picker(chosen: Sequence[str]) -> Json:
    menu = {"type": "multi_conversations_select", "filter": {"include": ["public", "private"]}}
    return menu | {"initial_conversations": list(chosen)} if chosen else menu


def pages(action_id: str, page: int, count: int, per_page: int) -> list[Json]:
    """Buttons whose value is the page to turn to. No blocks if one page holds everything."""
    last = (count - 1) // per_page
    turns = [("Previous", page - 1), ("Next", page + 1)]
    buttons = [
        blocks.button(label, f"{action_id}:{label}", str(to))
        for label, to in turns
        if 0 <= to <= last
    ]
    if last > 1:
        starts = range(0, count, per_page)
        spans = numbered(f"{start + 1:,} to {min(start + per_page, count):,}" for start in starts)
        options = [option(label, value) for value, label in spans.items()]
        buttons.append(blocks.select("Go to", f"{action_id}:menu{page}", options))
    return blocks.actions(buttons)


async def present(gesture: Gesture, view: Json, *, over: bool = False) -> str:
    """Open a modal, or turn the open one into it, or with `over`, lay it on top. Returns its id."""
    slack, below = gesture.services.slack, gesture.body.get("view") or {}
    if below.get("type") != "modal":
        shown = await slack.views_open(trigger_id=gesture.trigger_id, view=view)
    elif over:
        shown = await slack.views_push(trigger_id=gesture.trigger_id, view=view)
    else:
        shown = await slack.views_update(view_id=below["id"], view=view)
    return str(shown["view"]["id"])


async def redraw(services: Services, view_id: str, view: Json) -> None:
    """Unless it has been closed."""
    try:
        await services.slack.views_update(view_id=view_id, view=view)
    except SLACK_FAILURES as failure:
        if error_code(failure) != "not_found":
            log.warning("form update failed", exc_info=True)


def on_submit(
    routes: Routes, form: str, handle: Callable[[Submission], Awaitable[Json | None]]
) -> None:
    """`handle` returns the next view, or None to close. A refusal shows under its `parameter`."""

    async def submitted(ack: AsyncAck, body: Json, view: Json) -> None:
        user, values = body["user"]["id"], _values(view)
        try:
            await routes.services.access.require_admin(user)
            after = await handle(
                Submission(user, view["id"], state_of(view), values, routes.services)
            )
        except Refusal as refusal:
            if refusal.parameter in values:
                await ack(response_action="errors", errors={refusal.parameter: str(refusal)})
                return
            after = notice(str(refusal))
        except Exception:
            log.exception("form failed")
            after = notice(UNEXPECTED)
        await (ack(response_action="update", view=after) if after else ack())

    routes.app.view(form)(submitted)


def _values(view: Json) -> Json:
    entered = view["state"]["values"]
    fields = [block["block_id"] for block in view["blocks"] if block["type"] == "input"]
    return {id: _value(entered.get(id, {}).get(id, {})) for id in fields}


def _value(entry: Json) -> Any:
    if chosen := entry.get("selected_option"):
        return chosen["value"]
    if several := entry.get("selected_options"):
        return [each["value"] for each in several]
    typed = (entry.get("value") or "").strip()
    return entry.get("files") or entry.get("selected_conversations") or typed or None
