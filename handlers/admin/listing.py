"""`/nextbest datasets`, `unclear` and `status`. Only the person who asks sees the answer."""

from agent.datasets import Dataset
from agent.voice.usage import Meter
from handlers.admin import forms, tuning
from handlers.admin.channels import mentioned
from handlers.admin.drafts import Drafts
from handlers.admin.picking import NO_DATASETS, action_for, on_dataset
from handlers.routes import Gesture, Routes, Subcommand
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json
from handlers.slack.text import bold, fit, safe

TURN, TURN_STATUS, FORGET = "datasets_page", "status_page", "forget_unclear"
PER_PAGE = 10
NONE_OF_YOURS = (
    "No dataset has been given to a channel of yours. Join such a channel, or ask an admin."
)
MANAGE = {
    "channels": "Channels",
    "columns": "Columns",
    "refresh": "New version",
    "unclear": "Not understood",
    "delete": "Delete",
}
PARTS = {
    "socket": "connection to Slack",
    "redis": "Redis",
    "worker": "worker",
    "browser": "charts",
    "models": "language models",
}
WAITS_FOR = {"working": "being added", "asking": "needs an answer", "review": "needs confirming"}


def register(routes: Routes) -> None:
    routes.commands["datasets"] = Subcommand(_datasets, "the datasets that you can ask about")
    routes.commands["status"] = Subcommand(_status, "health, queue and tuning", admin_only=True)
    on_dataset(routes, "unclear", "the questions that I did not understand", _unclear)
    routes.on_click(TURN, _datasets)
    routes.on_click(TURN_STATUS, _status, admin_only=True)
    routes.on_click(FORGET, _forget, admin_only=True)


def heading(dataset: Dataset, admin: bool) -> str:
    version = dataset.current
    name = f" ({safe(dataset.name)})" * (dataset.name != dataset.title)
    facts = f"v{version.number} · {version.rows:,} rows · {version.created:%-d %b %Y}"
    if admin:
        facts += f" · {mentioned(dataset.channels) or 'no channel'}"
        facts += " · shared channels allowed" * dataset.allow_shared
    return f"{bold(dataset.title, 150)}{name}\n{facts}"


def manage_buttons(dataset: Dataset) -> list[Json]:
    buttons = [blocks.button(label, action_for(it), dataset.name) for it, label in MANAGE.items()]
    return blocks.actions(buttons)


def _page(gesture: Gesture) -> int:
    return int(gesture.value) if gesture.clicked else 0


async def _datasets(gesture: Gesture) -> None:
    services, page = gesture.services, _page(gesture)
    admin = await services.access.is_admin(gesture.user)
    datasets = await (
        services.catalog.all() if admin else services.access.datasets_of(gesture.user)
    )
    if not (shown := datasets[page * PER_PAGE :][:PER_PAGE]):
        await gesture.reply(NO_DATASETS if admin else NONE_OF_YOURS)
        return
    parts = []
    for dataset in shown:
        parts += [blocks.section(heading(dataset, admin)), *manage_buttons(dataset) * admin]
    parts += forms.pages(TURN, page, len(datasets), PER_PAGE)
    text = ", ".join(each.title for each in shown)
    await gesture.reply(Content(text, parts), replace=gesture.clicked)


async def _unclear(gesture: Gesture, dataset: Dataset) -> None:
    questions = await gesture.services.catalog.unclear(dataset.name).newest()
    lines = [f"• {fit(' '.join(each.split()), 300, safe)}" for each in questions]
    text = f"Questions about {dataset.title} that I did not understand, newest first"
    parts = [blocks.paragraph(f"I have no unclear questions about {dataset.title}.")]
    if questions:
        hint = "An alias or a description in `/nextbest columns` teaches me a new word at once."
        parts = [
            *blocks.sections([bold(text, 300), *lines]),
            blocks.context(hint),
            *blocks.actions([blocks.button("Clear the list", FORGET, dataset.name)]),
        ]
    await forms.present(gesture, forms.modal("Not understood", parts))


async def _forget(gesture: Gesture) -> None:
    dataset = await gesture.services.catalog.get(gesture.value)
    await gesture.services.catalog.unclear(dataset.name).clear()
    await _unclear(gesture, dataset)


async def _status(gesture: Gesture) -> None:
    services, page = gesture.services, _page(gesture)
    unwell = [PARTS.get(part, part) for part, well in (await services.health()).items() if not well]
    text = f"Not working on this replica: {', '.join(unwell)}." if unwell else "All is well."
    datasets, drafts = await services.catalog.all(), await Drafts(services).all()
    counts = f"Jobs in the queue: {await services.queue.waiting():,}. Datasets: {len(datasets):,}."
    uploads = [
        f"{safe(each.name)}: {WAITS_FOR.get(each.stage, each.stage)}"
        for each in drafts
        if each.name
    ]
    parts = blocks.sections([bold(text), counts, *blocks.within(uploads, 1500)])
    parts += [await _state(services, each) for each in datasets[page * PER_PAGE :][:PER_PAGE]]
    parts += forms.pages(TURN_STATUS, page, len(datasets), PER_PAGE)
    await gesture.reply(Content(f"{text} {counts}", parts), replace=gesture.clicked)


async def _state(services: Services, dataset: Dataset) -> Json:
    tuned, idle = await tuning.describe(services, dataset)
    usage = await Meter(services.redis).read(dataset.name)
    lines = [heading(dataset, admin=False), fit(tuned, 300, safe), safe(usage.describe())]
    again = blocks.button("Tune", tuning.TUNE, dataset.name) if idle else None
    return blocks.section("\n".join(lines), again)
