"""Matching by meaning, for words that the vocabulary does not hold."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from agent.understanding.phrases.table.vocabulary import Sense, Vocabulary
from agent.understanding.phrases.text.tokens import split_header

Embed = Callable[[list[str]], NDArray[Any]]  # rows of unit length
MOST_VALUES = 40  # of a column: the commonest


class Meaning:
    def __init__(self, vocabulary: Vocabulary, embed: Embed | None) -> None:
        self._embed = embed
        self._texts: list[tuple[str, Sense]] = []
        for name, each in vocabulary.profiles.items():
            column = each.column
            for text in filter(None, (name, column.description, *column.aliases)):
                self._texts.append((_words(text), Sense(name, 0)))
            for level in [] if each.is_flag or each.bands else column.levels[:MOST_VALUES]:
                self._texts.append((_words(level), Sense(name, 0, (level,))))

    @cached_property
    def _vectors(self) -> NDArray[Any]:
        assert self._embed
        return self._embed([text for text, _ in self._texts])

    def nearest(self, phrase: str) -> list[Sense]:
        """Columns and values, closest first, with their cosine as strength."""
        if self._embed is None or not phrase:
            return []
        cosines = self._vectors @ self._embed([phrase])[0]
        found: dict[Sense, float] = {}
        for index in (-cosines).argsort()[:60]:
            found.setdefault(self._texts[index][1], float(cosines[index]))
        return [Sense(sense.column, cosine, sense.values) for sense, cosine in found.items()]


def _words(name: str) -> str:
    return split_header(name).replace("_", " ").replace(".", " ").lower()
