"""A second opinion on a request's intent, from its word pairs and its pretrained embedding.

It errs in other places than the tuned network does, so the two together beat either.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA
from safetensors.numpy import load_file, save_file

from agent.understanding.model.cues import Cues
from agent.understanding.model.encoder import Encoder
from agent.understanding.model.network import WORD
from agent.understanding.phrases.text.tokens import is_english

Scores = NDArray[np.float32]


@dataclass(frozen=True)
class Linear:
    encoder: Encoder
    terms: dict[str, int]
    rarity: Scores  # by term
    weights: Scores  # by intent, for each term, then each dimension of the embedding, then 1

    @classmethod
    def fit(cls, encoder: Encoder, texts: Sequence[tuple[str, Cues]], intents: list[int]) -> Self:
        from scipy.sparse import hstack
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.svm import LinearSVC

        counter = TfidfVectorizer(analyzer=lambda text: _terms(*text), min_df=2, binary=True)
        embedded = encoder.embed([text for text, _ in texts])
        model = LinearSVC(C=0.5, tol=0.05, dual=True, random_state=0)
        model.fit(hstack([counter.fit_transform(texts), embedded], format="csr"), intents)
        weights = np.vstack([model.coef_.T, model.intercept_]).astype(np.float32, order="C")
        terms = {term: index for index, term in enumerate(counter.get_feature_names_out())}
        return cls(encoder, terms, counter.idf_.astype(np.float32), weights)

    @classmethod
    def load(cls, encoder: Encoder, folder: Path) -> Self:
        terms = json.loads((folder / "terms.json").read_bytes())
        return cls(encoder, terms, **load_file(folder / "linear.safetensors"))

    def save(self, folder: Path) -> None:
        (folder / "terms.json").write_text(json.dumps(self.terms), encoding="utf-8")
        save_file({"rarity": self.rarity, "weights": self.weights}, folder / "linear.safetensors")

    def respelt(self, word: str, cues: Cues) -> str:
        """The known word that a typo is one slip away from."""
        lower = word.lower()
        if len(word) < 4 or not word.isalpha() or cues.find(word) or is_english(lower):
            return word
        close = process.extract(lower, self.terms.keys(), scorer=OSA.distance, score_cutoff=1)
        likely = [term for term, _, _ in close if term[0] == lower[0] and term.isalpha()]
        return min(likely, key=lambda term: self.rarity[self.terms[term]], default=word)

    def scores(self, texts: Sequence[tuple[str, Cues]]) -> Scores:
        """Margins, shaped (texts, intents)."""
        embedded = self.encoder.embed([text for text, _ in texts])
        scores: Scores = embedded @ self.weights[len(self.terms) : -1] + self.weights[-1]
        for row, (text, cues) in zip(scores, texts, strict=True):
            found = sorted({self.terms[term] for term in _terms(text, cues) if term in self.terms})
            row += (
                self.rarity[found]
                @ self.weights[found]
                / (np.hypot.reduce(self.rarity[found]) or 1)
            )
        return scores


def _terms(text: str, cues: Cues) -> list[str]:
    """Words, their beginnings, and pairs in which the table's own words stand as their kinds."""
    words = WORD.findall(text.lower().replace("’", "").replace("'", ""))
    masked = [
        "0" if word[0].isdigit() else f"<{kinds & -kinds}>" if (kinds := cues.find(word)) else word
        for word in words
    ]
    pairs = map(" ".join, pairwise(["^", *masked, "$"]))
    return [*words, *masked, *pairs, *(f"{word[:4]}-" for word in words)]
