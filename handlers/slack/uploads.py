"""Charts and files on their way into Slack, which takes its time over both."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic, time

from slack_sdk.web.async_client import AsyncWebClient

from handlers.slack.blocks import Json
from handlers.slack.client import SLACK_FAILURES
from handlers.slack.poster import REMEMBER_POSTS, Place, Receipt
from handlers.slack.text import fit, safe
from storage.records import Records

log = logging.getLogger(__name__)

WAIT_SECONDS = 8.0


class Uploads:
    def __init__(self, slack: AsyncWebClient, receipts: Records[Receipt]) -> None:
        self.slack, self.receipts = slack, receipts
        self._usual_seconds = 0.0  # until an image is ready; asking sooner only spends allowance

    async def picture(self, png: bytes, title: str, alt_text: str) -> str | None:
        """The id of an unshared image that a new post can show. None if it is not ready in time."""
        file = await self._upload(png, "chart.png", title, alt_text)
        started, usual = monotonic(), self._usual_seconds
        await asyncio.sleep(usual)
        if not (checks := await self._until(file, lambda info: info.get("mimetype"))):
            return None
        self._usual_seconds = min(2, 0.8 * (usual if checks == 1 else monotonic() - started))
        return str(file["id"])

    async def share(
        self, place: Place, data: bytes, name: str, tag: str, comment: str = "", alt_text: str = ""
    ) -> bool:
        """Whether the file is there. It waits for that, so the next post cannot overtake it."""
        if await self.receipts.get(tag):
            return True
        where: Json = {"initial_comment": fit(comment, 3000, safe) or None, **place.model_dump()}
        try:
            file = await self._upload(data, name, name, alt_text, **where)
        except SLACK_FAILURES:
            return False
        await self.receipts.put(tag, Receipt(sent=time()), REMEMBER_POSTS)
        await self._until(file, lambda info: info.get("shares", True))
        return True

    async def _upload(
        self, data: bytes, name: str, title: str, alt_text: str, **where: str
    ) -> Json:
        try:
            uploaded = await self.slack.files_upload_v2(
                file=data,
                filename=name,
                title=fit(title, 200),
                alt_txt=fit(alt_text, 1000) or None,
                **where,  # type: ignore[arg-type]
            )
        except SLACK_FAILURES:
            log.warning("upload failed", exc_info=True)
            raise
        return dict(uploaded["file"])

    async def _until(self, file: Json, done: Callable[[Json], object]) -> int:
        """How many checks it took; 0 if it never came about."""
        deadline, checks = monotonic() + WAIT_SECONDS, 1
        try:
            while not done(info := (await self.slack.files_info(file=file["id"]))["file"] or {}):
                # Slack lists a file's type from the start, blank. With none, no wait will tell.
                if monotonic() > deadline or "mimetype" not in info:
                    return 0
                await asyncio.sleep(min(0.15 * 1.6**checks, 2))
                checks += 1
        except SLACK_FAILURES:
            log.warning("file check failed", exc_info=True)
            return 0
        return checks
