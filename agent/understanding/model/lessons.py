"""The messages that a router learns from, each with the cues of its table."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from agent.understanding.corpus.marked import Example, Prompt, unmark
from agent.understanding.corpus.messages import Writer
from agent.understanding.corpus.phrasings import load_corpus
from agent.understanding.corpus.transcripts import Transcript
from agent.understanding.corpus.worlds import World
from agent.understanding.model.cues import Cues
from agent.understanding.model.encoder import Encoder
from agent.understanding.phrases.grammar import Grammar
from tools.table import Schema

Cued = tuple[Example, Cues]

GROUP = re.compile(r"\[([^\[\]]+)\]\(filter\)")
BLURRED, SWAPPED = 0.15, 0.5  # of repeats, and of their filters


class Written(NamedTuple):
    prompts: list[Prompt]
    cues: Cues
    groups: list[str]  # every filter that is said of its table


def invented_messages(translated: bool, count: int, seed: int = 0) -> list[Cued]:
    """Phrasings, filled in from the invented worlds."""
    writer, random = Writer(load_corpus(translated), seed), Random(seed)
    worlds = [(world, world.cues()) for world in World.invented()]
    examples = (
        (unmark(writer.message(world)), cues) for world, cues in random.choices(worlds, k=count)
    )
    return [(example, cues.blurred(example.text, random)) for example, cues in examples]


def written_messages(transcripts: Sequence[Transcript], encoder: Encoder) -> list[Written]:
    written = []
    for schema, messages in transcripts:
        cues = cues_of(schema, [unmark(said.prompts).text for said in messages], encoder)
        queries = (prompt.query for said in messages for prompt in said.prompts)
        groups = [group for query in queries for group in GROUP.findall(query)]
        written += [Written(said.prompts, cues, groups) for said in messages]
    return written


def cues_of(schema: Schema, texts: Sequence[str], encoder: Encoder) -> Cues:
    """The table's cues, with the synonyms and codes that these texts use."""
    cues, grammar = Cues.from_schema(schema), Grammar(schema, encoder.embed)
    found = (cues.among(grammar.read(text)).kinds for text in texts)
    return Cues({stem: kinds for each in found for stem, kinds in each.items()})


def repeated(written: Sequence[Written], count: int) -> Iterator[Cued]:
    """Each as it was written, and then again: mistyped, and often about another group."""
    corpus, random = load_corpus(), Random(0)
    writer, shuffled = Writer(corpus, seed=0), random.sample(written, len(written))
    for number in range(count):
        prompts, cues, groups = shuffled[number % len(shuffled)]
        if number < len(shuffled):
            yield unmark(prompts), cues
            continue
        example = unmark(writer.careless([_regrouped(one, groups, random) for one in prompts]))
        yield example, cues.blurred(example.text, random) if random.random() < BLURRED else cues


def _regrouped(prompt: Prompt, groups: list[str], random: Random) -> Prompt:
    def another(old: re.Match[str]) -> str:
        if random.random() > SWAPPED:
            return old[0]
        chosen = random.choices(groups, k=random.choice((1, 1, 2)))
        return f"[{random.choice((', ', ', ', ' and ', ' ')).join(chosen)}](filter)"

    return prompt._replace(query=GROUP.sub(another, prompt.query))
