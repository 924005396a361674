"""Posts that appear once, however often their job runs, and take turns within a channel."""

import asyncio
import logging
import math
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

from pydantic import BaseModel
from redis.asyncio import Redis
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from handlers.slack.blocks import Content, Json
from handlers.slack.client import SLACK_FAILURES, SLOW_DOWN, error_code, may_pass
from handlers.slack.text import fit
from storage.records import Records

log = logging.getLogger(__name__)

FALLBACK_CHARACTERS = 3900  # an edit is refused at 4,000
REMEMBER_POSTS = timedelta(days=2)
CLOCK_SKEW_SECONDS = 300
POST_TRIES = 14  # about four minutes of Slack being down
EDIT_TRIES = 3
CROWDED_SECONDS = 2  # after a 429 has been waited out
BAD_BLOCKS = {"invalid_blocks", "msg_blocks_too_long"}


class Place(BaseModel, frozen=True):
    """A thread, or with no `thread_ts`, the top level of a channel."""

    channel: str
    thread_ts: str | None = None

    @property
    def id(self) -> str:
        """The agent's name for the thread, and its lane in the queue."""
        return f"{self.channel}:{self.thread_ts}"

    @classmethod
    def of(cls, thread_id: str) -> "Place | None":
        """None for a thread of the terminal's."""
        channel, _, thread_ts = thread_id.partition(":")
        return None if channel == "chat" else cls(channel=channel, thread_ts=thread_ts)


class Receipt(BaseModel):
    """Written before a post is sent. Without `ts`, it may or may not have arrived."""

    sent: float
    ts: str | None = None


@dataclass
class Line:
    """The posts that wait for one channel's allowance, first come first served."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    opens_at: float = -math.inf  # by Slack's last 429

    @property
    def pause(self) -> float:
        return max(0, self.opens_at - time.monotonic())

    @property
    def crowded(self) -> bool:
        return time.monotonic() < self.opens_at + CROWDED_SECONDS


class Poster:
    def __init__(self, slack: AsyncWebClient, redis: Redis) -> None:
        self.slack = slack
        self.receipts = Records(redis, "post", Receipt)
        # A blind retry could post twice.
        self._once = AsyncWebClient(
            slack.token, base_url=slack.base_url, session=slack.session, retry_handlers=[]
        )
        self._lines = defaultdict[str, Line](Line)

    async def post(self, place: Place, content: Content, tag: str) -> str:
        """The `ts` of the message with this tag, which is posted unless it is there already."""
        return await self.find(place, tag) or await self._send(place, content, tag)

    async def offer(self, place: Place, content: Content, tag: str) -> str | None:
        """Post it only if the channel's allowance has room. None if it has not."""
        line = self._lines[place.channel]
        if (ts := await self.find(place, tag)) or line.crowded:
            return ts
        try:
            async with line.turn:
                return None if line.crowded else await self._try(place, content, tag)
        except SLACK_FAILURES:
            log.warning("post failed", exc_info=True)
            return None

    async def show(self, place: Place, content: Content, tag: str) -> str:
        """Post the message with this tag, or edit it if it is there already."""
        if ts := await self.find(place, tag):
            if await self.edit(place.channel, ts, content):
                return ts
            await self.remove(place.channel, ts)
        return await self._send(place, content, tag)

    async def find(self, place: Place, tag: str) -> str | None:
        receipt = await self.receipts.get(tag)
        if receipt and not receipt.ts:
            receipt.ts = await self._search(place, tag, receipt.sent)
        return receipt.ts if receipt else None

    async def retag(self, ts: str, tag: str) -> None:
        """Let a message that is there already count as the one with this tag."""
        await self.receipts.put(tag, Receipt(sent=time.time(), ts=ts), REMEMBER_POSTS)

    async def edit(self, channel: str, ts: str, content: Content, *, wait: bool = True) -> bool:
        """Whether it worked. Without `wait`, a 429 is a no. An edit cannot bring in an image."""
        slack = self.slack if wait else self._once
        for attempt in range(EDIT_TRIES):
            try:
                await slack.chat_update(channel=channel, ts=ts, **_fields(content))
                return True
            except SLACK_FAILURES as failure:
                log.warning("edit failed", exc_info=True)
                if not may_pass(failure):
                    break
                await asyncio.sleep(0.1 * 2**attempt)
        return False

    async def remove(self, channel: str, ts: str) -> None:
        try:
            await self.slack.chat_delete(channel=channel, ts=ts)
        except SLACK_FAILURES:
            log.warning("delete failed", exc_info=True)

    async def whisper(self, place: Place, user: str, content: Content) -> None:
        """For one person's eyes, until they reload."""
        await self.slack.chat_postEphemeral(user=user, **place.model_dump(), **_fields(content))

    async def direct(self, user: str) -> Place:
        opened = await self.slack.conversations_open(users=user)
        return Place(channel=opened["channel"]["id"])

    async def _send(self, place: Place, content: Content, tag: str) -> str:
        line, failures = self._lines[place.channel], 0
        while True:
            try:
                # After a failure, the last try may have arrived all the same.
                ts = await self.find(place, tag) if failures else None
                async with line.turn:
                    while not ts:
                        await asyncio.sleep(line.pause)
                        ts = await self._try(place, content, tag)
                return ts
            except SLACK_FAILURES as failure:
                log.warning("post failed", exc_info=True)
                if error_code(failure) in BAD_BLOCKS and content.blocks:
                    content = _simpler(content)
                    continue
                if not may_pass(failure) or (failures := failures + 1) >= POST_TRIES:
                    raise
            await asyncio.sleep(min(30, 0.1 * 2**failures))

    async def _try(self, place: Place, content: Content, tag: str) -> str | None:
        """None when Slack says to slow down."""
        await self.receipts.put(tag, Receipt(sent=time.time()), REMEMBER_POSTS)
        try:
            posted = await self._once.chat_postMessage(
                **place.model_dump(),
                **_fields(content),
                metadata=_metadata(tag),
                mrkdwn=False,
                unfurl_links=False,
                unfurl_media=False,
            )
        except SlackApiError as failure:
            if error_code(failure) not in SLOW_DOWN:
                raise
            wait = float(failure.response.headers.get("Retry-After", 1))
            self._lines[place.channel].opens_at = time.monotonic() + wait
            await self.receipts.delete(tag)
            return None
        await self.retag(posted["ts"], tag)
        return str(posted["ts"])

    async def _search(self, place: Place, tag: str, sent: float) -> str | None:
        since: Json = {"oldest": f"{sent - CLOCK_SKEW_SECONDS:.6f}", "include_all_metadata": True}
        if place.thread_ts:
            pages = self.slack.conversations_replies(
                channel=place.channel, ts=place.thread_ts, **since
            )
        else:
            pages = self.slack.conversations_history(channel=place.channel, **since)
        try:
            async for page in await pages:
                for message in page["messages"] or []:
                    if message.get("metadata") == _metadata(tag):
                        return str(message["ts"])
        except SlackApiError as failure:
            if may_pass(failure) or error_code(failure) in SLOW_DOWN:
                raise
            log.warning("cannot look for a post", exc_info=True)  # twice is better than never
        return None


def _metadata(tag: str) -> Json:
    return {"event_type": "nextbest_post", "event_payload": {"tag": tag}}


def _fields(content: Content) -> Json:
    text = fit(content.text, FALLBACK_CHARACTERS)
    return {"text": text, "blocks": content.blocks, "parse": "none"}


def _simpler(content: Content) -> Content:
    """Without its images, or failing that, as text alone."""
    kept = [block for block in content.blocks if block["type"] != "image"]
    return Content(content.text, kept if kept != content.blocks else [])
