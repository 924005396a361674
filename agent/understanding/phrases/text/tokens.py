"""Text as words, numbers and signs, each with its place in the text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import simplemma
import snowballstemmer
from text_to_num import find_numbers

Span = tuple[int, int]

PIECE = re.compile(
    r"""(?P<date>\d{4}[-/]\d\d?[-/]\d\d?(?!\d)|\d\d?[/.]\d\d?[/.]\d{4}|(?:19|20)\d\d-[01]\d(?!\d))
    |(?P<number>(?:(?<![^\s=<>(])(?<![\dk%]\s)[-−])?
        (?:[1-9]\d{0,2}(?:[,\u00a0\u202f]\d{3}){1,5}(?!\d)(?:\.\d+)?|\d{1,18}(?:[.,]\d+)?|(?<!\w)\.\d+))
    |(?P<word>[^\W\d_]+)(?P<clitic>['’](?i:t|s|re|ve|ll|d|m)\b)?
    |[<>!=]=|=[<>]|<>|->|\.(?=\s|$)|[<>=≤≥≠→$€£¥₹¢%+&/,;:?!\n]""",
    re.VERBOSE,
)
NO_NUMBERS = ("o", "os", "oh", "ones", "tens", "hundreds", "thousands")
SPELLINGS = {
    "mens": "man",
    "womens": "woman",
    "childrens": "child",
    "left": "leave",
    "media": "media",
}


@dataclass(frozen=True)
class Token:
    text: str  # without case or accents; a number in words is in digits
    start: int
    end: int
    number: float | None = None
    guessed: bool = False  # a real word, taken for a typo

    @property
    def key(self) -> str:
        return stem(self.text)


@lru_cache(maxsize=100_000)
def lemma(word: str) -> str:
    if not word.isalpha() or len(word) < 3:
        return word
    return SPELLINGS.get(word) or simplemma.lemmatize(word, "en").lower()


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    if not word.isalpha():
        return word
    return str(snowballstemmer.stemmer("english").stemWord(lemma(word)))


def overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def is_english(word: str) -> bool:
    return simplemma.is_known(word, "en")


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def split_header(header: str) -> str:
    """MonthlyCharges as Monthly Charges."""
    return re.sub(r"(?<=[A-Za-z][a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", header)


def tokenise(text: str, language: str = "en") -> list[Token]:
    if language != "en":  # “30 000” is one number
        text = re.sub(r"(?<=\d) (?=\d{3}\b)", "\u00a0", text)
    tokens = [one for match in PIECE.finditer(text) if (one := _token(match, language)).text]
    # Beside digits, or after “between”, an “and” joins two numbers and is no part of one.
    several = any(token.text == "between" or token.number is not None for token in tokens)
    words = [_Word(text[t.start : t.end].lower(), several and t.text == "and") for t in tokens]
    for found in reversed(find_numbers(words, language, 0)):
        is_article = language != "en" and found.value == 1
        if not found.is_ordinal and not is_article:
            start, end = tokens[found.start].start, tokens[found.end - 1].end
            tokens[found.start : found.end] = [_number(found.value, start, end)]
    return tokens


def _token(match: re.Match[str], language: str) -> Token:
    if digits := match["number"]:
        return _number(_value(digits, language), *match.span())
    if (match["clitic"] or "").lower().endswith("t"):
        return Token("not", *match.span())
    return Token(fold(match["word"]) if match["word"] else match[0], *match.span())


def _number(value: float, start: int, end: int) -> Token:
    return Token(f"{value:.15g}", start, end, value)


def _value(digits: str, language: str) -> float:
    """A comma is a decimal mark unless three digits follow; so is a point, outside English."""
    marks = r",\s" if language == "en" else r".,\s"
    plain = re.sub(rf"(?<=\d)(?<!^0)[{marks}](?=\d{{3}}(?!\d))", "", digits)
    return float(plain.replace("−", "-").replace(",", "."))


@dataclass(frozen=True)
class _Word:
    """A token as text2num wants it."""

    word: str
    apart: bool

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: "_Word") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return self.apart or self.word in NO_NUMBERS
