"""`files.*`, with the addresses that bytes go to and come from."""

import asyncio
import math
import time

from aiohttp import web

from bot.workspace.api.arguments import Arguments
from bot.workspace.blocks import accept_message_blocks, objects_in
from bot.workspace.delivery import Delivery
from bot.workspace.markup import pinged_by
from bot.workspace.records import PICTURE_TYPES, File, Json, Message, SlackError
from bot.workspace.state import State

SIGN_IN_PAGE = "<!DOCTYPE html><html><title>Sign in</title><body>Sign in to see this file.</html>"


def picture_for(reference: Json, state: State) -> File | None:
    """The file that a block's `slack_file` names."""
    return state.files.get(reference.get("id", ""))


def pictures_in(blocks: list[Json], state: State) -> list[File]:
    pictures = []
    for index, block in enumerate(blocks):
        for reference in (part["slack_file"] for part in objects_in(block) if "slack_file" in part):
            file = picture_for(reference, state) if len(reference) == 1 else None
            if file is None or not file.ready or file.mimetype not in PICTURE_TYPES:
                where = f"[json-pointer:/blocks/{index}/slack_file]"
                raise SlackError("invalid_blocks", f"invalid slack file {where}")
            pictures.append(file)
    return pictures


class Files:
    def __init__(self, delivery: Delivery) -> None:
        self.delivery = delivery
        self.state = delivery.state

    def get_upload_url(self, args: Arguments) -> Json:
        if self.state.switches.uploads_disabled:
            raise SlackError("file_uploads_disabled")
        alt_text = args.get("alt_txt", "")
        if int(args["length"]) < 1 or len(alt_text) > 1000:
            raise SlackError("invalid_arguments", "the file is empty, or alt_txt is over 1000")
        file = File(args["filename"], self.state.bot.id, alt_text=alt_text, completed=False)
        self.state.files[file.id] = file
        return {"file_id": file.id, "upload_url": f"{self.state.url}/upload/{file.id}"}

    async def serve_upload(self, request: web.Request) -> web.Response:
        file = self.state.files.get(request.match_info["file"])
        if file is None or file.completed:
            raise web.HTTPNotFound
        file.content = await request.read()
        return web.Response(text=f"OK - {len(file.content)}")

    def complete_upload(self, args: Arguments) -> Json:
        titles = {entry["id"]: entry.get("title") for entry in args.structured("files", [])}
        files = [self._file(file_id) for file_id in titles]
        if not files or any(file.completed or not file.content for file in files):
            raise SlackError("file_not_found")
        if args.get("channel_id"):
            self.state.spawn(self._share_later(self._share_message(args, files)))
        switches = self.state.switches
        wait = math.inf if switches.files_never_ready else switches.timing.file_processing
        receipts = []
        for file in files:
            file.title = titles[file.id] or file.name
            receipts.append(file.as_slack(self.state.url))
            file.completed, file.ready_at = True, time.monotonic() + wait
        return {"files": receipts}

    def info(self, args: Arguments) -> Json:
        return {"file": self._file(args["file"]).as_slack(self.state.url)}

    async def serve_download(self, request: web.Request) -> web.Response:
        state = self.state
        state.log.scopes.add("files:read")
        file = state.files.get(request.match_info["file"])
        signed_in = request.headers.get("Authorization") == f"Bearer {state.bot_token}"
        allowed = "files:read" in state.app.scopes and not state.switches.downloads_denied
        if not (file and signed_in and allowed):
            raise web.HTTPFound("/signin")
        return web.Response(body=file.content, content_type=file.mimetype)

    async def serve_sign_in(self, _: web.Request) -> web.Response:
        return web.Response(text=SIGN_IN_PAGE, content_type="text/html")

    def _file(self, file_id: str) -> File:
        if file_id not in self.state.files:
            raise SlackError("file_not_found")
        return self.state.files[file_id]

    def _share_message(self, args: Arguments, files: list[File]) -> Message:
        channel = self.state.channel_open_to(self.state.bot, args["channel_id"])
        comment, thread_ts = args.get("initial_comment", ""), args.get("thread_ts")
        if thread_ts and thread_ts not in channel.messages:
            raise SlackError("cannot_reply_to_message")
        blocks = [] if comment else accept_message_blocks(args.structured("blocks", []))
        message = Message(channel.id, self.state.bot, comment, blocks=blocks, files=files)
        message.thread_ts, message.subtype = thread_ts, "file_share"
        return message

    async def _share_later(self, message: Message) -> None:
        await asyncio.sleep(self.state.switches.timing.file_share)
        message.posted_at = message.changed_at = time.monotonic()
        self.state.log.pings += pinged_by(message.text, message.blocks)
        self.delivery.announce(self.state.store(message))
