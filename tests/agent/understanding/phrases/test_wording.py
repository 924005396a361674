import pytest

from tools.conditions import Condition
from tools.table import Column

GOLD = Condition(column="tier", op="in", value=["Gold"])
UNDER_30 = Condition(column="age", op="<", value=30)


@pytest.mark.parametrize(
    "text",
    [
        "our York manager asks whether vouchers work",
        "I'm driving to [Bath] later, so what's the best plan?",
        "my boss is at the Kiosk and wants the effect",
        "I need it by Friday: what's the effect?",
        "team meeting on Monday, export the plan",
    ],
)
def test_a_value_in_small_talk_is_no_filter(rail, text):
    assert rail.says(text) == "everyone"


@pytest.mark.parametrize(
    "text",
    [
        "I'm presenting on [students] later, what's the effect for them?",
        "I only care about [students], what's the effect?",
        "my boss wants the effect for students",
        "I'm sending [students] a voucher, what's the effect?",
        "what's the effect for the [student] team",
        "[student] office only",
        "my patch is [student], what's the effect?",
    ],
)
def test_a_group_that_the_speaker_asks_about_is_a_filter(rail, text):
    assert rail.says(text) == "job is student"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("[students w/ a mortgage]", "job is student and housing is yes"),
        ("leave [students] out and optimise", "job is not student"),
        ("what if we drop [gold] to $5", "tier is Gold"),
        ("[teenagers]", "age at least 13 and age up to 19"),
        ("[youngsters under 18]", "age under 18"),
        ("[fill over a fifth]", "fill over 0.2"),
        ("[people over 150k]", "income over 150000"),
        ("[10 months of tenure or more]", "ten_m at least 10"),
        ("[rail club turned off]", "is_member is no"),
        ("for high earners, over 90k, does it work", "income over 90000"),
        ("with [limited money], who gets it", "everyone"),
        ("[every tier but gold]", "tier is not Gold"),
        (
            "[students 20 to 25 or so who are gold]",
            "job is student and age at least 20 and age up to 25 and tier is Gold",
        ),
        ("never made any refund claims, what's the effect?", "claims_90 is 0"),
        ("[people who claimed nothing in refunds]", "claims_90 is 0"),
        ("[not in a top tier (bronze)]", "tier is Bronze"),
        ("[members] vs everyone else", "everyone"),
        ("for [gold] who are also retired", "tier is Gold and job is retired"),
    ],
)
def test_casual_wording(rail, text, meant):
    assert rail.says(text) == meant


@pytest.mark.parametrize(
    ("text", "held", "meant"),
    [
        ("[silver] too", GOLD, "tier is Gold or Silver"),
        ("and [silver]?", GOLD, "tier is Silver"),
        ("and [Bath]?", Condition(column="origin", op="in", value=["York"]), "origin is Bath"),
        ("make that [25]", UNDER_30, "age under 25"),
        ("[over 20]?", Condition(column="ten_m", op=">", value=6), "ten_m over 20"),
        ("[not gold, silver]", GOLD, "tier is not Gold and tier is Silver"),
    ],
)
def test_a_follow_up_builds_on_the_filter_in_force(rail, text, held, meant):
    assert rail.says(text, in_force=[held]) == meant


def counted(name, description="", low=0, high=9):
    return Column(name=name, type="number", description=description, low=low, high=high)


def listed(name, *levels):
    return Column(name=name, type="category", levels=list(levels))


@pytest.mark.parametrize(
    ("column", "text", "meant"),
    [
        (counted("NoShows"), "[at least one no-show]", "NoShows at least 1"),
        (counted("margin", high=0.6), "[margin over 25%]", "margin over 0.25"),
        (counted("pay19", "Wages in 2019", high=9e4), "[no wages in 2019]", "pay19 is 0"),
        (listed("size", "SMB", "Large"), "[smbs]", "size is SMB"),
        (counted("tip", high=30), "[tippers over 15]", "tip over 15"),
        (listed("zone", "Z1", "Z2", "Z3"), "[zone 2]", "zone is Z2"),
        (listed("os", "iOS", "Android"), "[zero refund claims]", "claims_90 is 0"),
        (listed("tour", "finished", "skipped"), "[who skipped the tour]", "tour is skipped"),
        (listed("seniority", "Junior", "Senior"), "effect by seniority", "everyone"),
    ],
)
def test_the_words_of_a_name_are_not_grammar(rail_with, column, text, meant):
    assert rail_with(column).says(text) == meant


def test_a_month_that_names_an_event_is_no_date(rail):
    assert not rail.filters("a plan for the January rush").conditions
