"""`/nextbest columns`: a dataset's columns, with their descriptions, aliases and switches."""

from collections.abc import Iterable, Mapping, Sequence

from agent.datasets import ColumnEdit, Dataset
from handlers.admin import forms
from handlers.admin.forms import Submission
from handlers.admin.messages import TYPES
from handlers.admin.picking import on_dataset
from handlers.routes import Gesture, Routes
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Json
from handlers.slack.text import bold, fit, safe
from onboarding.spelling import fold, quoted
from tools.refusal import Refusal
from tools.table import Column, Schema

TURN, SWITCH, EDIT, FORM = "columns_page", "switch_column", "edit_column", "edit_column"
PER_PAGE = 20
ROLES = {
    "action": "the action",
    "outcome": "the outcome",
    "covariate": "adjusted for",
    "after_action": "known only after the action",
    "ignored": "left out",
}
ABOUT = "A column that is off is hidden from questions and rules, but still adjusted for."


def register(routes: Routes) -> None:
    on_dataset(routes, "columns", "describe columns, and turn them on or off", _open)
    routes.on_click(TURN, _turn, admin_only=True)
    routes.on_click(SWITCH, _switch, admin_only=True)
    routes.on_click(EDIT, _edit, admin_only=True)
    forms.on_submit(routes, FORM, _submit)


def column_lines(name: str, facts: list[str], description: str, aliases: Sequence[str]) -> str:
    lines = [description, f"Also called {', '.join(aliases)}" if aliases else ""]
    said = [fit(line, 500, safe) for line in lines if line]
    return "\n".join([f"{bold(name, 200)}  {safe(' · '.join(facts))}", *said])


def wording_fields(description: str, aliases: Sequence[str]) -> list[Json]:
    hint = "Other names that people use for it, with commas between."
    return [
        forms.field("description", "Description", forms.text_box(description)),
        forms.field("aliases", "Aliases", forms.text_box(", ".join(aliases)), hint),
    ]


def read_aliases(values: Json, name: str, taken: Mapping[str, Sequence[str]]) -> list[str]:
    """`taken` has every column's aliases."""
    aliases = list(
        dict.fromkeys(filter(None, map(str.strip, (values["aliases"] or "").split(","))))
    )
    owners = {fold(it): other for other in taken if other != name for it in [other, *taken[other]]}
    for alias in aliases:
        if owner := owners.get(fold(alias)):
            raise Refusal(f"{quoted(alias)} already means the column {quoted(owner)}.", "aliases")
    return aliases


def find_column(digest: str, names: Iterable[str]) -> str:
    for name in names:
        if forms.digest(name) == digest:
            return name
    raise Refusal("That column is no longer in the table. Open the list again.")


async def _schema(services: Services, name: str) -> Schema:
    dataset = await services.catalog.get(name)
    return await services.onboarder.schema(dataset, dataset.current)


async def _page(services: Services, name: str, page: int) -> Json:
    schema = await _schema(services, name)
    order = {"action": 0, "outcome": 1, "ignored": 3}
    columns = sorted(schema.columns.values(), key=lambda each: order.get(each.role, 2))
    parts = [blocks.section(f"{bold(schema.title, 200)} has {len(columns):,} columns.")]
    parts.append(blocks.context(ABOUT))
    parts += [part for each in columns[page * PER_PAGE :][:PER_PAGE] for part in _row(each)]
    parts += forms.pages(TURN, page, len(columns), PER_PAGE)
    return forms.modal("Columns", parts, dataset=name, page=page)


def _row(column: Column) -> list[Json]:
    id = forms.digest(column.name)
    facts = [TYPES[column.type], ROLES[column.role], *["never in a rule"] * column.protected]
    lines = column_lines(column.name, facts, column.description, column.aliases)
    if column.role == "ignored":
        return [blocks.section(lines)]
    row = [blocks.section(lines, blocks.button("Edit", EDIT, id))]
    if column.role not in ("action", "outcome"):
        switch = forms.many_of({id: f"Use {column.name}"}, [] if column.hidden else [id])
        # Slack keeps what was ticked while the ids stay the same, whatever has been saved.
        ids = {"block_id": f"{id}:{column.hidden}"}
        row.append(
            {"type": "actions", "elements": [switch | {"action_id": f"{SWITCH}:{id}"}]} | ids
        )
    return row


async def _open(gesture: Gesture, dataset: Dataset) -> None:
    # Loading a large study can outlast the three seconds that a modal has to open in.
    view_id = await forms.present(gesture, forms.notice("Loading…", "Columns"))
    await forms.redraw(gesture.services, view_id, await _page(gesture.services, dataset.name, 0))


async def _turn(gesture: Gesture) -> None:
    name = forms.state_of(gesture.body["view"])["dataset"]
    await forms.present(gesture, await _page(gesture.services, name, int(gesture.value)))


async def _change(services: Services, name: str, column: str, **changes: object) -> None:
    def change(dataset: Dataset) -> None:
        dataset.edits[column] = dataset.edits.get(column, ColumnEdit()).model_copy(update=changes)

    await services.catalog.change(name, change)


async def _switch(gesture: Gesture) -> None:
    services, action = gesture.services, gesture.body["actions"][0]
    state = forms.state_of(gesture.body["view"])
    schema = await _schema(services, state["dataset"])
    column = find_column(action["action_id"].partition(":")[2], schema.columns)
    await _change(services, state["dataset"], column, hidden=not action.get("selected_options"))
    await forms.present(gesture, await _page(services, state["dataset"], state["page"]))


async def _edit(gesture: Gesture) -> None:
    below = gesture.body["view"]
    state = forms.state_of(below) | {"list": below["id"], "column": gesture.value}
    schema = await _schema(gesture.services, state["dataset"])
    column = schema.columns[find_column(gesture.value, schema.columns)]
    parts = [blocks.section(bold(column.name)), *wording_fields(column.description, column.aliases)]
    await forms.present(gesture, forms.modal("Column", parts, FORM, "Save", **state), over=True)


async def _submit(form: Submission) -> None:
    services, state, name = form.services, form.state, form.state["dataset"]
    columns = (await _schema(services, name)).columns
    column = find_column(state["column"], columns)
    aliases = read_aliases(form.values, column, {it: columns[it].aliases for it in columns})
    description = form.values["description"] or ""
    await _change(services, name, column, description=description, aliases=aliases)
    await forms.redraw(services, state["list"], await _page(services, name, state["page"]))
