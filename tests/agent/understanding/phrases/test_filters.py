import numpy as np
import pytest

from tools.conditions import Condition
from tools.table import Column

NUMBERS = {
    "people over 60": "age over 60",
    "the under-25s": "age under 25",
    "65+": "age at least 65",
    "people no older than forty-five": "age up to 45",
    "people in their thirties": "age at least 30 and age up to 39",
    "those in their 40s and 50s": "age at least 40 and age up to 59",
    "people in their late 20s": "age at least 25 and age up to 29",
    "over 40, not over 30": "age over 40",
    "people with us 12+ months": "ten_m at least 12",
    "25–34 year olds": "age at least 25 and age up to 34",
    "under 18 or over 21": "age is not 18, 19, 20 or 21",
    "people with us for over two years": "ten_m over 24",
    "tenure between 1 and 1.5 years": "ten_m at least 12 and ten_m up to 18",
    "people who bought in the last 3 months": "idle up to 90",
    "people who haven’t bought in over a fortnight": "idle over 14",
    "people earning 50-100k": "income at least 50000 and income up to 100000",
    "income\u00a0≥\u00a0$1,200": "income at least 1200",
    "income over 30k but under 50k": "income over 30000 and income under 50000",
    "people under 30 earning less than 45k": "age under 30 and income under 45000",
    "six-figure earners": "income at least 100000",
    "fill above 15%": "fill over 0.15",
    "a discount of 15% or more": "discount_pct at least 15",
    "more than 2 refund claims in the last 90 days": "claims_90 over 2",
    "people with no refund claims": "claims_90 is 0",
    "luggage under 20 kg": "band is 0-9 or 10-19",
    "people whose income is blank": "income is blank",
    "people whose income is not blank": "income at least 0",
}
DATES = {
    "accounts opened since March": "joined from 2026-03-01",
    "people who joined last quarter": "joined from 2026-04-01 and joined up to 2026-06-30",
    "people who joined before 2024": "joined before 2024-01-01",
    "people who signed up after 15 June 2025": "joined after 2025-06-15",
    "people who joined between November and February 2025": (
        "joined from 2024-11-01 and joined up to 2025-02-28"
    ),
    "people who joined more than 2 years ago": "joined before 2024-08-20",
}
VALUES = {
    "studnets and retirees": "job is student or retired",
    "blue collar workers or administrators": "job is blue-collar or admin.",
    "people who work in services": "job is services",
    "basic schooling": "course is basic.4y or basic.6y",
    "6 years of basic schooling": "course is basic.6y",
    "gold instead of silver": "tier is Gold",
    "gold and above": "tier is Gold or Platinum",
    "weekends": "day is sat or sun",
    "Friday to Monday": "day is mon, fri, sat or sun",
    "trips from Leeds to Newcastle": "origin is Leeds and destination is Newcastle upon Tyne",
    "York-Bath": "origin is York and destination is Bath",
    "business class": "cabin is Business",
    "people with a mortgage": "housing is yes",
    "non-members without kids": "is_member is no and HasChildren is No",
    "is_member = 0": "is_member is no",
    "people with a bicycle": "nobike is no",
    "people with no mortgage or children": "housing is no and HasChildren is No",
    "people who are neither gold nor silver": "tier is not Gold or Silver",
    "everyone except students and people over 70": "job is not student and age up to 70",
    "retirees who don't have kids": "job is retired and HasChildren is No",
}
FOREIGN = {
    "estudiantes menores de treinta años sin hijos": (
        "job is student and age under 30 and HasChildren is No"
    ),
    "Kunden zwischen 30 und fünfundvierzig Jahren": "age at least 30 and age up to 45",
    "Kunden mit Einkommen über 50.000": "income over 50000",
    "les clients de plus de 40 ans sauf les retraités": "age over 40 and job is not retired",
}


@pytest.mark.parametrize("hinted", [True, False])
@pytest.mark.parametrize(("phrase", "meant"), (NUMBERS | DATES | VALUES | FOREIGN).items())
def test_a_plain_phrase_is_read_with_or_without_a_hint(rail, phrase, meant, hinted):
    assert rail.says(f"effect for [{phrase}]" if hinted else f"effect for {phrase}") == meant


@pytest.mark.parametrize(
    "text",
    [
        "is age important?",
        "does having a mortgage matter?",
        "[gold] vs [silver]",
        "do students rebook more than retirees?",
        "with and without children",
        "do [older people] respond better?",
        "best plan with at most 4 rules and under $2 per customer",
        "may I see the standard error?",
        "what if we sent the voucher?",
        "which is the simple one?",
        "are there [more than 500 travellers]?",
        "can we get rebooked over 15%?",
        "is the new policy better?",
        "give me an administrative summary",
        "sample size for the A/B, please",
    ],
)
def test_naming_or_contrasting_sets_no_condition(rail, text):
    assert rail.says(text) == "everyone"


def test_denying_the_action_does_not_deny_the_group(rail, calls):
    assert calls.says("what if we didn't call students") == "job is student"
    assert rail.says("is there a drop among students") == "job is student"
    assert rail.says("it doesn't work for students") == "job is student"
    assert rail.says("drop the students") == "job is not student"


def test_a_number_that_is_the_action_is_no_filter(calls):
    assert calls.says("what if people over 60 got no more than 3 calls") == "age over 60"


def test_a_value_that_is_also_an_action_level_needs_support(rail):
    assert rail.says("what does the phone do?") == "everyone"
    assert rail.says("what does the voucher do for [phone] bookings?") == "booked_on is Phone"


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("only York", ["origin is York", "destination is York"]),
        ("for young people", ["age up to 25", "age up to 30", "age up to 35"]),
        ("for high earners", ["income at least 52000", "income at least 88000"]),
        (
            "students or people over 60",
            ["job is student", "age over 60", "job is student and age over 60"],
        ),
        ("for the Sleeper cabin", ["cabin is Standard", "cabin is Business"]),
        ("luggage over 15 kg", ["band is 0-9", "band is 10-19", "band is 20-29", "band is 30+"]),
    ],
)
def test_an_unclear_phrase_is_asked_about_with_its_candidates(rail, text, offered):
    assert rail.offers(text) == offered


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("effect for [astronauts over 60]", "astronauts"),
        ("effect for [left-handed students]", "handed"),
        ("effect for students in Lisbon", "Lisbon"),
        ("effect for women", "women"),
        ("effect for [Martians]", "Martians"),
        ("exclude students over 60", "students over 60"),
    ],
)
def test_no_phrase_is_passed_over(rail, text, phrase):
    (question,) = rail.filters(text).questions
    assert phrase in question.phrase


def test_a_remembered_segment_stands_for_its_conditions(rail):
    segments = {"VIP": [Condition(column="tier", op="in", value=["Gold"])]}
    assert rail.says("effect for VIPs over 60", segments) == "tier is Gold and age over 60"
    assert rail.says("effect for non-VIPs", segments) == "tier is not Gold"


def test_words_with_another_role_are_left_alone(rail):
    message, (taken,) = rail.read("split by [gold] for students")
    assert [c.column for c in message.filters(taken=[taken]).conditions] == ["job"]
    assert [c.column for c in message.filters(within=taken).conditions] == ["tier"]


def test_an_unknown_word_is_used_only_when_one_meaning_stands_out(rail_with):
    meanings = {
        "kiosk": [1, 0, 0],
        "machines": [1, 0, 0],
        "web": [0, 1, 0],
        "gadgets": [0.7, 0.7, 0],
    }
    rail = rail_with(embed=lambda texts: np.array([meanings.get(t, [0, 0, 1]) for t in texts]))
    assert rail.says("effect for [machines]") == "booked_on is Kiosk"
    assert sorted(rail.offers("effect for [gadgets]")) == ["booked_on is Kiosk", "booked_on is Web"]


def test_one_value_is_found_among_thousands(rail_with):
    shops = [f"{kind} Depot {n}" for kind in ("Harbour", "Valley") for n in range(1500)]
    rail = rail_with(Column(name="shop", type="category", levels=shops))
    assert rail.says("effect for valley depot 1207") == "shop is Valley Depot 1207"


@pytest.mark.parametrize(
    ("phrase", "meant"),
    [
        ("grade B or better", "grade is A or B"),
        ("grades B to D", "grade is B, C or D"),
        ("the top two deciles", "decile at least 9"),
        ("people in OR or Indiana", "state is OR or IN"),
        ("gold or silver", "tier is Gold or Silver"),
        ("savings over $20k", "savings over 20"),
    ],
)
def test_codes_scales_and_thousands_are_read_as_the_column_holds_them(rail_with, phrase, meant):
    rail = rail_with(
        Column(name="grade", type="category", levels=list("CABD")),
        Column(name="decile", type="number", low=1, high=10, whole=True),
        Column(name="state", type="category", levels=["OR", "IN", "TX"]),
        Column(name="savings", type="number", description="In thousands", low=0, high=900),
    )
    assert rail.says(f"effect for [{phrase}]") == meant
