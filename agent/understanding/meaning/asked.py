"""One request of a message, with its slots grounded in the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from agent.actions import Action, Choice, Clarify, Context
from agent.understanding.corpus.marked import Span as Slot
from agent.understanding.model.router import Request
from agent.understanding.phrases.grammar import Linked, Message
from agent.understanding.phrases.linking.questions import MOST_CHOICES
from agent.understanding.phrases.text.tokens import Span, overlaps
from tools.conditions import Condition
from tools.figures import action_name
from tools.table import Schema, Value


class Unclear(Exception):
    """A phrase needs a question. Each option is a label, and what the phrase would then mean."""

    def __init__(self, span: Span, question: str, options: dict[str, Any] | None = None) -> None:
        super().__init__(question)
        self.span, self.question, self.options = span, question, options or {}


@dataclass(frozen=True)
class Asked:
    text: str
    request: Request
    linked: Linked
    schema: Schema
    context: Context
    claimed: Sequence[Span] = ()  # the text that the message's filters account for
    insisted: Sequence[Span] = ()  # filters that the thread makes plain
    stops: Sequence[Span] = ()  # phrases that speak of not acting
    settled: dict[Span, Any] = field(default_factory=dict)  # meanings that the user has chosen

    @property
    def message(self) -> Message:
        return self.linked.message

    def actions(self, meaning: Callable[["Asked"], list[Action]]) -> list[Action]:
        """What the request means, or a question whose choices are what it might."""
        try:
            return meaning(self)
        except Unclear as unclear:
            options = list(unclear.options.items())[: MOST_CHOICES if not self.settled else 0]
            choices = [
                Choice(label=label, actions=self._given(unclear.span, option).actions(meaning))
                for label, option in options
            ]
            phrase = self.words(unclear.span)
            return [Clarify(phrase=phrase, question=unclear.question, choices=choices)]

    def _given(self, span: Span, option: Any) -> "Asked":
        return replace(self, settled=self.settled | {span: option})

    def with_slots(self, slots: list[Slot], intent: str = "") -> "Asked":
        slots = sorted(slots, key=lambda slot: slot.start)
        request = replace(self.request, intent=intent or self.request.intent, slots=slots)
        return replace(self, request=request)

    def words(self, span: Span | None = None) -> str:
        return self.text[slice(*span or self.request.span)]

    def spans(self, *roles: str) -> list[Span]:
        return self.request.spans(*roles)

    def mentions(self, *kinds: str, within: Span | None = None) -> list[Span]:
        span = within or self.request.span
        found = (one for one in self.message.mentions if one.kind in kinds)
        return [one.span for one in found if overlaps(one.span, [span])]

    def numbers(self, *roles: str) -> list[float]:
        found = map(self.message.number, self.spans(*roles))
        return [whole(number) for number in found if number is not None]

    def column(self, spans: Sequence[Span], among: Sequence[str] | None = None) -> str | None:
        """The column that these phrases name. It is asked about if they name none, or several."""
        if not spans:
            return None
        if spans[0] in self.settled:
            return str(self.settled[spans[0]])
        among = [column.name for column in self.schema.visible] if among is None else among
        shared = self.linked.columns(spans, among)
        if len(shared) == 1:
            return shared[0]
        question = f"Which column do you mean by “{self.words(spans[0])}”?"
        raise Unclear(spans[0], question, {name: name for name in shared or among})

    def level(self, span: Span) -> Value | None:
        """The action that a phrase names; none if it speaks only of acting at all."""
        if overlaps(span, self.stops):
            return self.nothing
        if span in self.settled:
            return cast(Value | None, self.settled[span])
        action, plain = self.schema.columns[self.schema.action], self.message.levels(span)
        if action.type != "category" or plain == [self.nothing]:
            return plain[0] if plain else None
        if plain and (
            self.mentions("number", within=span)
            or not overlaps(span, self.spans("level", "baseline"))
        ):
            return plain[0]
        likely = self.linked.levels(span)
        if len(likely) == 1 or (not plain and self.mentions("action", within=span)):
            return likely[0] if len(likely) == 1 else None
        options = {action_name(level, self.schema): level for level in likely or action.levels}
        raise Unclear(span, f"Which action do you mean by “{self.words(span)}”?", options)

    def levels(self) -> list[tuple[Span, Value]]:
        """The actions named, in order: those that the router marked, and any that it missed."""
        marked = self.spans("level")
        busy = [slot[1:] for slot in self.request.slots if slot.label != "filter"]
        counted = self.schema.columns[self.schema.action].type == "number" and not marked
        doubtful = [one.span for one in self.message.mentions if not one.sure]
        loose = [s for s in self.mentions("level", *["number"] * counted) if s not in doubtful]
        if counted and self.request.intent != "show_causal_effect":
            loose = [span for span in loose if not overlaps(span, self.spans("filter"))]
        loose = [span for span in loose if not overlaps(span, [*busy, *self.claimed])]
        parts = [part for span in marked for part in self._each_level(span)]
        found = ((span, self.level(span)) for span in sorted(parts + loose))
        return [(span, level) for span, level in found if level is not None]

    def _each_level(self, span: Span) -> list[Span]:
        named = self.mentions("level", within=span)
        return named if len(named) > 1 and len(self.message.levels(span)) > 1 else [span]

    @property
    def nothing(self) -> Value:
        """The action of not acting."""
        return (
            0 if self.schema.columns[self.schema.action].type == "number" else self.schema.control
        )

    def group(self, span: Span) -> list[Condition]:
        """The conditions of a phrase inside a plan, a limit or a definition."""
        if span in self.settled:
            return list(self.settled[span])
        taken = [slot[1:] for slot in self.request.slots if slot.label in ("level", "name")]
        found = self.linked.filters(taken, span, [span])
        for question in found.questions:
            options = {
                choice.label: found.conditions + _conditions(choice) for choice in question.choices
            }
            raise Unclear(span, question.question, options if len(found.questions) == 1 else {})
        return found.conditions


def cover(spans: Sequence[Span]) -> Span:
    return spans[0][0], spans[-1][1]


def whole(number: float) -> float:
    return int(number) if number == int(number) else number


def _conditions(choice: Choice) -> list[Condition]:
    setters = (action for action in choice.actions if action.kind == "set_conditions")
    return [condition for setter in setters for condition in setter.conditions]
