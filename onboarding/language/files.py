"""The files of a dataset's language folder. Each is made from those before it, and edits last."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from agent.understanding.corpus.marked import MARK, Prompt
from agent.understanding.corpus.messages import Writer
from agent.understanding.corpus.phrasings import load_corpus
from agent.understanding.model.names import ENGLISH
from onboarding.language.config import ModelConfig
from onboarding.language.system_prompt import system_prompt
from onboarding.language.wording import world_of
from tools.refusal import Refusal
from tools.table import Schema

SCHEMA = "schema.json"
COLUMNS = "columns.yml"
PROMPTS = "prompts.jsonl"
TRAINING = "training.jsonl"
VALIDATION = "validation.jsonl"
CONFIG = "model.yml"
SYSTEM_PROMPT = "system_prompt.txt"
ORIGINALS = "originals"  # each file as it was generated, which is how edits are told apart

PROMPT_COUNT = 1500
VALIDATION_COUNT = 400

Parsed = TypeVar("Parsed")


def start(schema: Schema, selected: list[str], folder: Path) -> None:
    (folder / ORIGINALS).mkdir(parents=True, exist_ok=True)
    (folder / SCHEMA).write_text(schema.model_dump_json(), encoding="utf-8")
    usable = [name for name in selected if schema.columns[name].visible]
    note = "# The prompts are about these columns. Any other can still be filtered on.\n"
    _write(folder / COLUMNS, note + yaml.safe_dump(usable, allow_unicode=True))
    settings = (
        f"# {field.description}\n{name}: {json.dumps(field.default)}\n"
        for name, field in ModelConfig.model_fields.items()
    )
    _write(folder / CONFIG, "".join(settings))


def refresh(folder: Path) -> None:
    """Carry edits down to the later files."""
    schema = read_schema(folder)
    selected = _read_yaml(folder / COLUMNS, TypeAdapter(list[str]))
    world = world_of(schema, selected)
    corpus = load_corpus(translated=read_config(folder).encoder != ENGLISH)
    writer, checker = Writer(corpus, seed=1), Writer(corpus, seed=2)
    prompts = [writer.prompt(world) for _ in range(PROMPT_COUNT)]
    _write(folder / PROMPTS, _lines(prompt._asdict() for prompt in prompts))
    edited = _read_lines(folder / PROMPTS, TypeAdapter(Prompt))
    _write(folder / TRAINING, _messages(writer.message_from(world, prompt) for prompt in edited))
    _write(folder / VALIDATION, _messages(checker.message(world) for _ in range(VALIDATION_COUNT)))
    _write(folder / SYSTEM_PROMPT, system_prompt(schema, selected))


def read_schema(folder: Path) -> Schema:
    return Schema.model_validate_json((folder / SCHEMA).read_bytes())


def read_config(folder: Path) -> ModelConfig:
    return _read_yaml(folder / CONFIG, TypeAdapter(ModelConfig))


def read_messages(path: Path, intents: list[str], roles: list[str]) -> list[list[Prompt]]:
    messages = _checked(_read_lines(path, TypeAdapter(list[Prompt])), intents, roles)
    if not messages or not all(messages):
        raise Refusal(
            f"{path.name} is empty, or one of its messages is. Delete it to have it written again."
        )
    return messages


def read_added(folder: Path, intents: list[str], roles: list[str]) -> list[list[Prompt]]:
    """The prompts and training messages that were written by hand."""

    def added(name: str, shape: TypeAdapter[Parsed]) -> list[Parsed]:
        generated = _read_lines(folder / ORIGINALS / name, shape)
        return [line for line in _read_lines(folder / name, shape) if line not in generated]

    prompts = [[prompt] for prompt in added(PROMPTS, TypeAdapter(Prompt))]
    return _checked(prompts + added(TRAINING, TypeAdapter(list[Prompt])), intents, roles)


def _checked(
    messages: list[list[Prompt]], intents: list[str], roles: list[str]
) -> list[list[Prompt]]:
    for intent, query in (prompt for message in messages for prompt in message):
        unknown = [role for _, role in MARK.findall(query) if role not in roles]
        if intent not in intents or unknown:
            wrong, known = (unknown[0], roles) if unknown else (intent, intents)
            listed = ", ".join(filter(None, known))
            raise Refusal(f"“{query.strip()}” is labelled “{wrong}”. Use one of {listed}.")
    return messages


def _write(path: Path, fresh: str) -> None:
    """Lines added to a list or cut from it stay so. Any other edited file is left as it is."""
    original = path.parent / ORIGINALS / path.name
    text = fresh
    if path.exists() and original.exists():
        before, text = (one.read_text(encoding="utf-8") for one in (original, path))
        if text == before:
            text = fresh
        elif path.suffix == ".jsonl" and fresh != before:
            was, now = set(before.split("\n")), set(text.split("\n"))
            kept = [line for line in fresh.split("\n") if line in now or line not in was]
            added = [line for line in text.split("\n") if line not in was]
            text = "".join(f"{line}\n" for line in kept + added if line)
    path.write_text(text, encoding="utf-8")
    original.write_text(fresh, encoding="utf-8")


def _messages(messages: Iterable[list[Prompt]]) -> str:
    # Careless typing can leave nothing of a prompt such as "?".
    whole = (message for message in messages if all(prompt.query.strip() for prompt in message))
    return _lines([prompt._asdict() for prompt in message] for message in whole)


def _lines(records: Iterable[Any]) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _read_lines(path: Path, shape: TypeAdapter[Parsed]) -> list[Parsed]:
    records = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            records += [shape.validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise Refusal.from_validation(f"{path.name}, line {number}", error) from None
    return records


def _read_yaml(path: Path, shape: TypeAdapter[Parsed]) -> Parsed:
    try:
        return shape.validate_python(yaml.safe_load(path.read_bytes()))
    except (OSError, yaml.YAMLError) as error:
        raise Refusal(f"{path.name} cannot be read: {' '.join(str(error).split())}.") from None
    except ValidationError as error:
        raise Refusal.from_validation(path.name, error) from None
