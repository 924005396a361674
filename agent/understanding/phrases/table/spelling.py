"""Typos, abbreviations and un- words, respelt as words that the table or the grammar knows."""

import re
from dataclasses import replace
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.understanding.phrases.table.vocabulary import Vocabulary
from agent.understanding.phrases.text.lexicon import Lexicon, language_of, lexicon, thesaurus
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import Token, is_english, lemma, stem, tokenise

ROW = re.compile(r"\brows? (?:per|for each|for every|is an?|is one) (.*)", re.IGNORECASE)
SHORTEST = 4  # letters; a shorter word is one slip from too many others


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        synonyms = [word for word in thesaurus().words if vocabulary.knows(stem(word))]
        grammar = sorted({word for phrase in lexicon("en").kinds for word in phrase})
        self._own = sorted(
            word for word in vocabulary.words if word.isalpha() and len(word) >= SHORTEST
        )
        known = [*self._own, *(f"{word}s" for word in self._own), *synonyms, *grammar]
        self._known = [word for word in known if len(word) >= SHORTEST]
        self._odd = {word for word in self._own if not is_english(word)}  # “educ”, “hisp”

        rows = {noun: {"row"} for noun in _row_nouns(vocabulary.schema.description)}
        self._lexicons = cache(
            lambda name: replace(lexicon(name), classes=lexicon(name).classes | rows)
        )

    def read(self, text: str) -> Sentence:
        words = self._lexicons(language_of(text))
        tokens = tokenise(text, words.language)
        return Sentence(text, [new for old in tokens for new in self._respell(old, words)], words)

    def _respell(self, token: Token, words: Lexicon) -> list[Token]:
        word = token.text
        known = self._vocabulary.knows(token.key) or lemma(word) in words.classes
        if known or len(word) < SHORTEST or not word.isalpha() or (word,) in words.kinds:
            return [token]
        rest = word.removeprefix("non").removeprefix("un")
        if len(rest) >= SHORTEST and self._vocabulary.knows(stem(rest)):
            middle = token.start + len(word) - len(rest)
            return [Token("non", token.start, middle), Token(rest, middle, token.end)]
        real = is_english(word) or word in thesaurus().words
        if not real and self._vocabulary.knows(word.removesuffix("s")):  # “SMBs”
            return [replace(token, text=word.removesuffix("s"))]
        verb = stem(re.sub("ers$", "ing", word))  # “tippers”
        if word.endswith("ers") and verb in self._vocabulary.words:
            return [replace(token, text=verb, guessed=True)]
        if words.language != "en":  # a foreign word is matched only as a cognate
            guess = _closest(word, self._own, 1 + (len(word) > 6))
        else:
            guess = self._near_real(word) if real else self._near_unreal(word)
        return [replace(token, text=guess, guessed=real) if guess else token]

    def _near_real(self, word: str) -> str | None:
        """A word that the table shortens, or a typo of a long one."""
        starts = (word[:size] for size in range(len(word) - 3, 0, -1))
        shortened = next((start for start in starts if start in self._odd), None)
        rare = len(word) > 7 and word not in thesaurus().words
        return shortened or (_closest(word, self._own, 1) if rare else None)

    def _near_unreal(self, word: str) -> str | None:
        close = _closest(word, self._known, 1 + (len(word) > 8))
        start = word.removesuffix("s")
        return close or next((own for own in self._own if own.startswith(start)), None)


def _row_nouns(description: str) -> list[str]:
    """“Dealer”, of “One row per tool dealer visited in May”."""
    said = ROW.search(description)
    sentence, nouns = Sentence.of(said[1] if said else ""), list[str]()
    for index in range(len(sentence)):
        word = sentence.word(index)
        if sentence.is_function(index) or (nouns and word.endswith(("ed", "ing", "due"))):
            break
        nouns.append(lemma(word))
    return nouns[-1:]


def _closest(word: str, words: list[str], slips: int) -> str | None:
    """People seldom get a first letter wrong, unless they swap it."""
    close = process.extract(word, words, scorer=OSA.distance, score_cutoff=slips)
    likely = (each for each, _, _ in close if each[0] == word[0] or sorted(each) == sorted(word))
    return next(likely, None)
