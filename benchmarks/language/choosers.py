"""The ways of choosing a tool that the product is compared with."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, pipeline

from agent.understanding.corpus.marked import Example, Span
from agent.understanding.model.cues import Cues
from agent.understanding.model.encoder import load_encoder
from agent.understanding.model.names import ENGLISH
from agent.understanding.model.network import WORD, Network
from agent.understanding.model.training import labels_of, lesson, train
from onboarding.language.config import ModelConfig
from onboarding.language.tuning import with_adapter

Chooser = Callable[[str], str]

DESCRIPTIONS = {
    "show_current_policy": "the policy used today and its results",
    "select_features": "which features matter most for the outcome",
    "show_causal_effect": "the overall effect of the action",
    "counterfactual": "what would happen for a certain group or a certain action",
    "run_optimize": "finding the best policy",
}
SHOTS = 4  # for each tool; more do not fit in the model's 512 tokens
NO_CUES = Cues({})


class Sample(NamedTuple):
    text: str
    tool: str


def few_shot(samples: Sequence[Sample]) -> Chooser:
    name = "google/flan-t5-base"
    tokenizer, model = (
        AutoTokenizer.from_pretrained(name),
        AutoModelForSeq2SeqLM.from_pretrained(name),
    )
    words = {tool: tool.split("_")[-1] for tool in DESCRIPTIONS}
    by_tool = ([one for one in samples if one.tool == tool][:SHOTS] for tool in DESCRIPTIONS)
    shots = [shot for turn in zip(*by_tool, strict=True) for shot in turn]
    prompt = (
        "Classify the command as one of these.\n"
        + "".join(f"{words[tool]}: {meaning}\n" for tool, meaning in DESCRIPTIONS.items())
        + "".join(f"Command: {text}\nClass: {words[tool]}\n" for text, tool in shots)
    )

    def choose(text: str) -> str:
        inputs = tokenizer(f"{prompt}Command: {text}\nClass:", return_tensors="pt")
        answer = tokenizer.decode(model.generate(**inputs, max_new_tokens=6)[0])
        return next((tool for tool, word in words.items() if word in answer.lower()), "other")

    return choose


def zero_shot(samples: Sequence[Sample]) -> Chooser:
    classify = pipeline("zero-shot-classification", model="facebook/bart-large-mnli")
    tools = {meaning: tool for tool, meaning in DESCRIPTIONS.items()}
    template = "This question is about {}."
    return lambda text: tools[
        classify(text, list(tools), hypothesis_template=template)["labels"][0]
    ]


def nearest(samples: Sequence[Sample]) -> Chooser:
    embed = load_encoder(ENGLISH).embed
    known = np.concatenate([embed([sample.text]) for sample in samples])
    return lambda text: samples[int((known @ embed([text])[0]).argmax())].tool


def tuned(config: ModelConfig, samples: Sequence[Sample]) -> Chooser:
    """An adapter and a new head on the pretrained encoder, with nothing of the shared router."""
    examples = [Example(text, [Span(tool, 0, len(text))], [], []) for text, tool in samples]
    torch.manual_seed(0)
    network = with_adapter(Network.untrained(load_encoder(ENGLISH), labels_of(examples)), config)
    lessons = [lesson(network, example, NO_CUES) for example in examples]
    train(network, [lessons] * config.epochs, config.rate, lambda _: None)

    @torch.inference_mode()
    def choose(text: str) -> str:
        intents, *_ = network([network.tokenize(WORD.findall(text), NO_CUES)])
        return network.labels.intents[intents[0].mean(0).argmax()]

    return choose
