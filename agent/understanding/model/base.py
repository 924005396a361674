"""The router that serves any table. It is trained once, on first use, and then cached."""

import hashlib
import sys
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from filelock import FileLock

from agent.understanding.corpus.marked import Example, unmark
from agent.understanding.corpus.messages import Writer
from agent.understanding.corpus.phrasings import fingerprint, load_corpus
from agent.understanding.corpus.worlds import World
from agent.understanding.model.cues import Cues
from agent.understanding.model.encoder import load_encoder
from agent.understanding.model.linear import Linear
from agent.understanding.model.names import ENGLISH
from agent.understanding.model.network import Network
from agent.understanding.model.router import Router
from agent.understanding.model.training import labels_of, lesson, train

MESSAGES = 50_000  # for six layers; a deeper encoder gets fewer, and takes as long
LINEAR_MESSAGES = 28_000
RATE = 3e-4
RECIPE = 1  # raise it when a change to the code makes cached routers stale


@cache
def router_name(encoder: str) -> str:
    recipe = f"{encoder} {MESSAGES} {RATE} {RECIPE} {fingerprint()}"
    return f"router-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}"


@cache
def base_router(cache: Path, name: str) -> Router:
    folder, encoder = cache / router_name(name), load_encoder(name)
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                draft = Path(scratch) / folder.name
                router = _trained(name)
                router.network.save(draft)
                router.linear.save(draft)
                draft.rename(folder)
    return Router(Network.load(encoder, folder), Linear.load(encoder, folder))


def invented_messages(encoder: str, count: int, seed: int = 0) -> list[tuple[Example, Cues]]:
    writer, random = Writer(load_corpus(translated=encoder != ENGLISH), seed), Random(seed)
    worlds = [(world, world.cues()) for world in World.invented()]
    examples = (
        (unmark(writer.message(world)), cues) for world, cues in random.choices(worlds, k=count)
    )
    return [(example, cues.blurred(example.text, random)) for example, cues in examples]


def _trained(encoder: str) -> Router:
    _report("Nextbest is learning to read questions. This happens once, and takes a few minutes.")
    depth = load_encoder(encoder).model.config.num_hidden_layers / 6
    messages = invented_messages(encoder, round(MESSAGES / depth))
    labels = labels_of(example for example, _ in messages)
    network = Network.untrained(load_encoder(encoder), labels)
    train(network, [[lesson(network, *message) for message in messages]], RATE, _report)
    single = [pair for pair in messages if len(pair[0].requests) == 1][
        : round(LINEAR_MESSAGES / depth)
    ]
    linear = Linear.fit(
        load_encoder(encoder),
        [(example.text, cues) for example, cues in single],
        [labels.intents.index(example.requests[0].label) for example, _ in single],
    )
    return Router(network, linear)


def _report(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
