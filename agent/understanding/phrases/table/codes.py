"""Words that a table's codes may stand for: “direct debit” for DD, “cardiologists” for CARD."""

import re
from collections import defaultdict
from collections.abc import Iterator

from agent.understanding.phrases.table.hits import Hit
from agent.understanding.phrases.table.vocabulary import FEW_VALUES, Sense, Vocabulary
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import is_english

# All are weaker than any word that the table holds.
PLURAL, INITIALS, BEGINNING, SKELETON, FAINT = 0.58, 0.55, 0.5, 0.4, 0.25


class Codes:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._by_letter: dict[str, list[tuple[str, Sense]]] = defaultdict(list)
        for name, each in vocabulary.profiles.items():
            listed = not each.is_flag and len(each.column.levels) <= FEW_VALUES
            for level in each.column.levels if listed else ():
                code = re.sub(r"[\W\d_]", "", level.casefold())
                if 1 < len(code) < 6 and (level.isupper() or not is_english(code)):
                    self._by_letter[code[0]].append((code, Sense(name, 0, (level,))))

    def guesses(self, sentence: Sentence, known: set[int]) -> Iterator[Hit]:
        """Tokens that are `known` to name something are no long form of anything else."""
        content = [index for index in range(len(sentence)) if not sentence.is_function(index)]
        for at, start in enumerate(content):
            word = sentence.word(start)
            for code, sense in self._by_letter.get(word[0], ()):
                run = content[at : at + len(code)]
                initials = "".join(sentence.word(index)[0] for index in run)
                if initials == code and not sentence.any(start, run[-1], "comma stop or"):
                    yield Hit(start, run[-1] + 1, (sense.at(INITIALS),), len(run))
                elif word != code and start not in known and (strength := _shortened(word, code)):
                    yield Hit(start, start + 1, (sense.at(strength),), 1)


def _shortened(word: str, code: str) -> float:
    letters = iter(word)
    if word == f"{code}s":
        return PLURAL
    if not all(letter in letters for letter in code):
        return 0
    return FAINT if len(code) < 3 else BEGINNING if word.startswith(code) else SKELETON
