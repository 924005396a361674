"""Has a small local model word each dataset's usual thoughts, in the background."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from agent import display
from agent.datasets import Catalog, Dataset, Version
from agent.library import Library
from agent.skills.basics import outside_scope
from agent.thoughts import Answer, OffTopic, Question, Running, Thought
from agent.voice.draft import Draft, draft_of, names_in
from agent.voice.local import Order, Samples, chat_for
from agent.voice.phrasebook import english
from agent.voice.usage import Meter
from storage.records import key
from tools.causal.study import Study
from tools.refusal import Refusal
from tools.registry import Scope, find_tool

log = logging.getLogger(__name__)

Generate = Callable[[Order], Awaitable[Samples]]

LOOK_SECONDS = 5
TUNING_TAKES = timedelta(minutes=10)  # after this, a version with no adapter is not waited for
TRY_AGAIN = timedelta(hours=1)


@dataclass(frozen=True)
class Ahead:
    catalog: Catalog
    library: Library
    model: str
    generate: Generate  # in a process of its own

    async def forever(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            try:
                await self.once()
            except Refusal as refusal:
                log.warning("replies stay plain: %s", refusal)
            except Exception:
                log.exception("replies stay plain")

    async def once(self) -> None:
        """One replica claims each version. A failure keeps the claim until it is time to retry."""
        redis = self.catalog.redis
        for dataset in await self.catalog.all():
            claim = key("wording", dataset.current.folder)
            if _is_due(dataset.current) and await redis.set(claim, "", nx=True, ex=TRY_AGAIN):
                try:
                    await self.word(dataset)
                except asyncio.CancelledError:
                    await redis.delete(claim)
                    raise
                await redis.delete(claim)

    async def word(self, dataset: Dataset) -> None:
        study = await asyncio.to_thread(self.library.study, dataset, dataset.current)
        drafts = await asyncio.to_thread(usual_drafts, study, dataset.title)
        chats = [chat_for(draft, study.table.schema) for draft in drafts]
        samples = await self.generate(Order(model=self.model, chats=chats))
        passed = {
            draft.template: [draft.tidy(text) for text in texts if draft.accept(text)]
            for draft, texts in zip(drafts, samples.texts, strict=True)
        }

        def store(latest: Dataset) -> None:
            latest.version(dataset.current.folder).wordings = {
                plain: [each for each in dict.fromkeys(wordings) if each != plain]
                for plain, wordings in passed.items()
            }

        await self.catalog.change(dataset.name, store)  # refuses if it was deleted meanwhile
        rejected = samples.usage.calls - sum(map(len, passed.values()))
        usage = samples.usage.model_copy(update={"rejected": rejected})
        await Meter(self.catalog.redis).add(dataset.name, usage)


def usual_drafts(study: Study, title: str) -> list[Draft]:
    """Each kind of thought, as this dataset has it."""
    scope, schema, plan = Scope(study), study.table.schema, find_tool("run_optimize")
    thoughts: list[Thought] = [
        Running(tool=plan.name, text=display.running(plan, [], {}, schema)),
        OffTopic(text=outside_scope(title, schema)),
    ]
    for name in plan.request.missing({}):
        thoughts.append(_opening(Question(text=plan.request.ask(name, scope).text, parameter=name)))
    for name in ("show_current_policy", "show_causal_effect"):
        with suppress(Refusal):
            verdict = find_tool(name).run(scope, {}).tell(schema).verdict
            thoughts.append(_opening(Answer(tool=name, text=verdict, result={})))
    drafts = (draft_of(thought, names_in(schema, title), english()) for thought in thoughts)
    return [draft for draft in drafts if draft]


def _opening(thought: Thought) -> Thought:
    """A first sentence recurs, whatever follows it."""
    return replace(thought, text=re.split(r"(?<=[.?]) (?=[A-Z])", thought.text)[0])


def _is_due(version: Version) -> bool:
    """Wording is the last stage of onboarding, so it lets tuning finish."""
    tuned = version.adapter or datetime.now(UTC) - version.created > TUNING_TAKES
    return version.wordings is None and bool(tuned)
