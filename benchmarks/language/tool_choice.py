"""The paper's Table 2, over more ways of choosing: python -m benchmarks.language.tool_choice"""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial

from platformdirs import user_cache_path
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from agent.actions import Context, Do
from agent.understanding.corpus.marked import unmark
from agent.understanding.corpus.messages import Writer
from agent.understanding.corpus.phrasings import Corpus, load_corpus
from agent.understanding.reader import Reader
from benchmarks.language import choosers
from benchmarks.language.choosers import Chooser, Sample
from benchmarks.language.labelled import PAPER_TOOLS, markdown, records, table
from onboarding.language.config import ModelConfig
from onboarding.language.wording import world_of

TABLE = "bank"
SAMPLES = 1000
PRODUCT = "Nextbest, reading the whole message"
SLOW = {
    "flan-t5-base, few-shot": choosers.few_shot,
    "bart-large-mnli, zero-shot": choosers.zero_shot,
}
PROMPT_TUNING = ModelConfig(method="prompt_tuning", epochs=4)
QUICK = {
    "Embedding similarity": choosers.nearest,
    "Prompt tuning, random start": partial(
        choosers.tuned, PROMPT_TUNING.model_copy(update={"initial_text": None})
    ),
    "Prompt tuning, text start": partial(choosers.tuned, PROMPT_TUNING),
    "LoRA": partial(choosers.tuned, ModelConfig(epochs=4, learning_rate=2e-3)),
}


def generated_samples() -> list[Sample]:
    """The bank's prompt database, cut down to the paper's five tools."""
    schema, corpus = table(TABLE).schema, load_corpus()
    world = world_of(schema, [column.name for column in schema.covariates])
    five = Corpus({tool: corpus.phrasings[tool] for tool in PAPER_TOOLS}, corpus.fragments)
    writer = Writer(five, seed=0)
    prompts = (writer.prompt(world) for _ in range(SAMPLES))
    return [Sample(unmark([prompt]).text, prompt.intent) for prompt in prompts]


def product(samples: Sequence[Sample]) -> Chooser:
    reader, schema = Reader(user_cache_path("nextbest")), table(TABLE).schema

    def choose(text: str) -> str:
        actions = reader.read(text, schema, Context()).actions
        intents = [action.intent for action in actions if isinstance(action, Do)]
        return intents[0] if len(intents) == 1 and intents[0] in PAPER_TOOLS else "other"

    return choose


def measure(choose: Chooser, tests: Sequence[Sample]) -> tuple[list[str], list[str]]:
    """A row of figures, and the tools that were chosen."""
    choose(tests[0].text)
    chosen, seconds = [], []
    for test in tests:
        start = time.perf_counter()
        chosen.append(choose(test.text))
        seconds.append(time.perf_counter() - start)
    truth = [test.tool for test in tests]
    right = sum(one == other for one, other in zip(truth, chosen, strict=True))
    precision, recall, f1, _ = precision_recall_fscore_support(
        truth, chosen, labels=PAPER_TOOLS, average="macro", zero_division=0
    )
    figures = [f"{figure:.2f}" for figure in (f1, precision, recall)]
    accuracy = f"{right / len(tests):.2f} ({right}/{len(tests)})"
    return [accuracy, *figures, f"{1000 * statistics.median(seconds):.0f} ms"], chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timing", action="store_true", help="a few messages, and no tuning")
    timing = parser.parse_args().timing
    tests = [
        Sample(label["text"], label["intents"][0])
        for label in records("shared", "questions")
        if label["table"] == TABLE and label["intents"] in [[tool] for tool in PAPER_TOOLS]
    ][:: 8 if timing else 1]
    samples = generated_samples()
    methods: dict[str, Callable[[Sequence[Sample]], Chooser]] = {
        **SLOW,
        **({} if timing else QUICK),
    }
    results = {
        name: measure(build(samples), tests)
        for name, build in (methods | {PRODUCT: product}).items()
    }
    header = ["Method", "Accuracy", "F1", "Precision", "Recall", "Median time"]
    print(markdown(header, [[name, *row] for name, (row, _) in results.items()]))
    labels = [*PAPER_TOOLS, "other"]
    for name, (_, chosen) in {} if timing else results.items():
        matrix = confusion_matrix([test.tool for test in tests], chosen, labels=labels)
        rows = [[tool, *map(str, row)] for tool, row in zip(PAPER_TOOLS, matrix, strict=False)]
        print(f"\n{markdown([f'{name}: asked, by chosen', *labels], rows)}")


if __name__ == "__main__":
    main()
