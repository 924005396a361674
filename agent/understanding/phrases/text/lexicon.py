"""The word lists in words/, as lookups."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from agent.understanding.phrases.text.tokens import PIECE, fold, lemma, stem, tokenise

LANGUAGES = ("en", "es", "de", "fr")
Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Lexicon:
    language: str
    kinds: dict[Phrase, set[str]]  # the grammar's phrases, as spelt
    classes: dict[str, set[str]]  # open classes of words, by lemma


@dataclass(frozen=True)
class Thesaurus:
    """Everyday meanings, as phrases of stems."""

    groups: dict[str, list[Phrase]]
    meanings: dict[Phrase, list[str]]  # the groups that hold a phrase
    opposites: dict[str, str]
    families: dict[str, list[Phrase]]  # by group: the broader phrases that take it in
    scales: list[list[str]]  # groups in rising order
    words: list[str]

    measures: list[str]  # groups that hint at a quantity, and name no value or yes/no column
    money: frozenset[str]  # stems of the things that are counted in money


@cache
def _load(name: str) -> Any:
    text = (Path(__file__).parents[1] / "words" / f"{name}.yml").read_text(encoding="utf-8")
    return yaml.load(text, yaml.CBaseLoader)  # all text, so that “no” and “on” stay words


def _spelt(listed: str, language: str = "en") -> list[Phrase]:
    return [tuple(t.text for t in tokenise(item, language)) for item in listed.split(" | ")]


def _stemmed(listed: str) -> list[Phrase]:
    return [tuple(map(stem, phrase)) for phrase in _spelt(listed)]


@cache
def lexicon(language: str) -> Lexicon:
    """A language's words on top of English, since headers and jargon are often English."""
    kinds: dict[Phrase, set[str]] = {}
    classes: dict[str, set[str]] = defaultdict(set)
    for name in dict.fromkeys(("en", language)):
        own: dict[Phrase, set[str]] = defaultdict(set)
        for kind, listed in _load(name)["grammar"].items():
            for phrase in _spelt(listed, name):
                own[phrase].add(kind)
        kinds |= own
        for kind, listed in _load(name)["classes"].items():
            for word in listed.split():
                classes[lemma(fold(word))].add(kind)
    return Lexicon(language, kinds, dict(classes))


@cache
def _telltales(language: str) -> set[str]:
    words = _load(language)
    phrases = " ".join([*words["grammar"].values(), *words["classes"].values()])
    return set(fold(phrases).split()) - (set() if language == "en" else _telltales("en"))


def language_of(text: str) -> str:
    words = [fold(match["word"]) for match in PIECE.finditer(text) if match["word"]]
    long = [word for word in words if len(word) > 1]
    counts = {name: sum(word in _telltales(name) for word in long) for name in LANGUAGES}
    return max(LANGUAGES, key=lambda name: counts[name] * (1 if name == "en" else 1.5))


@cache
def thesaurus() -> Thesaurus:
    source = _load("meanings")
    listed = {name: f"{name} | {words}" for name, words in source["synonyms"].items()}
    for language in LANGUAGES[1:]:
        for name, words in _load(language)["synonyms"].items():
            listed[name] += f" | {words}"
    groups = {name: list(dict.fromkeys(_stemmed(words))) for name, words in listed.items()}
    meanings: dict[Phrase, list[str]] = defaultdict(list)
    for name, phrases in groups.items():
        for phrase in phrases:
            meanings[phrase].append(name)
    families: dict[str, list[Phrase]] = defaultdict(list)
    for broader, members in source["families"].items():
        for name in members.split(" | "):
            families[name] += _stemmed(broader)
    opposites = source["opposites"] | {b: a for a, b in source["opposites"].items()}
    scales = [scale.split(" | ") for scale in source["scales"]]
    words = sorted({word for text in listed.values() for p in _spelt(text) for word in p})
    measures = source["measures"].split(" | ")
    money = frozenset(map(stem, source["money"].split()))
    return Thesaurus(
        groups, dict(meanings), opposites, dict(families), scales, words, measures, money
    )
