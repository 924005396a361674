"""Builds the Bolt app."""

import os
import re

from slack_bolt.async_app import AsyncAck, AsyncApp

from handlers import commands
from handlers.admin import routes as admin
from handlers.conversation import clearing, clicks, datasets, intake
from handlers.routes import Routes
from handlers.services import Services


def build_routes(services: Services, signing_secret: str) -> Routes:
    os.environ.pop("SLACK_CLIENT_ID", None)  # or Bolt turns to OAuth, and drops the bot's token
    routes = Routes(AsyncApp(client=services.slack, signing_secret=signing_secret), services)
    for part in (intake, clicks, datasets, clearing, admin):
        part.register(routes)
    commands.register(routes)
    # Last, since only the first match runs: a link button or a form's menu still needs an ack.
    routes.app.action(re.compile(""))(_acknowledge)
    return routes


async def _acknowledge(ack: AsyncAck) -> None:
    await ack()
