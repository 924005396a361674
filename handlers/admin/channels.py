"""Where a dataset answers."""

from slack_sdk.errors import SlackApiError

from agent.datasets import Dataset
from handlers.access import is_direct
from handlers.admin import forms
from handlers.admin.forms import Submission
from handlers.admin.picking import on_dataset
from handlers.routes import Gesture, Routes
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Json
from handlers.slack.text import bold

FORM = "dataset_channels"
MOST_NAMED = 20
WHO = "Everyone in these channels can ask about it, there and by direct message."


def register(routes: Routes) -> None:
    on_dataset(routes, "channels", "choose where a dataset answers", _open)
    forms.on_submit(routes, FORM, _submit)


def mentioned(channels: list[str]) -> str:
    more = len(channels) - MOST_NAMED
    return ", ".join(f"<#{each}>" for each in channels[:MOST_NAMED]) + f" and {more} more" * (
        more > 0
    )


async def channel_lines(services: Services, dataset: Dataset) -> list[str]:
    """Markup that says where it answers, and what stands in the way elsewhere."""
    answering, absent, shared = list[str](), list[str](), list[str]()
    for channel in dataset.channels:
        if not await _joined(services, channel):
            absent.append(channel)
        elif not dataset.allow_shared and not await services.access.is_internal(channel):
            shared.append(channel)
        else:
            answering.append(channel)
    lines = {
        f"It answers in {mentioned(answering)}, and to members by direct message.": answering,
        f"I am not in {mentioned(absent)} yet. Run `/invite @Nextbest` there.": absent,
        f"It stays silent in {mentioned(shared)}, shared with another organisation. "
        "To allow that, see `/nextbest channels`.": shared,
        "It answers nowhere until you give it a channel.": not dataset.channels,
    }
    return [line for line, applies in lines.items() if applies]


async def _joined(services: Services, channel: str) -> bool:
    try:
        info = await services.slack.conversations_info(channel=channel)
    except SlackApiError:
        return False
    return bool((info["channel"] or {}).get("is_member"))


async def _open(gesture: Gesture, dataset: Dataset) -> None:
    allow = forms.many_of({"yes": "Answer there too"}, ["yes"] * dataset.allow_shared)
    warning = "People outside your organisation could then ask about this data, and read answers."
    parts = [
        blocks.section(bold(dataset.title)),
        forms.field("channels", "Channels", forms.channel_picker(dataset.channels), WHO),
        forms.field("shared", "If one is shared with another organisation", allow, warning),
    ]
    await forms.present(gesture, forms.modal("Channels", parts, FORM, "Save", dataset=dataset.name))


async def _submit(form: Submission) -> Json:
    def change(dataset: Dataset) -> None:
        dataset.channels = [each for each in form.values["channels"] or [] if not is_direct(each)]
        dataset.allow_shared = bool(form.values["shared"])

    dataset = await form.services.catalog.change(form.state["dataset"], change)
    lines = [bold(f"Saved {dataset.title}."), *await channel_lines(form.services, dataset)]
    return forms.modal("Channels", blocks.sections(lines))
