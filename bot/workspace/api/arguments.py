"""A call's arguments, which may come in the query, a form or a JSON body."""

import json
from typing import Any, Self

from aiohttp import web

from bot.workspace.records import Json, SlackError


class Arguments(Json):
    @classmethod
    async def of(cls, request: web.Request) -> Self:
        is_json = request.content_type == "application/json" and await request.read()
        body = await request.json() if is_json else await request.post()
        return cls({**request.query, **body})

    def __missing__(self, name: str) -> Any:
        raise SlackError("invalid_arguments", f"missing required field: {name}")

    def structured(self, name: str, default: Any = None) -> Any:
        value = self.get(name, default)
        return json.loads(value) if isinstance(value, str) else value

    def flag(self, name: str) -> bool:
        return self.get(name) in (True, "1", "true")

    def page(self, key: str, items: list[Any]) -> Json:
        start = int(self.get("cursor") or 0)
        end = start + min(int(self.get("limit") or 100), 1000)
        more = end < len(items)
        cursor = {"next_cursor": str(end) if more else ""}
        return {key: items[start:end], "has_more": more, "response_metadata": cursor}
