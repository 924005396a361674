"""What things cost and are worth, and so what a plan tries to earn."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from tools.arrays import Array
from tools.figures import CURRENCIES, amount, number, plain
from tools.refusal import Refusal, blaming
from tools.table import Schema, Value

Objective = Literal["outcome", "profit", "revenue", "margin"]
Price = Annotated[float, Field(ge=0, le=1e15)]


class Terms(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """Whatever is left out comes from the dataset."""

    costs: dict[str, Price] = Field(default={}, description="What each action costs.")
    cost_per_unit: Price | None = Field(
        default=None, description="What one action or unit costs; for margin, one unit sold."
    )
    outcome_value: Price | None = Field(
        default=None, description="What one unit of the outcome is worth."
    )
    objective: Objective | None = Field(
        default=None, description="By default, net profit where the outcome has a value."
    )

    def over(self, earlier: "Terms") -> "Terms":
        """These terms, with what they leave out taken from a plan's own."""
        stated = self.model_dump(include=set(Terms.model_fields), exclude_defaults=True)
        if self.outcome_value is not None and earlier.spends:
            stated["objective"] = self.objective
        return earlier.model_copy(update=stated | {"costs": earlier.costs | self.costs})

    def settle(self, schema: Schema, resolve: Callable[[Value], Value]) -> "Terms":
        """These terms, checked, with their objective and in the dataset's spelling."""
        value = schema.outcome_value if self.outcome_value is None else self.outcome_value
        objective = self.objective or ("outcome" if value is None else "profit")
        if objective == "profit" and value is None:
            if schema.columns[schema.outcome].unit.lower() not in CURRENCIES:
                cause = f"Net profit needs to know what one “{schema.outcome}” is worth."
                raise Refusal(f"{cause} Give its value.", "objective")
            value = 1
        is_number = schema.columns[schema.action].type == "number"
        if objective in ("revenue", "margin") and (not is_number or schema.stops_on_success):
            cause = f"{objective.title()} needs the action to be a price, and “{schema.action}”"
            raise Refusal(f"{cause} is not one. Give the outcome a value instead.", "objective")
        if objective == "margin" and self.cost_per_unit is None:
            raise Refusal(
                "Margin needs the cost of one unit sold. Give cost_per_unit.", "objective"
            )
        if self.costs and is_number and not schema.costs:
            cause = f"“{schema.action}” is a number, so it has one cost per unit."
            raise Refusal(f"{cause} Give cost_per_unit instead of costs.", "costs")
        with blaming("costs"):
            costs = {plain(resolve(name)): cost for name, cost in self.costs.items()}
        return Terms(
            costs=costs, cost_per_unit=self.cost_per_unit, outcome_value=value, objective=objective
        )

    def restate(self, schema: Schema, actions: list[Value]) -> Schema:
        """The schema with these costs."""
        unit = self.cost_per_unit if self.spends else None
        if unit is None and not self.costs:
            return schema
        change: dict[str, Any] = {"cost_per_unit": unit}
        if schema.columns[schema.action].type != "number" or schema.costs:
            usual = {
                plain(a): (1 if unit is None else unit) * (a != schema.control) for a in actions
            }
            change = {"costs": usual | (schema.costs if unit is None else {}) | self.costs}
        return schema.model_copy(update=change | {"costs_declared": True})

    @property
    def in_money(self) -> bool:
        return self.objective not in (None, "outcome")

    @property
    def spends(self) -> bool:
        """False where the action is a price, which costs nothing to set."""
        return self.objective not in ("revenue", "margin")

    @property
    def name(self) -> str:
        return "net profit" if self.objective == "profit" else self.objective or "outcome"

    def rate(self, actions: Any, schema: Schema) -> Any:
        """What one more unit of the outcome earns under each action."""
        if not self.spends:
            unit_cost = self.cost_per_unit if self.objective == "margin" else 0
            return np.asarray(actions, float) - (unit_cost or 0)
        return schema.sign * ((self.outcome_value or 0) if self.in_money else 1)

    def earned(self, outcome: Array, cost: Array, actions: Any, schema: Schema) -> Array:
        """The objective, where more is always better."""
        earned: Array = outcome * self.rate(actions, schema)
        return earned - cost if self.objective == "profit" else earned


def currency(schema: Schema) -> str:
    units = (schema.columns[name].unit for name in (schema.outcome, schema.action))
    return next((unit for unit in units if unit.lower() in CURRENCIES), "")


def money(value: float, schema: Schema) -> str:
    return amount(value, currency(schema))


def cost_unit(schema: Schema) -> str:
    """What a budget counts."""
    column = schema.columns[schema.action]
    if schema.costs_declared:
        return currency(schema)
    if column.type == "number":
        return column.unit or ("attempts" if schema.stops_on_success else column.name)
    return "actions"


def spend(value: float, schema: Schema) -> str:
    """A cost: $1.20, 2.57 calls."""
    unit = cost_unit(schema)
    if number(value) == "1" and unit.lower() not in CURRENCIES:
        unit = unit.removesuffix("s")
    return amount(value, unit)
