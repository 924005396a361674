import pytest
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from bot.workspace.server import Workspace
from tests.bot.workspace.kit import manifest
from tests.support.people import connected


@pytest.fixture
async def workspace():
    async with Workspace(manifest(), samples=["What is the effect of a coupon?"]) as workspace:
        yield workspace


@pytest.fixture
def client(workspace):
    return AsyncWebClient(workspace.bot_token, base_url=workspace.api_url)


@pytest.fixture
async def app(workspace, client):
    """A connected Bolt app with no listeners yet."""
    app = AsyncApp(client=client, signing_secret=workspace.signing_secret)
    async with connected(app, workspace):
        yield app


@pytest.fixture
def heard(app):
    """Every event that reaches the app."""
    events = []

    async def note(event):
        events.append(event)

    for kind in ("message", "app_mention"):
        app.event(kind)(note)
    return events
