"""`nextbest onboard`: a file becomes a dataset."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TypeVar

from agent.datasets import Dataset
from bot.running import report
from bot.settings import Settings
from bot.stores import open_stores
from bot.wiring import build_onboarder
from onboarding.metadata import Metadata, is_metadata, load_metadata
from onboarding.onboarder import Onboarder
from onboarding.pipeline import Built, Progress, language_folder
from onboarding.questions import Answer, OpenQuestion, Unanswered
from tools.refusal import Refusal

T = TypeVar("T")


async def main(arguments: Namespace, settings: Settings) -> None:
    name = arguments.name or default_name(arguments)
    metadata = given_metadata(arguments)
    async with open_stores(settings) as stores:
        onboarder = build_onboarder(settings, stores)
        dataset, built = await add(onboarder, name, metadata, arguments.channel)
        print(_json(dataset, built) if arguments.json else _summary(dataset, built), flush=True)
        if not arguments.skip_tuning:
            await tune(onboarder, dataset)


async def add(
    onboarder: Onboarder, name: str, metadata: Metadata, channels: list[str]
) -> tuple[Dataset, Built]:
    while True:
        try:
            return await onboarder.add(name, metadata, channels, _here)
        except Unanswered as open_questions:
            if not sys.stdin.isatty():
                raise
            metadata = metadata.answered(
                {each.key: _ask(each) for each in open_questions.questions}
            )


async def tune(onboarder: Onboarder, dataset: Dataset) -> None:
    await onboarder.tune(dataset.name, _here)
    folder = onboarder.library.files.address(language_folder(dataset.current))
    report(f"To change how it reads messages, edit {folder} and run `nextbest retune`.")


def default_name(arguments: Namespace) -> str:
    return str(arguments.file.with_name(arguments.file.name.removesuffix(".gz") or "table").stem)


def given_metadata(arguments: Namespace) -> Metadata:
    options = {
        key: value for key in ("action", "outcome", "goal") if (value := getattr(arguments, key))
    }
    if is_metadata(arguments.file.name):
        return load_metadata(arguments.file).answered(
            {(key,): value for key, value in options.items()}
        )
    if not {"action", "outcome"} <= options.keys():
        raise Refusal("A table needs --action and --outcome, or a metadata .yml file in its place.")
    return Metadata.checked({"path": arguments.file, **options})


async def _here(stage: Callable[[Progress], T]) -> T:
    """A command has nothing else to do meanwhile."""
    return stage(report)


def _ask(question: OpenQuestion) -> Answer:
    choices = {str(number): label for number, label in enumerate(question.choices, 1)}
    report(
        "\n".join([question.text, *(f"  {number}. {label}" for number, label in choices.items())])
    )
    while line := sys.stdin.readline():
        if line.strip() in choices:
            return question.choices[choices[line.strip()]]
        report(f"Type a number from 1 to {len(choices)}.")
    raise Unanswered([question])


def _json(dataset: Dataset, built: Built) -> str:
    schema, version = built.schema, dataset.current
    columns = {
        name: {"type": each.type, "role": each.role} for name, each in schema.columns.items()
    }
    return json.dumps(
        {
            "name": dataset.name,
            "version": version.number,
            "rows": version.rows,
            "action": schema.action,
            "outcome": schema.outcome,
            "columns": columns,
            "warnings": version.warnings,
        }
    )


def _summary(dataset: Dataset, built: Built) -> str:
    schema, version = built.schema, dataset.current
    return "\n".join(
        [
            f"{dataset.name} v{version.number} is ready: {version.rows:,} rows, with "
            f"{schema.action} as the action and {schema.outcome} as the outcome. "
            f"{'More' if schema.sign > 0 else 'Less'} is better.",
            *(f"- {warning}" for warning in version.warnings),
            "Try asking:",
            *(f"  {question}" for question in version.samples),
        ]
    )
