"""Every phrase that could name a table's columns and values. Built once for a schema."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.understanding.phrases.table.profiles import NO, YES, Profile, meanings_in, profile
from agent.understanding.phrases.text.lexicon import Phrase, thesaurus
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import is_english, lemma, split_header, stem
from tools.table import Schema

# How firmly a phrase points at what it names.
WHOLE, DESCRIPTION, PART, DESCRIPTION_PART = 1.0, 0.95, 0.75, 0.6
SYNONYM = 0.9  # multiplies the others
FIRM = 0.85

LONGEST_PART = 4  # words
FEW_VALUES = 50  # a column with no more has its values reworded too
ROOT = re.compile(r"(\w{4,}?)(?:al|er|ment|age)")  # what the stemmer leaves on: “rental”, “renter”
CLAUSE = re.compile(r"[,;:()]|(?=\b(?:rather than|as opposed to|instead of|vs|versus)\b)")
DENIAL = re.compile(r"\s*(?:0 (?:for|if|=|means)|rather than|as opposed to|instead of|vs|versus)\b")


@dataclass(frozen=True)
class Sense:
    column: str
    strength: float
    values: tuple[str, ...] = ()  # none where the phrase names the column itself
    state: bool | None = None  # where it says yes or no by itself: “renters” of a homeowner flag

    def at(self, strength: float) -> "Sense":
        return Sense(self.column, strength, self.values, self.state)


class Vocabulary:
    """Phrases are keyed by their stems run together, so “e-mail” is “email”."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        named = schema.nameable
        self.profiles = {column.name: profile(column) for column in named}
        self.words: set[str] = set()
        self._senses: dict[str, dict[tuple[str, bool], Sense]] = defaultdict(dict)
        self._families: dict[tuple[str, str], dict[str, None]] = {}
        for each in self.profiles.values():
            self._add_names(each)
            self._add_values(each)
        values = {lemma(level.casefold()) for column in named for level in column.levels}
        own = (
            c
            for c in schema.covariates
            if any(stem(v.casefold()) == stem(c.name.casefold()) for v in c.levels)
        )
        self.headers = {column.name.casefold() for column in own} - values  # only a stem apart
        self.lemmas = set(map(lemma, self.words))
        about = Sentence.of(f"{schema.title} {schema.description}")
        alike = (p for name in meanings_in(about) for p in thesaurus().groups[name] if len(p) == 1)
        self.topic = {token.key for token in about.tokens} | {phrase[0] for phrase in alike}

    def senses(self, key: str) -> list[Sense]:
        return [
            replace(s, values=tuple(self._families[key, s.column])) if s.values else s
            for s in self._senses.get(key, {}).values()
        ]

    def knows(self, key: str) -> bool:
        return key in self._senses

    def _add_names(self, each: Profile) -> None:
        column = each.column
        for name in (split_header(column.name), *column.aliases):
            self._add_name(each, name, WHOLE, PART)
        for word in _glued(column.name.casefold()):
            self._add(stem(word), Sense(column.name, DESCRIPTION_PART))
        for number, clause in enumerate(CLAUSE.split(column.description)):
            if not set(clause.casefold().split()) <= {"or", "unknown", *YES, *NO}:
                whole = DESCRIPTION if number == 0 or each.is_flag else DESCRIPTION_PART
                self._add_name(each, clause, whole, DESCRIPTION_PART)
        if each.counts_back and each.range:  # “since” is too small a word to bring its synonyms
            self._add_synonyms((stem("recency"),), Sense(column.name, DESCRIPTION_PART))
        if each.on and not each.unit and {"previous", "count"} <= each.meanings:
            for group, state in (("first time", False), ("existing", True)):
                for phrase in thesaurus().groups[group]:
                    self._add("".join(phrase), Sense(column.name, DESCRIPTION_PART, state=state))

    def _add_name(self, each: Profile, name: str, whole: float, part: float) -> None:
        sense = Sense(each.column.name, whole)
        if each.is_flag and (denial := DENIAL.match(name)):
            name, sense = name[denial.end() :], replace(sense, state=False)
        sentence = Sentence.of(re.sub(r"^\s*1 (?:for|if|=|means)", "", name))
        self._add_whole(sentence, sense)
        content = _content(sentence, "flag" if each.is_flag else "")
        if each.is_flag and content and sentence.any(0, content[0], "not"):
            sense = replace(sense, state=False)  # “diploma”, of “Has no diploma”
        self._add_content(sentence, content, sense, part)

    def _add_values(self, each: Profile) -> None:
        column = each.column
        for level in column.levels:
            folded = level.casefold()
            is_answer = each.is_flag and (folded in YES | NO or folded.startswith("no "))
            if is_answer or (level in each.bands and not re.fullmatch(r"\d+\W?[^\W\d]{3,}", level)):
                continue
            self._add_value(split_header(level), Sense(column.name, WHOLE, (level,)))
            if len(column.levels) <= FEW_VALUES:
                texts = _glosses(level, column.description) + _respelt(folded)
                for text in texts + _spelt_out(level, f"{column.name} {column.description}"):
                    self._add_value(text, Sense(column.name, DESCRIPTION, (level,)))

    def _add_value(self, text: str, sense: Sense) -> None:
        sentence = Sentence.of(text)
        self._add_whole(sentence, sense)
        if not sentence.holds("not"):
            self._add_content(sentence, _content(sentence, ""), sense, PART)

    def _add_whole(self, sentence: Sentence, sense: Sense) -> None:
        words = [token.text for token in sentence.tokens if token.text[0].isalnum()]
        self.words.update(words)
        self._add(stem("".join(words)), sense)
        self._add_phrase(tuple(map(stem, words)), sense)

    def _add_content(
        self, sentence: Sentence, content: list[int], sense: Sense, part: float
    ) -> None:
        """Without its small words; then each stretch of it, its roots and its initials."""
        keys = tuple(sentence.tokens[index].key for index in content)
        self._add_phrase(keys, sense)
        for phrase in _parts(keys):
            if not (len(phrase) == len(phrase[0]) == 1 and phrase[0].isdigit()):
                self._add_phrase(phrase, sense.at(part))
        for phrase in _parts(tuple(token.key for token in sentence.tokens)):
            if len(phrase) > 1:  # a synonym may hold small words: “months as a customer”
                self._add_synonyms(phrase, sense.at(part))
        for root in filter(None, map(ROOT.fullmatch, () if sense.values else keys)):
            self._add(root[1], sense.at(part * SYNONYM))
        if len(keys) > 2 and sense.strength == WHOLE:
            self._add("".join(key[0] for key in keys), sense.at(PART))

    def _add_phrase(self, phrase: Phrase, sense: Sense) -> None:
        self._add("".join(phrase), sense)
        self._add_synonyms(phrase, sense)
        small = len(self.schema.columns[sense.column].levels) <= FEW_VALUES
        if small and 1 < len(phrase) <= 3 and (sense.strength >= FIRM or phrase[0].isdigit()):
            for reworded in _reworded(phrase):
                self._add("".join(reworded), sense.at(sense.strength * SYNONYM))

    def _add_synonyms(self, phrase: Phrase, sense: Sense) -> None:
        words = thesaurus()
        for name in words.meanings.get(phrase, ()):
            if name in words.measures and (sense.values or self.profiles[sense.column].is_flag):
                continue
            weaker = sense.at(sense.strength * SYNONYM)
            broader = words.families.get(name, []) if sense.values else []
            for other in (*words.groups[name], *broader):
                self._add("".join(other), weaker)
            if name in words.opposites and self.profiles[sense.column].is_flag:
                for other in words.groups[words.opposites[name]]:
                    self._add("".join(other), replace(weaker, state=sense.state is False))

    def _add(self, key: str, sense: Sense) -> None:
        """Keep a column's strongest sense of a phrase; equally strong values are a family."""
        slot = (sense.column, bool(sense.values))
        held = self._senses[key].get(slot)
        if held is None or sense.strength > held.strength:
            self._senses[key][slot] = sense
            if sense.values:
                self._families[key, sense.column] = dict.fromkeys(sense.values)
        elif sense.values and sense.strength == held.strength:
            self._families[key, sense.column] |= dict.fromkeys(sense.values)


def _content(sentence: Sentence, besides: str) -> list[int]:
    indices = range(len(sentence))
    return [i for i in indices if not sentence.is_function(i) and not sentence.has(i, besides)]


def _parts(phrase: Phrase) -> Iterator[Phrase]:
    for start in range(len(phrase)):
        for end in range(start + 1, min(start + LONGEST_PART, len(phrase)) + 1):
            yield phrase[start:end]


def _reworded(phrase: Phrase) -> Iterator[Phrase]:
    """The phrase with one word swapped for a synonym."""
    for index, word in enumerate(phrase):
        for name in thesaurus().meanings.get((word,), ()):
            for other in thesaurus().groups[name]:
                yield (*phrase[:index], *other, *phrase[index + 1 :])


def _glued(header: str) -> list[str]:
    """The everyday words at either end of a header such as HHLARGE."""
    if not header.isalpha() or is_english(header):
        return []
    long = (word for word in thesaurus().words if len(word) > 3)
    return [word for word in long if header.startswith(word) or header.endswith(word)]


def _respelt(level: str) -> list[str]:
    """The everyday word that a value misspells."""
    if len(level) < 6 or not level.isalpha() or is_english(level):
        return []
    close = process.extractOne(level, thesaurus().words, scorer=OSA.distance, score_cutoff=1)
    return [close[0]] if close else []


def _spelt_out(level: str, names: str) -> list[str]:
    """“Tier 1” for T1, in a column of tiers."""
    code = re.fullmatch(r"([A-Za-z])(\d+)", level)
    words = re.findall(rf"\b{code[1]}[a-z]+", names, re.IGNORECASE) if code else []
    return [f"{word} {level[1:]}" for word in words]


def _glosses(level: str, description: str) -> list[str]:
    """What a description calls a value: “a mobile (cellular)”, “P (premium)”, “P = premium”."""
    if level.casefold() not in description.casefold():
        return []
    value = re.escape(level)
    patterns = (
        rf"(\w+) \({value}\)",
        rf"\b{value} \(([^)]+)\)",
        rf"\b{value} ?(?:=|is |for |means )([^,;.]+?)(?= and | or |[,;.]|$)",
    )
    return [gloss for each in patterns for gloss in re.findall(each, description, re.IGNORECASE)]
