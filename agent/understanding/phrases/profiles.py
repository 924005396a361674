"""What a column's name, description and values say about how it can be asked for."""

import math
import re
from dataclasses import dataclass

from agent.understanding.phrases.amounts import DAYS, MEASURES, Amount, find_amounts
from agent.understanding.phrases.bounds import find_bounds
from agent.understanding.phrases.lexicon import thesaurus
from agent.understanding.phrases.sentence import Sentence
from agent.understanding.phrases.tokens import split_header
from tools.conditions import Condition
from tools.table import Column

YES = {"yes", "y", "true", "t", "1", "si", "sí", "ja", "oui"}
NO = {"no", "n", "false", "f", "0", "none", "nein", "non", "nonexistent", "never"}


@dataclass(frozen=True)
class Band:
    low: float
    high: float


@dataclass(frozen=True)
class Profile:
    column: Column
    unit: str  # money, percent, age, date, a length of time, a distance, or nothing
    meanings: frozenset[str]  # the thesaurus groups that its names touch
    bands: dict[str, Band]  # the values that are numbers or ranges
    on: Condition | None  # “with …”
    off: Condition | None  # “without …”
    is_flag: bool  # its name alone means yes
    in_thousands: bool


def profile(column: Column) -> Profile:
    texts = (split_header(column.name), *column.aliases, column.description)
    names = [Sentence.of(text) for text in texts]
    meanings = frozenset(meaning for name in names for meaning in meanings_in(name))
    bands, band_unit = _bands(column)
    unit = band_unit or _unit(column, names, meanings)
    on, off = _switch(column)
    is_flag = on is not None and on.op in ("in", "==")
    thousands = re.search(
        r"(?i)thousands|000s|[$€£_]k\b|\bk[$€£]",
        " ".join((column.name, column.unit, column.description)),
    )
    return Profile(column, unit, meanings, bands, on, off, is_flag, bool(thousands))


def meanings_in(sentence: Sentence) -> set[str]:
    keys = tuple(token.key for token in sentence.tokens)
    phrases = (keys[i : i + length] for i in range(len(keys)) for length in (1, 2, 3, 4))
    return {name for phrase in phrases for name in thesaurus().meanings.get(phrase, ())}


def _unit(column: Column, names: list[Sentence], meanings: frozenset[str]) -> str:
    if column.type == "date":
        return "date"
    declared = Sentence.of(column.unit).which(0, "money", "percent", *DAYS, *MEASURES)
    unit = declared or next(filter(None, map(_stated_unit, names)), "")
    ages = any(name.word(i) == "age" for name in names for i in range(len(name)))
    if ages and unit in ("", "year"):
        return "age"
    keys = {token.key for name in names for token in name.tokens}
    priced = column.type == "number" and "count" not in meanings and keys & thesaurus().money
    return unit or "money" * bool(priced)


def _stated_unit(name: Sentence) -> str:
    """“Months since …” and “… in dollars” state a unit; “… in the last 90 days” does not."""
    for index in range(len(name)):
        if name.has(index, "share"):
            return "percent"
        unit = name.which(index, "money", "percent", *DAYS, *MEASURES)
        counted = name.number(index - 1) is not None or name.has(index - 1, "last")
        plural = name.word(index).endswith("s") or unit not in DAYS
        if unit and plural and not counted:
            return unit
    return ""


def _switch(column: Column) -> tuple[Condition | None, Condition | None]:
    name = column.name
    if column.levels:
        yes = [level for level in column.levels if level.casefold() in YES]
        no = [level for level in column.levels if level.casefold() in NO]
        if no and yes and len(column.levels) <= 4:
            return Condition(column=name, op="in", value=[*yes]), Condition(
                column=name, op="in", value=[*no]
            )
        no = [level for level in no if len(level) > 1]
        no = no or [level for level in column.levels if level.casefold().startswith(("no ", "no_"))]
        if len(no) == 1:
            return Condition(column=name, op="not_in", value=[*no]), Condition(
                column=name, op="in", value=[*no]
            )
    elif column.type == "boolean":
        return Condition(column=name, op="==", value=1), Condition(column=name, op="==", value=0)
    elif column.type == "number" and column.low == 0:
        return Condition(column=name, op=">", value=0), Condition(column=name, op="==", value=0)
    return None, None


def _bands(column: Column) -> tuple[dict[str, Band], str]:
    numbered = [level for level in column.levels if any(map(str.isdigit, level))]
    if len(numbered) < max(2, len(column.levels) - 2) or not all(map(_band, numbered[:5])):
        return {}, ""
    found = {level: band for level in numbered if (band := _band(level))}
    units = [unit for _, unit in found.values() if unit]
    return {level: band for level, (band, _) in found.items()}, units[0] if units else ""


def _band(level: str) -> tuple[Band, str] | None:
    """The range that a value such as “2) $100 - $200” or “65+” stands for."""
    sentence = Sentence.of(level.split(") ")[-1])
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
