"""A thought's plain sentence, made ready for a model, and the one check on what comes back.

Figures and names become placeholders. A wording passes only if it is the same sentence, piece
by piece and in order, with phrases exchanged as the phrasebook allows. So there is no place in
it for a new figure, a turned verdict, a lost condition or a link.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from agent.thoughts import Answer, OffTopic, Question, Running, Thought
from agent.voice.phrasebook import Phrasebook, english
from tools.table import Schema

FIGURE = r"[+−-]?[$€£]?\d(?:[\d,.]*\d)?%?"
QUOTED = r"“[^”]*”"
PLACEHOLDER = re.compile(r"\{\w+\}")


@dataclass(frozen=True)
class Piece:
    text: str
    placeholder: str = ""  # for a figure or a name
    choices: Sequence[str] = ()  # for a phrase; any other piece must stay as it is


@dataclass(frozen=True)
class Draft:
    kind: str
    language: str
    pieces: Sequence[Piece]
    openers: Sequence[str]

    @property
    def template(self) -> str:
        return "".join(piece.placeholder or piece.text for piece in self.pieces)

    @property
    def facts(self) -> dict[str, str]:
        return {piece.placeholder: piece.text for piece in self.pieces if piece.placeholder}

    @property
    def phrases(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.choices]

    def example(self, random: Random) -> str:
        """One wording that would pass."""
        opener = [random.choice(self.openers) + " "] if self.openers else []
        pieces = (
            each.placeholder or random.choice(each.choices or [each.text]) for each in self.pieces
        )
        return "".join([*opener, *pieces])

    def accept(self, wording: str) -> str | None:
        """The wording with its facts filled in, or None if it is not this sentence."""
        facts = self.facts
        text = PLACEHOLDER.sub(lambda found: facts.get(found[0], found[0]), self.tidy(wording))
        opener = f"(?:{_any(self.openers)} )?" if self.openers else ""
        pattern = "".join(_any(piece.choices or [piece.text]) for piece in self.pieces)
        return text if re.fullmatch(opener + pattern, text) else None

    def tidy(self, wording: str) -> str:
        """Only typography is forgiven."""
        text = " ".join(wording.split()).strip('"').replace("'", "’")
        return text.rstrip(".…") + "…" if self.kind == "running" else text


def draft_of(thought: Thought, names: Iterable[str], book: Phrasebook) -> Draft | None:
    """None for a thought that a model could do nothing for."""
    match thought:
        case Running():
            kind, names = "running", [thought.tool, thought.text.partition(" with ")[2][:-1]]
        case Question(parameter=str()):
            kind = "question"
        case Answer():
            kind = "result"
        case OffTopic():
            kind = "off_topic"
        case _:
            return None
    folded = thought.text.casefold()
    names = [name for name in names if name.strip() and name.casefold() in folded]
    pieces = list(_pieces(thought.text, names, book))
    if book is not english():
        pieces = [piece for sentence in _sentences(pieces) for piece in _whole(sentence)]
        if not any(piece.choices for piece in pieces):
            return draft_of(thought, names, english())
    draft = Draft(kind, book.language, pieces, book.openers.get(kind, []))
    return draft if draft.phrases or draft.openers else None


def names_in(schema: Schema, *more: str) -> list[str]:
    """The users' own words, which are never exchanged or translated."""
    names = [schema.title, *more]
    for column in schema.columns.values():
        names += [column.name, column.description, column.unit, *column.aliases, *column.levels]
    return names


def _pieces(text: str, names: Sequence[str], book: Phrasebook) -> Iterator[Piece]:
    """The longest match wins, and a name wins a tie with a phrase."""
    options = [(name, f"(?i:{re.escape(name)})") for name in names]
    options += [(phrase, re.escape(phrase)) for phrase in book.phrases if phrase in text]
    options.sort(key=lambda option: -len(option[0]))
    known = "|".join([QUOTED, *(pattern for _, pattern in options), FIGURE])
    folded, numbers, previous = {name.casefold() for name in names}, count(1), ""
    for at, part in enumerate(re.split(rf"(?<!\w)({known})(?!\w)", text)):
        if at % 2 == 0:
            yield Piece(part)
        elif part in book.phrases and part.casefold() not in folded:
            yield Piece(part, choices=book.phrases.get(f"{previous} … {part}", book.phrases[part]))
            previous = part
        else:
            yield Piece(part, placeholder=f"{{x{next(numbers)}}}")


def _sentences(pieces: Sequence[Piece]) -> list[list[Piece]]:
    sentences: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.placeholder or piece.choices:
            sentences[-1].append(piece)
            continue
        first, *rest = re.split(r"(?<=[.?!] )", piece.text)
        sentences[-1].append(Piece(first))
        sentences += [[Piece(part)] for part in rest]
    return sentences


def _whole(sentence: list[Piece]) -> list[Piece]:
    """A sentence is translated whole or not at all."""
    left = "".join(each.text for each in sentence if not (each.placeholder or each.choices))
    if any(map(str.isalpha, left)):
        return [Piece(piece.text, piece.placeholder) for piece in sentence]
    return sentence


def _any(choices: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, choices))})"
