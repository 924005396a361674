"""Tokens, marked with the grammar's words."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent.understanding.phrases.lexicon import Lexicon, lexicon
from agent.understanding.phrases.tokens import Span, Token, lemma, tokenise

LONGEST_PHRASE = 5
TRAILING = {"or_more", "or_less"}
FUNCTION_WORDS = (
    *("article", "be", "have", "preposition", "relative", "pronoun", "filler"),
    *("and", "or", "comma", "stop", "but", "only", "not", "equal"),
)


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    kinds: set[str]


class Sentence:
    """Positions are token indices; any index is safe to ask about."""

    def __init__(self, text: str, tokens: list[Token], words: Lexicon) -> None:
        self.text = text
        self.tokens = tokens
        self.lexicon = words
        self._marks = {i: mark for mark in self._find_marks() for i in range(mark.start, mark.end)}

    @classmethod
    def of(cls, text: str) -> "Sentence":
        return cls(text, tokenise(text), lexicon("en"))

    def __len__(self) -> int:
        return len(self.tokens)

    def _find_marks(self) -> Iterator[Mark]:
        texts = [token.text for token in self.tokens]
        start = 0
        while start < len(texts):
            for end in range(min(start + LONGEST_PHRASE, len(texts)), start, -1):
                kinds = self.lexicon.kinds.get(tuple(texts[start:end]), set())
                if kinds & TRAILING and self._leads_on(end):
                    kinds = kinds - TRAILING  # “under 30 or over 60”
                if kinds:
                    yield Mark(start, end, kinds)
                    break
            start = end

    def _leads_on(self, index: int) -> bool:
        return self.number(index) is not None or self.word(index) in ("than", "$", "€", "£")

    def word(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self) else ""

    def number(self, index: int) -> float | None:
        return self.tokens[index].number if 0 <= index < len(self) else None

    def kinds(self, index: int) -> set[str]:
        if not 0 <= index < len(self):
            return set()
        marked = self._marks[index].kinds if index in self._marks else set()
        return marked | self.lexicon.classes.get(lemma(self.word(index)), set())

    def has(self, index: int, *kinds: str) -> bool:
        return not self.kinds(index).isdisjoint(kinds)

    def which(self, index: int, *kinds: str) -> str:
        return next((kind for kind in kinds if kind in self.kinds(index)), "")

    def any(self, start: int, end: int, *kinds: str) -> bool:
        return any(self.has(index, *kinds) for index in range(start, end))

    def is_function(self, index: int) -> bool:
        """Whether the word, taken alone, says nothing about a table."""
        alone = self.lexicon.kinds.get((self.word(index),), set())
        return not alone.isdisjoint(FUNCTION_WORDS)

    def is_everyday(self, index: int) -> bool:
        """Whether any request might hold the word, whatever its table."""
        return bool(self.kinds(index)) and not self.has(index, "telling")

    def is_telling(self, index: int) -> bool:
        return not self.is_everyday(index) and len(self.word(index)) > 1

    def first(self, index: int) -> int:
        """Where the phrase that holds this token starts."""
        return self._marks[index].start if index in self._marks else index

    def past(self, index: int) -> int:
        return self._marks[index].end if index in self._marks else index + 1

    def back(self, index: int, *kinds: str) -> int:
        """The nearest token before `index` that is none of these kinds."""
        index -= 1
        while self.has(index, *kinds):
            index -= 1
        return index

    def ahead(self, index: int, *kinds: str) -> int:
        while self.has(index, *kinds):
            index += 1
        return index

    def gap(self, index: int) -> str:
        """The text between this token and the one before."""
        if not 0 < index < len(self):
            return " "
        return self.text[self.tokens[index - 1].end : self.tokens[index].start]

    def dashed(self, index: int) -> bool:
        return self.gap(index).strip() in ("-", "–", "—", "‑", "−", "..")

    def span(self, start: int, end: int) -> Span:
        return self.tokens[start].start, self.tokens[end - 1].end

    def quote(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]

    def inside(self, span: Span) -> list[int]:
        return [i for i, t in enumerate(self.tokens) if t.start < span[1] and t.end > span[0]]
