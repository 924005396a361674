"""A typed message or a click, as a job for the agent."""

from pydantic import BaseModel

from agent.actions import Choice
from agent.hearing import is_stop
from handlers.jobs import Job
from handlers.services import Services
from handlers.slack.downloads import SlackFile
from handlers.slack.poster import Place

QUESTION = "question"


class Asked(BaseModel, frozen=True):
    """How a question came."""

    choice: Choice | None = None  # a button's
    dataset: str | None = None  # the answer to "which dataset?"
    shared: bool | None = None  # with another organisation, if the event left no doubt
    overheard: bool = False  # may be meant for someone else in the thread


async def ask(
    services: Services,
    id: str,
    place: Place,
    user: str,
    text: str = "",
    asked: Asked | None = None,
    files: list[SlackFile] | None = None,
) -> None:
    """Queue it behind the thread's earlier questions. Once this returns, it cannot be lost."""
    data = (asked or Asked()).model_dump(mode="json")
    job = Job(id=id, kind=QUESTION, place=place, user=user, text=text, files=files or [], data=data)
    await services.queue.put(place.id, id, job, interrupt=is_stop(text))
