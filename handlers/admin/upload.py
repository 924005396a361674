"""The ways in: `/nextbest onboard`, `/nextbest refresh`, and a file attached to a message."""

import asyncio

from agent.datasets import Dataset
from handlers.access import is_direct
from handlers.admin import forms, messages
from handlers.admin.channels import WHO
from handlers.admin.drafts import Draft, Drafts, Source
from handlers.admin.forms import Submission, field
from handlers.admin.picking import on_dataset
from handlers.conversation.answerer import ATTACHED
from handlers.conversation.datasets import named
from handlers.jobs import Job, Work
from handlers.routes import UNEXPECTED, Gesture, Routes, Subcommand
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json
from handlers.slack.downloads import SlackFile
from onboarding.onboarder import LONGEST_NAME, check_name
from storage.queue import Ending
from tools.refusal import Refusal, blaming

ADD, SET_UP = "add_dataset", "set_up_draft"
NEW_FORM, REFRESH_FORM, REPLACE_FORM = "new_dataset", "refresh_dataset", "replace_files"
ONE_FILE = {"type": "file_input", "max_files": 1}
TABLE_HINT = (
    "CSV, Excel or Parquet, with a row for each customer: what was done, and what happened. "
    "If it is too large for this form, attach it to a message to me and say “onboard”."
)


def register(routes: Routes) -> None:
    services = routes.services

    async def abandon(job: Job, ending: Ending) -> None:
        if ending == "failed":
            await services.poster.post(job.place, blocks.words(UNEXPECTED), f"{job.id}:failed")

    summary = "add a table as a dataset"
    routes.commands["onboard"] = Subcommand(_open_new, summary, "[name]", admin_only=True)
    routes.on_click(ADD, _open_new, admin_only=True)
    routes.on_click(SET_UP, _open_attached, admin_only=True)
    routes.on_click(messages.REPLACE, _open_replace, admin_only=True)
    on_dataset(routes, "refresh", "make a new version from newer data", _open_refresh)
    routes.work[ATTACHED] = Work(lambda job: _attached(services, job), abandon)
    forms.on_submit(routes, NEW_FORM, _submit_new)
    forms.on_submit(routes, REFRESH_FORM, _submit_refresh)
    forms.on_submit(routes, REPLACE_FORM, _submit_replace)


def _file_fields(table_hint: str = "") -> list[Json]:
    """The table is optional where `table_hint` says what leaving it out means."""
    hint = "A .yml file that says what the columns mean. Without one, I propose and you confirm."
    return [
        field("table", "Table", ONE_FILE, table_hint or TABLE_HINT, optional=bool(table_hint)),
        field("described", "Metadata file", ONE_FILE, "A .yml file." if table_hint else hint),
    ]


async def _naming_fields(gesture: Gesture, name: str) -> list[Json]:
    channel = gesture.channel
    here = channel and not is_direct(channel)
    chosen = [channel] if here and await gesture.services.access.is_internal(channel) else []
    name_hint = "By default, the file’s name. An existing dataset’s name makes a new version of it."
    return [
        field("name", "Name", forms.text_box(name, most=LONGEST_NAME), name_hint),
        field("channels", "Channels", forms.channel_picker(chosen), WHO, optional=False),
    ]


async def _open_new(gesture: Gesture) -> None:
    parts = [*_file_fields(), *await _naming_fields(gesture, gesture.value)]
    await forms.present(gesture, forms.modal(messages.TITLE, parts, NEW_FORM, "Read it"))


async def _attached(services: Services, job: Job) -> None:
    tables = [Source(file=file) for file in job.files if file.is_table]
    described = [Source(file=file) for file in job.files if file.is_metadata]
    if len(tables) != 1 or len(described) > 1:
        raise Refusal("Attach one table, and one metadata file at most, to the same message.")
    drafts, id = Drafts(services), forms.digest(job.id)
    if not await drafts.records.get(id):
        private = is_direct(job.place.channel)
        place = job.place if private else await services.poster.direct(job.user)
        metadata = next(iter(described), None)
        await drafts.save(Draft(id=id, place=place, table=tables[0], described=metadata))
    text = f"I can make {tables[0].file.name} a dataset, or a new version of one."
    button = blocks.button("Set it up", SET_UP, id, style="primary")
    content = Content(text, [blocks.paragraph(text), *blocks.actions([button])])
    # In a DM, this message goes on to show the progress.
    await services.poster.post(job.place, content, id if is_direct(job.place.channel) else job.id)


async def _open_attached(gesture: Gesture) -> None:
    draft = await Drafts(gesture.services).editable(gesture.value)
    parts = await _naming_fields(gesture, draft.name or _file_name(draft))
    view = forms.modal(messages.TITLE, parts, NEW_FORM, "Read it", draft=draft.id)
    await forms.present(gesture, view)


async def _submit_new(form: Submission) -> Json:
    services, drafts = form.services, Drafts(form.services)
    if "draft" in form.state:
        draft = await drafts.editable(form.state["draft"])
    else:
        draft = Draft(place=await services.poster.direct(form.user))
        _take_files(draft, form)
    name = form.values["name"] or _file_name(draft)
    with blaming("name"):
        check_name(name)
    existing = named(name, await services.catalog.all())
    draft.name, draft.confirmed = existing.name if existing else name, False
    draft.channels = [each for each in form.values["channels"] if not is_direct(each)]
    return await start(form, draft)


async def _open_refresh(gesture: Gesture, dataset: Dataset) -> None:
    text = (
        f"This makes version {dataset.current.number + 1} of {dataset.title}, with the answers "
        "given last time. Threads keep the version that they began with."
    )
    review = forms.many_of({"yes": "Let me change the answers first"}, [])
    parts = [
        blocks.paragraph(text),
        *_file_fields("Leave it empty to use the same table again."),
        field("review", "Before fitting", review),
    ]
    view = forms.modal("New version", parts, REFRESH_FORM, "Read it", dataset=dataset.name)
    await forms.present(gesture, view)


async def _submit_refresh(form: Submission) -> Json:
    dataset = await form.services.catalog.get(form.state["dataset"])
    place, confirmed = await form.services.poster.direct(form.user), not form.values["review"]
    draft = Draft(place=place, name=dataset.name, refreshes=True, confirmed=confirmed)
    _take_files(draft, form)
    return await start(form, draft)


async def _open_replace(gesture: Gesture) -> None:
    draft = await Drafts(gesture.services).editable(gesture.value)
    parts = _file_fields("Leave it empty to keep the one that I have.")
    if draft.described:
        without = forms.many_of({"yes": f"Go on without {draft.described.file.name}"}, [])
        parts.append(field("without", "Or", without))
    view = forms.modal("Replace a file", parts, REPLACE_FORM, "Read it", draft=draft.id)
    await forms.present(gesture, view)


async def _submit_replace(form: Submission) -> Json:
    draft = await Drafts(form.services).editable(form.state["draft"])
    before = [draft.table, draft.described]
    if form.values.get("without") or form.values["described"]:
        draft.described, draft.metadata, draft.answered = None, None, []
    _take_files(draft, form)
    draft.survey, draft.sheet, draft.confirmed = None, None, False
    view = await start(form, draft)
    for source in before:
        if source and source.stored and source not in (draft.table, draft.described):
            await asyncio.to_thread(form.services.library.files.delete, source.stored)
    return view


def _take_files(draft: Draft, form: Submission) -> None:
    for id in ("table", "described"):
        for entry in form.values[id] or []:
            file = SlackFile.model_validate(entry)
            if file.is_metadata != (id == "described"):
                raise Refusal("The table goes under Table, and a .yml file under Metadata.", id)
            setattr(draft, id, Source(file=file))


def _file_name(draft: Draft) -> str:
    name = draft.table.file.name.removesuffix(".gz") if draft.table else ""
    return (name.rpartition(".")[0] or name)[:LONGEST_NAME].strip()


async def start(form: Submission, draft: Draft) -> Json:
    await Drafts(form.services).start(draft, form.user, form.view_id)
    return messages.waiting(draft, [])
