"""Which words of a message belong to the table, and to what part of it.

The router sees these cues beside the words, so "visits" can be the action of one table and the
outcome of the next.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Self

from agent.understanding.phrases.grammar import Message
from tools.table import Column, Schema

KINDS = ("action", "level", "outcome", "column", "value", "later", "flag", "topic", "code", "named")
COMMON = re.compile(
    r".|an|and|any|are|as|at|be|been|by|did|do|for|from|had|has|have|how|if|in|is|it|its|last|many"
    r"|much|next|no|none|not|of|on|one|or|our|per|so|that|the|their|them|they|this|to|us|was|we"
    r"|were|what|when|where|whether|which|who|with|yes"
)
MOST_VALUES = 500  # a column with more holds names and codes that resemble any word
WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")


@dataclass(frozen=True)
class Cues:
    kinds: dict[str, int]  # a stem's kinds, as bits

    @classmethod
    def of(cls, **phrases: Iterable[str]) -> Self:
        kinds: dict[str, int] = {}
        for kind, texts in phrases.items():
            for stem in _stems(" ".join(texts)):
                kinds[stem] = kinds.get(stem, 0) | 1 << KINDS.index(kind)
        return cls(kinds)

    @classmethod
    def from_schema(cls, schema: Schema) -> Self:
        action, visible = schema.columns[schema.action], schema.visible
        return cls.of(
            action=[*_names(action), action.unit],
            level=action.levels,
            outcome=_names(schema.columns[schema.outcome]),
            column=[name for one in visible if one.role == "covariate" for name in _names(one)],
            value=[value for one in visible for value in one.levels[:MOST_VALUES]],
            flag=[name for one in visible if one.type == "boolean" for name in _names(one)],
            topic=[schema.title, schema.description],
            later=[name for one in visible if one.role == "after_action" for name in _names(one)],
        )

    def among(self, message: Message) -> "Cues":
        """The cues for one message, with the synonyms and codes that the grammar found in it."""
        named = message.named()
        firm = [text for kind in ("value", "flag") for text in named.get(kind, ())]
        found = Cues.of(**named, named=firm).kinds
        return Cues(
            {stem: self.kinds.get(stem, 0) | found.get(stem, 0) for stem in _stems(message.text)}
        )

    def find(self, word: str) -> int:
        bits = 0
        for stem in _stems(word):
            bits |= self.kinds.get(stem, 0)
        return bits

    def blurred(self, text: str, random: Random) -> "Cues":
        """The cues of a real table miss many of a message's words, and catch a few by chance."""
        missed = random.choice((0.05, 0.2, 0.6))
        kinds = {}
        for stem in _stems(text):
            kinds[stem] = self.kinds.get(stem, 0) * (random.random() > missed)
            if random.random() < (0.15 if kinds[stem] else 0.06):
                kinds[stem] |= 1 << random.choice((0, 2, 3, 3, 3, 4, 5, 7, 7))
        return Cues(kinds)


def _names(column: Column) -> list[str]:
    return [column.name, column.description, *column.aliases]


def _stems(text: str) -> list[str]:
    words = (word.lower() for word in WORD.findall(text))
    return [
        re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", word)[:6]
        for word in words
        if not COMMON.fullmatch(word)
    ]
