"""The one error that is meant for people to read."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError


class Refusal(Exception):
    """A request that cannot be met. Its text is one line: the cause, then the way out."""

    def __init__(self, text: str, parameter: str | None = None) -> None:
        super().__init__(text)
        self.parameter = parameter  # the one at fault, which a thread should not remember

    @classmethod
    def from_validation(cls, subject: str, error: ValidationError) -> "Refusal":
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"])
        cause = first["msg"].removeprefix("Value error, ")
        if not where:
            return cls(f"{subject}: {cause}.")
        return cls(f"{subject}: {where}: {cause}.", str(first["loc"][0]))


@contextmanager
def blaming(parameter: str) -> Iterator[None]:
    """Any refusal from inside is put down to this parameter."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(str(refusal), parameter) from None
