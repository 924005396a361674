import pytest

from tools.conditions import Condition, describe
from tools.table import Column

GOLD = Condition(column="tier", op="in", value=["Gold"])

NUMBERS = {
    "people {over 60}": "age over 60",
    "the {under-25s}": "age under 25",
    "{65+}": "age at least 65",
    "people {no older than forty-five}": "age up to 45",
    "people {not yet 50}": "age under 50",
    "people {past 55}": "age over 55",
    "people {in their thirties}": "age at least 30 and age up to 39",
    "those {in their 40s and 50s}": "age at least 40 and age up to 59",
    "people {in their late 20s}": "age at least 25 and age up to 29",
    "{teenagers}": "age at least 13 and age up to 19",
    "people {with us 12+ months}": "ten_m at least 12",
    "{25–34 year olds}": "age at least 25 and age up to 34",
    "{under 18} or {over 21}": "age is not 18, 19, 20 or 21",
    "people {with us for over two years}": "ten_m over 24",
    "{tenure between 1 and 1.5 years}": "ten_m at least 12 and ten_m up to 18",
    "{10 months of tenure or more}": "ten_m at least 10",
    "people who {bought in the last 3 months}": "idle up to 90",
    "people who {haven’t bought in over a fortnight}": "idle over 14",
    "people who haven’t {-bought in over 3 months}": "idle over 90",
    "people {earning 50-100k}": "income at least 50000 and income up to 100000",
    "people {earning 40k a year at most}": "income up to 40000",
    "{income\u00a0≥\u00a0$1,200}": "income at least 1200",
    "{income over 30k} but {under 50k}": "income over 30000 and income under 50000",
    "people {under 30 earning less than 45k}": "age under 30 and income under 45000",
    "{income over 30k} not {-exceeding 80k}": "income over 30000 and income up to 80000",
    "{six-figure earners}": "income at least 100000",
    "{fill above 15%}": "fill over 0.15",
    "{fill over a fifth}": "fill over 0.2",
    "{a discount of 15% or more}": "discount_pct at least 15",
    "{more than 2 refund claims in the last 90 days}": "claims_90 over 2",
    "people with no {-refund claims}": "claims_90 is 0",
    "{luggage under 20 kg}": "band is 0-9 or 10-19",
    "people whose {income is blank}": "income is blank",
    "people whose income is not {-blank}": "income at least 0",
}
DATES = {
    "accounts {opened since March}": "joined from 2026-03-01",
    "people who {joined last quarter}": "joined from 2026-04-01 and joined up to 2026-06-30",
    "people who {joined before 2024}": "joined before 2024-01-01",
    "people who {signed up after 15 June 2025}": "joined after 2025-06-15",
    "people who {joined between November and February 2025}": (
        "joined from 2024-11-01 and joined up to 2025-02-28"
    ),
    "people who {joined more than 2 years ago}": "joined before 2024-08-20",
}
VALUES = {
    "{studnets} and {retirees}": "job is student or retired",
    "{blue collar workers} or {administrators}": "job is blue-collar or admin.",
    "people who {work in services}": "job is services",
    "{basic schooling}": "course is basic.4y or basic.6y",
    "{6 years of basic schooling}": "course is basic.6y",
    "{gold} instead of {-silver}": "tier is Gold",
    "{gold and above}": "tier is Gold or Platinum",
    "{weekends}": "day is sat or sun",
    "{Friday to Monday}": "day is mon, fri, sat or sun",
    "trips {from Leeds} {to Newcastle}": "origin is Leeds and destination is Newcastle upon Tyne",
    "{York}-{Bath}": "origin is York and destination is Bath",
    "{business class}": "cabin is Business",
    "people with a {mortgage}": "housing is yes",
    "non-{-members} without {-kids}": "is_member is no and HasChildren is No",
    "{is_member = 0}": "is_member is no",
    "people with a {bicycle}": "nobike is no",
    "people with no {-mortgage} or {-children}": "housing is no and HasChildren is No",
    "people who are neither {-gold} nor {-silver}": "tier is not Gold or Silver",
    "every tier but {-gold}": "tier is not Gold",
    "everyone except {-students} and people {-over 70}": "job is not student and age up to 70",
    "{retirees} who don't {-have kids}": "job is retired and HasChildren is No",
    "{families} with {kids}": "HasChildren is Yes",
}
FOREIGN = {
    "{estudiantes} {menores de treinta años} sin {-hijos}": (
        "job is student and age under 30 and HasChildren is No"
    ),
    "Kunden {zwischen 30 und fünfundvierzig Jahren}": "age at least 30 and age up to 45",
    "Kunden mit {Einkommen über 50.000}": "income over 50000",
    "les clients {de plus de 40 ans} sauf les {-retraités}": "age over 40 and job is not retired",
}
AMID_OTHER_TALK = {
    "our York manager asks whether vouchers work": "everyone",
    "I'm driving to Bath later, so what's the best plan?": "everyone",
    "I need it by Friday: what's the effect?": "everyone",
    "team meeting on Monday, export the plan": "everyone",
    "a plan for the January rush": "everyone",
    "is age important?": "everyone",
    "does having a mortgage matter?": "everyone",
    "do students rebook more than retirees?": "everyone",
    "effect for members vs everyone else": "everyone",
    "best plan with at most 4 rules and under $2 per customer": "everyone",
    "may I see the standard error?": "everyone",
    "what does the phone do?": "everyone",
    "are there more than 500 travellers?": "everyone",
    "is the new policy better?": "everyone",
    "I'm presenting on students later, what's the effect for them?": "job is student",
    "my boss wants the effect for students": "job is student",
    "what if we didn't phone students": "job is student",
    "is there a drop among students": "job is student",
    "leave students out and optimise": "job is not student",
    "drop the students": "job is not student",
}


@pytest.mark.parametrize(("phrase", "meant"), (NUMBERS | DATES | VALUES | FOREIGN).items())
def test_a_term_is_tied_to_its_column(rail, phrase, meant):
    assert rail.says(f"effect for {phrase}") == meant


@pytest.mark.parametrize(
    "messages",
    [
        {f"effect for {phrase}": meant for phrase, meant in (NUMBERS | DATES | VALUES).items()},
        AMID_OTHER_TALK,
    ],
)
def test_the_router_finds_the_terms_by_itself(rail, messages):
    """Its weights differ a little between processors, so a few misses are allowed for."""
    heard = {text: rail.hears(text) for text in messages}
    asked = [text for text in messages if heard[text] is None]
    said = {text: describe(one, rail.schema) for text, one in heard.items() if one is not None}
    wrong = {text: one for text, one in said.items() if one != messages[text]}
    assert len(wrong) <= 0.1 * len(messages), wrong
    assert len(asked) <= 0.1 * len(messages), asked


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("only {York}", {"origin is York", "destination is York"}),
        ("for {young} people", {"age up to 25", "age up to 30", "age up to 35"}),
        ("for {high earners}", {"income at least 52000", "income at least 88000"}),
        (
            "{students} or people {over 60}",
            {"job is student", "age over 60", "job is student and age over 60"},
        ),
        ("non-{-members} or people {over 60}", {"is_member is no", "age over 60"}),
        ("{gold} {over 60} or {silver}", {"age over 60", "tier is Silver"}),
        ("{students} or {over 60} or {gold}", {"job is student", "age over 60", "tier is Gold"}),
        ("all except {-students} aged {over 60}", {"job is not student", "age up to 60"}),
        ("exclude {-students} {-over 60}", {"job is not student", "age up to 60"}),
        ("exclude {-students} {over 60}", {"job is not student", "age up to 60"}),
        ("for the {Sleeper cabin}", {"cabin is Standard", "cabin is Business"}),
        ("{luggage over 15 kg}", {"band is 0-9", "band is 10-19", "band is 20-29", "band is 30+"}),
    ],
)
def test_an_unclear_phrase_is_asked_about_with_its_candidates(rail, text, offered):
    assert offered <= set(rail.offers(text))


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("effect for {astronauts} {over 60}", "astronauts"),
        ("effect for {left-handed} {students}", "handed"),
        ("effect for {students} in {Lisbon}", "Lisbon"),
        ("effect for {gold} or {titanium}", "titanium"),
        ("effect for {Martians}", "Martians"),
    ],
)
def test_no_phrase_is_passed_over(rail, text, phrase):
    (question,) = rail.filters(text).questions
    assert phrase in question.phrase


def test_an_order_to_remove_a_group_denies_it_whatever_was_heard(rail):
    assert rail.says("Remove {students}") == "job is not student"


def test_a_remembered_segment_stands_for_its_conditions(rail):
    assert rail.says("for {VIPs} {over 60}", {"VIP": [GOLD]}) == "tier is Gold and age over 60"
    assert rail.says("for non-{-VIPs}", {"VIP": [GOLD]}) == "tier is not Gold"


@pytest.mark.parametrize("column", ["ethnicity", "removed"])
def test_a_segment_on_a_column_that_cannot_be_asked_about_is_unknown(rail, column):
    segments = {"Aliens": [Condition(column=column, op="in", value=["Martian"])]}
    found = rail.filters("for {aliens} or {students}", segments)
    assert found.questions
    assert "Martian" not in repr(found)


def test_words_that_belong_to_something_else_are_left_alone(rail):
    linked, (first, _) = rail.read("{gold} gets more, but only for {students}")
    assert [one.column for one in linked.filters(taken=[first]).conditions] == ["job"]
    assert [one.column for one in linked.filters(within=first).conditions] == ["tier"]


def test_one_value_is_found_among_thousands(rail_with):
    shops = [f"{kind} Depot {n}" for kind in ("Harbour", "Valley") for n in range(1500)]
    rail = rail_with(Column(name="shop", type="category", levels=shops))
    assert rail.says("effect for {valley depot 1207}") == "shop is Valley Depot 1207"


@pytest.mark.parametrize(
    ("text", "held", "meant"),
    [
        ("{silver} too", GOLD, "tier is Gold or Silver"),
        ("{silver} customers {aged 60 plus}", GOLD, "tier is Silver and age at least 60"),
        ("and {silver}?", GOLD, "tier is Silver"),
        ("and {Bath}?", Condition(column="origin", op="in", value=["York"]), "origin is Bath"),
        ("make that {25}", Condition(column="age", op="<", value=30), "age under 25"),
        ("{over 20}?", Condition(column="ten_m", op=">", value=6), "ten_m over 20"),
    ],
)
def test_a_follow_up_builds_on_the_filter_in_force(rail, text, held, meant):
    assert rail.says(text, in_force=[held]) == meant


def counted(name, description="", low=0, high=9):
    return Column(name=name, type="number", description=description, low=low, high=high, whole=True)


def listed(name, *levels):
    return Column(name=name, type="category", levels=list(levels))


@pytest.mark.parametrize(
    ("column", "text", "meant"),
    [
        (listed("grade", *"CABD"), "{grade B or better}", "grade is A or B"),
        (listed("grade", *"CABD"), "{grades B to D}", "grade is B, C or D"),
        (listed("state", "OR", "IN", "TX"), "people in {OR} or {Indiana}", "state is OR or IN"),
        (listed("size", "SMB", "Large"), "{smbs}", "size is SMB"),
        (listed("zone", "Z1", "Z2", "Z3"), "{zone 2}", "zone is Z2"),
        (listed("payment", "DD", "CC", "CHQ"), "people on {direct debit}", "payment is DD"),
        (listed("tour", "finished", "skipped"), "who {skipped the tour}", "tour is skipped"),
        (counted("decile", low=1, high=10), "{the top two deciles}", "decile at least 9"),
        (counted("savings", "In thousands", high=900), "{savings over $20k}", "savings over 20"),
        (counted("sales", "In millions", high=9000), "{sales over a billion}", "sales over 1000"),
        (counted("walk", "Metres to the stop", high=5000), "{a walk over 2 km}", "walk over 2000"),
        (counted("parcel", "In grams", high=9000), "{parcels over 2 kg}", "parcel over 2000"),
        (counted("NoShows"), "{at least one no-show}", "NoShows at least 1"),
        (counted("pay19", "Wages in 2019", high=9e4), "no {-wages in 2019}", "pay19 is 0"),
    ],
)
def test_codes_scales_and_units_are_read_as_the_column_holds_them(rail_with, column, text, meant):
    assert rail_with(column).says(f"effect for {text}") == meant


def test_a_value_that_hundreds_of_columns_hold_goes_to_the_one_named(rail_with):
    rail = rail_with(*(listed(f"score{n}", "low", "medium", "high") for n in range(300)))
    assert rail.says("for {score212 medium}") == "score212 is medium"


def test_a_word_in_many_values_names_their_column(rail_with):
    rail = rail_with(listed("Hotel", *(f"Hotel {letter}" for letter in "AEILSW")))
    assert rail.hears("Break down rebooked by hotel") == []
