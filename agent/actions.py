"""What a message or a button asks for, as typed actions."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from tools.conditions import Condition


class SetConditions(BaseModel, frozen=True):
    """These replace any conditions in force on the same columns."""

    kind: Literal["set_conditions"] = "set_conditions"
    conditions: list[Condition]


class Remove(BaseModel, frozen=True):
    """Drop conditions by column, remembered parameters by name, and limits by their wording."""

    kind: Literal["remove"] = "remove"
    columns: list[str] = []
    parameters: list[str] = []
    constraints: list[str] = []


class ClearConditions(BaseModel, frozen=True):
    kind: Literal["clear_conditions"] = "clear_conditions"


class Do(BaseModel, frozen=True):
    """An intent with its JSON parameters.

    Two intents lean on the thread: `follow_up` repeats the last analysis with these parameters,
    and `answer` gives parameters to the open question, or corrects the last plan's.
    """

    kind: Literal["do"] = "do"
    intent: str
    parameters: dict[str, Any] = {}


class Choice(BaseModel, frozen=True):
    label: str
    actions: list["Action"]


class Clarify(BaseModel, frozen=True):
    """A phrase that was not understood. The whole message waits until a choice takes its place."""

    kind: Literal["clarify"] = "clarify"
    phrase: str
    question: str
    choices: list[Choice] = []


Action = Annotated[
    SetConditions | Remove | ClearConditions | Do | Clarify, Field(discriminator="kind")
]
Choice.model_rebuild()


class Context(BaseModel, frozen=True):
    """What the thread so far contributes to the reading of a message."""

    conditions: list[Condition] = []
    constraints: list[str] = []  # those in force, as they were shown
    missing: list[str] = []  # parameters being asked for; the first is the open question
    last_intent: str | None = None
    segments: dict[str, list[Condition]] = {}  # remembered names, such as VIP
    plans: list[str] = []  # the names of the thread's plans
    intent: str | None = None  # a second opinion, which overrules the router's least sure intent


class Reading(BaseModel, frozen=True):
    actions: list[Action]  # changes to conditions first, then what to do, in the order asked
    confidence: float = 1  # the router's, in its least sure intent
