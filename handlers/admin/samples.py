"""Sample questions, as buttons that start a thread."""

from agent.datasets import Dataset
from agent.thread import Thread
from handlers.admin.forms import digest
from handlers.conversation.questions import ask
from handlers.routes import Gesture, Routes
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json
from handlers.slack.poster import Place
from handlers.slack.text import bold, safe
from tools.refusal import Refusal

SAMPLE = "ask_sample"


def register(routes: Routes) -> None:
    routes.on_click(SAMPLE, _ask)


def _samples(dataset: Dataset) -> dict[str, str]:
    """By the value of their buttons, and without those that name a column that is off."""
    off = [f" {name} is " for name, edit in dataset.edits.items() if edit.hidden]
    return {
        f"{digest(question)}:{dataset.name}": question
        for question in dataset.current.samples
        if not any(name in question for name in off)
    }


def sample_buttons(dataset: Dataset) -> list[Json]:
    samples = enumerate(_samples(dataset).items())
    return blocks.actions(
        [blocks.button(text, f"{SAMPLE}:{n}", value) for n, (value, text) in samples]
    )


async def _ask(gesture: Gesture) -> None:
    services, user = gesture.services, gesture.user
    channel = gesture.channel or (await services.poster.direct(user)).channel
    allowed = await services.access.datasets_in(channel, user)
    dataset = next((it for it in allowed if it.name == gesture.value.partition(":")[2]), None)
    if not dataset:
        raise Refusal(
            "That dataset does not answer you here. Ask in a channel that it was given to."
        )
    if not (question := _samples(dataset).get(gesture.value)):
        raise Refusal("That question no longer fits the dataset. Type your own instead.")
    id = f"{channel}:{user}:{gesture.body['actions'][0]['action_ts']}"
    about = blocks.context(f"About {safe(dataset.title)}. The answer is in the thread.")
    root = Content(question, [blocks.section(bold(question)), about])
    ts = await services.poster.post(Place(channel=channel), root, f"{id}:root")
    place = Place(channel=channel, thread_ts=ts)
    if not await services.threads.get(place.id):  # which spares "which dataset?"
        version = dataset.current.folder
        await services.threads.save(Thread(id=place.id, dataset=dataset.name, version=version))
    await ask(services, id, place, user, question)
