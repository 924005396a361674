"""Decides which of a channel's messages are for the bot, and queues them before the ack."""

from collections.abc import Awaitable, Callable

from slack_bolt import BoltResponse

from handlers.access import is_direct
from handlers.conversation.questions import Asked, ask
from handlers.routes import Routes
from handlers.services import Services
from handlers.slack.blocks import Json
from handlers.slack.downloads import SlackFile
from handlers.slack.poster import Place
from handlers.slack.text import decode, mentions
from storage.records import key

EVENTS = {"message", "app_mention"}
TYPED_BY_PEOPLE = {None, "thread_broadcast", "file_share"}
SLACKBOT = "USLACKBOT"


def register(routes: Routes) -> None:
    # A listener would start only after the ack, and a crash between the two loses the question.
    async def take_messages(
        body: Json, next: Callable[[], Awaitable[BoltResponse]]
    ) -> BoltResponse:
        if body.get("event", {}).get("type") not in EVENTS:
            return await next()
        await _take(routes.services, body, body["event"])
        return BoltResponse(status=200)

    routes.app.use(take_messages)


async def _take(services: Services, body: Json, event: Json) -> None:
    if not _from_a_person(event):
        return
    place = Place(channel=event["channel"], thread_ts=event.get("thread_ts") or event["ts"])
    named = mentions(event.get("text") or "")
    addressed = services.bot_user in named or is_direct(place.channel)
    if not (addressed or await _takes_part(services, place, event)):
        return
    people = await _count_people(services, place, event, named)
    if named and not addressed:
        return
    asked = Asked(shared=_shared(services, body, event), overheard=not addressed and people > 1)
    files = [SlackFile.model_validate(file) for file in event.get("files") or []]
    # A mention comes as two events, with one channel and ts.
    id, text = f"{place.channel}:{event['ts']}", decode(event.get("text") or "")
    await ask(services, id, place, event["user"], text, asked, files)


def _from_a_person(event: Json) -> bool:
    return (
        event.get("subtype") in TYPED_BY_PEOPLE
        and event.get("user") not in (None, SLACKBOT)
        and not (event.get("bot_id") or event.get("edited"))
    )


async def _takes_part(services: Services, place: Place, event: Json) -> bool:
    return "thread_ts" in event and bool(
        event.get("parent_user_id") == services.bot_user
        or await services.redis.exists(key("people", place.id))
        or await services.threads.get(place.id)
    )


async def _count_people(services: Services, place: Place, event: Json, named: set[str]) -> int:
    """All who have written in the thread, or have been called into it."""
    people = {event["user"], event.get("parent_user_id") or event["user"], *named}
    name = key("people", place.id)
    async with services.redis.pipeline() as pipe:
        pipe.sadd(name, *(people - {services.bot_user}))
        pipe.expire(name, services.threads.retention)
        pipe.scard(name)
        return int((await pipe.execute())[-1])


def _shared(services: Services, body: Json, event: Json) -> bool | None:
    """None leaves it to be looked up: on Enterprise Grid, colleagues have other teams too."""
    flag: bool | None = body.get("is_ext_shared_channel")
    foreign = "user_team" in event and event["user_team"] not in services.access.ours
    return None if foreign and not flag else flag
