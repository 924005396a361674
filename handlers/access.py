"""Who may change datasets, and where each dataset may answer. Slack is asked afresh each time."""

import asyncio
from collections.abc import Collection

from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from agent.datasets import Catalog, Dataset
from handlers.slack.client import error_code
from tools.refusal import Refusal

OUT_OF_REACH = {"channel_not_found", "not_in_channel"}


def is_direct(channel: str) -> bool:
    return channel.startswith("D")


class Access:
    def __init__(
        self, slack: AsyncWebClient, catalog: Catalog, admins: Collection[str], ours: set[str]
    ) -> None:
        """`ours` holds the workspace's id, and its organisation's on Enterprise Grid."""
        self.slack, self.catalog, self.admins, self.ours = slack, catalog, admins, ours

    async def is_admin(self, user: str) -> bool:
        if user in self.admins:
            return True
        person = (await self.slack.users_info(user=user))["user"]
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
        except SlackApiError as failure:
            if error_code(failure) in OUT_OF_REACH:
                return True
            raise
        return bool(info.get("is_ext_shared") or info.get("is_pending_ext_shared"))

    async def is_member(self, channel: str, user: str) -> bool:
        if is_direct(channel):
            return bool(
                (await self.slack.conversations_open(users=user))["channel"]["id"] == channel
            )
        try:
            async for page in await self.slack.conversations_members(channel=channel, limit=1000):
                if user in page["members"]:
                    return True
        except SlackApiError as failure:
            if error_code(failure) not in OUT_OF_REACH:
                raise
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
