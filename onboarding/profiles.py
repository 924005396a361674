"""What the schema says about a column: its unit, its names and its values."""

import re

import numpy as np
import pandas as pd

from onboarding.metadata import ColumnMetadata
from onboarding.reading.columns import Typed
from onboarding.spelling import SYMBOLS, UNITS, words
from tools.table import Column, Role

IN_DESCRIPTION = [
    re.compile(rf"(?:\bin |\()({UNITS})(?!\w)"),
    re.compile(rf"^({UNITS}|(?:fluid )?ounces|units) (?!of \w+ (?:is|are))"),
    re.compile(r"^(?:the )?(?:number|count) of (?:[\w-]+(?<!s) )?((?!times)[\w-]+s)\b"),
]
PERIOD = re.compile(r"(\d|\b(last|next|past|recent|few|two|three|four|six|twelve)) ?[a-z]+s$")
IN_NAME = re.compile(rf" ({UNITS})$|^(?:n|num|number of) (\w+s)$|^(calls|attempts|emails)$")
QUARTERS = [0.25, 0.5, 0.75]
CRYPTIC = re.compile(r"\w{1,2}|[a-z]{1,3} ?\d+|target|label|class|outcome|result|response|flag")


def profile(name: str, typed: Typed, given: ColumnMetadata, role: Role) -> Column:
    aliases = given.aliases
    if role == "outcome" and not aliases:
        aliases = _business_name(name, given.description)
    column = Column(
        name=name,
        type=typed.type,
        role=role,
        description=given.description,
        unit=given.unit
        or (typed.unit or _unit(name, given.description)) * (typed.type == "number"),
        aliases=aliases,
        protected=given.protected,
        hidden=given.hidden,
        pinned=given.include is True,
        blanks=given.blanks,
    )
    return column if role == "ignored" else column.model_copy(update=_values(typed))


def _values(typed: Typed) -> dict[str, object]:
    known = typed.values.dropna()
    facts: dict[str, object] = {"has_blanks": len(known) < len(typed.values)}
    if isinstance(known.dtype, pd.CategoricalDtype):
        return facts | {"levels": list(known.cat.categories)}
    if known.empty:
        return facts
    if typed.type == "date":
        return facts | {"low": str(known.min().date()), "high": str(known.max().date())}
    whole = bool((known == np.round(known)).all())
    if typed.type == "number":
        facts["quartiles"] = known.iloc[:: 1 + len(known) // 100_000].quantile(QUARTERS).tolist()
    return facts | {"low": float(known.min()), "high": float(known.max()), "whole": whole}


def _unit(name: str, description: str) -> str:
    found = [pattern.search(description.lower()) for pattern in IN_DESCRIPTION]
    # “Spend in 90 days” is counted over days, and not in them.
    named = None if PERIOD.search(words(name)) else IN_NAME.search(words(name))
    for match in [*found, re.search(r"\(([$€£%])\)", name), named]:
        if match and not description.lower().startswith("log"):
            unit = match[match.lastindex or 0]
            return SYMBOLS.get(unit, unit)
    return ""


def _business_name(name: str, description: str) -> list[str]:
    """For a header such as y: the few words that open its description."""
    opening = re.split(r"[:;,.(]| (?:in|of|for|per|after|during|within|-|–) ", description)[0]
    parts = opening.lower().split()
    sentence = {"is", "was", "has", "did", "whether", "if", "the", "1", "yes"} & set(parts[:1])
    return (
        [" ".join(parts)]
        if CRYPTIC.fullmatch(words(name)) and 0 < len(parts) <= 3 and not sentence
        else []
    )
