"""Typos, abbreviations and un- words, respelt as words that the table or the grammar knows."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.understanding.phrases.lexicon import Lexicon, language_of, lexicon, thesaurus
from agent.understanding.phrases.sentence import Sentence
from agent.understanding.phrases.tokens import Token, is_english, stem, tokenise
from agent.understanding.phrases.vocabulary import Vocabulary


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        own = sorted(word for word in vocabulary.words if len(word) > 3)
        synonyms = sorted(w for w in thesaurus().words if len(w) > 3 and vocabulary.knows(stem(w)))
        grammar = sorted({w for phrase in lexicon("en").kinds for w in phrase if len(w) > 3})
        self._own = own
        self._words = [*own, *(f"{word}s" for word in own), *synonyms, *grammar]
        self._odd = [word for word in own if not is_english(word)]  # “Surburban”, “educ”

    def read(self, text: str) -> Sentence:
        words = lexicon(language_of(text))
        tokens = tokenise(text, words.language)
        return Sentence(text, [new for old in tokens for new in self._respell(old, words)], words)

    def _respell(self, token: Token, words: Lexicon) -> Iterator[Token]:
        word = token.text
        known = self._vocabulary.knows(token.key) or token.key in words.classes
        if known or len(word) < 4 or not word.isalpha() or (word,) in words.kinds:
            yield token
            return
        for prefix in ("non", "un"):
            if word.startswith(prefix) and len(rest := word.removeprefix(prefix)) > 3:
                if self._vocabulary.knows(stem(rest)):
                    yield Token("non", token.start, token.start + len(prefix))
                    yield Token(rest, token.start + len(prefix), token.end)
                    return
        guess = self._guess(word)
        yield replace(token, text=guess, guessed=True) if guess else token

    def _guess(self, word: str) -> str | None:
        """A real word is taken only for a word that the table itself misspells or shortens."""
        real = is_english(word) or word in thesaurus().words
        slips = (len(word) > 4 + real) + (len(word) > 8 and not real) or int(not real)
        candidates = self._odd if real else self._words
        close = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=slips)
        for candidate, _, _ in close:
            if candidate[0] == word[0] or sorted(candidate) == sorted(word):
                return candidate
        if real:
            return next((odd for odd in self._odd if word.startswith(odd) and len(word) > 6), None)
        return next((own for own in self._own if own.startswith(word.removesuffix("s"))), None)
