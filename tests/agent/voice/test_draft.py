from random import Random

import pytest

from agent.thoughts import Answer, Note, Question, Running
from agent.voice.draft import draft_of
from agent.voice.phrasebook import english, phrasebook_for, phrasebooks
from tests.support.chat_server import DISTORTIONS

VERDICT = (
    "Coupon raises renewals by 4.1 points for this group (likely 2.9 to 5.3) against none, "
    "from 11.20% to 15.30%. For everyone the effect is +2 points."
)
NAMES = ["coupon", "renewals", "none"]


def drafted(text=VERDICT, names=NAMES, language="en"):
    return draft_of(Answer(tool="any", text=text, result={}), names, phrasebooks()[language])


def test_figures_and_names_are_filled_in_by_code():
    draft = drafted()
    assert draft.template.startswith("{x1} raises {x2} by {x3} points for this group (likely {x4}")
    wording = draft.template.replace("raises", "lifts").replace("against", "compared with")
    assert draft.accept(wording) == VERDICT.replace("raises", "lifts").replace(
        "against", "compared with"
    )


def test_a_wording_may_spell_out_the_true_figures():
    assert drafted().accept(VERDICT.replace("raises", "boosts")).startswith("Coupon boosts")
    assert drafted().accept(VERDICT.replace("4.1", "4.2")) is None


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("distortion", DISTORTIONS)
def test_no_distortion_passes(distortion, language):
    draft, random = drafted(language=language), Random(0)
    wordings = [draft.example(random) for _ in range(40)]
    assert all(map(draft.accept, wordings))
    changed = {DISTORTIONS[distortion](each, random) for each in wordings} - set(wordings)
    assert changed
    assert not any(map(draft.accept, changed))


def test_a_name_is_never_exchanged_or_expanded():
    draft = drafted("Pay raises {x2} lowers churn by 3 points.", ["pay raises {x2}", "churn"])
    assert draft.template == "{x1} lowers {x2} by {x3} points."
    assert (
        draft.accept("{x1} cuts {x2} by {x3} points.") == "Pay raises {x2} cuts churn by 3 points."
    )
    assert draft.accept("Pay lifts {x2} cuts churn by 3 points.") is None


def test_a_sentence_is_translated_whole_or_not_at_all():
    draft = drafted("Coupon raises renewals by 4 points. Mind the gap from 1 to 2.", language="es")
    wording = "{x1} aumenta {x2} en {x3} puntos. Mind the gap from {x4} to {x5}."
    assert draft.accept(wording) == "Coupon aumenta renewals en 4 puntos. Mind the gap from 1 to 2."
    assert draft.accept(wording.replace("from", "de")) is None


def test_a_range_and_a_change_keep_their_own_words():
    draft = drafted(language="de")
    said = draft.accept(draft.example(Random(0)))
    assert "2.9 bis 5.3" in said
    assert "von 11.20% auf 15.30%" in said


def test_every_wording_keeps_the_words_that_people_look_for():
    thoughts = {
        "running run_optimize": Running(tool="run_optimize", text="Running run_optimize with x…"),
        "rules": Question(text="How many rules may the plan have?", parameter="num_rules"),
        "budget": Question(text="What is the average budget for each customer?", parameter="b"),
    }
    for words, thought in thoughts.items():
        draft = draft_of(thought, [], english())
        assert all(words in draft.accept(draft.example(Random(n))).lower() for n in range(50))


def test_other_thoughts_are_not_worded():
    assert draft_of(Note(text="This raises 3 points."), [], english()) is None


@pytest.mark.parametrize(
    ("messages", "language"),
    [
        (["what is the effect in La Paz?"], "English"),
        (["¿cuál es el mejor plan?", "4"], "Spanish"),
        (["quel est le meilleur plan ?"], "French"),
        (["was ist der beste Plan?"], "German"),
        (["was ist der beste Plan?", "and for the gold tier?"], "English"),
        (["効果は?"], "English"),
    ],
)
def test_the_language_is_that_of_the_latest_message_that_shows_one(messages, language):
    assert phrasebook_for(messages).language == language
