"""`views.*`, and the `response_action` with which an app answers a submitted modal."""

import time

from bot.workspace.api.arguments import Arguments
from bot.workspace.api.files import pictures_in
from bot.workspace.blocks import accept_view, controls_of
from bot.workspace.records import Json, SlackError, View
from bot.workspace.state import State

DEEPEST_STACK = 3


class Views:
    def __init__(self, state: State) -> None:
        self.state = state

    def open(self, args: Arguments) -> Json:
        body = self._accept(args.structured("view", {}), "modal")
        view = View(self._spend_trigger(args["trigger_id"]), body)
        self.state.modals[view.user] = [view]
        return self._shown(view)

    def push(self, args: Arguments) -> Json:
        body = self._accept(args.structured("view", {}), "modal")
        view = View(self._spend_trigger(args["trigger_id"]), body)
        stack = self.state.modals[view.user]
        if not stack:
            raise SlackError("not_found")
        if len(stack) == DEEPEST_STACK:
            raise SlackError("push_limit_reached")
        stack.append(view)
        return self._shown(view)

    def update(self, args: Arguments) -> Json:
        modals = [view for stack in self.state.modals.values() for view in stack]
        for view in [*modals, *self.state.homes.values()]:
            if view.id == args["view_id"]:
                if args.get("hash") not in (None, view.hash):
                    raise SlackError("hash_conflict")
                view.replace(self._accept(args.structured("view", {}), view.body["type"]))
                return self._shown(view)
        raise SlackError("not_found")

    def publish(self, args: Arguments) -> Json:
        if args["user_id"] not in self.state.users:
            raise SlackError("user_not_found")
        view = View(args["user_id"], self._accept(args.structured("view", {}), "home"))
        self.state.homes[view.user] = view
        return self._shown(view)

    def answer_submission(self, view: View, ack: Json) -> None:
        stack = self.state.modals[view.user]
        match ack.get("response_action"):
            case "errors":
                inputs = {b["block_id"] for b in view.body["blocks"] if b["type"] == "input"}
                if not ack["errors"].keys() <= inputs:
                    raise SlackError("invalid_arguments", "errors must name input blocks")
                view.errors = ack["errors"]
            case "update":
                view.replace(self._accept(ack["view"], "modal"))
            case None if view in stack:
                stack.remove(view)
            case str(action):
                raise SlackError("invalid_arguments", f"{action} is not modelled here")
        self.state.touch()

    def _accept(self, view: Json, surface: str) -> Json:
        body = accept_view(view, surface)
        pictures_in(body["blocks"], self.state)
        if any(element["type"] == "file_input" for _, element in controls_of(body["blocks"])):
            self.state.use_scope("files:read")
        return body

    def _spend_trigger(self, trigger_id: str) -> str:
        ticket = self.state.triggers.get(trigger_id)
        if ticket is None:
            raise SlackError("invalid_trigger_id")
        if not ticket.uses_left:
            raise SlackError("exchanged_trigger_id")
        if time.monotonic() > ticket.expires_at:
            raise SlackError("expired_trigger_id")
        ticket.uses_left -= 1
        return ticket.user

    def _shown(self, view: View) -> Json:
        self.state.touch()
        return {"view": view.as_slack()}
