from random import Random

import pytest

from agent.understanding.corpus.marked import Prompt, Span, unmark
from agent.understanding.corpus.messages import Writer
from agent.understanding.corpus.phrasings import load_corpus
from agent.understanding.corpus.slots import Filler
from agent.understanding.corpus.transcripts import load_transcripts
from agent.understanding.corpus.worlds import World
from tools.conditions import check
from tools.registry import tool_names


def test_every_tool_has_phrasings():
    assert set(tool_names()) <= set(load_corpus().phrasings)


def test_every_phrasing_fills_in():
    corpus, worlds, random = load_corpus(translated=True), World.invented(), Random(0)
    for lines in corpus.phrasings.values():
        for line in lines:
            query = Filler(corpus, random.choice(worlds), random).fill(line)
            assert not set("{}|⟨⟩\0") & set(unmark([Prompt("", query)]).text), line


@pytest.mark.parametrize("kind", ["taught", "unheard", "translated"])
def test_every_transcript_fits_its_table(kind):
    intents = set(load_corpus().phrasings)
    transcripts = load_transcripts(kind)
    assert transcripts
    for schema, messages in transcripts:
        for said in messages:
            assert {prompt.intent for prompt in said.prompts} <= intents
            assert not set("{}[]") & set(unmark(said.prompts).text), said
            check(said.conditions, schema, causal=False)


def test_marks_become_spans():
    example = unmark([Prompt("export", "as [SQL](format)"), Prompt("help", " thanks")])
    assert example.text == "as SQL thanks"
    assert example.slots == [Span("format", 3, 6)]
    assert example.requests == [Span("export", 0, 6), Span("help", 6, 13)]


def test_braces_mark_terms_only_inside_a_filter():
    example = unmark([Prompt("help", "{x} [{gold} without {-kids}](filter)")])
    assert example.text == "{x} gold without kids"
    assert example.terms == [Span("", 4, 8), Span("-", 17, 21)]


def test_the_same_seed_writes_the_same_messages():
    corpus, world = load_corpus(), World.invented()[0]
    first, second, other = (Writer(corpus, seed) for seed in (0, 0, 1))
    messages = [first.message(world) for _ in range(50)]
    assert messages == [second.message(world) for _ in range(50)]
    assert messages != [other.message(world) for _ in range(50)]
