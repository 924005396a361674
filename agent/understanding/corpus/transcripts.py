"""Whole messages about one invented table, each with its requests and its conditions.

A file holds the table's schema as YAML, then `---`, then one message a line:
`intent, intent | first request >> second request | tier in Gold,Silver; age > 60 | by region`.
The last field says which column or action the phrases marked `by` or `level` name.
"""

from pathlib import Path
from typing import NamedTuple

import yaml

from agent.understanding.corpus.marked import Prompt
from agent.understanding.corpus.phrasings import FOLDER
from tools.conditions import Condition
from tools.table import Schema


class Said(NamedTuple):
    prompts: list[Prompt]
    conditions: list[Condition]
    named: dict[str, str]  # by role


class Transcript(NamedTuple):
    schema: Schema
    messages: list[Said]


def load_transcripts(kind: str, every: int = 1) -> list[Transcript]:
    paths = sorted((FOLDER / "transcripts" / kind).glob("*.txt"))
    return [_transcript(path) for path in paths[::every]]


def _transcript(path: Path) -> Transcript:
    head, lines = path.read_text(encoding="utf-8").split("\n---\n")
    table = yaml.load(head, yaml.CSafeLoader)
    columns = {name: column | {"name": name} for name, column in table["columns"].items()}
    schema = Schema.model_validate(table | {"columns": columns})
    return Transcript(schema, [_said(line, schema) for line in lines.splitlines()])


def _said(line: str, schema: Schema) -> Said:
    intents, queries, stated, named, *_ = map(str.strip, f"{line}||".split("|"))
    prompts = [Prompt(*one) for one in zip(intents.split(", "), queries.split(" >>"), strict=True)]
    conditions = [_condition(text, schema) for text in stated.split("; ") if text]
    return Said(prompts, conditions, dict(text.split(" ", 1) for text in named.split("; ") if text))


def _condition(text: str, schema: Schema) -> Condition:
    named = next(name for name in sorted(schema.columns, reverse=True) if text.startswith(name))
    op, listed = text[len(named) + 1 :].split(" ", 1)
    worded = schema.columns[named].levels or schema.columns[named].type == "date"
    values = [value if worded else float(value) for value in listed.split(",")]
    value = values if op.endswith("in") else values[0]
    return Condition.model_validate({"column": named, "op": op, "value": value})
