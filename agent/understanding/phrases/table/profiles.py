"""What a column's name, description and values say about how it can be asked for."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

from agent.understanding.phrases.text.amounts import DAYS, UNITS, Amount, find_amounts
from agent.understanding.phrases.text.bounds import find_bounds
from agent.understanding.phrases.text.lexicon import thesaurus
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import split_header
from tools.conditions import Condition
from tools.table import Column

YES = {"yes", "y", "true", "t", "1", "si", "sí", "ja", "oui"}
NO = {"no", "n", "false", "f", "0", "none", "nein", "non", "nonexistent", "never"}
THOUSANDS = re.compile(r"thousands|000s|[$€£_]k\b|\bk[$€£]", re.IGNORECASE)


@dataclass(frozen=True)
class Band:
    low: float
    high: float


@dataclass(frozen=True)
class Profile:
    column: Column
    unit: str  # one of UNITS, “date”, or nothing
    scale: float  # 1,000 for a column that is held in thousands
    meanings: frozenset[str]  # the thesaurus groups that its names touch
    bands: dict[str, Band]  # the values that are numbers or ranges
    on: Condition | None  # “with …”
    off: Condition | None  # “without …”

    @property
    def is_flag(self) -> bool:
        """Whether its name alone means yes."""
        return self.on is not None and self.on.op in ("in", "==")

    @property
    def counts_back(self) -> bool:
        return self.unit == "date" or (self.unit in DAYS and "recency" in self.meanings)

    @cached_property
    def range(self) -> Band | None:
        low, high = self.column.low, self.column.high
        return Band(low, high) if isinstance(low, float) and isinstance(high, float) else None

    @cached_property
    def denies(self) -> bool:
        """Whether its own name is a denial: “has no diploma”."""
        named = f"{split_header(self.column.name)} {self.column.description}"
        return Sentence.of(named).holds("not")

    @property
    def holds_years(self) -> bool:
        return self.range is not None and self.range.low >= 1800 and self.range.high <= 2100


def profile(column: Column) -> Profile:
    texts = (column.unit, split_header(column.name), *column.aliases, column.description)
    names = [Sentence.of(text) for text in texts]
    meanings = frozenset(meaning for name in names[1:] for meaning in meanings_in(name))
    bands, band_unit = _bands(column)
    unit = band_unit or _unit(column, names, meanings, bool(bands))
    named = " ".join((column.name, *texts))
    scale = 1e6 if "millions" in named.lower() else 1e3 if THOUSANDS.search(named) else 1
    return Profile(column, unit, scale, meanings, bands, *_switch(column))


def among(column: str, values: list[str]) -> Condition:
    return Condition(column=column, op="in", value=list(dict.fromkeys(values)))


def meanings_in(sentence: Sentence) -> set[str]:
    keys = tuple(token.key for token in sentence.tokens)
    phrases = (keys[i : i + length] for i in range(len(keys)) for length in (1, 2, 3, 4))
    return {name for phrase in phrases for name in thesaurus().meanings.get(phrase, ())}


def _unit(column: Column, names: list[Sentence], meanings: frozenset[str], banded: bool) -> str:
    if column.type == "date":
        return "date"
    unit = names[0].which(0, UNITS) or next(filter(None, map(_stated_unit, names[1:])), "")
    keys = {token.key for name in names for token in name.tokens}
    if "age" in keys and unit in ("", "year"):
        return "age"
    sizeable = banded or (column.type == "number" and not _is_share(column))
    priced = sizeable and "count" not in meanings and keys & thesaurus().money
    return unit or ("money" if priced else "")


def _is_share(column: Column) -> bool:
    return isinstance(column.high, float) and column.high <= 1


def _stated_unit(name: Sentence) -> str:
    """“Months since …” and “… in dollars” state a unit; “… in the last 90 days” does not."""
    if name.holds("share"):
        return "percent"
    for index in range(len(name)):
        unit = name.which(index, UNITS)
        counted = name.number(index - 1) is not None or name.has(index - 1, "last or_more")
        if unit and not counted and (name.word(index).endswith("s") or unit not in DAYS):
            return "" if unit == "times" else unit
    return ""


def _switch(column: Column) -> tuple[Condition | None, Condition | None]:
    name, levels = column.name, column.levels
    if not levels:
        off = Condition(column=name, op="==", value=0)
        if column.type == "boolean":
            return Condition(column=name, op="==", value=1), off
        return (Condition(column=name, op=">", value=0), off) if column.low == 0 else (None, None)
    yes = [level for level in levels if level.casefold() in YES]
    no = [level for level in levels if level.casefold() in NO]
    if yes and no and len(levels) <= 4:
        return among(name, yes), among(name, no)
    none = [level for level in no if len(level) > 1 and level != "NO"]  # not Norway
    none = none or [level for level in levels if level.casefold().startswith(("no ", "no_"))]
    if len(none) == 1:
        return Condition(column=name, op="not_in", value=[*none]), among(name, none)
    return None, None


def _bands(column: Column) -> tuple[dict[str, Band], str]:
    numbered = [level for level in column.levels if any(map(str.isdigit, level))]
    if len(numbered) < max(2, len(column.levels) - 2) or not all(map(_band, numbered[:5])):
        return {}, ""
    found = {level: band for level in numbered if (band := _band(level))}
    units = [unit for _, unit in found.values() if unit]
    return {level: band for level, (band, _) in found.items()}, units[0] if units else ""


def _band(level: str) -> tuple[Band, str] | None:
    """The range that a value such as “2) $100 - $200” or “65+” stands for, and its unit."""
    sentence = Sentence.of(level.split(") ")[-1].replace("_", " "))
    bounds = find_bounds(sentence, find_amounts(sentence))
    if len(bounds) != 1 or bounds[0].start > 0:
        return None
    if not bounds[0].compares and bounds[0].end < len(sentence):
        return None
    low, high = -math.inf, math.inf
    for op, point in bounds[0].limits:
        assert isinstance(point, Amount)
        low = low if op.startswith("<") else point.value
        high = high if op.startswith(">") else point.value + point.width
    return Band(low, high), bounds[0].unit
