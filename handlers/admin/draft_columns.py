"""A draft's columns, page by page, with a form for each one's type and description."""

from collections.abc import Awaitable, Callable

from handlers.admin import forms
from handlers.admin.columns import PER_PAGE, column_lines, find_column, read_aliases, wording_fields
from handlers.admin.drafts import Draft, Drafts
from handlers.admin.forms import Submission
from handlers.admin.messages import TYPES
from handlers.routes import Gesture, Routes
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Json
from handlers.slack.text import bold
from onboarding.metadata import Key
from tools.table import ColumnType

LIST_COLUMNS, TURN, EDIT, FORM = "draft_columns", "draft_page", "draft_column", "draft_column"
USES = {
    "checked": "If the checks find nothing against it",
    "kept": "Yes: it was known before the action",
    "dropped": "No, leave it out",
}
USE_OF = {None: "checked", True: "kept", False: "dropped"}


def register(routes: Routes, first_view: Callable[[Services, Draft], Awaitable[Json]]) -> None:
    """`first_view` is the form under the list, which shows the types too."""

    async def submit(form: Submission) -> None:
        draft, state = await _save(form), form.state
        listed = _page(draft, state["page"], state["first"])
        await forms.redraw(form.services, state["list"], listed)
        await forms.redraw(form.services, state["first"], await first_view(form.services, draft))

    routes.on_click(LIST_COLUMNS, _open, admin_only=True)
    routes.on_click(TURN, _turn, admin_only=True)
    routes.on_click(EDIT, _edit, admin_only=True)
    forms.on_submit(routes, FORM, submit)


def types_of(draft: Draft) -> dict[str, ColumnType]:
    survey, metadata = draft.read()
    return {
        name: metadata.column(name).type or kind for name, kind in survey.proposal.types.items()
    }


def left_out(draft: Draft) -> dict[str, str]:
    """Each column that will be, and why."""
    survey, metadata = draft.read()
    said = {name: metadata.column(name).include for name in survey.columns}
    proposed = {
        name: f"it {why}" for name, why in survey.proposal.ignored.items() if not said[name]
    }
    return proposed | {name: "as you asked" for name in said if said[name] is False}


def _page(draft: Draft, page: int, first: str) -> Json:
    (survey, metadata), types = draft.read(), types_of(draft)
    parts, reasons = [], left_out(draft)
    for name in survey.columns[page * PER_PAGE :][:PER_PAGE]:
        given, why = metadata.column(name), reasons.get(name)
        facts = [TYPES[types[name]], *([f"to be left out: {why}"] if why else [])]
        lines = column_lines(name, facts, given.description, given.aliases)
        parts.append(blocks.section(lines, blocks.button("Edit", EDIT, forms.digest(name))))
    parts += forms.pages(TURN, page, len(types), PER_PAGE)
    return forms.modal("Types and descriptions", parts, draft=draft.id, page=page, first=first)


async def _open(gesture: Gesture) -> None:
    draft = await Drafts(gesture.services).editable(gesture.value)
    await forms.present(gesture, _page(draft, 0, gesture.body["view"]["id"]), over=True)


async def _turn(gesture: Gesture) -> None:
    state = forms.state_of(gesture.body["view"])
    draft = await Drafts(gesture.services).editable(state["draft"])
    await forms.present(gesture, _page(draft, int(gesture.value), state["first"]))


async def _edit(gesture: Gesture) -> None:
    below = gesture.body["view"]
    state = forms.state_of(below) | {"list": below["id"], "column": gesture.value}
    draft = await Drafts(gesture.services).editable(state["draft"])
    survey, metadata = draft.read()
    name = find_column(gesture.value, survey.columns)
    given, kind = metadata.column(name), forms.one_of(TYPES, types_of(draft)[name])
    parts = [
        blocks.section(bold(name)),
        forms.field("type", "Type", kind, optional=False),
        *wording_fields(given.description, given.aliases),
        forms.field("unit", "Unit", forms.text_box(given.unit, most=30), "Such as $ or months."),
    ]
    if name not in (metadata.action, metadata.outcome):
        use, hint = forms.one_of(USES, USE_OF[given.include]), "Contact details are never used."
        parts.append(forms.field("use", "Use it?", use, hint, optional=False))
    await forms.present(gesture, forms.modal("Column", parts, FORM, "Save", **state), over=True)


async def _save(form: Submission) -> Draft:
    drafts, values = Drafts(form.services), form.values
    draft = await drafts.editable(form.state["draft"])
    survey, metadata = draft.read()
    name = find_column(form.state["column"], survey.columns)
    taken = {other: metadata.column(other).aliases for other in survey.columns}
    said = {key: values[key] for key in ("description", "unit")}
    said["aliases"] = read_aliases(values, name, taken)
    # A proposed type comes from a sample, so only a changed one is declared.
    if values["type"] != types_of(draft)[name]:
        said["type"] = values["type"]
    if (use := values.get("use")) and use != USE_OF[metadata.column(name).include]:
        said["include"] = None if use == "checked" else use == "kept"
        if "kept" in (use, USE_OF[metadata.column(name).include]):
            said["after_action"] = False if use == "kept" else None
    answers: dict[Key, object] = {("columns", name, key): value for key, value in said.items()}
    draft.metadata = metadata.answered(answers)
    await drafts.save(draft)
    return draft
