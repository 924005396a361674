"""Samples wordings from a small local chat model."""

import time
from collections.abc import Callable
from random import Random

from pydantic import BaseModel

from agent.voice.draft import Draft
from agent.voice.prompts import Chat
from agent.voice.usage import Usage
from tools.figures import outcome_name
from tools.refusal import Refusal
from tools.table import Schema

EXAMPLES = 4
TEMPERATURE = 0.8
LONGEST_NAME = 60


class Order(BaseModel, frozen=True):
    model: str
    chats: list[Chat]
    samples: int = 12  # of each chat
    seed: int = 0


class Samples(BaseModel, frozen=True):
    texts: list[list[str]]
    usage: Usage


def chat_for(draft: Draft, schema: Schema) -> Chat:
    """A small model follows examples far better than instructions."""
    title, action, outcome = (
        name[:LONGEST_NAME] for name in (schema.title, schema.action, outcome_name(schema))
    )
    system = (
        f"You are Nextbest, a friendly analyst for {title}, a table of {action} and {outcome}. "
        "Say the sentence again in slightly different words. Keep every {placeholder}."
    )
    chat, random = [{"role": "system", "content": system}], Random(0)
    for _ in range(EXAMPLES):
        chat.append({"role": "user", "content": draft.template})
        chat.append({"role": "assistant", "content": draft.example(random)})
    return [*chat, {"role": "user", "content": draft.template}]


def sample(order: Order, progress: Callable[[str], None]) -> Samples:
    """Loads the model, so it belongs in a process that serves nobody."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    torch.set_num_threads(1)
    torch.manual_seed(order.seed)
    # Where the processor lacks bfloat16, emulating it is many times slower than float32.
    dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    try:
        tokenizer = AutoTokenizer.from_pretrained(order.model)
        model = AutoModelForCausalLM.from_pretrained(order.model, dtype=dtype)
    except (OSError, ValueError):
        cause = f"{order.model} cannot be loaded."
        raise Refusal(f"{cause} Set NEXTBEST_LOCAL_MODEL to a chat model, or to off.") from None
    texts: list[list[str]] = []
    read, written, started = 0, 0, time.monotonic()
    for chat in order.chats:
        prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
        tokens = tokenizer(prompt, return_tensors="pt", add_special_tokens=False).input_ids
        with torch.inference_mode():
            # The prompt is read once, and shared by all of its samples.
            past = model(tokens[:, :-1], logits_to_keep=1).cache
            past.batch_repeat_interleave(order.samples)
            batch = tokens.repeat(order.samples, 1)
            new = model.generate(
                batch,
                attention_mask=torch.ones_like(batch),
                cache=past,
                do_sample=True,
                temperature=TEMPERATURE,
                max_new_tokens=len(tokenizer(chat[-1]["content"]).input_ids) + 20,
            )[:, tokens.shape[1] :]
        progress(f"Worded {len(texts) + 1} of {len(order.chats)} sentences")
        texts.append(tokenizer.batch_decode(new, skip_special_tokens=True))
        read += tokens.shape[1]
        written += sum(len(tokenizer(text).input_ids) for text in texts[-1])
    usage = Usage(
        calls=order.samples * len(order.chats),
        prompt_tokens=read,
        completion_tokens=written,
        milliseconds=round(1000 * (time.monotonic() - started)),
    )
    return Samples(texts=texts, usage=usage)
