import re
from datetime import date

import pytest

from agent.actions import Context
from agent.understanding.corpus.marked import DENIED, Prompt, unmark
from agent.understanding.model.network import WORD
from agent.understanding.phrases.grammar import Grammar, Linked
from agent.understanding.phrases.linking.terms import Tag
from tools.conditions import describe
from tools.table import Column, Schema

TODAY = date(2026, 8, 20)
CITIES = ["Leeds", "York", "Bath", "Newcastle upon Tyne"]


def number(name, description, low, high, **more):
    return Column(
        name=name,
        type="number",
        description=description,
        low=low,
        high=high,
        whole=high > 1,
        **more,
    )


def category(name, description, levels, **more):
    return Column(name=name, type="category", description=description, levels=levels, **more)


def flag(name, description, **more):
    return Column(name=name, type="boolean", description=description, **more)


COLUMNS = [
    number("age", "Age in years", 16, 95),
    number("ten_m", "Months as a customer", 0, 240, aliases=["tenure"]),
    number("idle", "Days since the last purchase", 0, 900),
    number(
        "income",
        "Yearly income in dollars",
        0,
        400_000,
        quartiles=[31e3, 52e3, 88e3],
        has_blanks=True,
    ),
    number("fill", "Share of seats taken", 0, 1),
    number("discount_pct", "Usual discount", 0, 60, unit="percent"),
    number("claims_90", "Number of refund claims in the last 90 days", 0, 12),
    category("tier", "Loyalty status", ["Bronze", "Silver", "Gold", "Platinum"]),
    category("job", "Occupation", ["student", "retired", "blue-collar", "admin.", "services"]),
    category("course", "Highest schooling", ["basic.4y", "basic.6y", "high.school", "university"]),
    category("origin", "Station the trip leaves from", CITIES),
    category("destination", "Station the trip goes to", CITIES),
    category("cabin", "Class of seat", ["Standard", "Business"]),
    category("day", "Weekday of the trip", ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]),
    category("band", "Luggage weight band in kg", ["0-9", "10-19", "20-29", "30+"]),
    category("booked_on", "How the ticket was bought", ["Web", "Phone", "Kiosk"]),
    category("housing", "Has a housing loan", ["no", "yes", "unknown"]),
    flag("is_member", "Belongs to the rail club"),
    flag("HasChildren", "", levels=["No", "Yes"]),
    flag("nobike", "Has no bicycle"),
    Column(name="joined", type="date", description="When the account was opened"),
    category("ethnicity", "", ["Martian", "Venusian"], hidden=True),
    category(
        "offer", "Offer sent", ["no_offer", "voucher", "free upgrade", "phone"], role="action"
    ),
    flag("rebooked", "Booked again", role="outcome"),
]
CALLS = number("calls", "Number of calls", 1, 12, role="action")


def schema_of(columns):
    return Schema(
        title="Rail win-back",
        description="One row per traveller.",
        columns={column.name: column for column in columns},
        action=next(column.name for column in columns if column.role == "action"),
        outcome="rebooked",
        control="no_offer",
    )


class Rail:
    """Reads messages whose {terms} are marked as a faultless router would hear them."""

    def __init__(self, reader, columns=COLUMNS):
        self.reader, self.schema = reader, schema_of(columns)
        self.grammar = Grammar(self.schema, reader.base.linear.encoder.embed)

    def read(self, marked, segments=None, in_force=()):
        example = unmark([Prompt("", f"[{marked}](filter)")])
        tags = [
            Tag(*word.span(), 1, word.start() == start, sign == DENIED, 1, 0)
            for sign, start, end in example.terms
            for word in WORD.finditer(example.text, start, end)
        ]
        message = self.grammar.read(example.text, segments, TODAY, in_force)
        return Linked(message, tags, self.reader.base.linker), [term[1:] for term in example.terms]

    def filters(self, marked, segments=None, in_force=()):
        return self.read(marked, segments, in_force)[0].filters()

    def says(self, marked, segments=None, in_force=()):
        found = self.filters(marked, segments, in_force)
        assert not found.questions
        return describe(found.conditions, self.schema)

    def offers(self, marked):
        (question,) = self.filters(marked).questions
        return [choice.label for choice in question.choices]

    def hears(self, text):
        """The conditions that the whole reader finds with no marks, or none if it asks."""
        actions = self.reader.read(re.sub(r"{-?|}", "", text), self.schema, Context(), today=TODAY)
        if any(action.kind == "clarify" for action in actions.actions):
            return None
        setters = (action for action in actions.actions if action.kind == "set_conditions")
        return [condition for setter in setters for condition in setter.conditions]


@pytest.fixture(scope="session")
def rail(reader):
    return Rail(reader)


@pytest.fixture(scope="session")
def calls(reader):
    return Rail(reader, [CALLS if column.role == "action" else column for column in COLUMNS])


@pytest.fixture(scope="session")
def rail_with(reader):
    return lambda *columns: Rail(reader, [*COLUMNS, *columns])
