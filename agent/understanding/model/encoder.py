"""The pretrained sentence encoder that every router starts from."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import try_to_load_from_cache
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel
from transformers.utils import logging
from transformers.utils.hub import cached_file

from tools.refusal import Refusal

MOST_TOKENS = 400
BATCH = 64

logging.disable_progress_bar()


@dataclass(frozen=True, eq=False)
class Encoder:
    model: Any
    tokenizer: Tokenizer

    @torch.inference_mode()
    def embed(self, texts: list[str]) -> NDArray[np.float32]:
        """Unit vectors that lie close together for texts that mean the same."""
        rows = [torch.tensor(self.tokenizer.encode(text).ids) for text in texts]
        order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
        sums = torch.zeros(len(rows), self.model.config.hidden_size)
        for start in range(0, len(rows), BATCH):
            batch = order[start : start + BATCH]
            ids = pad_sequence([rows[index] for index in batch], True, -1)
            with quick_arithmetic(self.model.device, wanted=len(rows) > BATCH):
                tokens = self.model(ids.clamp(min=0), (ids >= 0).long()).last_hidden_state
            sums[batch] = (tokens.float() * (ids >= 0)[..., None]).sum(1)
        return torch.nn.functional.normalize(sums).numpy()


def quick_arithmetic(device: torch.device, wanted: bool = True) -> torch.autocast:
    """Sixteen bits, where the processor has them."""
    able = (
        torch.cuda.is_bf16_supported(including_emulation=False)
        if device.type == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted and able)


@cache
def load_encoder(name: str) -> Encoder:
    """By its name on the Hugging Face hub, or its folder. Only the first use needs a network."""
    try:
        # The tokenizer comes last, so having it means having everything.
        cached = Path(name).is_dir() or bool(try_to_load_from_cache(name, "tokenizer.json"))
        model = AutoModel.from_pretrained(
            name, local_files_only=cached, attn_implementation="eager"
        )
        tokenizer = Tokenizer.from_file(
            str(cached_file(name, "tokenizer.json", local_files_only=cached))
        )
    except (OSError, ValueError) as error:
        raise Refusal(
            f"The encoder “{name}” could not be loaded. Check its name, and that the "
            "Hugging Face hub can be reached."
        ) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return Encoder(model.requires_grad_(False), tokenizer)
