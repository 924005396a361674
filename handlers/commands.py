"""`/nextbest`: finds the subcommand, and lists them all."""

from slack_bolt.async_app import AsyncAck, AsyncRespond

from handlers.routes import Gesture, Routes, Subcommand
from handlers.slack.blocks import Content, Json, context, sections
from handlers.slack.text import decode, safe

COMMAND = "/nextbest"
INTRODUCTION = (
    "I say what your calls, offers and prices really cause, and who should get what within a "
    "budget. Mention me in a channel or send me a message, then carry on in the thread."
)


def register(routes: Routes) -> None:
    async def offer_help(gesture: Gesture) -> None:
        await gesture.reply(_help(routes.commands))

    async def on_command(ack: AsyncAck, body: Json, respond: AsyncRespond) -> None:
        await ack()
        name, *argument = decode(body.get("text", "")).split(maxsplit=1) or ["help"]
        user, channel = body["user_id"], body["channel_id"]
        gesture = Gesture(user, channel, "".join(argument), body, respond, routes.services)
        if command := routes.commands.get(name.lower()):
            await routes.attend(gesture, command.run, command.admin_only)
        else:
            await gesture.reply(_help(routes.commands, f"I have no command “{name[:40]}”."))

    routes.commands["help"] = Subcommand(offer_help, "this list")
    routes.app.command(COMMAND)(on_command)


def _help(commands: dict[str, Subcommand], opening: str = INTRODUCTION) -> Content:
    def listed(admin_only: bool) -> list[str]:
        return [
            f"`{' '.join([COMMAND, name, *each.arguments.split()])}`  {safe(each.summary)}"
            for name, each in commands.items()
            if each.admin_only == admin_only
        ]

    blocks = [*sections([safe(opening)]), *sections(listed(False))]
    blocks += sections(["*For admins*", *listed(True)]) if listed(True) else []
    hint = "In a thread, try “what can you do?”, “clear conditions”, “save this as …” or “stop”."
    names = ", ".join(f"{COMMAND} {name}" for name in commands)
    return Content(f"{opening}\n{names}", [*blocks, context(hint)])
