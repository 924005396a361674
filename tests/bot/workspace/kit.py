"""Small Block Kit and manifest builders for the tiny apps in these tests."""

import base64

import pytest
from slack_sdk.errors import SlackApiError

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
SCOPES = {
    *("app_mentions:read", "chat:write", "commands", "files:read", "files:write", "users:read"),
    *(f"{kind}:{right}" for kind in ("channels", "groups", "im") for right in ("read", "history")),
    "im:write",
}
EVENTS = {"app_mention", "app_home_opened", "message.channels", "message.groups", "message.im"}


def manifest(without=()):
    command = {"command": "/nextbest", "description": "Manage datasets", "usage_hint": "help"}
    return {
        "display_information": {"name": "Nextbest"},
        "features": {"slash_commands": [command]},
        "oauth_config": {"scopes": {"bot": SCOPES - set(without)}},
        "settings": {"event_subscriptions": {"bot_events": EVENTS - set(without)}},
    }


async def refusal(call):
    with pytest.raises(SlackApiError) as caught:
        await call
    return caught.value.response["error"]


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text, **more):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}, **more}


def button(label, action_id="go", **more):
    return {"type": "button", "text": plain(label), "action_id": action_id, **more}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def menu(kind, *labels, action_id="pick", **more):
    options = [{"text": plain(label), "value": label.lower()} for label in labels]
    return {"type": kind, "action_id": action_id, "options": options, **more}


def field(label, element, **more):
    block = {"type": "input", "block_id": label.lower(), "label": plain(label)}
    return block | {"element": {"action_id": "pick"} | element, **more}


def modal(title, *blocks, **more):
    frame = {"type": "modal", "title": plain(title), "submit": plain("Save")}
    return frame | {"callback_id": title.lower(), "blocks": list(blocks), **more}


def picture(file_id):
    return {"type": "image", "alt_text": "A chart", "slack_file": {"id": file_id}}


async def upload(client, name="chart.png", content=PNG, **more):
    return (await client.files_upload_v2(file=content, filename=name, **more))["file"]["id"]
