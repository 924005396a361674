"""How well messages are understood: python -m benchmarks.language.understanding"""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from platformdirs import user_cache_path

from agent import rehearsal
from agent.actions import Do
from agent.controller import Controller
from agent.understanding.model.names import ENGLISH
from agent.understanding.reader import Reader
from benchmarks.language.labelled import (
    PAPER_TOOLS,
    SETS,
    TODAY,
    Record,
    markdown,
    out_of_scope,
    records,
    table,
)
from onboarding.language import files, pipeline
from tools.conditions import Condition, select
from tools.table import Table

NO_ANALYSIS = {"off_topic", "help", "explain", "update_conditions", "stop", "list_memory"}
TARGETS = {
    "Intent, single requests for the paper's five tools": "97.5%",
    "Intents, all messages": "94%",
    "Conditions exactly right, of messages that have any": "90%",
    "Wrong conditions used without asking": "under 3%",
    "Asks about a message that was clear": "under 5%",
    "Parameters exactly right": "",
    "Whole state right after each turn": "90%",
    "Further requests: intent": "90%",
    "Further requests: intent and parameters": "",
    "Asks about a message that was unclear": "",
    "Off-topic message starts no analysis": "98%",
}


class Outcome(NamedTuple):
    heard: rehearsal.Heard
    requests: list[Do]


class Exam:
    def __init__(self, reader: Reader, adapters: dict[str, Path], show_misses: bool) -> None:
        self.reader, self.adapters, self.show_misses = reader, adapters, show_misses
        self.marks: dict[str, list[bool]] = defaultdict(list)
        self.seconds: list[float] = []

    def say(self, name: str, text: str, thread: Controller | None = None) -> Outcome:
        schema, thread = table(name).schema, thread or rehearsal.blank_thread()
        context = rehearsal.context(thread, schema, {})
        start = time.perf_counter()
        actions = self.reader.read(text, schema, context, self.adapters.get(name), TODAY).actions
        self.seconds.append(time.perf_counter() - start)
        requests = [action for action in actions if isinstance(action, Do)]
        return Outcome(rehearsal.rehearse(thread, actions, schema), requests)

    def question(self, label: Record) -> None:
        heard = self.say(label["table"], label["text"]).heard
        intents, conditions, parameters = _right(heard, label, table(label["table"]))
        if len(label["intents"]) == 1 and label["intents"][0] in PAPER_TOOLS:
            self.marks["Intent, single requests for the paper's five tools"].append(intents)
        self.marks["Intents, all messages"].append(intents)
        if label["conditions"]:
            self.marks["Conditions exactly right, of messages that have any"].append(conditions)
        self.marks["Wrong conditions used without asking"].append(
            not conditions and not heard.clarifying
        )
        self.marks["Asks about a message that was clear"].append(heard.clarifying)
        self.marks["Parameters exactly right"].append(parameters)
        self._show(intents and conditions and parameters, label, heard)

    def conversation(self, label: Record) -> None:
        thread = rehearsal.blank_thread()
        for turn in label["turns"]:
            heard = self.say(label["table"], turn["text"], thread).heard
            right = all(_right(heard, turn, table(label["table"])))
            right &= set(heard.missing) == set(turn["missing"])
            self.marks["Whole state right after each turn"].append(right)
            self._show(right, turn, heard)

    def further(self, label: Record) -> None:
        heard, requests = self.say(label["table"], label["text"])
        intents = [one.intent for one in requests] == label["intents"] and not heard.clarifying
        found = {name: value for one in requests for name, value in one.parameters.items()}
        whole = intents and _same(label["parameters"], found, table(label["table"]))
        self.marks["Further requests: intent"].append(intents)
        self.marks["Further requests: intent and parameters"].append(whole)
        self._show(whole, label, requests)

    def unclear(self, label: Record) -> None:
        heard = self.say(label["table"], label["text"]).heard
        self.marks["Asks about a message that was unclear"].append(heard.clarifying)
        self._show(heard.clarifying, label, heard)

    def translated(self, label: Record) -> None:
        heard = self.say(label["table"], label["text"]).heard
        intents, conditions, _ = _right(heard, label, table(label["table"]))
        self.marks[f"Translated ({label['language']}): intents"].append(intents)
        if label["conditions"]:
            self.marks["Translated: conditions"].append(conditions)

    def stray(self, name: str, text: str) -> None:
        heard = self.say(name, text).heard
        self.marks["Off-topic message starts no analysis"].append(
            heard.clarifying or NO_ANALYSIS.issuperset(heard.intents)
        )

    def cell(self, measure: str) -> str:
        marks = self.marks[measure]
        return f"{statistics.mean(marks):.1%} of {len(marks)}" if marks else ""

    def _show(self, right: bool, label: Record, found: object) -> None:
        if self.show_misses and not right:
            print(f"{label}\n    {found}")


def _right(heard: rehearsal.Heard, label: Record, about: Table) -> tuple[bool, bool, bool]:
    """Intents, conditions and parameters. Asking counts as a miss of each."""
    if heard.clarifying:
        return False, False, False
    named = {"num_rules", "average_budget", "show_error", "by", "action_level"}
    wanted, found = (
        {name: value for name, value in parameters.items() if name in named}
        for parameters in (label["parameters"], heard.parameters)
    )
    return (
        heard.intents == label["intents"],
        _same_rows(label["conditions"], heard.conditions, about),
        wanted == found,
    )


def _same_rows(first: list[Any], second: list[Any], about: Table) -> bool:
    masks = [select(about.frame, map(Condition.model_validate, one)) for one in (first, second)]
    return np.array_equal(*masks)


def _same(wanted: Any, found: Any, about: Table, name: str = "") -> bool:
    """Whether all that a label states was found."""
    if name == "conditions":
        return _same_rows(wanted, found or [], about)
    if isinstance(wanted, dict) and isinstance(found, dict):
        return all(_same(value, found.get(key), about, key) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        return all(_same(*pair, about) for pair in zip(wanted, found, strict=True))
    return bool(wanted == found)


def tuned_adapter(name: str, folder: Path, cache: Path, settings: str = "") -> Path:
    schema = table(name).schema
    pipeline.write_files(schema, [column.name for column in schema.covariates], folder)
    if settings:
        (folder / files.CONFIG).write_text(settings, encoding="utf-8")
    pipeline.tune(folder, cache)
    return folder / pipeline.ADAPTER


def sit(name: str, options: argparse.Namespace, scratch: Path) -> Exam:
    tables = sorted({label["table"] for label in records(name, "questions")})
    settings = f"{{encoder: {options.encoder}, method: {options.tuned}}}"
    adapters = {
        one: tuned_adapter(one, scratch / one, options.cache, settings)
        for one in tables
        if options.tuned
    }
    exam = Exam(Reader(options.cache, options.encoder), adapters, options.misses)
    for kind, mark in (
        ("questions", exam.question),
        ("conversations", exam.conversation),
        ("further", exam.further),
        ("unclear", exam.unclear),
        ("translated", exam.translated),
    ):
        for label in records(name, kind):
            mark(label)
    for index, text in enumerate(out_of_scope(name)):
        exam.stray(tables[index % len(tables)], text)
    return exam


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--tuned", choices=["lora", "prompt_tuning"], help="tune each table first")
    parser.add_argument("--encoder", default=ENGLISH)
    parser.add_argument("--cache", type=Path, default=user_cache_path("nextbest"))
    parser.add_argument("--misses", action="store_true", help="print the development set's misses")
    options = parser.parse_args()
    if options.misses and options.sets != ["development"]:
        parser.error("only the development set may be studied: add --sets development")
    with tempfile.TemporaryDirectory() as scratch:
        exams = [sit(name, options, Path(scratch)) for name in options.sets]
    measures = dict.fromkeys([*TARGETS, *(name for exam in exams for name in sorted(exam.marks))])
    rows = [[one, TARGETS.get(one, ""), *(exam.cell(one) for exam in exams)] for one in measures]
    medians = [f"{1000 * statistics.median(exam.seconds):.0f} ms" for exam in exams]
    rows.append(["Understanding one message, median", "30 ms", *medians])
    print(markdown(["Measure", "Target", *options.sets], rows))


if __name__ == "__main__":
    main()
