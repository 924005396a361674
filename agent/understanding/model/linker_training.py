"""Trains the linker from the transcripts.

The router is too sure of messages that it was taught. So what depends on its confidence is learnt
from tables that it has never heard of, and the rest from the true marks.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from random import Random

import numpy as np
from numpy.typing import NDArray

from agent.understanding.corpus.marked import DENIED, Example, unmark
from agent.understanding.corpus.transcripts import Said, Transcript
from agent.understanding.model.cues import Cues
from agent.understanding.model.encoder import Encoder
from agent.understanding.model.network import WORD, Network
from agent.understanding.model.trials import Trial
from agent.understanding.phrases.grammar import Grammar, Message
from agent.understanding.phrases.linking import denying, matching, naming, weighing
from agent.understanding.phrases.linking.linker import Linker
from agent.understanding.phrases.linking.terms import Tag
from agent.understanding.phrases.linking.trees import Case, Trees
from agent.understanding.phrases.text.tokens import overlaps

Cases = dict[str, list[Case]]

WRITTEN_ON = date(2027, 1, 4)  # the transcripts' relative dates count from here
HIDDEN = 0.12  # of a table's columns, so that some phrases name nothing
UNFILTERED = {"off_topic", "explain", "help", "remove_condition"}


def trained_linker(
    network: Network, encoder: Encoder, taught: Sequence[Transcript], unheard: Sequence[Transcript]
) -> Linker:
    marked = marked_cases(encoder, taught)
    matcher = Trees.fit(marked["matching"], 48, 400, matching.RISING)
    heard = heard_cases(network, encoder, unheard, matcher)
    return Linker(
        matcher,
        Trees.fit(heard["weighing"], 10, 180, weighing.RISING),
        Trees.fit(heard["suspecting"], 8, 140, weighing.RISING),
        Trees.fit(marked["denying"] + heard["denying"] * 2, 16, 200, denying.RISING),
        Trees.fit(marked["naming"], 16, 200, naming.RISING),
    )


def marked_cases(encoder: Encoder, taught: Sequence[Transcript]) -> Cases:
    cases: Cases = defaultdict(list)
    random = Random(0)
    for transcript in taught:
        told = [said for said in transcript.messages if said.named or unmark(said.prompts).terms]
        for message, example, said in _read(transcript._replace(messages=told), encoder, random):
            cases["naming"] += _names(message, example, said)
            if example.terms:
                trial = Trial(message, _misheard(example, random), example, said.conditions)
                cases["matching"] += trial.matches()
                cases["denying"] += trial.denials()
    return cases


def heard_cases(
    network: Network, encoder: Encoder, unheard: Sequence[Transcript], matcher: Trees
) -> Cases:
    cases: Cases = defaultdict(list)
    random = Random(0)
    for transcript in unheard:
        cues = Cues.from_schema(transcript.schema)
        asked = [said for said in transcript.messages if said.prompts[0].intent not in UNFILTERED]
        read = [*_read(transcript._replace(messages=asked), encoder, random)]
        tags = network.tag([(message.text, cues.among(message)) for message, _, _ in read])
        for (message, example, said), heard in zip(read, tags, strict=True):
            trial = Trial(message, heard, example, said.conditions)
            weighed, suspected = trial.second_looks(matcher)
            cases["weighing"] += weighed
            cases["suspecting"] += suspected
            cases["denying"] += trial.denials()
    return cases


def _read(
    transcript: Transcript, encoder: Encoder, random: Random
) -> Iterator[tuple[Message, Example, Said]]:
    """A message about a hidden column comes again, to a table that lacks that column."""
    schema, messages = transcript
    if not any(said.conditions for said in messages):
        return  # its filters are marked, but their conditions are not stated
    examples = [unmark(said.prompts) for said in messages]
    embed = _ready(encoder, examples)
    hidden = {column.name for column in schema.visible if random.random() < HIDDEN}
    fewer = {name: column for name, column in schema.columns.items() if name not in hidden}
    whole, part = (
        Grammar(schema, embed),
        Grammar(schema.model_copy(update={"columns": fewer}), embed),
    )
    for example, said in zip(examples, messages, strict=True):
        yield whole.read(example.text, today=WRITTEN_ON), example, said
        if hidden & {*(one.column for one in said.conditions), *said.named.values()}:
            kept = [one for one in said.conditions if one.column not in hidden]
            yield part.read(example.text, today=WRITTEN_ON), example, said._replace(conditions=kept)


def _ready(
    encoder: Encoder, examples: Sequence[Example]
) -> Callable[[list[str]], NDArray[np.float32]]:
    """Embeds each text once, and the likely ones together, which is many times quicker."""
    known: dict[str, NDArray[np.float32]] = {}

    def embed(texts: list[str]) -> NDArray[np.float32]:
        new = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(zip(new, encoder.embed(new), strict=True))
        return np.array([known[text] for text in texts])

    embed([one.text[start:end] for one in examples for _, start, end in one.terms + one.slots])
    return embed


def _names(message: Message, example: Example, said: Said) -> Iterator[Case]:
    for role, meant in said.named.items():
        scene = message.scene(within=[slot[1:] for slot in example.slots if slot.label == role])
        if scene.hinted:
            by = role == "by"
            options = (
                naming.column_facts(scene, scene.profiles) if by else naming.level_facts(scene)
            )
            yield from ((facts, name == meant) for name, facts in options.items())


def _misheard(example: Example, random: Random) -> list[Tag]:
    """The true terms, with the slips that the router makes: edges, cuts, denials and strays."""
    words, tags = [word.span() for word in WORD.finditer(example.text)], []
    for sign, start, end in example.terms:
        inside = [at for at, word in enumerate(words) if word[0] < end and start < word[1]]
        first, last = (at + random.choice((-1, 1, *[0] * 12)) for at in (inside[0], inside[-1]))
        span = words[max(first, 0) : last + 1] or words[inside[0] : inside[-1] + 1]
        slipped = random.random() < (0.18 if sign else 0.025)
        denied = abs(((sign == DENIED) != slipped) - 0.5 * random.random() ** (1 if slipped else 6))
        opens = random.random() > 0.06
        cut = random.choice(span) if random.random() < 0.15 else None
        tags += [Tag(*w, 1, (opens and w == span[0]) or w == cut, denied, 1, 0) for w in span]
    filters = [slot[1:] for slot in example.slots if slot.label == "filter"]
    others = [w for w in words if overlaps(w, filters) and w not in [tag[:2] for tag in tags]]
    return tags + [Tag(*word, 1, 1, 0, 1, 0) for word in others if random.random() < 0.06]
