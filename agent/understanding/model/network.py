"""One encoder with three heads: each word's intent, its role, and its part in a condition."""

import copy
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from agent.understanding.model.cues import KINDS, Cues
from agent.understanding.model.encoder import Encoder, quick_arithmetic
from agent.understanding.phrases.linking.terms import Tag

WORD = re.compile(r"\d+(?:[.,]\d+)+\w*|\w+(?:['’]\w+)?|[^\w\s]")
NO_ROLE = ""
INSIDE, OPENS, DENIES = range(3)  # what is asked of each word about a condition


class Tokens(NamedTuple):
    words: int
    ids: Tensor
    cues: Tensor  # each token's kinds, as bits
    owners: Tensor  # each token's word, or -1


@dataclass(frozen=True)
class Labels:
    intents: list[str]
    roles: list[str]
    allowed: dict[str, list[str]]  # the roles that each intent's phrasings have


class Network(nn.Module):
    def __init__(self, encoder: Any, tokenizer: Tokenizer, labels: Labels) -> None:
        super().__init__()
        self.encoder, self.tokenizer, self.labels = encoder, tokenizer, labels
        width = encoder.config.hidden_size
        self.heads = nn.ModuleDict(
            {
                "cues": nn.Linear(len(KINDS), width, bias=False),
                "intents": nn.Linear(width, len(labels.intents)),
                "roles": nn.Linear(width, len(labels.roles)),
                "terms": nn.Linear(width, 3),
            }
        )
        nn.init.zeros_(self.heads.get_parameter("cues.weight"))

    @classmethod
    def untrained(cls, encoder: Encoder, labels: Labels) -> Self:
        """Words that the phrasings never use keep their place, since embeddings stay frozen."""
        torch.manual_seed(0)
        network = cls(copy.deepcopy(encoder.model), encoder.tokenizer, labels)
        network.encoder.encoder.requires_grad_(True)
        return network

    @classmethod
    def load(cls, encoder: Encoder, folder: Path) -> Self:
        labels = Labels(**json.loads((folder / "labels.json").read_bytes()))
        network = cls(encoder.model, encoder.tokenizer, labels).twin()
        weights = load_file(folder / "weights.safetensors")
        network.load_state_dict(weights, strict=False, assign=True)
        return network.requires_grad_(False)

    def save(self, folder: Path) -> None:
        folder.mkdir()
        learnt = {
            name: weight.data for name, weight in self.named_parameters() if weight.requires_grad
        }
        save_file(learnt, folder / "weights.safetensors")
        (folder / "labels.json").write_text(json.dumps(vars(self.labels)), encoding="utf-8")

    def twin(self) -> Self:
        """A network over the same weights in memory, which peft may wrap or rewire."""
        shared = [self.tokenizer, *self.parameters()]
        return copy.deepcopy(self, {id(part): part for part in shared})

    def tokenize(self, words: list[str], cues: Cues) -> Tokens:
        spaced = [f" {word.lower()}" for word in words]
        encoding = self.tokenizer.encode(spaced, is_pretokenized=True)
        owners = [-1 if owner is None else owner for owner in encoding.word_ids]
        bits = [cues.find(word) for word in words] + [0]
        kinds = [bits[owner] for owner in owners]
        return Tokens(len(words), *map(torch.tensor, (encoding.ids, kinds, owners)))

    def tags(self, text: str, roles: Tensor, terms: Tensor) -> list[Tag]:
        """One message's logits, as chances for each of its words."""
        wanted = [self.labels.roles.index(role) for role in ("filter", NO_ROLE)]
        chances = torch.cat([terms.sigmoid(), roles.softmax(1)[:, wanted]], 1).tolist()
        words = WORD.finditer(text)
        return [Tag(*word.span(), *heard) for word, heard in zip(words, chances, strict=False)]

    @torch.inference_mode()
    def tag(self, texts: Sequence[tuple[str, Cues]]) -> list[list[Tag]]:
        with quick_arithmetic(self.encoder.device):
            _, roles, terms = self(
                [self.tokenize(WORD.findall(text), cues) for text, cues in texts]
            )
        return [
            self.tags(one[0], *scores) for one, *scores in zip(texts, roles, terms, strict=True)
        ]

    def forward(self, batch: Sequence[Tokens]) -> list[Tensor]:
        """Intent, role and term logits, each shaped (messages, words, labels)."""
        device = self.encoder.device
        ids = pad_sequence([one.ids for one in batch], True, -1).to(device)
        cues = pad_sequence([one.cues for one in batch], True).to(device)
        owners = pad_sequence([one.owners for one in batch], True, -1).to(device)
        kinds = (cues[..., None] >> torch.arange(len(KINDS), device=device)) & 1
        inputs = self.encoder.get_input_embeddings()(ids.clamp(min=0))
        inputs = inputs + self.heads["cues"](kinds.float())
        output = self.encoder(inputs_embeds=inputs, attention_mask=(ids >= 0).long())
        tokens = output.last_hidden_state[:, -ids.shape[1] :]  # a tuned prompt comes first
        positions = torch.arange(max(one.words for one in batch), device=device)
        parts = (owners[:, None] == positions[:, None]).float()
        words = nn.functional.normalize(parts, p=1, dim=-1) @ tokens
        return [self.heads[name](words).float() for name in ("intents", "roles", "terms")]
