"""The router that serves any table. It is trained once, on first use, and then cached."""

import hashlib
import sys
import tempfile
from functools import cache
from pathlib import Path

from filelock import FileLock

from agent.understanding.corpus.phrasings import fingerprint
from agent.understanding.corpus.transcripts import load_transcripts
from agent.understanding.model.encoder import load_encoder
from agent.understanding.model.lessons import invented_messages, repeated, written_messages
from agent.understanding.model.linear import Linear
from agent.understanding.model.linker_training import trained_linker
from agent.understanding.model.names import ENGLISH
from agent.understanding.model.network import Network
from agent.understanding.model.router import Router
from agent.understanding.model.training import labels_of, lesson, train
from agent.understanding.phrases.linking.linker import Linker

# Messages, for six layers; a deeper encoder gets fewer, and takes as long.
INVENTED, WRITTEN = 14_000, 66_000
TRANSLATION_WEIGHT = 3  # there are few of them
RATE = 4e-4
RECIPE = 2  # raise it when a change to the code makes cached routers stale


@cache
def router_name(encoder: str) -> str:
    recipe = f"{encoder} {INVENTED} {WRITTEN} {RATE} {RECIPE} {fingerprint()}"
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
                router.linker.save(draft)
                draft.rename(folder)
    return Router(Network.load(encoder, folder), Linear.load(encoder, folder), Linker.load(folder))


def _trained(name: str) -> Router:
    _report("Nextbest is learning to read questions. This happens once, and takes several minutes.")
    encoder, translated = load_encoder(name), name != ENGLISH
    depth = encoder.model.config.num_hidden_layers / 6
    taught = load_transcripts("taught")
    foreign = load_transcripts("translated") if translated else []
    written = written_messages(taught + foreign * TRANSLATION_WEIGHT, encoder)
    invented = invented_messages(translated, round(INVENTED / depth))
    messages = [*invented, *repeated(written, round(WRITTEN / depth))]

    labels = labels_of(example for example, _ in messages)
    network = Network.untrained(encoder, labels)
    train(network, [[lesson(network, *message) for message in messages]], RATE, _report)
    single = [
        pair for pair in messages[: len(invented) + len(written)] if len(pair[0].requests) == 1
    ]
    linear = Linear.fit(
        encoder,
        [(example.text, cues) for example, cues in single],
        [labels.intents.index(example.requests[0].label) for example, _ in single],
    )
    _report("Learning to tie phrases to columns.")
    linker = trained_linker(network, encoder, taught + foreign, load_transcripts("unheard"))
    return Router(network, linear, linker)


def _report(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
