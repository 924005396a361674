"""A tool is one declaration: its request model is its schema, its checks and its questions."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from pydantic import BaseModel, ValidationError

from tools import catalog
from tools.causal.study import Study
from tools.conditions import Condition, Mask, check, describe, respelt, select
from tools.policy.rules import Policy
from tools.refusal import Refusal
from tools.result import Result
from tools.table import SMALLEST_GROUP, Schema, Upload, Value


@dataclass(frozen=True)
class Scope:
    """Everything that a tool may look at."""

    study: Study
    conditions: Sequence[Condition] = ()
    policies: Mapping[str, Policy] = field(default_factory=dict)  # by `policy_id`, `policy_ids`
    upload: Upload | None = None
    given: Mapping[str, Any] = field(default_factory=dict)  # parameters so far, for a question

    @property
    def schema(self) -> Schema:
        return self.study.table.schema

    @cached_property
    def mask(self) -> Mask:
        mask = select(self.study.table.frame, self.conditions)
        if mask.sum() < SMALLEST_GROUP:
            count = f"Fewer than {SMALLEST_GROUP}" if mask.any() else "No"
            raise Refusal(
                f"{count} rows have {describe(self.conditions, self.schema)}. "
                "Widen a condition or remove one."
            )
        return mask

    @property
    def rows(self) -> int:
        return int(self.mask.sum())


class Question(BaseModel, frozen=True):
    text: str
    choices: dict[str, Value | None] = {}  # a button's label, and the answer that it gives


class Request(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """A tool's parameters. One without a default is asked for, by its description."""

    @classmethod
    def missing(cls, parameters: Mapping[str, Any]) -> list[str]:
        required = (name for name, spec in cls.model_fields.items() if spec.is_required())
        return [name for name in required if name not in parameters]

    @classmethod
    def ask(cls, name: str, scope: Scope) -> Question:
        return Question(text=cls.model_fields[name].description or f"What should {name} be?")


@dataclass(frozen=True)
class Tool:
    name: str
    summary: str
    label: str
    causal: bool
    then: tuple[str, ...]
    request: type[Request]
    function: Callable[[Scope, Any], Result]

    def run(self, scope: Scope, parameters: Mapping[str, Any]) -> Result:
        if (conditions := respelt(scope.conditions, scope.schema)) != list(scope.conditions):
            scope = replace(scope, conditions=conditions)
        check(scope.conditions, scope.schema, causal=self.causal)
        try:
            request = self.request.model_validate(parameters)
        except ValidationError as error:
            raise Refusal.from_validation(self.name, error) from None
        return self.function(scope, request)


Function = TypeVar("Function", bound=Callable[[Scope, Any], Result])
_declared: dict[str, Tool] = {}


def tool(
    label: str, *, causal: bool = True, then: tuple[str, ...] = ()
) -> Callable[[Function], Function]:
    """Declare a tool. Its docstring is its help text.

    `label` is its button, `then` names the tools worth offering after it, and a `causal` tool
    refuses conditions on after-action columns.
    """

    def declare(function: Function) -> Function:
        name, summary = function.__name__, inspect.getdoc(function) or label
        request = get_type_hints(function)["request"]
        _declared[name] = Tool(name, summary, label, causal, then, request, function)
        return function

    return declare


def tool_names() -> list[str]:
    return sorted({module.name for module in pkgutil.iter_modules(catalog.__path__)})


def find_tool(name: str) -> Tool:
    if name not in _declared:
        if name not in tool_names():
            raise Refusal(
                f"There is no tool called “{name}”. The tools are {', '.join(tool_names())}."
            )
        # Imported on demand, so that an effect does not wait for the plan search to load.
        importlib.import_module(f"{catalog.__name__}.{name}")
    return _declared[name]
