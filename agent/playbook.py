"""Playbooks: short YAML workflows. A plain request is a playbook of one step."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, get_type_hints

import yaml
from pydantic import BaseModel, ValidationError

from tools.refusal import Refusal
from tools.registry import find_tool, tool_names

Place = tuple[str | int, ...]


class Slot(BaseModel, frozen=True, extra="forbid"):
    """A parameter that a playbook asks for, although its tools can do without."""

    ask: str  # may name {action} and {outcome}
    skip: str | None = None  # the label of a button that leaves it out
    filled_by: list[str] = []  # other parameters that answer it too


class Skip(BaseModel, frozen=True, extra="forbid"):
    """Leave a step out when an earlier step's result has this value."""

    step: str
    field: str
    equals: bool | float | str
    answer: str


class Step(BaseModel, frozen=True, extra="forbid"):
    tool: str
    label: str = ""
    parameters: dict[str, Any] = {}
    slots: list[str] = []
    after: list[str] = []  # steps that must be done first; skipping one skips this too
    skip_if: Skip | None = None


class Playbook(BaseModel, frozen=True, extra="forbid"):
    title: str = ""  # empty for a plain request
    summary: str = ""
    phrases: list[str] = []  # start it word for word, before any model has learnt it
    slots: dict[str, Slot] = {}
    steps: list[Step]
    answer: str = ""  # said at the end


class Outcome(BaseModel, frozen=True):
    """How a step ended. It counts only while the conditions and parameters stay the same."""

    fingerprint: str
    skipped: bool = False
    facts: dict[str, bool | float | str] = {}


class Run(BaseModel):
    """A playbook under way. It holds its own copy, so a changed file cannot derail it."""

    id: str = ""  # of the message that began it
    question: str = ""
    playbook: Playbook
    outcomes: dict[str, Outcome] = {}
    declined: list[str] = []  # slots that were left out
    steps_taken: int = 0


def load_playbooks(folders: list[Path], tools: Collection[str]) -> dict[str, Playbook]:
    for folder in folders:
        if not folder.is_dir():
            raise Refusal(f"There is no folder of playbooks at {folder}. Check the path.")
    files = [file for folder in folders for file in sorted(folder.glob("*.yml"))]
    return {file.stem: _load(file, tools) for file in files}


def _load(file: Path, tools: Collection[str]) -> Playbook:
    text = file.read_text(encoding="utf-8", errors="replace")
    try:
        playbook = Playbook.model_validate(yaml.safe_load(text))
        faults = _faults(playbook, tools) or _unknown_fields(playbook)
        if file.stem in tools:
            faults.append(((), f"“{file.stem}” is a tool’s name, so rename the file"))
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise Refusal(f"{file}, line {line}: {error.reason}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(f"{file}, line {line}: {error.problem}.") from None
    except ValidationError as error:
        faults = [(each["loc"], each["msg"]) for each in error.errors()]
    for place, cause in faults:
        name = next((part for part in reversed(place) if isinstance(part, str)), "playbook")
        raise Refusal(f"{file}, line {_line(text, place)}: {name}: {cause}.")
    return playbook


def _faults(playbook: Playbook, tools: Collection[str]) -> list[tuple[Place, str]]:
    faults: list[tuple[Place, str]] = []
    if not (playbook.title and playbook.steps):
        faults.append(((), "it needs a title and at least one step"))
    for index, step in enumerate(playbook.steps):
        earlier = [each.tool for each in playbook.steps[:index]]
        tested = [step.skip_if.step] if step.skip_if else []
        wrong = {
            ("tool", "is not a tool"): {step.tool} - set(tools),
            ("tool", "is already a step"): {step.tool} & set(earlier),
            ("after", "is not an earlier step"): set(step.after) - set(earlier),
            ("skip_if", "must be listed in `after`"): set(tested) - set(step.after),
            ("slots", "is not one of the playbook’s slots"): set(step.slots) - set(playbook.slots),
        }
        for (field, cause), names in wrong.items():
            faults += [(("steps", index, field), f"“{name}” {cause}") for name in sorted(names)]
    return faults


def _unknown_fields(playbook: Playbook) -> list[tuple[Place, str]]:
    """A misspelt parameter would be ignored, and a misspelt field would never skip its step."""
    faults: list[tuple[Place, str]] = []
    for index, step in enumerate(playbook.steps):
        if (step.parameters or step.slots) and step.tool in tool_names():
            takes = {*find_tool(step.tool).request.model_fields, "upload"}
            for field, names in (("parameters", step.parameters), ("slots", step.slots)):
                cause = f"is not a parameter of {step.tool}"
                place = ("steps", index, field)
                faults += [(place, f"“{name}” {cause}") for name in names if name not in takes]
        if (test := step.skip_if) and test.field not in _result_fields(test.step):
            place = ("steps", index, "skip_if")
            faults.append((place, f"“{test.field}” is not in that step’s result"))
    return faults


def _result_fields(tool: str) -> set[str]:
    if tool not in tool_names():
        return set()
    result = get_type_hints(find_tool(tool).function)["return"]
    return {*result.model_fields, *result.model_computed_fields}


def _line(text: str, place: Place) -> int:
    """The line of the deepest part of `place` that the file has."""
    node, line = yaml.compose(text, yaml.SafeLoader), 0
    for part in place:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                if name.value == part:
                    node, line = value, name.start_mark.line
    return line + 1
