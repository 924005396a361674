"""Numbers with their units: $1,200, 15%, 100k, two years, twice, their thirties."""

from dataclasses import dataclass, replace

from agent.understanding.phrases.text.sentence import Sentence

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
# Units that convert into one another, by their sizes.
DIMENSIONS: list[dict[str, float]] = [
    DAYS | {"age": DAYS["year"]},
    {"km": 1, "mile": 1.609344, "metre": 0.001},
    {"kg": 1, "lb": 0.45359237, "gram": 0.001, "tonne": 1000},
]
TIME = " ".join(DAYS)
UNITS = f"age money percent times {TIME} km mile metre kg lb gram tonne"
MULTIPLES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "dozen": 12}
# Words that are a whole amount: its value, unit and width.
WORDS: dict[str, tuple[float, str, float]] = {
    "once": (1, "times", 0),
    "single_one": (1, "", 0),
    "twice": (2, "times", 0),
    "thrice": (3, "times", 0),
    "same_day": (0, "day", 0),
    "teens": (13, "age", 6),
} | {f"decade_{tens}": (tens, "age", 9) for tens in range(20, 100, 10)}
# Words that are a number only before a unit: “a year”, “a couple of months”.
ARTICLES = {"one": 1, "half": 0.5, "couple": 2, "fourth": 0.25}
PERCENTS = {"third": 100 / 3, "fifth": 20, "tenth": 10, "two_thirds": 200 / 3}
PARTS_OF_DECADE = {"early": 0, "mid": 3, "late": 5}


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    value: float
    unit: str = ""
    scale: float = 1  # already in the value; the 50 of “50-100k” borrows it
    width: float = 0  # 9 for a decade
    open_ended: bool = False  # it means “at least”


def find_amounts(sentence: Sentence) -> list[Amount]:
    amounts: list[Amount] = []
    for index in range(len(sentence)):
        is_new = not amounts or index >= amounts[-1].end
        found = _fraction(sentence, index) or _counted(sentence, index) or _worded(sentence, index)
        if is_new and found:
            amounts.append(found)
    return amounts


def _fraction(sentence: Sentence, index: int) -> Amount | None:
    """“Over a third”, “a fifth of them”, but not “a third call”."""
    word, end = sentence.which(index, " ".join(PERCENTS)), sentence.past(index)
    if word and (sentence.has(end, "of") or sentence.has(index - 1, "< <= > >=")):
        return Amount(index, end, round(PERCENTS[word], 1), "percent")
    return None


def _counted(sentence: Sentence, index: int) -> Amount | None:
    value = sentence.number(index)
    if value is None or _is_pronoun(sentence, index):
        return None
    start = sentence.first(index - 1) if sentence.has(index - 1, "currency one half") else index
    value /= 2 if sentence.has(start, "half") else 1
    amount = Amount(start, index + 1, value, "money" if sentence.has(start, "currency") else "")
    return _plural(sentence, amount) or _with_unit(sentence, amount)


def _worded(sentence: Sentence, index: int) -> Amount | None:
    end = sentence.past(index)
    if word := sentence.which(index, " ".join(WORDS)):
        value, unit, width = WORDS[word]
        return _narrowed(sentence, Amount(index, end, value, unit, width=width))
    rolling = sentence.has(index - 1, "last") and sentence.has(index - 2, "article")
    if (rolling or sentence.has(index - 1, "first")) and (unit := sentence.which(index, TIME)):
        return Amount(index, end, 1, unit)  # “in the past year”
    word = sentence.which(index, " ".join(ARTICLES))
    if (
        not word
        or sentence.number(end) is not None
        or (word == "one" and _is_rate(sentence, index))
    ):
        return None
    amount = _with_unit(sentence, Amount(index, end, ARTICLES[word]))
    if amount.end > end:
        return amount
    if word == "couple" and sentence.word(end - 1) == "of":
        return amount
    return Amount(index, end, 50, "percent") if word == "half" else None


def _is_pronoun(sentence: Sentence, index: int) -> bool:
    """“The simple one”."""
    if index == 0 or sentence.quote(index, index + 1).lower() != "one":
        return False
    counted = sentence.has(index - 1, "< <= > >= of equal be about between to setting contrast")
    noun = index + 1 < len(sentence) and not sentence.is_function(index + 1)
    return not (counted or noun or sentence.has(index + 1, "or or_more or_less to and_a_half"))


def _is_rate(sentence: Sentence, index: int) -> bool:
    """“$70 a month”, “twice a week”."""
    before = sentence.back(index, "money thousand")
    return sentence.number(before) is not None or sentence.has(before, f"times once twice {TIME}")


def _plural(sentence: Sentence, amount: Amount) -> Amount | None:
    """“Their 30s”, “the 600s”, and the plain 60 of “over-60s”."""
    end, value = amount.end, amount.value
    if sentence.word(end) != "s" or sentence.gap(end) not in ("", "'", "’") or value < 13:
        return None
    compared = sentence.has(amount.start - 1, "< >")
    width = 0 if compared or value % 10 else 99 if value % 100 == 0 and value < 1000 else 9
    plural = replace(amount, end=end + 1, unit="age" if value < 100 else "", width=width)
    return _narrowed(sentence, plural)


def _narrowed(sentence: Sentence, decade: Amount) -> Amount:
    """“Their late 20s” are 25 to 29."""
    offset = PARTS_OF_DECADE.get(sentence.word(decade.start - 1))
    if offset is None or decade.width != 9:
        return decade
    return replace(decade, start=decade.start - 1, value=decade.value + offset, width=4)


def _with_unit(sentence: Sentence, amount: Amount) -> Amount:
    end, value, unit = amount.end, amount.value, amount.unit
    scale = MULTIPLES.get(sentence.which(end, " ".join(MULTIPLES)), 1)
    if sentence.word(end) == "m" and not sentence.gap(end):
        scale = 1e6
    end += scale != 1
    if sentence.has(end, "figures") and value in range(3, 10):
        return Amount(amount.start, end + 1, 10 ** (value - 1), "money", open_ended=True)
    if sentence.has(end, "cent"):
        return Amount(amount.start, sentence.past(end), value / 100, "money")
    if not unit and (unit := sentence.which(end, UNITS)):
        end = sentence.past(end)
    if sentence.has(end, "and_a_half"):
        return _with_unit(sentence, Amount(amount.start, sentence.past(end), value + 0.5, unit))
    return Amount(amount.start, end, round(value * scale, 9), unit, scale)
