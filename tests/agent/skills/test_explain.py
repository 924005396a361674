import pytest

from agent.skills.glossary import blanks_of, glossary
from agent.thoughts import Failure, Question
from tests.support.talk import do

PLAN = do("run_optimize", num_rules=3, average_budget=2)


def whole(thought):
    return "\n".join([thought.text, *thought.details])


async def test_the_last_result_is_explained_with_its_caveats(talk):
    answer = await talk.says(do("show_causal_effect"))
    said = await talk.says("what does this mean?")
    assert (said.text, said.caveats) == (answer.text, answer.caveats)
    assert "compared only with similar rows" in whole(said)


async def test_a_chart_is_explained_with_its_figures(talk):
    answer = await talk.says(do("show_current_policy"))
    said = await talk.says("how do I read the chart?")
    assert "Each bar" in said.text
    assert said.details == [answer.charts[0].alt_text]


async def test_a_rule_is_explained_even_after_another_answer(talk):
    plan = await talk.says(PLAN)
    await talk.says(do("show_current_policy"))
    said = await talk.says("what does rule 2 mean?")
    assert said.text == plan.details[1].replace("2. ", "Rule 2: ", 1)
    assert "no rule 9" in (await talk.says("what does rule 9 mean?")).text


@pytest.mark.parametrize(
    ("question", "meaning"),
    [
        ("what is a confidence interval?", "95% interval"),
        ("what does lift mean?", "change in repeat orders"),
        ("what do you mean by points?", "gap between two percentages"),
    ],
)
async def test_a_term_is_shown_in_the_last_result(talk, question, meaning):
    answer = await talk.says("what is the effect of the offer?")
    said = await talk.says(question)
    assert meaning in said.text
    assert said.details == [f"In “what is the effect of the offer?”: {answer.text}"]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("what does baseline mean?", "it is “none”"),
        ("what is a holdout?", "gap in repeat orders"),
        ("what is confounding?", "offer was not randomised"),
        ("explain overlap", "similar rows got different actions"),
        ("what do you mean by budget?", "today’s spend is $2.1"),
        ("what does months_away mean?", "from 2 months to 24 months"),
    ],
)
async def test_a_term_needs_no_result(talk, question, words):
    assert words in whole(await talk.says(question))


async def test_an_unknown_term_and_a_left_out_column_are_not_made_up(talk):
    for term in ("flibber", "customer_id"):
        said = await talk.says(do("explain", term=term))
        assert isinstance(said, Failure)
        assert f"no definition of “{term}”" in said.text


async def test_an_open_question_is_explained_and_asked_again(talk):
    await talk.says(do("show_current_policy"))
    question = await talk.says(do("run_optimize", num_rules=3))
    assert await talk.says("what do you mean?") == question
    assert talk.replies[0].text.startswith("The budget is the most")
    await talk.says("2")
    assert talk.ran == ["run_optimize"]


async def test_asking_about_an_unclear_phrase_keeps_the_message(talk):
    await talk.says("what is the effect for older gold customers?")
    assert isinstance(await talk.says("what do you mean?"), Question)
    assert "“older”" in talk.replies[0].text
    await talk.says("leave it out")
    assert (talk.ran, talk.columns) == (["counterfactual"], ["tier"])


async def test_every_term_can_be_told_and_no_word_has_two_meanings(stores, winback):
    blanks = blanks_of(stores.library.study(winback, winback.current))
    assert all(term.tell(blanks, []) for term in glossary())
    words = [word for term in glossary() for word in term.words]
    assert len(words) == len(set(words))
