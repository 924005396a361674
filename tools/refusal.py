"""The one error that is meant for people to read."""

from pydantic import ValidationError


class Refusal(Exception):
    """A request that cannot be met. Its text is one line: the cause, then the way out."""

    @classmethod
    def from_validation(cls, subject: str, error: ValidationError) -> "Refusal":
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"])
        cause = first["msg"].removeprefix("Value error, ")
        return cls(f"{subject}: {where}: {cause}." if where else f"{subject}: {cause}.")
