"""Tokens, marked with the kinds of word that the lexicon knows."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent.understanding.phrases.text.lexicon import Lexicon, lexicon
from agent.understanding.phrases.text.tokens import Span, Token, lemma, tokenise

LONGEST_PHRASE = 5
TRAILING = {"or_more", "or_less"}
FUNCTION = (
    "article be have preposition relative pronoun filler and or comma stop but only not equal"
)


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    kinds: set[str]


class Sentence:
    """Positions are token indices, and any is safe to ask about.

    `kinds` arguments are names from words/en.yml, apart by spaces; any one of them matches.
    """

    def __init__(self, text: str, tokens: list[Token], words: Lexicon) -> None:
        self.text = text
        self.tokens = tokens
        self.lexicon = words
        self._marks = {i: mark for mark in self._find_marks() for i in range(mark.start, mark.end)}
        self._kinds = {i: words.classes.get(lemma(t.text), set()) for i, t in enumerate(tokens)}
        for index, mark in self._marks.items():
            self._kinds[index] = self._kinds[index] | mark.kinds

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
                    kinds = kinds - TRAILING
                if kinds:
                    yield Mark(start, end, kinds)
                    break
            start = end

    def _leads_on(self, index: int) -> bool:
        """“Under 30 or over 60” holds no “or over”, but “7 and above 4 times” an “and above”."""
        counts = self.number(index) is not None and self.word(index + 1) != "times"
        return counts or self.word(index) in ("than", "$", "€", "£")

    def word(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self) else ""

    def number(self, index: int) -> float | None:
        return self.tokens[index].number if 0 <= index < len(self) else None

    def has(self, index: int, kinds: str) -> bool:
        return index in self._kinds and not self._kinds[index].isdisjoint(kinds.split())

    def which(self, index: int, kinds: str) -> str:
        return next((kind for kind in kinds.split() if kind in self._kinds.get(index, ())), "")

    def any(self, start: int, end: int, kinds: str) -> bool:
        return any(self.has(index, kinds) for index in range(start, end))

    def all(self, start: int, end: int, kinds: str) -> bool:
        return all(self.has(index, kinds) for index in range(start, end))

    def holds(self, kinds: str) -> bool:
        return self.any(0, len(self), kinds)

    def is_function(self, index: int) -> bool:
        """Whether the word, taken alone, says nothing about a table."""
        return not self.lexicon.kinds.get((self.word(index),), set()).isdisjoint(FUNCTION.split())

    def is_telling(self, index: int) -> bool:
        """Whether the word is not one that any request might hold, whatever its table."""
        everyday = self._kinds.get(index) and not self.has(index, "telling")
        return not everyday and len(self.word(index)) > 1

    def is_capitalised(self, index: int) -> bool:
        """Whether it has a capital that neither its place nor its language explains."""
        if not 0 < index < len(self) or self.text.isupper() or self.has(index - 1, "stop"):
            return False
        return self.quote(index, index + 1)[0].isupper() and self.lexicon.language != "de"

    def first(self, index: int) -> int:
        """Where the grammar's phrase that holds this token starts."""
        return self._marks[index].start if index in self._marks else index

    def past(self, index: int) -> int:
        return self._marks[index].end if index in self._marks else index + 1

    def back(self, index: int, kinds: str) -> int:
        """The nearest token before `index` that is none of these kinds."""
        index -= 1
        while self.has(index, kinds):
            index -= 1
        return index

    def ahead(self, index: int, kinds: str) -> int:
        """The first token from `index` on that is none of these kinds."""
        while self.has(index, kinds):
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
