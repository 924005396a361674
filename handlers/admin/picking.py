"""Which dataset an admin means, and which columns, however many the table has."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from agent.datasets import Dataset
from handlers.admin import forms
from handlers.conversation.datasets import named, offer
from handlers.routes import Gesture, Routes, Subcommand
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json
from onboarding.spelling import find_name, quoted, suggest
from tools.refusal import Refusal

NO_DATASETS = "There are no datasets yet. Add one with /nextbest onboard."
NO_COLUMN = "none"


def on_dataset(
    routes: Routes, command: str, summary: str, run: Callable[[Gesture, Dataset], Awaitable[None]]
) -> None:
    """An admins' subcommand about one dataset, and the buttons that do the same."""

    async def choose(gesture: Gesture) -> None:
        if not (datasets := await gesture.services.catalog.all()):
            raise Refusal(NO_DATASETS)
        if dataset := named(gesture.value, datasets):
            await run(gesture, dataset)
        elif len(datasets) == 1 and not gesture.value:
            await run(gesture, datasets[0])
        else:
            unknown = f"There is no dataset called {quoted(gesture.value)}. " * bool(gesture.value)
            text = f"{unknown}Which dataset?"
            choices = blocks.actions(offer(datasets, action_for(command)))
            await gesture.reply(Content(text, [blocks.paragraph(text), *choices]))

    routes.commands[command] = Subcommand(choose, summary, "[dataset]", admin_only=True)
    routes.on_click(action_for(command), choose, admin_only=True)


def action_for(command: str) -> str:
    return f"dataset_{command}"


@dataclass(frozen=True)
class ColumnField:
    """A menu of columns, or where they are too many for one, a box to type their names in."""

    id: str
    names: Sequence[str]

    @property
    def typed(self) -> bool:
        return len(self.names) >= blocks.MOST_OPTIONS

    def one(self, label: str, chosen: str | None, hint: str = "", none: str = "") -> Json:
        """With `none`, the words for choosing no column, it may be left empty."""
        chosen = chosen if chosen in self.names else None
        if self.typed:
            element, hint = forms.text_box(chosen or ""), f"{hint} Type a column’s name.".strip()
        else:
            labels = ({NO_COLUMN: none} if none else {}) | forms.numbered(self.names)
            value = str(self.names.index(chosen)) if chosen else NO_COLUMN
            element = forms.one_of(labels, value, menu=True)
        return forms.field(self.id, label, element, hint, optional=bool(none))

    def many(self, label: str, chosen: Sequence[str], hint: str) -> Json:
        shown = self._shown(chosen)
        if self.typed:
            element = forms.text_box("\n".join(shown), multiline=True)
            more = len(chosen) - len(shown)
            hint += " One name a line." + f" {more:,} more do not fit, and stay." * bool(more)
        else:
            values = [str(self.names.index(name)) for name in shown]
            element = forms.many_of(forms.numbered(self.names), values, "multi_static_select")
        return forms.field(self.id, label, element, hint)

    def read_one(self, values: Json) -> str | None:
        entry = values.get(self.id)
        return None if not entry or (entry == NO_COLUMN and not self.typed) else self._name(entry)

    def read_many(self, values: Json, chosen: Sequence[str]) -> list[str]:
        """`chosen` is what `many` was given."""
        entries = values.get(self.id) or []
        if isinstance(entries, str):
            entries = [line.strip() for line in entries.splitlines() if line.strip()]
        return [*map(self._name, entries), *chosen[len(self._shown(chosen)) :]]

    def _shown(self, chosen: Sequence[str]) -> Sequence[str]:
        while self.typed and sum(len(name) + 1 for name in chosen) > forms.LONGEST_ENTRY:
            chosen = chosen[:-1]
        return chosen

    def _name(self, entry: str) -> str:
        if not self.typed:
            return self.names[int(entry)]
        if name := find_name(entry, self.names):
            return name
        text = f"{quoted(entry)} is not a column to choose here. Try {suggest(entry, self.names)}."
        raise Refusal(text, self.id)
