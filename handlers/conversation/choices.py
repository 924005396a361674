"""A button carries its choice in its value, or when that is too long, a key to it in Redis."""

import hashlib

from agent.actions import Choice
from handlers.services import Services
from handlers.slack.poster import Place
from storage.records import Records

CHOOSE = "choose"
LONGEST_VALUE = 500


class Choices:
    def __init__(self, services: Services, place: Place) -> None:
        self.records = Records(services.redis, f"choice:{place.id}", Choice)
        self.retention = services.threads.retention
        self._long: dict[str, Choice] = {}

    def value(self, choice: Choice, most: int = LONGEST_VALUE) -> str:
        """Call `keep` before the button is shown."""
        whole = choice.model_dump_json().replace("<", r"\u003c")
        if len(whole) <= most:
            return whole
        id = hashlib.sha256(whole.encode()).hexdigest()[:32]
        self._long[id] = choice
        return id

    async def keep(self) -> None:
        while self._long:
            await self.records.put(*self._long.popitem(), self.retention)

    async def find(self, value: str) -> Choice | None:
        if value.startswith("{"):
            return Choice.model_validate_json(value)
        return await self.records.get(value)
