"""A conversation with the agent, with no front end."""

from uuid import uuid4

from agent.actions import Do, SetConditions
from agent.thoughts import Answer, Checklist, Running
from agent.turn import Message
from tools.conditions import Condition


def do(intent, **parameters):
    return Do(intent=intent, parameters=parameters)


def where(column, op, value):
    return SetConditions(conditions=[Condition(column=column, op=op, value=value)])


class Talk:
    def __init__(self, agent, dataset="winback", thread=None, admin=False):
        self.agent, self.dataset, self.admin = agent, dataset, admin
        self.thread = thread or uuid4().hex
        self.thoughts, self.heard = [], None

    async def says(self, *said, upload=None, id=None):
        """Send text, or typed actions, and return the last reply."""
        text = said[0] if said and isinstance(said[0], str) else None
        message = Message(
            id=id or uuid4().hex,
            thread=self.thread,
            dataset=self.dataset,
            text=text or "",
            actions=None if text else list(said),
            upload=upload,
            admin=self.admin,
        )
        self.thoughts = []
        self.heard = (await self.agent.respond(message, self._hear)).heard
        return self.replies[-1] if self.replies else None

    async def clicks(self, label):
        choices = [each for reply in self.replies for each in (*reply.buttons, *reply.chips)]
        return await self.says(*next(each for each in choices if label in each.label).actions)

    async def state(self):
        return await self.agent.threads.get(self.thread)

    @property
    def replies(self):
        return [each for each in self.thoughts if not isinstance(each, Running | Checklist)]

    @property
    def ran(self):
        return [each.tool for each in self.thoughts if isinstance(each, Answer)]

    @property
    def checklist(self):
        return dict([each for each in self.thoughts if isinstance(each, Checklist)][-1].steps)

    @property
    def columns(self):
        return [condition.column for condition in self.heard.conditions]

    async def _hear(self, thought):
        self.thoughts.append(thought)
