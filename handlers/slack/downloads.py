"""Files that people attach, fetched without showing the token to anyone but Slack."""

import asyncio
import re
from pathlib import Path

from aiohttp import ClientResponse, ClientSession, ClientTimeout
from pydantic import BaseModel, ValidationError
from slack_sdk.web.async_client import AsyncWebClient
from yarl import URL

from handlers.slack.client import SLACK_FAILURES
from onboarding.limits import check_bytes
from onboarding.metadata import is_metadata
from tools.refusal import Refusal

FILE_HOSTS = {"files.slack.com", "files-origin.slack.com", "files.slack-gov.com"}
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".gz", ".xlsx", ".xlsm", ".xls", ".parquet")
WEB_PAGE = re.compile(rb"\W*(!doctype html|html[\s>])", re.IGNORECASE)
MOST_REDIRECTS = 5
CHUNK_BYTES = 1 << 20


class SlackFile(BaseModel):
    """As an event or a form reports it. In a shared channel, only `id` is known."""

    id: str
    name: str = ""
    size: int = 0
    url_private: str = ""
    url_private_download: str = ""

    @property
    def is_table(self) -> bool:
        return self.name.lower().endswith(TABLE_SUFFIXES)

    @property
    def is_metadata(self) -> bool:
        return is_metadata(self.name)


class Downloads:
    def __init__(self, slack: AsyncWebClient, session: ClientSession) -> None:
        self.slack, self.session = slack, session

    async def describe(self, file: SlackFile) -> SlackFile:
        if file.name and (file.url_private_download or file.url_private):
            return file
        try:
            return SlackFile.model_validate((await self.slack.files_info(file=file.id))["file"])
        except (*SLACK_FAILURES, ValidationError):
            raise _withheld(file) from None

    async def fetch(self, file: SlackFile, folder: Path) -> Path:
        """Save it in `folder`, under its own name as far as that is safe."""
        try:
            file = await self.describe(file)
            check_bytes(file.name, file.size)
            name = re.sub(r"[^\w .()-]", "_", file.name).lstrip(". ")[-60:] or "file"
            async with await self._open(file) as response:
                await _save(response, file.name, folder / name)
        except SLACK_FAILURES:
            raise _withheld(file) from None
        return folder / name

    async def _open(self, file: SlackFile) -> ClientResponse:
        url = URL(file.url_private_download or file.url_private)
        if not self._trusted(url):
            raise Refusal(f"{file.name} is not stored in Slack. Upload the file itself.")
        for _ in range(MOST_REDIRECTS):
            response = await self.session.get(
                url,
                headers={"Authorization": f"Bearer {self.slack.token}"},
                proxy=self.slack.proxy,
                allow_redirects=False,
                raise_for_status=True,
                timeout=ClientTimeout(total=1800, sock_connect=30, sock_read=60),
            )
            if "Location" not in response.headers:
                return response
            response.release()
            if not self._trusted(url := url.join(URL(response.headers["Location"]))):
                break
        raise _signed_out(file.name)

    def _trusted(self, url: URL) -> bool:
        api = URL(self.slack.base_url)
        same = (url.scheme, url.host, url.port) == (api.scheme, api.host, api.port)
        return same or (url.scheme == "https" and url.host in FILE_HOSTS)


async def _save(response: ClientResponse, name: str, path: Path) -> None:
    with path.open("wb") as saved:
        async for chunk in response.content.iter_chunked(CHUNK_BYTES):
            if not saved.tell() and (response.content_type == "text/html" or WEB_PAGE.match(chunk)):
                raise _signed_out(name)
            check_bytes(name, saved.tell() + len(chunk))
            await asyncio.to_thread(saved.write, chunk)


def _withheld(file: SlackFile) -> Refusal:
    return Refusal(f"Slack would not give me {file.name or 'that file'}. Attach it again.")


def _signed_out(name: str) -> Refusal:
    return Refusal(
        f"Slack sent a web page instead of {name}. Attach it again, and if that fails, "
        "ask an admin to check that I have the files:read scope."
    )
