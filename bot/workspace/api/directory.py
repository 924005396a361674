"""Who and where: `auth.test`, `conversations.*` and `users.*`."""

from bot.workspace.api.arguments import Arguments
from bot.workspace.records import BOT, SCOPE_FAMILY, TEAM, Channel, Json, Message, SlackError
from bot.workspace.state import State


class Directory:
    def __init__(self, state: State) -> None:
        self.state = state

    def auth_test(self, _: Arguments) -> Json:
        bot = self.state.bot
        team = {"url": f"{self.state.url}/", "team": "Local workspace", "team_id": TEAM}
        return team | {"user": bot.name.lower(), "user_id": bot.id, "bot_id": BOT}

    def channel_info(self, args: Arguments) -> Json:
        return {"channel": self._channel(args, "read").as_slack(self.state.bot.id)}

    def members(self, args: Arguments) -> Json:
        return args.page("members", sorted(self._channel(args, "read").members))

    def open(self, args: Arguments) -> Json:
        return {"channel": {"id": self.state.direct_channel(args["users"]).id}}

    def replies(self, args: Arguments) -> Json:
        channel = self._readable(args)
        root = channel.messages.get(args["ts"])
        if root is None:
            raise SlackError("thread_not_found")
        return self._messages(args, [root, *_since(args, channel.replies(root.ts))])

    def history(self, args: Arguments) -> Json:
        top = [each for each in self._readable(args).messages.values() if not each.thread_ts]
        return self._messages(args, _since(args, top)[::-1])

    def user_info(self, args: Arguments) -> Json:
        if args["user"] not in self.state.users:
            raise SlackError("user_not_found")
        return {"user": self.state.users[args["user"]].as_slack()}

    def _channel(self, args: Arguments, right: str) -> Channel:
        channel = self.state.channel_seen_by(self.state.bot, args["channel"])
        self.state.use_scope(f"{SCOPE_FAMILY[channel.kind]}:{right}")
        return channel

    def _readable(self, args: Arguments) -> Channel:
        channel = self._channel(args, "history")
        if self.state.bot.id not in channel.members:
            raise SlackError("not_in_channel")
        return channel

    def _messages(self, args: Arguments, messages: list[Message]) -> Json:
        with_metadata = args.flag("include_all_metadata")
        bodies = [
            message.as_slack(self.state.url)
            | ({"metadata": message.metadata} if with_metadata and message.metadata else {})
            for message in messages
        ]
        return args.page("messages", bodies)


def _since(args: Arguments, messages: list[Message]) -> list[Message]:
    oldest = float(args.get("oldest") or 0)
    return [each for each in messages if not each.only_for and float(each.ts) > oldest]
