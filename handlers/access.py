"""Who may change datasets, and where each dataset may answer. Slack is asked afresh each time."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress

from slack_sdk.web.async_client import AsyncWebClient

from agent.datasets import Catalog, Dataset
from handlers.slack.client import SLACK_FAILURES, error_code
from tools.refusal import Refusal

log = logging.getLogger(__name__)

OUT_OF_REACH = {"channel_not_found", "not_in_channel"}
UNCHECKED = (
    "Slack would not tell me who may see this, so I cannot answer here. Try again, or ask in one "
    "of the dataset’s channels. If it goes on, an admin can run nextbest doctor."
)


def is_direct(channel: str) -> bool:
    return channel.startswith("D")


def _unless_out_of_reach(failure: Exception) -> None:
    """Where access cannot be established it stays closed, and the asker is told so."""
    if error_code(failure) not in OUT_OF_REACH:
        log.warning("access check failed", exc_info=failure)
        raise Refusal(UNCHECKED) from None


class Access:
    def __init__(
        self, slack: AsyncWebClient, catalog: Catalog, admins: Collection[str], ours: set[str]
    ) -> None:
        """`ours` holds the workspace's id, and its organisation's on Enterprise Grid."""
        self.slack, self.catalog, self.admins, self.ours = slack, catalog, admins, ours

    async def is_admin(self, user: str) -> bool:
        if user in self.admins:
            return True
        try:
            person = (await self.slack.users_info(user=user))["user"] or {}
        except SLACK_FAILURES:
            log.warning("admin check failed", exc_info=True)
            return False
        # An outsider can be an admin too, of their own workspace.
        ranks = [(person, "team_id"), (person.get("enterprise_user") or {}, "enterprise_id")]
        return any(
            (rank.get("is_admin") or rank.get("is_owner"))
            and (home not in rank or rank[home] in self.ours)
            for rank, home in ranks
        )

    async def require_admin(self, user: str) -> None:
        if not await self.is_admin(user):
            raise Refusal("Only admins can do that. Ask a Slack admin, or whoever runs Nextbest.")

    async def is_shared(self, channel: str) -> bool:
        """With another organisation. A channel that the bot cannot see counts as shared."""
        if is_direct(channel):
            return False
        try:
            info = (await self.slack.conversations_info(channel=channel))["channel"]
        except SLACK_FAILURES as failure:
            _unless_out_of_reach(failure)
            return True
        if info is None:
            raise Refusal(UNCHECKED)
        return bool(info.get("is_ext_shared") or info.get("is_pending_ext_shared"))

    async def is_internal(self, channel: str) -> bool:
        """Known not to be shared."""
        with suppress(Refusal):
            return not await self.is_shared(channel)
        return False

    async def is_member(self, channel: str, user: str) -> bool:
        if is_direct(channel):
            return bool(
                (await self.slack.conversations_open(users=user))["channel"]["id"] == channel
            )
        try:
            async for page in await self.slack.conversations_members(channel=channel, limit=1000):
                if user in (page["members"] or []):
                    return True
        except SLACK_FAILURES as failure:
            _unless_out_of_reach(failure)
        return False

    async def datasets_of(self, user: str) -> list[Dataset]:
        """What a person may see in private: the datasets that answer in their channels."""
        datasets = await self.catalog.all()
        channels = list({channel for each in datasets for channel in each.channels})
        joined = await asyncio.gather(*(self.is_member(channel, user) for channel in channels))
        theirs = [channel for channel, member in zip(channels, joined, strict=True) if member]
        internal = {channel for channel in theirs if not await self.is_shared(channel)}
        return [
            each
            for each in datasets
            if not set(each.channels).isdisjoint(theirs if each.allow_shared else internal)
        ]

    async def datasets_in(
        self, channel: str, user: str, shared: bool | None = None
    ) -> list[Dataset]:
        """Those that may answer this person here. `shared` is given when an event has said so."""
        if is_direct(channel) and not shared:
            return await self.datasets_of(user)
        given = [each for each in await self.catalog.all() if channel in each.channels]
        if given and shared is None:
            shared = await self.is_shared(channel)
        return [each for each in given if each.allow_shared or not shared]
