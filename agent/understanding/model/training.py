"""Trains whichever weights of a network are not frozen."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from agent.understanding.corpus.marked import DENIED, Example, Span
from agent.understanding.model.cues import Cues
from agent.understanding.model.encoder import quick_arithmetic
from agent.understanding.model.network import (
    DENIES,
    INSIDE,
    NO_ROLE,
    OPENS,
    WORD,
    Labels,
    Network,
    Tokens,
)

Progress = Callable[[str], None]

BATCH = 32
HEAD_RATE = 3e-3
PADDING = -100  # the label that cross-entropy skips
SMOOTHING = 0.05


class Lesson(NamedTuple):
    tokens: Tokens
    intents: Tensor  # by word
    roles: Tensor
    terms: Tensor  # by word: inside, opens, denies; NaN where a filter has no braces
    head_start: Tensor  # by word and intent: what is added to the network's own scores


def labels_of(examples: Iterable[Example]) -> Labels:
    allowed: dict[str, set[str]] = {}
    for example in examples:
        for intent, start, end in example.requests:
            roles = (slot.label for slot in example.slots if start <= slot.start < end)
            allowed.setdefault(intent, {NO_ROLE}).update(roles)
    return Labels(
        sorted(allowed),
        sorted(set().union(*allowed.values())),
        {intent: sorted(roles) for intent, roles in allowed.items()},
    )


def lesson(network: Network, example: Example, cues: Cues) -> Lesson:
    words = list(WORD.finditer(example.text))
    tokens = network.tokenize([word[0] for word in words], cues)

    def by_word(spans: list[Span], names: list[str]) -> Tensor:
        found = (
            next((span.label for span in spans if span.start < end and start < span.end), NO_ROLE)
            for start, end in (word.span() for word in words)
        )
        return torch.tensor([names.index(name) for name in found], dtype=torch.long)

    def inside(start: int, end: int) -> list[int]:
        return [at for at, word in enumerate(words) if word.start() < end and start < word.end()]

    labels = network.labels
    intents, roles = by_word(example.requests, labels.intents), by_word(example.slots, labels.roles)
    terms = torch.zeros(len(words), 3)
    for role, start, end in example.slots:
        if role == "filter" and not any(start <= term.start < end for term in example.terms):
            terms[inside(start, end)] = torch.nan
    for sign, start, end in example.terms:
        own = inside(start, end)
        terms[own, INSIDE], terms[own[:1], OPENS], terms[own, DENIES] = 1, 1, float(sign == DENIED)
    return Lesson(tokens, intents, roles, terms, torch.zeros(len(intents), len(labels.intents)))


def train(network: Network, passes: list[list[Lesson]], rate: float, progress: Progress) -> None:
    """Every pass's batches, shuffled together, on a GPU if there is one."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device)
    groups = [
        {"params": [weight for weight in part.parameters() if weight.requires_grad], "lr": lr}
        for part, lr in ((network.encoder, rate), (network.heads, HEAD_RATE))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    random = Random(0)
    batches = [batch for lessons in passes for batch in _batches(lessons, random)]
    random.shuffle(batches)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.06 * steps), 1 - step / steps)
    )
    for step, batch in enumerate(batches):
        if step % (steps // 10 + 1) == 0:
            progress(f"Learning to read questions: {step / steps:.0%}")
        with quick_arithmetic(device):
            intents, roles, terms = network([one.tokens for one in batch])
        (_loss(intents, roles, batch) + _term_loss(terms, batch)).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    network.cpu()


@torch.inference_mode()
def marks(network: Network, lessons: Sequence[Lesson]) -> list[float]:
    """For each lesson, half for its intents, and a quarter each for its roles and its terms."""
    earned = {}
    for batch in _batches(lessons, Random(0)):
        outputs = network([one.tokens for one in batch])
        for one, intents, roles, terms in zip(batch, *outputs, strict=True):
            words = len(one.intents)
            scores = intents[:words] + one.head_start
            requests = (scores[one.intents == intent] for intent in one.intents.unique())
            found = [int(request.mean(0).argmax()) for request in requests]
            tagged = roles[:words].argmax(1).equal(one.roles)
            heard = not ((terms[:words].sigmoid() - one.terms).abs() > 0.5).any()
            earned[id(one)] = (2 * (found == one.intents.unique().tolist()) + tagged + heard) / 4
    return [earned[id(one)] for one in lessons]


def _batches(lessons: Sequence[Lesson], random: Random) -> list[list[Lesson]]:
    """Messages of like length go together, so that little time is spent on padding."""
    ordered = sorted(lessons, key=lambda one: len(one.tokens.ids) + random.random())
    return [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]


def _loss(intents: Tensor, roles: Tensor, batch: list[Lesson]) -> Tensor:
    true_intents = pad_sequence([one.intents for one in batch], True, PADDING).to(intents.device)
    true_roles = pad_sequence([one.roles for one in batch], True, PADDING).to(intents.device)
    together = (true_intents[:, None] == true_intents[..., None]).float()
    head_start = pad_sequence([one.head_start for one in batch], True).to(intents.device)
    by_request = together / together.sum(-1, keepdim=True) @ intents + head_start
    return (
        cross_entropy(by_request.mT, true_intents, label_smoothing=SMOOTHING)
        + 0.5 * cross_entropy(intents.mT, true_intents, label_smoothing=SMOOTHING)
        + 4 * cross_entropy(roles.mT, true_roles)
    )


def _term_loss(terms: Tensor, batch: list[Lesson]) -> Tensor:
    true = pad_sequence([one.terms for one in batch], True, torch.nan).to(terms.device)
    known = ~true.isnan()
    return 30 * binary_cross_entropy_with_logits(terms, true.nan_to_num(), known.float())
