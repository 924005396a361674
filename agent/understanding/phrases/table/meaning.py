"""Matching by meaning, for words that the vocabulary does not hold."""

import re
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from agent.understanding.phrases.table.vocabulary import Vocabulary
from agent.understanding.phrases.text.tokens import split_header

Embed = Callable[[list[str]], NDArray[Any]]  # rows of unit length
# Cosines. For a column, to its names and its description; for a value, alone and described.
Likeness = dict[tuple[str, str | None], list[float]]

MOST_VALUES = 40  # of a column: the commonest
ALL_VALUES = 600  # of a table, so that its first question does not wait long


class Meaning:
    def __init__(self, vocabulary: Vocabulary, embed: Embed) -> None:
        self._embed = embed
        self._vectors: NDArray[Any] | None = None
        listed = sum(bool(each.column.levels) for each in vocabulary.profiles.values())
        most = min(MOST_VALUES, ALL_VALUES // max(listed, 1))
        self._texts: dict[tuple[str, str | None], list[str]] = {}
        for name, each in vocabulary.profiles.items():
            column = each.column
            about = _words(column.description or name)
            self._texts[name, None] = [", ".join(map(_words, [name, *column.aliases])), about]
            for level in [] if each.is_flag else column.levels[:most]:
                self._texts[name, level] = [_words(level), f"{about}: {_words(level)}"]

    def likeness(self, phrases: list[str]) -> list[Likeness]:
        if not phrases:
            return []
        if self._vectors is None:
            self._vectors = self._embed([text for pair in self._texts.values() for text in pair])
        cosines = (self._embed(phrases) @ self._vectors.T).reshape(len(phrases), -1, 2)
        return [dict(zip(self._texts, row.tolist(), strict=True)) for row in cosines]


def _words(name: str) -> str:
    return split_header(name).replace("_", " ").replace(".", " ").lower()


def shortens(name: str, words: list[str]) -> float:
    """How well a code abbreviates some of the words: DD, CARD or MW, for “direct debit”."""
    code = re.sub(r"[\W_]", "", name.casefold())
    fits = [0.0]
    for start in (at for at, word in enumerate(words) if 0 < len(code) < 9 and word[0] == code[0]):
        rest = words[start : start + len(code)]
        letters = iter("".join(rest))
        if "".join(word[0] for word in rest) == code:
            fits.append(1 if len(code) > 1 else 0.7)
        elif rest[0].startswith(code):
            fits.append(0.9)
        else:
            fits.append(0.8 if all(letter in letters for letter in code) else 0.3 * (len(code) < 4))
    return max(fits)
