"""Typos, abbreviations and un- words, respelt as words that the table or the grammar knows."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.understanding.phrases.lexicon import Lexicon, language_of, lexicon, thesaurus
from agent.understanding.phrases.sentence import Sentence
from agent.understanding.phrases.tokens import Token, is_english, lemma, stem, tokenise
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
        known = self._vocabulary.knows(token.key) or lemma(word) in words.classes
        if known or len(word) < 4 or not word.isalpha() or (word,) in words.kinds:
            yield token
            return
        for prefix in ("non", "un"):
            if word.startswith(prefix) and len(rest := word.removeprefix(prefix)) > 3:
                if self._vocabulary.knows(stem(rest)):
                    yield Token("non", token.start, token.start + len(prefix))
                    yield Token(rest, token.start + len(prefix), token.end)
                    return
        real = is_english(word) or word in thesaurus().words
        guess = self._near_real(word) if real else self._near_unreal(word)
        yield replace(token, text=guess, guessed=real) if guess else token

    def _near_real(self, word: str) -> str | None:
        """A real word may be one that the table misspells or shortens, or rarely a long typo."""
        rare = len(word) > 7 and word not in thesaurus().words
        close = _closest(word, self._own if rare else self._odd, int(len(word) > 5))
        return close or next((odd for odd in self._odd if word[:-3].startswith(odd)), None)

    def _near_unreal(self, word: str) -> str | None:
        close = _closest(word, self._words, 1 + (len(word) > 8))
        return close or next((own for own in self._own if own.startswith(word.rstrip("s"))), None)


def _closest(word: str, words: list[str], slips: int) -> str | None:
    """People seldom get a first letter wrong, unless they swap it."""
    close = process.extract(word, words, scorer=OSA.distance, score_cutoff=slips)
    likely = (each for each, _, _ in close if each[0] == word[0] or sorted(each) == sorted(word))
    return next(likely, None)
