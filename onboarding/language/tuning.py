"""Tunes a dataset's adapter with peft, and keeps it only if it reads no worse than the router."""

import copy
import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path
from random import Random

import peft
import torch

from agent.understanding.corpus.marked import SAME_AS, Prompt, unmark
from agent.understanding.corpus.transcripts import load_transcripts
from agent.understanding.model.adapters import CARD, Card
from agent.understanding.model.base import base_router, router_name
from agent.understanding.model.lessons import Cued, cues_of, repeated, written_messages
from agent.understanding.model.network import Network
from agent.understanding.model.router import Router
from agent.understanding.model.training import Lesson, Progress, lesson, marks, train
from onboarding.language import files
from onboarding.language.config import ModelConfig

# Messages about other tables, whose wording the adapter must not unlearn.
GENERAL_LESSONS, GENERAL_CHECKS = 900, 400
GENERAL_TABLES = 8  # one in this many
DRILLS, COMPANY = 60, 8
STRANGE = 5  # the log odds that the reader adds for small talk, where all the words are new


def tune_adapter(
    folder: Path, target: Path, cache: Path, progress: Progress
) -> tuple[float, float]:
    """Writes `target`, and returns the validation scores without and with the adapter."""
    config = files.read_config(folder)
    router = base_router(cache, config.encoder)
    labels = [*router.network.labels.intents, *SAME_AS], router.network.labels.roles
    lessons, checks, added = (
        _lessons(router, folder, messages)
        for messages in (
            files.read_messages(folder / files.TRAINING, *labels),
            files.read_messages(folder / files.VALIDATION, *labels),
            files.read_added(folder, *labels),
        )
    )
    for one in added:
        one.head_start[:, labels[0].index("off_topic")] += STRANGE
    checks += _general(router, "unheard", GENERAL_CHECKS)
    lessons += _general(router, "taught", GENERAL_LESSONS)

    tuned = with_adapter(copy.deepcopy(router.network), config)
    train(tuned, [lessons, *_drills(added, lessons)] * config.epochs, config.rate, progress)
    before, after = _score(router.network, checks), _score(tuned, checks)

    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    weights = _saved(tuned, target) if after >= before else None
    card = Card(encoder=config.encoder, router=router_name(config.encoder), weights=weights)
    (target / CARD).write_text(card.model_dump_json(), encoding="utf-8")
    return before, after


def with_adapter(network: Network, config: ModelConfig) -> Network:
    settings: peft.PeftConfig
    if config.method == "lora":
        settings = peft.LoraConfig(
            r=config.rank, lora_alpha=2 * config.rank, target_modules="all-linear"
        )
    else:
        settings = peft.PromptTuningConfig(
            task_type="FEATURE_EXTRACTION",
            num_virtual_tokens=config.virtual_tokens,
            prompt_tuning_init="TEXT" if config.initial_text else "RANDOM",
            prompt_tuning_init_text=config.initial_text,
            tokenizer_name_or_path=config.encoder,
        )
    torch.manual_seed(0)
    network.encoder = peft.get_peft_model(network.encoder, settings)
    return network


def _drills(added: list[Lesson], lessons: list[Lesson]) -> list[list[Lesson]]:
    """Short passes, so that one added line is not lost among the rest, nor overrules them."""
    random = Random(0)
    count = min(DRILLS, len(lessons) // len(added)) if added else 0
    return [added + random.choices(lessons, k=COMPANY) for _ in range(count)]


def _lessons(router: Router, folder: Path, messages: list[list[Prompt]]) -> list[Lesson]:
    examples = [unmark(message) for message in messages]
    cues = cues_of(files.read_schema(folder), [one.text for one in examples], router.linear.encoder)
    return _taught(router, [(example, cues) for example in examples])


def _general(router: Router, kind: str, count: int) -> list[Lesson]:
    random = Random(0)
    tables = load_transcripts(kind, every=GENERAL_TABLES)
    each = count // len(tables) + 1
    some = [one._replace(messages=random.choices(one.messages, k=each)) for one in tables]
    return _taught(router, [*repeated(written_messages(some, router.linear.encoder), count)])


def _taught(router: Router, examples: list[Cued]) -> list[Lesson]:
    """The adapter learns on top of the linear model's opinion, and so can overrule it."""
    parts = [
        (one.text[start:end], cues) for one, cues in examples for _, start, end in one.requests
    ]
    opinions = iter(torch.from_numpy(router.opinions(parts)))
    lessons = [lesson(router.network, example, cues) for example, cues in examples]
    for (example, _), one in zip(examples, lessons, strict=True):
        for request in example.requests:
            intent = router.network.labels.intents.index(request.label)
            one.head_start[one.intents == intent] = next(opinions)
    return lessons


def _score(network: Network, checks: Sequence[Lesson]) -> float:
    return sum(marks(network, checks)) / len(checks)


def _saved(network: Network, target: Path) -> str:
    network.encoder.save_pretrained(target, save_embedding_layers=False)
    (target / "README.md").unlink()
    return hashlib.sha256((target / "adapter_model.safetensors").read_bytes()).hexdigest()
