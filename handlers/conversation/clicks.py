"""The buttons under an answer. Like a typed message, a click is queued before it is acked."""

import re
from uuid import uuid4

from slack_bolt.async_app import AsyncAck

from handlers.conversation.choices import CHOOSE, Choices
from handlers.conversation.datasets import PICK
from handlers.conversation.questions import Asked, ask
from handlers.conversation.status import STOP, Status
from handlers.routes import Gesture, Routes, clicked_place, clicked_value
from handlers.slack.blocks import Json, words

EXPIRED = "That button has expired. Type what you would like instead."


def register(routes: Routes) -> None:
    services = routes.services

    async def on_choice(ack: AsyncAck, body: Json, action: Json) -> None:
        place, user, value = clicked_place(body), body["user"]["id"], clicked_value(action)
        if action["action_id"].startswith(PICK):
            asked = Asked(dataset=value)
        else:
            asked = Asked(choice=await Choices(services, place).find(value))
        if asked.dataset or asked.choice:
            id = f"{place.channel}:{user}:{action.get('action_ts') or uuid4().hex}"
            await ask(services, id, place, user, asked=asked)
            await ack()
        else:
            await ack()
            await services.poster.whisper(place, user, words(EXPIRED))

    routes.app.action(re.compile(f"^({CHOOSE}|{PICK}):"))(on_choice)
    routes.on_click(STOP, _stop)


async def _stop(gesture: Gesture) -> None:
    services, place = gesture.services, gesture.place
    status = await Status.current(services, place)
    # A button left on someone's screen must not stop a later question.
    if status and status.shown.tag == gesture.value:
        await services.queue.stop(place.id)
