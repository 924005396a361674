"""The real bot in this process, connected to a local workspace."""

import asyncio
from contextlib import asynccontextmanager

from agent.actions import ClearConditions, Do, Reading, SetConditions
from agent.agent import Agent
from agent.analysis import Analyst
from bot.service import open_service
from bot.settings import Settings
from onboarding.uploads import read_upload
from tools.charts.renderer import Renderer
from tools.conditions import Condition

PNG = b"\x89PNG\r\n\x1a\n"
PHRASES = {
    "current": Do(intent="show_current_policy"),
    "effect": Do(intent="show_causal_effect"),
    "plan": Do(intent="run_optimize"),
    "help": Do(intent="help"),
    "summar": Do(intent="summarise_thread"),
    "full analysis": Do(intent="full_analysis"),
}


def read_keywords(text, schema, context, adapter):
    """Stands in for the language model where a test is about Slack: see PHRASES, and "gold"."""
    actions = [SetConditions(conditions=[Condition(column="tier", op="in", value=["gold"])])] * (
        "gold" in text
    )
    if text.startswith("save this as "):
        return Reading(actions=[Do(intent="save_thread", parameters={"name": text[13:]})])
    if "clear" in text:
        return Reading(actions=[ClearConditions()])
    actions += [action for phrase, action in PHRASES.items() if phrase in text][:1]
    return Reading(actions=actions or [Do(intent="off_topic")])


class NoBrowser(Renderer):
    """Spares a test Chromium's start when it does not look at the pictures."""

    healthy = True

    async def warm(self):
        pass

    async def png(self, chart):
        return PNG + chart.title.encode()

    async def svg(self, chart):
        return b"<svg/>"

    async def pdf(self, html):
        return b"%PDF-" + html.encode()


def settings_for(workspace, settings, **changes):
    given = {"home": settings.home, "REDIS_URL": settings.redis_url, **workspace.environment}
    return Settings(**given).model_copy(update=changes)


@asynccontextmanager
async def running_bot(
    workspace, settings, *, read=read_keywords, renderer=None, playbooks=None, **changes
):
    """One replica, as a `Service`. `changes` are settings, such as `admins=[...]`."""
    settings, before = settings_for(workspace, settings, **changes), len(workspace.delivery.sockets)
    async with open_service(settings, renderer or NoBrowser()) as service:
        stores = service.stores
        analyst = Analyst(stores.library, read_upload)
        agent = Agent(
            stores.catalog, stores.library, stores.threads, read, analyst, playbooks or {}
        )
        async with service.working(agent, grace=0), service.listening(workspace.app_token):
            await workspace.until(lambda: len(workspace.delivery.sockets) > before)
            yield service


async def idle(workspace, service, patience=30):
    """Wait until everything has been delivered and every job has ended."""
    async with asyncio.timeout(patience):
        while workspace.tasks or await service.services.queue.waiting():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
