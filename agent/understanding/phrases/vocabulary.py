"""Every phrase that could name a table's columns and values. Built once for a schema."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.understanding.phrases.lexicon import Phrase, thesaurus
from agent.understanding.phrases.profiles import NO, YES, Profile, meanings_in, profile
from agent.understanding.phrases.sentence import Sentence
from agent.understanding.phrases.tokens import is_english, split_header, stem
from tools.table import Schema

# How firmly a phrase points at what it names.
WHOLE, DESCRIPTION, PART, DESCRIPTION_PART = 1.0, 0.95, 0.75, 0.6
SYNONYM = 0.9  # multiplies the others
FIRM = 0.85
LONGEST_PART = 4


@dataclass(frozen=True)
class Sense:
    column: str
    strength: float
    values: tuple[str, ...] = ()  # none where the phrase names the column itself
    opposite: bool = False  # “renters”, of a column about owning a home


class Vocabulary:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        named = [*schema.visible, schema.columns[schema.action], schema.columns[schema.outcome]]
        self.profiles = {column.name: profile(column) for column in named}
        self.words: set[str] = set()
        self._senses: dict[str, dict[tuple[str, bool], Sense]] = defaultdict(dict)
        self._values: dict[tuple[str, str], list[str]] = {}
        for each in self.profiles.values():
            self._add_names(each)
            self._add_values(each)
        about = Sentence.of(f"{schema.title} {schema.description}")
        alike = (p for name in meanings_in(about) for p in thesaurus().groups[name] if len(p) == 1)
        self.topic = {token.key for token in about.tokens} | {phrase[0] for phrase in alike}

    def senses(self, key: str) -> list[Sense]:
        return [
            replace(sense, values=tuple(self._values[key, sense.column])) if sense.values else sense
            for sense in self._senses.get(key, {}).values()
        ]

    def knows(self, key: str) -> bool:
        return key in self._senses

    def _add_names(self, each: Profile) -> None:
        column = each.column
        for name in (split_header(column.name), *column.aliases):
            self._add_text(name, Sense(column.name, WHOLE), PART)
        for number, clause in enumerate(re.split(r"[,;:()]", column.description)):
            whole = DESCRIPTION if number == 0 or each.is_flag else DESCRIPTION_PART
            if not set(clause.casefold().split()) <= {"or", "unknown", *YES, *NO}:
                self._add_text(clause, Sense(column.name, whole), DESCRIPTION_PART)

    def _add_values(self, each: Profile) -> None:
        column = each.column
        for level in column.levels:
            folded = level.casefold()
            if each.is_flag and (folded in YES | NO or folded.startswith("no ")):
                continue
            if level in each.bands and not re.fullmatch(r"\d+\W?[^\W\d]{3,}", level):
                continue
            sense = Sense(column.name, WHOLE, (level,))
            self._add_text(split_header(level), sense, PART)
            if len(column.levels) <= 50:
                for gloss in _glosses(level, column.description) + _respelt(folded):
                    self._add_text(gloss, replace(sense, strength=DESCRIPTION), 0)

    def _add_text(self, text: str, sense: Sense, part: float) -> None:
        sentence = Sentence.of(text)
        words = tuple(token.text for token in sentence.tokens if token.text[0].isalnum())
        self.words.update(word for word in words if word.isalpha())
        content = [i for i in range(len(sentence)) if not sentence.is_function(i)]
        if self.profiles[sense.column].is_flag and not sense.values:
            content = [i for i in content if not sentence.has(i, "flag")]
            if sentence.any(0, content[0] if content else 0, "not") or words[:1] == ("0",):
                sense = replace(sense, opposite=True)  # “Has no diploma”, “0 for one way”
            content = content[words[:2] in (("0", "for"), ("1", "for"), ("0", "if"), ("1", "if")) :]
        keys = tuple(sentence.tokens[i].key for i in content)
        self._add("".join(map(stem, words)), replace(sense, opposite=False))
        self._add(stem("".join(words)), replace(sense, opposite=False))
        if not sense.values or not sentence.any(0, len(sentence), "not"):
            self._add_phrase(keys, sense)
        if not part:
            return
        for phrase in _parts(keys):
            if (
                len(phrase) > 1 or len(phrase[0]) > 1 or phrase[0].isalpha()
            ):  # not the 0 of “0 to 10”
                self._add_phrase(phrase, replace(sense, strength=part))
        for phrase in _parts(tuple(map(stem, words))):
            if len(phrase) > 1:  # a synonym may hold small words: “months as a customer”
                self._add_synonyms(phrase, replace(sense, strength=part))
        if len(keys) > 2 and sense.strength == WHOLE:
            self._add("".join(key[0] for key in keys), replace(sense, strength=PART))

    def _add_phrase(self, phrase: Phrase, sense: Sense) -> None:
        self._add("".join(phrase), sense)
        self._add_synonyms(phrase, sense)
        if 1 < len(phrase) <= 3 and sense.strength >= (PART if phrase[0].isdigit() else FIRM):
            weaker = replace(sense, strength=sense.strength * SYNONYM)
            for index, word in enumerate(phrase):
                for name in thesaurus().meanings.get((word,), ()):
                    for other in thesaurus().groups[name]:
                        self._add("".join((*phrase[:index], *other, *phrase[index + 1 :])), weaker)

    def _add_synonyms(self, phrase: Phrase, sense: Sense) -> None:
        words = thesaurus()
        weaker = replace(sense, strength=sense.strength * SYNONYM)
        for name in words.meanings.get(phrase, ()):
            broader = words.families.get(name, []) if sense.values else []
            for other in (*words.groups[name], *broader):
                self._add("".join(other), weaker)
            if name in words.opposites and self.profiles[sense.column].is_flag:
                for other in words.groups[words.opposites[name]]:
                    self._add("".join(other), replace(weaker, opposite=not sense.opposite))

    def _add(self, key: str, sense: Sense) -> None:
        """Keep a column's strongest sense of a phrase; equally strong values are a family."""
        slot = (sense.column, bool(sense.values))
        held = self._senses[key].get(slot)
        if held is None or sense.strength > held.strength:
            self._senses[key][slot] = sense
            if sense.values:
                self._values[key, sense.column] = [*sense.values]
        elif sense.values and sense.strength == held.strength:
            family = self._values[key, sense.column]
            family += [value for value in sense.values if value != family[-1]]


def _parts(phrase: Phrase) -> Iterator[Phrase]:
    for start in range(len(phrase)):
        for end in range(start + 1, min(start + LONGEST_PART, len(phrase)) + 1):
            yield phrase[start:end]


def _respelt(level: str) -> list[str]:
    """The everyday word that a value such as “Surburban” misspells."""
    if len(level) < 6 or is_english(level):
        return []
    close = process.extract(level, sorted(thesaurus().words), scorer=OSA.distance, score_cutoff=1)
    return [word for word, _, _ in close[:1]]


def _glosses(level: str, description: str) -> list[str]:
    """What a description calls a value: “a mobile (cellular)”, “P (premium)”, “P = premium”."""
    value = re.escape(level)
    patterns = (
        rf"(\w+) \({value}\)",
        rf"\b{value} \(([^)]+)\)",
        rf"\b{value} ?(?:=|is |for |means )([^,;.]+?)(?= and | or |[,;.]|$)",
    )
    return [gloss for each in patterns for gloss in re.findall(each, description, re.IGNORECASE)]
