"""Terms and columns in plain words, with this table's figures."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel

from agent.thread import Entry
from tools.causal.study import Study
from tools.figures import action_name, amount, listing, outcome_level, outcome_name
from tools.policy.terms import spend
from tools.table import Column, Schema

ROLES = {
    "action": "It is the action: what you choose for each customer.",
    "outcome": "It is the outcome: what you want to move.",
    "after_action": "It is known only after the action, so it cannot narrow an effect or a plan.",
    "covariate": "You can narrow a question by it.",
}


class Term(BaseModel, frozen=True, extra="forbid"):
    words: list[str]
    means: str
    seen: str = ""
    here: str = ""
    parameters: list[str] = []

    def tell(self, blanks: dict[str, str], journal: Sequence[Entry]) -> list[str]:
        """What it means, and then the latest line of a result that shows it."""
        shown = (
            f"In “{entry.question}”: {line}"
            for entry in reversed(journal)
            for line in (entry.finding.verdict, *entry.finding.details)
            if self.seen and re.search(self.seen, line)
        )
        lines = [self.means.format_map(blanks), next(shown, self.here.format_map(blanks))]
        return list(filter(None, lines))


@cache
def glossary() -> list[Term]:
    terms = yaml.safe_load(Path(__file__).with_suffix(".yml").read_bytes())
    return [Term.model_validate(term) for term in terms]


def blanks_of(study: Study) -> dict[str, str]:
    """What the glossary's placeholders stand for."""
    schema, frame = study.table.schema, study.table.frame
    outcome, level = outcome_name(schema), outcome_level(frame[schema.outcome].mean(), schema)
    spent = spend(float(study.cost.mean()), schema)
    return {
        "action": schema.action,
        "outcome": outcome,
        "baseline": f"“{action_name(schema.control, schema)}”",
        "direction": "higher" if schema.sign > 0 else "lower",
        "rows": f"{len(frame):,}",
        "today": f"Over all {len(frame):,} rows, {outcome} stands at {level}.",
        "spend": f"At the dataset’s own costs, today’s spend is {spent} each.",
        "design": f"In this table {schema.action} was "
        + ("randomised." if schema.randomised else "not randomised, so I adjust for its columns."),
    }


def subjects_in(text: str, schema: Schema) -> list[Term | Column]:
    """In the order named. The longest name wins, and a column wins a tie."""
    names: dict[str, Term | Column] = {word: term for term in glossary() for word in term.words}
    for column in schema.nameable:
        names |= {_words(name): column for name in (column.name, *column.aliases) if _words(name)}
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found = [names[name] for name in re.findall(rf"\b({either})s?\b", _words(text))]
    return [each for at, each in enumerate(found) if each not in found[:at]]


def tell_column(column: Column) -> list[str]:
    described = f": {column.description.rstrip('.')}" if column.description else " of this table"
    lines = [f"{column.name} is a column{described}. {ROLES[column.role]}"]
    if column.levels:
        lines.append(f"Its values are {listing(column.levels)}.")
    elif column.low is not None and column.high is not None:
        low, high = (
            end[:10] if isinstance(end, str) else amount(end, column.unit, 6)
            for end in (column.low, column.high)
        )
        lines.append(f"It runs from {low} to {high}.")
    return lines


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
