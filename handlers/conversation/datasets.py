"""A new thread's dataset: the only one, the asker's usual one, or the one that they pick."""

from pydantic import BaseModel

from agent.datasets import Dataset
from handlers.access import is_direct
from handlers.jobs import Job
from handlers.routes import Gesture, Routes, Subcommand
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json
from handlers.slack.poster import Place
from storage.records import Records, key
from tools.refusal import Refusal

PICK, USE = "pick_dataset", "use_dataset"
ASK_EACH_TIME = "Ask me each time"
MOST_BUTTONS = 6
MOST_HELD = 5
SHARED = (
    "This channel is shared with another organisation, so I give no data answers here. "
    "Ask in an internal channel, or an admin can allow it in /nextbest datasets."
)


class Held(BaseModel):
    """Questions that wait for their thread's dataset to be picked."""

    jobs: list[Job] = []


class Picker:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.held = Records(services.redis, "held", Held)

    async def usual(self, job: Job, allowed: list[Dataset]) -> Dataset | None:
        if len(allowed) == 1:
            return allowed[0]
        name = await self.services.redis.get(key("use", job.place.channel, job.user))
        return next((each for each in allowed if each.name.encode() == name), None)

    async def waiting(self, place: Place) -> list[Job]:
        return (await self.held.get(place.id) or Held()).jobs

    async def hold(self, job: Job, allowed: list[Dataset]) -> None:
        earlier = [each for each in await self.waiting(job.place) if each.id != job.id]
        held = Held(jobs=[*earlier, job][-MOST_HELD:])
        await self.held.put(job.place.id, held, self.services.threads.retention)
        text = "Which dataset is this about?"
        hint = blocks.context("To skip this question next time, run `/nextbest use`.")
        parts = [blocks.section(f"*{text}*"), *blocks.actions(offer(allowed, PICK)), hint]
        await self.services.poster.post(job.place, Content(text, parts), f"{job.id}:which")

    async def settle(self, jobs: list[Job], dataset: Dataset) -> None:
        """Take the buttons away."""
        poster, text = self.services.poster, f"This thread is about {dataset.title}."
        for job in jobs:
            if ts := await poster.find(job.place, f"{job.id}:which"):
                await poster.edit(job.place.channel, ts, blocks.words(text))


def named(text: str, datasets: list[Dataset]) -> Dataset | None:
    wanted = text.strip(" .\"'`").casefold()
    exact = [each for each in datasets if each.name == text]
    loose = [each for each in datasets if wanted in (each.name.casefold(), each.title.casefold())]
    return next(iter(exact or loose), None)


async def why_none(services: Services, channel: str, shared: bool | None) -> Refusal:
    if is_direct(channel):
        return Refusal(
            "I answer here only about datasets that were given to a channel of yours, and there "
            "is none. Join such a channel, or ask an admin to run /nextbest onboard."
        )
    if shared or (shared is None and await services.access.is_shared(channel)):
        return Refusal(SHARED)
    return Refusal(
        "No dataset has been given to this channel. An admin can add one with /nextbest onboard, "
        "or bring one here with /nextbest use."
    )


def register(routes: Routes) -> None:
    summary = "choose the dataset for your new threads here; an admin can bring one here"
    routes.commands["use"] = Subcommand(_use, summary, "[dataset]")
    routes.on_click(USE, _use)


async def _use(gesture: Gesture) -> None:
    services, channel, user = gesture.services, gesture.channel, gesture.user
    here = await services.access.datasets_in(channel, user)
    usual, clicked = key("use", channel, user), gesture.clicked
    if dataset := named(gesture.value, here):
        await services.redis.set(usual, dataset.name)
        await gesture.reply(f"Your new threads here will use {dataset.title}.", replace=clicked)
        return
    if gesture.value == ASK_EACH_TIME:
        await services.redis.delete(usual)
        await gesture.reply("I will ask which dataset each new thread is about.", replace=clicked)
        return
    may_give = not is_direct(channel) and await services.access.is_admin(user)
    others = [each for each in await services.catalog.all() if may_give and each not in here]
    if dataset := named(gesture.value, others):
        await gesture.reply(await _give(services, dataset, channel), replace=clicked)
    elif here or others:
        await gesture.reply(_menu(gesture.value, here, others))
    else:
        raise await why_none(services, channel, None)


async def _give(services: Services, dataset: Dataset, channel: str) -> str:
    def give(dataset: Dataset) -> None:
        dataset.channels = list(dict.fromkeys([*dataset.channels, channel]))

    await services.catalog.change(dataset.name, give)
    if await services.access.is_shared(channel) and not dataset.allow_shared:
        return (
            f"{dataset.title} is given to this channel, but stays silent while the channel is "
            "shared with another organisation, or I am not in it. See /nextbest datasets."
        )
    return f"{dataset.title} now answers in this channel, and to its members by direct message."


def _menu(unknown: str, here: list[Dataset], others: list[Dataset]) -> Content:
    text = "Which dataset should your new threads here use?" if here else "No dataset is here yet."
    text = f"There is no dataset called “{unknown[:60]}” here. {text}" if unknown else text
    each_time = [blocks.button(ASK_EACH_TIME, f"{USE}:ask", ASK_EACH_TIME)] * (len(here) > 1)
    parts = [blocks.paragraph(text), *blocks.actions([*offer(here, USE), *each_time])]
    if others:
        parts.append(blocks.paragraph("As an admin, you can bring one here, for all its members:"))
        parts += blocks.actions(offer(others, USE))
    return Content(text, parts)


def offer(datasets: list[Dataset], action_id: str) -> list[Json]:
    titles = [each.title for each in datasets]
    labels = {
        each.name: each.title if titles.count(each.title) == 1 else f"{each.name}: {each.title}"
        for each in datasets
    }
    if len(labels) > MOST_BUTTONS:
        options = [blocks.option(label, name) for name, label in labels.items()]
        return [blocks.select("Choose a dataset", f"{action_id}:menu", options)]
    return [
        blocks.button(label, f"{action_id}:{number}", name)
        for number, (name, label) in enumerate(labels.items())
    ]
