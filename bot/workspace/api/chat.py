"""`chat.*`, and replies through an ack or a `response_url`."""

import time

from aiohttp import web

from bot.workspace.api.arguments import Arguments
from bot.workspace.api.files import pictures_in
from bot.workspace.blocks import accept_message_blocks
from bot.workspace.delivery import Delivery
from bot.workspace.markup import pinged_by
from bot.workspace.records import Channel, Json, Message, SlackError
from bot.workspace.state import Ticket

POST_CHARACTERS, UPDATE_CHARACTERS = 40_000, 4_000


class Chat:
    def __init__(self, delivery: Delivery) -> None:
        self.delivery = delivery
        self.state = delivery.state

    def post_message(self, args: Arguments) -> Json:
        return self._receipt(self._post(self._destination(args), args))

    def post_ephemeral(self, args: Arguments) -> Json:
        channel = self._destination(args)
        if args["user"] not in channel.members:
            raise SlackError("user_not_in_channel")
        return {"message_ts": self._post(channel, args, only_for=args["user"]).ts}

    def update(self, args: Arguments) -> Json:
        if len(args.get("text") or "") > UPDATE_CHARACTERS:
            raise SlackError("msg_too_long")
        message = self._own_message(args, "cant_update_message")
        self._rewrite(message, args)
        return self._receipt(message)

    def delete(self, args: Arguments) -> Json:
        message = self._own_message(args, "cant_delete_message")
        del self.state.channels[message.channel].messages[message.ts]
        self.state.touch()
        return {"channel": message.channel, "ts": message.ts}

    async def serve_response_url(self, request: web.Request) -> web.Response:
        ticket = self.state.response_urls.get(request.match_info["ticket"])
        try:
            if ticket is None or time.monotonic() > ticket.expires_at:
                raise SlackError("expired_url")
            if not ticket.uses_left:
                raise SlackError("used_url")
            ticket.uses_left -= 1
            self.respond(ticket, await Arguments.of(request))
        except SlackError as error:
            self.state.log.refused.append(("response_url", *error.args))
            return web.json_response({"ok": False, "error": error.code}, status=404)
        return web.json_response({"ok": True})

    def respond(self, ticket: Ticket, args: Arguments) -> None:
        """Answer a command or a click. Unless told not to, this overwrites a clicked message."""
        if ticket.message and args.get("replace_original", True):
            self._rewrite(ticket.message, args)
        else:
            only_for = None if args.get("response_type") == "in_channel" else ticket.user
            self._post(self.state.channels[ticket.channel], args, only_for)

    def _destination(self, args: Arguments) -> Channel:
        if args["channel"] in self.state.users:
            return self.state.direct_channel(args["channel"])
        return self.state.channel_open_to(self.state.bot, args["channel"])

    def _content(self, args: Arguments) -> tuple[str, list[Json]]:
        text = (args.get("text") or "")[:POST_CHARACTERS]
        blocks = accept_message_blocks(args.structured("blocks") or [])
        if not text and not blocks:
            raise SlackError("no_text")
        return text, blocks

    def _post(self, channel: Channel, args: Arguments, only_for: str | None = None) -> Message:
        text, blocks = self._content(args)
        pictures = pictures_in(blocks, self.state)
        message = Message(channel.id, self.state.bot, text, blocks=blocks, only_for=only_for)
        message.thread_ts, message.metadata = args.get("thread_ts"), _metadata(args)
        if only_for and message.thread_ts and not _has_replies(channel, message.thread_ts):
            # Slack accepts it, but there is no thread to show it in.
            message.ts = self.state.next_ts()
            return message
        self.state.store(message)
        for picture in pictures:
            picture.channels.add(channel.id)
        self.state.log.pings += pinged_by(text, blocks, link_names=args.flag("link_names"))
        self.delivery.announce(message)
        return message

    def _rewrite(self, message: Message, args: Arguments) -> None:
        text, blocks = self._content(args)
        pictures, metadata = pictures_in(blocks, self.state), _metadata(args)
        # An edit does not share a file, so Slack accepts it and shows a broken image.
        self.state.log.broken_images += [file.id for file in pictures if not file.channels]
        self.state.log.pings += pinged_by(text, blocks, link_names=args.flag("link_names"))
        with self.delivery.editing(message):
            message.text, message.blocks = text, blocks
            message.metadata = metadata or message.metadata

    def _own_message(self, args: Arguments, refusal: str) -> Message:
        channel = self.state.channel_seen_by(self.state.bot, args["channel"])
        message = channel.messages.get(args["ts"])
        if message is None or message.only_for:
            raise SlackError("message_not_found")
        if message.user is not self.state.bot:
            raise SlackError(refusal)
        return message

    def _receipt(self, message: Message) -> Json:
        body = message.as_slack(self.state.url)
        return {"channel": message.channel, "ts": message.ts, "message": body}


def _has_replies(channel: Channel, thread_ts: str) -> bool:
    return any(not reply.only_for for reply in channel.replies(thread_ts))


def _metadata(args: Arguments) -> Json | None:
    metadata: Json | None = args.structured("metadata")
    if metadata and not {"event_type", "event_payload"} <= metadata.keys():
        raise SlackError("invalid_metadata_format")
    return metadata
