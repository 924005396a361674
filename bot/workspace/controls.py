"""What a person entered into a control, in the shape that Slack reports it to the app.

An entry is a string or a list of them: typed text, option values, channel ids or file ids.
"""

from typing import Any

from bot.workspace.blocks import controls_of, options_of
from bot.workspace.records import Json, SlackError, View
from bot.workspace.state import State

REPORTED_AS = {
    "plain_text_input": "value",
    "number_input": "value",
    "static_select": "selected_option",
    "radio_buttons": "selected_option",
    "multi_static_select": "selected_options",
    "checkboxes": "selected_options",
    "multi_conversations_select": "selected_conversations",
    "file_input": "files",
}


def takes_many(element: Json) -> bool:
    return REPORTED_AS[element["type"]].endswith("s")


def initial_entry(element: Json) -> Any:
    key = REPORTED_AS.get(element["type"], "").removeprefix("selected_")
    initial = element.get(f"initial_{key}")
    if initial and key == "options":
        return [option["value"] for option in initial]
    return initial["value"] if initial and key == "option" else initial


def current_entry(view: View, block: Json, element: Json) -> Any:
    """What was entered, unless an update has since taken that option away."""
    entry = view.entered.get((block["block_id"], element["action_id"]), initial_entry(element))
    offered = {option["value"] for option in options_of(element)}
    if entry and offered and not offered >= set(entry if takes_many(element) else [entry]):
        return initial_entry(element)
    return entry


def report(element: Json, entry: Any, state: State) -> Json:
    if element["type"] == "button":
        return {key: element[key] for key in ("type", "text", "value", "style") if key in element}
    key, many = REPORTED_AS[element["type"]], takes_many(element)
    entries = (entry if many else [entry]) if entry else []
    if "option" in key:
        options = {option["value"]: option for option in options_of(element)}
        if not options.keys() >= set(entries):
            raise SlackError("option_not_found")
        entries = [options[value] for value in entries]
    elif key == "files":
        entries = [state.files[file_id].as_slack(state.url) for file_id in entries]
    return {"type": element["type"], key: entries if many else next(iter(entries), None)}


def report_view(view: View, state: State) -> Json:
    values: dict[str, Json] = {}
    for block, element in controls_of(view.body["blocks"]):
        if element["type"] != "button":
            reported = report(element, current_entry(view, block, element), state)
            values.setdefault(block["block_id"], {})[element["action_id"]] = reported
    return view.as_slack() | {"state": {"values": values}}


def form_errors(view: View) -> dict[str, str]:
    """What Slack's client objects to before the app hears of a submission."""
    errors = {}
    for block, element in controls_of(view.body["blocks"]):
        if block["type"] != "input":
            continue
        entry = current_entry(view, block, element)
        most = element.get("max_files", 10) if element["type"] == "file_input" else 3000
        most = element.get("max_length") or most
        if not entry and not block.get("optional"):
            errors[block["block_id"]] = "Please complete this required field."
        elif entry and len(entry) > most:
            errors[block["block_id"]] = f"This field takes at most {most}."
    return errors
