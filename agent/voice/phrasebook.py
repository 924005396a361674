"""The other ways in which a language may say Nextbest's phrases. Nothing else may be said."""

import itertools
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BaseModel, BeforeValidator


def _spelt_out(patterns: list[str]) -> list[str]:
    """“(a|b) c” stands for “a c” and “b c”."""
    return [
        "".join(parts)
        for pattern in patterns
        for parts in itertools.product(*(part.split("|") for part in re.split("[()]", pattern)))
    ]


Choices = Annotated[list[str], BeforeValidator(_spelt_out)]


class Phrasebook(BaseModel, frozen=True, extra="forbid"):
    language: str
    signs: str  # common words, which tell that a message is in this language
    openers: dict[str, Choices]  # by kind of thought
    phrases: dict[str, Choices]  # by the plain phrase; “a … b” is b where it follows a


@cache
def phrasebooks() -> dict[str, Phrasebook]:
    files = sorted(Path(__file__).with_name("phrasebooks").glob("*.yml"))
    return {
        file.stem: Phrasebook.model_validate(yaml.load(file.read_bytes(), yaml.BaseLoader))
        for file in files
    }


def english() -> Phrasebook:
    return phrasebooks()["en"]


def phrasebook_for(messages: Sequence[str]) -> Phrasebook:
    """That of the latest message whose language shows. A bare “4” shows none."""
    books = [english(), *phrasebooks().values()]
    for message in reversed(messages):
        words = set(re.findall(r"[^\W\d]+|[¿¡]", message.casefold()))
        counts = [len(words.intersection(book.signs.split())) for book in books]
        if any(counts):
            return books[counts.index(max(counts))]
    return english()
