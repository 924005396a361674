"""Every stretch of a message that the vocabulary knows. They may overlap."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent.understanding.phrases.table.vocabulary import FIRM, Sense, Vocabulary
from agent.understanding.phrases.text.amounts import TIME
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import stem

LONGEST = 9  # tokens


@dataclass(frozen=True)
class Hit:
    start: int
    end: int
    senses: tuple[Sense, ...]  # strongest first
    size: int  # in words that carry meaning

    @property
    def tokens(self) -> range:
        return range(self.start, self.end)

    @property
    def best(self) -> Sense:
        return self.senses[0]


def find_hits(sentence: Sentence, vocabulary: Vocabulary) -> list[Hit]:
    hits = []
    for start in range(len(sentence)):
        for end, size, keys in _keys(sentence, start):
            found = [sense for key in keys for sense in vocabulary.senses(key)]
            found.sort(key=lambda sense: (-sense.strength, not sense.values))
            if sentence.quote(start, end).casefold() in vocabulary.headers:  # “seniority”
                found = [sense for sense in found if not sense.values]
            senses: dict[tuple[str, bool], Sense] = {}
            for sense in found:  # a small word counts only as a whole name: “IN” for Indiana
                if size or end - start > 1 or sense.strength >= FIRM:
                    senses.setdefault((sense.column, bool(sense.values)), sense)
            if senses:
                hits.append(Hit(start, end, tuple(senses.values()), size))
    return hits


def _keys(sentence: Sentence, start: int) -> Iterator[tuple[int, int, list[str]]]:
    """For each end, the tokens as stems, as one glued word, and without their small words."""
    stems = glued = content = ""
    size, skips = 0, not sentence.is_function(start)
    for index in range(start, min(start + LONGEST, len(sentence))):
        token = sentence.tokens[index]
        if not token.text[0].isalnum() and sentence.has(index, "stop comma or and"):
            if index == start or sentence.has(index, "stop or_more"):
                return
            skips = skips and token.text == "&"
            continue
        stems, glued = stems + token.key, glued + token.text
        keys = [stems, stem(glued)] if index - start < 3 else [stems]
        if sentence.has(start, "article") and index == start + 1 and sentence.gap(index) == " ":
            keys = (
                [stems] if sentence.has(index, TIME) else []
            )  # “a month”, but “a head” is not “ahead”
        if not sentence.is_function(index):
            content, size = content + token.key, size + 1
            keys += [content] if skips else []
        elif sentence.has(index, "not or but relative opener"):
            skips = False
        yield index + 1, size, list(dict.fromkeys(keys))
