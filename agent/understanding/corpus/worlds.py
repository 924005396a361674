"""How people speak of one table. Invented ones teach the router to depend on none."""

from typing import Self

import yaml
from pydantic import BaseModel

from agent.understanding.corpus.phrasings import FOLDER
from agent.understanding.model.cues import Cues


class SpokenColumn(BaseModel, frozen=True):
    header: str
    names: list[str] = []
    values: list[str] = []
    range: tuple[float, float] | None = None
    unit: str = ""
    groups: list[str] = []  # noun phrases that filter on it
    clauses: list[str] = []


class SpokenAction(BaseModel, frozen=True):
    header: str
    nouns: list[str]
    verbs: list[tuple[str, str]]  # call, calling
    levels: list[str]


class SpokenOutcome(BaseModel, frozen=True):
    header: str
    nouns: list[str]
    verbs: list[str]


class World(BaseModel, frozen=True):
    row: tuple[str, str]
    action: SpokenAction
    outcome: SpokenOutcome
    guardrails: list[str]
    columns: list[SpokenColumn]

    @classmethod
    def invented(cls) -> list[Self]:
        # The base loader keeps yes, no and 08 as the words that they are.
        paths = sorted((FOLDER / "worlds").glob("*.yml"))
        return [cls.model_validate(yaml.load(path.read_bytes(), yaml.BaseLoader)) for path in paths]

    def cues(self) -> Cues:
        action, outcome = self.action, self.outcome
        return Cues.of(
            action=[action.header, *action.nouns, *(verb for verb, _ in action.verbs)],
            level=action.levels,
            outcome=[outcome.header, *outcome.nouns, *outcome.verbs],
            column=[name for column in self.columns for name in (column.header, *column.names)],
            value=[value for column in self.columns for value in column.values],
            named=[value for column in self.columns for value in column.values],
            later=self.guardrails,
            flag=[name for one in self.columns if "yes" in one.values for name in one.names],
            topic=[*self.row, action.nouns[0], outcome.nouns[0]],
        )
