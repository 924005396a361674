import re
from datetime import date

import pytest

from agent.understanding.phrases.grammar import Grammar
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
    """Reads messages in which [brackets] mark what a tagger took for a filter."""

    def __init__(self, columns=COLUMNS, embed=None):
        self.schema = schema_of(columns)
        self.grammar = Grammar(self.schema, embed)

    def read(self, marked, segments=None, in_force=()):
        found = enumerate(re.finditer(r"\[(.*?)\]", marked))
        spans = [(match.start() - 2 * n, match.end() - 2 * n - 2) for n, match in found]
        return self.grammar.read(re.sub(r"[\[\]]", "", marked), segments, TODAY, in_force), spans

    def filters(self, marked, segments=None, in_force=()):
        message, hints = self.read(marked, segments, in_force)
        return message.filters(hints)

    def says(self, marked, segments=None, in_force=()):
        found = self.filters(marked, segments, in_force)
        assert not found.questions
        return describe(found.conditions, self.schema)

    def offers(self, marked):
        (question,) = self.filters(marked).questions
        return [choice.label for choice in question.choices]


@pytest.fixture(scope="session")
def rail():
    return Rail()


@pytest.fixture(scope="session")
def calls():
    return Rail([CALLS if column.role == "action" else column for column in COLUMNS])


@pytest.fixture(scope="session")
def rail_with():
    return lambda *columns, embed=None: Rail([*COLUMNS, *columns], embed)
