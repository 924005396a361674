"""Numbers with their units: $1,200, 15%, 100k, two years, twice, their thirties."""

from dataclasses import dataclass, replace
from datetime import date

from agent.understanding.phrases.sentence import Sentence

DAYS = {
    "second": 1 / 86400,
    "minute": 1 / 1440,
    "hour": 1 / 24,
    "day": 1,
    "week": 7,
    "fortnight": 14,
    "month": 365 / 12,
    "quarter": 365 / 4,
    "year": 365,
    "decade": 3650,
}
MEASURES = {"km": 1, "mile": 1.609344}
UNITS = ("money", "percent", "times", *DAYS, *MEASURES)
MULTIPLES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "dozen": 12}
COUNTS = {"once": 1, "twice": 2, "thrice": 3}
DECADES = {f"decade_{tens}": tens for tens in range(20, 100, 10)}


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    value: float
    unit: str = ""
    scale: float = 1  # already in the value; the 50 of “50-100k” borrows it
    width: float = 0  # 9 for a decade
    open_ended: bool = False  # it means “at least”


@dataclass(frozen=True)
class Period:
    start: int
    end: int
    first: date
    last: date


def find_amounts(sentence: Sentence) -> list[Amount]:
    amounts: list[Amount] = []
    for index in range(len(sentence)):
        if (not amounts or index >= amounts[-1].end) and (found := _amount(sentence, index)):
            amounts.append(found)
    return amounts


def _amount(sentence: Sentence, index: int) -> Amount | None:
    value, end = sentence.number(index), sentence.past(index)
    if value is not None and not _is_pronoun(sentence, index):
        start = (
            sentence.first(index - 1)
            if sentence.has(index - 1, "currency", "one", "half")
            else index
        )
        value /= 2 if sentence.has(start, "half") else 1
        money = sentence.has(index - 1, "currency")
        return _with_unit(sentence, Amount(start, index + 1, value, "money" * money))
    if count := sentence.which(index, *COUNTS):
        return Amount(index, end, COUNTS[count], "times")
    if decade := sentence.which(index, *DECADES):
        return Amount(index, end, DECADES[decade], "age", width=9)
    if sentence.has(index, "one", "half", "couple") and sentence.number(end) is None:
        value = {"one": 1, "half": 0.5, "couple": 2}[sentence.which(index, "one", "half", "couple")]
        amount = _with_unit(sentence, Amount(index, end, value))
        if sentence.has(index, "half") and amount.end == end:
            return Amount(index, end, 50, "percent")
        is_rate = sentence.has(index, "one") and _follows_number(sentence, index)  # “$70 a month”
        return amount if amount.end > end and not is_rate else None
    if sentence.has(index - 1, "last", "first") and (unit := sentence.which(index, *DAYS)):
        return Amount(index, end, 1, unit)  # “in the past year”
    return None


def _is_pronoun(sentence: Sentence, index: int) -> bool:
    """“The simple one”, “new ones”."""
    word = sentence.quote(index, index + 1).lower()
    counted = sentence.has(
        index - 1,
        "<",
        "<=",
        ">",
        ">=",
        "of",
        "equal",
        "be",
        "about",
        "between",
        "to",
        "setting",
        "contrast",
    )
    counts = not sentence.is_function(index + 1) or sentence.has(
        index + 1, "or", "to", "and_a_half"
    )
    return (
        word == "one" and index > 0 and not counted and not (counts and index + 1 < len(sentence))
    )


def _follows_number(sentence: Sentence, index: int) -> bool:
    before = sentence.back(index, "money", *MULTIPLES)
    return sentence.number(before) is not None or sentence.has(before, "times", *COUNTS, *DAYS)


def _with_unit(sentence: Sentence, amount: Amount) -> Amount:
    end, value, unit = amount.end, amount.value, amount.unit
    attached = not sentence.gap(end)
    if sentence.word(end) == "s" and sentence.gap(end) in ("", "'", "’") and value >= 13:
        in_their = sentence.has(sentence.back(amount.start, "or", "and"), "their")
        tens = value % 10 == 0 and (in_their or not sentence.has(amount.start - 1, "<", ">"))
        return replace(amount, end=end + 1, unit="age" * (value < 100), width=9 * tens)
    scale = MULTIPLES.get(sentence.which(end, *MULTIPLES), 1)
    if sentence.word(end) == "m" and attached:
        scale = 1e6
    end += scale != 1
    if sentence.has(end, "figures") and value in range(3, 10):  # “six figures”
        least = 10 ** (value - 1)
        return Amount(amount.start, end + 1, least, "money", open_ended=True)
    if sentence.has(end, "cent"):
        return replace(amount, end=sentence.past(end), value=value / 100, unit="money")
    if not unit and (unit := sentence.which(end, "age", *UNITS)):
        end = sentence.past(end)
    if sentence.has(end, "and_a_half"):
        return _with_unit(sentence, Amount(amount.start, sentence.past(end), value + 0.5, unit))
    return Amount(amount.start, end, round(value * scale, 9), unit, scale)
