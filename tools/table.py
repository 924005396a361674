"""A typed table, and what is known about its columns."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal

import pandas as pd
from pydantic import BaseModel

from tools.refusal import Refusal

Value = int | float | str
ColumnType = Literal["number", "category", "boolean", "date"]
Role = Literal["action", "outcome", "covariate", "after_action", "ignored"]

SMALLEST_GROUP = 10  # a figure about fewer rows could single a person out


class Column(BaseModel, frozen=True):
    """One column. In a frame it is one of three things.

    Floats with NaN for blanks: numbers, and booleans that the file spells 0 and 1.
    A pandas Categorical of the file's own strings: categories, and booleans spelt in words.
    A datetime64: dates.
    """

    name: str
    type: ColumnType
    role: Role = "covariate"
    description: str = ""
    unit: str = ""
    aliases: list[str] = []
    protected: bool = False  # adjusted for, never used in a rule
    hidden: bool = False  # adjusted for, never shown, filtered on or used in a rule
    pinned: bool = False  # `include: true`: kept even where selection would drop it
    blanks: list[str] = []  # what its file writes for an empty cell, beyond the usual
    levels: list[str] = []  # a Categorical's values, commonest first; empty for ignored columns
    low: float | str | None = None  # the range of a number, or of a date as ISO text
    high: float | str | None = None
    quartiles: list[float] = []  # of a number; offered as thresholds for words such as “high”
    whole: bool = False
    has_blanks: bool = False

    @property
    def visible(self) -> bool:
        """Whether questions may name it and answers may show its values."""
        return self.role in ("covariate", "after_action") and not self.hidden

    @property
    def targetable(self) -> bool:
        return self.role == "covariate" and not (self.hidden or self.protected)


class Schema(BaseModel, frozen=True):
    """What a table means. The outcome is held as floats: 1 and 0 where it is yes or no."""

    title: str
    description: str = ""
    columns: dict[str, Column]
    action: str
    outcome: str
    goal: Literal["maximize", "minimize"] = "maximize"
    control: Value  # the default baseline
    costs: dict[str, float] = {}  # by level; empty for a numeric action
    cost_per_unit: float = 1
    free_at: float = 0
    costs_declared: bool = False  # false where the costs only count actions
    outcome_value: float | None = None
    success: str | None = None  # the file's own word for an outcome of 1
    stops_on_success: bool = False
    randomised: bool = False
    cluster: str | None = None
    decimal: Literal[".", ","] | None = None  # as declared, for uploads that could be read two ways
    day_first: bool | None = None

    @property
    def sign(self) -> int:
        """Multiplies a change in the outcome into a gain."""
        return 1 if self.goal == "maximize" else -1

    @property
    def binary_outcome(self) -> bool:
        return self.columns[self.outcome].type == "boolean"

    @property
    def covariates(self) -> list[Column]:
        return [column for column in self.columns.values() if column.role == "covariate"]

    @property
    def visible(self) -> list[Column]:
        return [column for column in self.columns.values() if column.visible]

    @property
    def nameable(self) -> list[Column]:
        """Every column that a message may speak of."""
        return [*self.visible, self.columns[self.action], self.columns[self.outcome]]

    def askable(self, name: str) -> Column:
        """The column that a question names, if a question may."""
        column = self.columns.get(name)
        if column is None:
            names = [column.name for column in self.visible]
            close = get_close_matches(name, names, n=3) or names[:12]
            raise Refusal(f"There is no column called “{name}”. Try {', '.join(close)}.")
        if column.role in ("action", "outcome"):
            raise Refusal(
                f"“{name}” is the {column.role}, so it cannot pick out rows. Use another column."
            )
        if not column.visible:
            raise Refusal(f"“{name}” is left out of this dataset’s questions. Use another column.")
        return column


@dataclass(frozen=True)
class Table:
    schema: Schema
    frame: pd.DataFrame  # a RangeIndex, and every column but the ignored ones (a cluster stays)


@dataclass(frozen=True)
class Upload:
    """A file that comes with a question: new customers, or the results of a test."""

    name: str
    cells: pd.DataFrame  # every column as text, exactly as it came
    typed: pd.DataFrame  # the columns that the dataset knows, named and typed as in its table
    unreadable: dict[str, str] = field(default_factory=dict)  # the rest, and why each is refused
