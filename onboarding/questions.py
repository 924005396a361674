"""What a table cannot say, and an admin can."""

from collections.abc import Sequence

from pydantic import BaseModel

from onboarding.metadata import Key
from tools.refusal import Refusal

Answer = bool | str | list[str]


class OpenQuestion(BaseModel, frozen=True):
    key: Key  # where the answer goes: `metadata.answered({question.key: answer})`
    text: str
    choices: dict[str, Answer]  # a button's label, and the answer that it gives
    hint: str  # what to set the key to, for someone editing the metadata file

    def __str__(self) -> str:
        return f"{self.text} Set {'.'.join(self.key)} {self.hint}."


class Unanswered(Refusal):
    """The table can be onboarded once these are answered."""

    def __init__(self, questions: Sequence[OpenQuestion]) -> None:
        first = {question.key: question for question in reversed(questions)}
        self.questions = [question for question in questions if first[question.key] is question]
        super().__init__(" ".join(map(str, self.questions)))

    def __reduce__(self) -> tuple[object, ...]:
        return Unanswered, (self.questions,)  # to cross from a worker process
