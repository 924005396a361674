"""The limits that a plan can be asked to keep."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tools.conditions import Condition, describe
from tools.figures import action_name, share
from tools.table import Schema, Value


class Limit(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    pass


def _named(action: Value | None, schema: Schema) -> str:
    if action is None:
        return f"anything but {action_name(schema.control, schema)}"
    return action_name(action, schema)


class MaxShare(Limit, frozen=True):
    kind: Literal["max_share"] = "max_share"
    action: Value | None = None  # None: any action but the control
    share: float = Field(ge=0, le=1)

    def describe(self, schema: Schema) -> str:
        return f"at most {share(self.share)} get {_named(self.action, schema)}"


class Forbid(Limit, frozen=True):
    kind: Literal["forbid"] = "forbid"
    action: Value | None = None  # None: any action but the control
    conditions: list[Condition] = []

    def describe(self, schema: Schema) -> str:
        where = f" where {describe(self.conditions, schema)}" if self.conditions else ""
        if self.action is None:
            return f"only {action_name(schema.control, schema)}{where}"
        return f"never {_named(self.action, schema)}{where}"


class MinRuleSize(Limit, frozen=True):
    kind: Literal["min_rule_size"] = "min_rule_size"
    share: float = Field(ge=0, le=1)

    def describe(self, schema: Schema) -> str:
        return f"every rule covers at least {share(self.share)}"


class IgnoreColumn(Limit, frozen=True):
    kind: Literal["ignore_column"] = "ignore_column"
    column: str

    def describe(self, schema: Schema) -> str:
        return f"no rule uses {self.column}"


class Parity(Limit, frozen=True):
    kind: Literal["parity"] = "parity"
    column: str
    tolerance: float = Field(default=0.1, ge=0)

    def describe(self, schema: Schema) -> str:
        return f"spend within {share(self.tolerance)} across {self.column}"


class Monotone(Limit, frozen=True):
    kind: Literal["monotone"] = "monotone"
    column: str
    direction: Literal["up", "down"] = "up"
    # Categories, low to high.
    order: list[str] = Field(default=[], exclude_if=lambda order: not order)

    def describe(self, schema: Schema) -> str:
        change = "falls" if self.direction == "up" else "rises"
        along = f"from {' to '.join(self.order)}" if self.order else f"as {self.column} rises"
        return f"spend never {change} {along}"


Constraint = Annotated[
    MaxShare | Forbid | MinRuleSize | IgnoreColumn | Parity | Monotone, Field(discriminator="kind")
]
