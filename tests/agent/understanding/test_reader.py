from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.actions import Clarify, ClearConditions, Context, Do, Remove, SetConditions
from onboarding.language.samples import sample_questions
from tests.support.offers import CALLS, OFFERS
from tools.conditions import Condition
from tools.refusal import Refusal

GOLD = Condition(column="tier", op="in", value=["gold"])
STUDENTS = Condition(column="job", op="in", value=["student"])
OVER_60 = Condition(column="age", op=">", value=60)


@pytest.fixture
def read(reader):
    return lambda text, schema=OFFERS, **context: (
        reader.read(text, schema, Context(**context)).actions
    )


def do(intent, **parameters):
    return Do(intent=intent, parameters=parameters)


def only(*conditions):
    return SetConditions(conditions=list(conditions))


def rule(action, *conditions):
    return {"conditions": [one.model_dump() for one in conditions], "action": action}


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("What do we do today for gold members?", [only(GOLD), do("show_current_policy")]),
        ("curent polcy", [do("show_current_policy")]),
        ("Does age matter?", [do("select_features", column="age")]),
        ("Do offers work? No error bars", [do("show_causal_effect", show_error=False)]),
        (
            "What if students got the coupon?",
            [only(STUDENTS), do("counterfactual", action_level="coupon")],
        ),
        (
            "Is phone better than coupon?",
            [do("counterfactual", action_level="phone", baseline="coupon")],
        ),
        (
            "best plan for people over 60, 4 rules, $3 each",
            [only(OVER_60), do("run_optimize", num_rules=4, average_budget=3)],
        ),
        (
            "How do we best spend $50k on 20,000 customers?",
            [do("run_optimize", total_budget=50_000, audience=20_000)],
        ),
        ("Does gold respond more than silver?", [do("compare_segments", by="tier")]),
        ("renewals by region for students", [only(STUDENTS), do("describe_data", by="region")]),
        ("How many students are there?", [only(STUDENTS), do("describe_data")]),
        (
            "What drives renewals, and can I trust the data?",
            [do("select_features"), do("check_evidence")],
        ),
        ("What does this plan do to spend?", [do("check_guardrails", column="spend")]),
        ("Export the rules as SQL", [do("export", format="sql")]),
        ("What is a confidence interval?", [do("explain", term="confidence interval")]),
        ("Call this plan Lean", [do("name_policy", name="Lean")]),
        ("Who won the gold medal for diving?", [do("off_topic")]),
        (
            "A coupon costs $4 and a renewal is worth $120",
            [do("set_money", costs={"coupon": 4}, outcome_value=120)],
        ),
        (
            "Remember that VIP means gold tier over 60",
            [do("remember", name="VIP", conditions=[GOLD.model_dump(), OVER_60.model_dump()])],
        ),
    ],
)
def test_a_message_becomes_typed_actions(read, text, actions):
    assert read(text) == actions


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (
            "coupon for everyone over 60, nothing for the rest",
            [rule("coupon", OVER_60), rule("none")],
        ),
        (
            "Evaluate this plan: gold gets phone, students get a coupon, otherwise nothing",
            [rule("phone", GOLD), rule("coupon", STUDENTS), rule("none")],
        ),
        (
            "Evaluate: everyone gets a coupon except gold members, who get phone",
            [rule("phone", GOLD), rule("coupon")],
        ),
    ],
)
def test_a_described_plan_pairs_each_group_with_its_action(read, text, rules):
    assert read(text) == [do("evaluate_policy", rules=rules)]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("at most 10% get a phone", {"kind": "max_share", "action": "phone", "share": 0.1}),
        ("cap coupons at a quarter", {"kind": "max_share", "action": "coupon", "share": 0.25}),
        ("never contact students", {"kind": "forbid", "conditions": [STUDENTS.model_dump()]}),
        ("don't use age", {"kind": "ignore_column", "column": "age"}),
        ("spend the same across regions", {"kind": "parity", "column": "region"}),
        ("no rule under 5% of customers", {"kind": "min_rule_size", "share": 0.05}),
        (
            "gold never gets less than silver",
            {"kind": "monotone", "column": "tier", "direction": "up", "order": ["silver", "gold"]},
        ),
    ],
)
def test_a_limit_is_no_filter(read, text, limit):
    assert read(text) == [do("set_constraint", constraints=[limit])]


def test_a_number_may_be_the_action_and_not_a_filter(read):
    assert read("what if we call people over 60 twice?", CALLS) == [
        only(OVER_60),
        do("counterfactual", action_level=2),
    ]
    assert read("what if we stopped calling students", CALLS)[-1].parameters == {"action_level": 0}
    assert read("and 5?", CALLS, last_intent="counterfactual") == [do("follow_up", action_level=5)]


def test_a_change_to_the_action_is_not_taken_for_its_value(read):
    (question,) = read("what if everyone got 2 more calls?", CALLS)
    assert question.choices[0].actions == [do("show_causal_effect")]


@pytest.mark.parametrize(
    ("text", "missing", "parameters"),
    [
        ("4", ["num_rules", "average_budget"], {"num_rules": 4}),
        ("4", ["average_budget"], {"average_budget": 4}),
        ("50 cents", ["num_rules", "average_budget"], {"average_budget": 0.5}),
        ("no limit", ["average_budget"], {"average_budget": None}),
        ("$120", ["outcome_value"], {"outcome_value": 120}),
    ],
)
def test_a_bare_answer_goes_to_the_open_question(read, text, missing, parameters):
    assert read(text, missing=missing) == [do("answer", **parameters)]


def test_a_thread_is_followed_up_and_its_conditions_removed(read):
    thread = {"conditions": [GOLD, OVER_60], "last_intent": "counterfactual"}
    assert read("and for students?", **thread) == [only(STUDENTS), do("follow_up")]
    assert read("drop the age filter", **thread) == [Remove(columns=["age"])]
    assert read("clear all filters", **thread) == [ClearConditions()]
    assert read("and for everyone?", **thread) == [ClearConditions(), do("follow_up")]
    assert read("undo", **thread) == [do("undo")]


def test_a_limit_is_lifted_by_what_it_names(read):
    limits = ["at most 10% get phone", "no rule uses age"]
    assert read("drop the cap on phone", constraints=limits) == [Remove(constraints=limits[:1])]


def test_a_remembered_name_is_expanded(read):
    assert read("what do VIPs get today?", segments={"VIP": [GOLD]})[0] == only(GOLD)


def test_an_unknown_group_is_asked_about(read):
    assert any(isinstance(action, Clarify) for action in read("effect of offers for vegans"))


def test_an_unknown_breakdown_offers_the_columns(read):
    (question,) = read("break the effect down by star sign")
    choices = {choice.label: choice.actions for choice in question.choices}
    assert choices["region"] == [do("compare_segments", by="region")]


def test_the_sample_questions_are_understood(read):
    intents = [read(text)[-1].intent for text in sample_questions(OFFERS, ["tier"])]
    assert intents == [
        "show_current_policy",
        "select_features",
        "show_causal_effect",
        "counterfactual",
        "compare_segments",
        "run_optimize",
    ]


def test_a_message_that_the_encoder_would_cut_short_is_refused(read):
    with pytest.raises(Refusal, match="too long"):
        read("🙂" * 450 + " effect for students over 60")


def test_threads_read_alike(read):
    texts = ["effect for students", "best plan with 3 rules", "who responds most?"] * 3
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(read, texts)) == [read(text) for text in texts]


@settings(max_examples=25)
@given(st.text(max_size=40) | st.sampled_from(["", "9" * 400, "x" * 1000, "\u200b", "ﾞ"]))
def test_any_text_gets_a_reading(reader, text):
    assert reader.read(text, OFFERS, Context()).actions


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("Which customers respond most?", [do("compare_segments")]),
        ("which region is most sensitive", [do("compare_segments", by="region")]),
        ("is the effect stronger for students?", [do("compare_segments", by="job")]),
        ("effect for gold vs silver", [do("compare_segments", by="tier")]),
        ("renewals by region", [do("describe_data", by="region")]),
        ("uplift among gold members", [only(GOLD), do("counterfactual")]),
        ("what if we sent nobody anything", [do("counterfactual", action_level="none")]),
        ("my cat sat on the keyboard, what is the current policy", [do("show_current_policy")]),
    ],
)
def test_plain_wording_settles_the_request(read, text, actions):
    assert read(text) == actions


def test_a_short_reply_changes_the_filter_in_force(read):
    thread = {"conditions": [OVER_60], "last_intent": "counterfactual"}
    over_50 = Condition(column="age", op=">", value=50)
    assert read("actually make that 50", **thread) == [only(over_50), do("follow_up")]
    assert read("over 50", **thread) == [only(over_50), do("follow_up")]
    assert read("ignore age", **thread) == [Remove(columns=["age"])]
