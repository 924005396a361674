from hypothesis import given, settings
from hypothesis import strategies as st

from agent.understanding.phrases.grammar import Linked
from agent.understanding.phrases.linking.terms import Tag
from agent.understanding.phrases.text.lexicon import LANGUAGES, lexicon
from tools.conditions import Condition, check

WORDINGS = {
    ">": ["over {}", "above {}", "> {}", "more than {}", "is greater than {}", "not at most {}"],
    "<": ["under {}", "below {}", "<{}", "less than {}", "is lower than {}"],
    ">=": ["at least {}", ">= {}", "{}+", "of {} or more", "{} and up", "no less than {}"],
    "<=": ["at most {}", "≤ {}", "up to {}", "of {} or less", "is not over {}", "no more than {}"],
    "==": ["= {}", "is {}", "of exactly {}"],
}
NAMES = {"age": ["age", "AGE"], "ten_m": ["tenure", "ten_m"], "income": ["income", "salary"]}
TIERS = ["Bronze", "Silver", "Gold", "Platinum"]
FRAMES = ["{}", "effect for {}", "what does the voucher do where {}?", "only {} please"]


@st.composite
def comparisons(draw):
    column, op = draw(st.sampled_from(list(NAMES))), draw(st.sampled_from(list(WORDINGS)))
    value = draw(st.integers(20, 90))
    spellings = [str(value)]
    if column == "income":
        spellings, value = [f"{value}k", f"${value},000", f"{value} thousand"], value * 1000
    wording = draw(st.sampled_from(WORDINGS[op])).format(draw(st.sampled_from(spellings)))
    name = draw(st.sampled_from(NAMES[column]))
    term = f"{name} {wording}"
    if " not " in term:
        term = term.replace(" not ", " not {-") + "}"
    return term if "{" in term else f"{{{term}}}", Condition(column=column, op=op, value=value)


@st.composite
def lists(draw):
    values = draw(st.lists(st.sampled_from(TIERS), min_size=1, max_size=3, unique=True))
    case = draw(st.sampled_from([str, str.lower, str.upper]))
    op, wording = draw(
        st.sampled_from([("in", "{}"), ("in", "tier is {}"), ("not_in", "tier is not {}")])
    )
    terms = [f"{{{'-' * (op == 'not_in')}{case(value)}}}" for value in values]
    said = draw(st.sampled_from([" or ", ", ", "/"])).join(terms)
    return wording.format(said), Condition(column="tier", op=op, value=values)


@settings(max_examples=150)
@given(
    st.lists(comparisons() | lists(), min_size=1, max_size=3, unique_by=lambda p: p[1].column),
    st.sampled_from([" and ", ", ", "; "]),
    st.sampled_from(FRAMES),
)
def test_conditions_said_in_any_supported_way_read_back_the_same(rail, parts, joiner, frame):
    found = rail.filters(frame.format(joiner.join(said for said, _ in parts)))
    assert (found.conditions, found.questions) == ([meant for _, meant in parts], [])


GRAMMAR_WORDS = sorted({" ".join(phrase) for name in LANGUAGES for phrase in lexicon(name).kinds})
TABLE_WORDS = "age income gold York student mortgage kids joined voucher calls luggage mon basic"
NUMBERS = "0 1 3 31 60 -5 2025 1e9 0.5 99999999999999999999 2026-02-31 13/13/2026 1,2,3 0001-01-01"
LINKS = "not or and except to between - over last vs blank"
words = st.one_of(
    st.sampled_from(each)
    for each in (GRAMMAR_WORDS, *map(str.split, (TABLE_WORDS, NUMBERS, LINKS)))
)


@settings(max_examples=200)
@given(
    st.text() | st.lists(words, max_size=12).map(" ".join), st.integers(0, 30), st.integers(0, 60)
)
def test_any_text_gives_only_conditions_that_the_table_can_honour(calls, text, start, length):
    message, span = calls.grammar.read(text), (start, start + length)
    linked = Linked(message, [Tag(*span, 1, 1, start % 2, 1, 0)], calls.reader.base.linker)
    for found in (linked.filters(), linked.filters([span]), linked.filters(within=span)):
        choices = [choice.actions[0] for each in found.questions for choice in each.choices]
        for setting in (found, *choices):
            check(setting.conditions, calls.schema, causal=False)
    assert set(message.columns(span)) <= set(calls.schema.columns)
    assert all(isinstance(level, int | float) for level in message.levels(span))
    assert all(0 <= m.span[0] < m.span[1] <= len(text) for m in message.mentions)
    assert set(linked.columns([span], [*calls.schema.columns])) <= set(calls.schema.columns)
