"""Words a thought: live if a model is configured, or else as it was worded ahead of time."""

from dataclasses import replace

from agent.thoughts import Explanation, Running, Thought
from agent.turn import Turn
from agent.voice.draft import Draft, draft_of, names_in
from agent.voice.live import Live
from agent.voice.phrasebook import english, phrasebook_for


async def voiced(turn: Turn, thought: Thought, live: Live | None) -> Thought:
    """Only the text is worded. Details, caveats and conditions never pass through a model."""
    if turn.message.dry_run:
        return thought
    if isinstance(thought, Explanation):
        return (live and thought.facts and await live.explain(turn, thought)) or thought
    if isinstance(thought, Running):
        live = None  # it must not wait
    if not (live or turn.version.wordings):
        return thought
    thread = turn.thread
    messages = [*(each.message for each in thread.exchanges), turn.message.text]
    names = names_in(turn.schema, turn.dataset.title, *(plan.name for plan in thread.plans))
    if not (draft := draft_of(thought, names, phrasebook_for(messages) if live else english())):
        return thought
    text = await live.word(turn, draft) if live else _stored(turn, draft)
    return replace(thought, text=text or thought.text)


def _stored(turn: Turn, draft: Draft) -> str | None:
    """Each wording in turn, and then the plain one. The thread counts, so a rerun says the same."""
    template, spoken = draft.template, turn.thread.spoken
    wordings = [
        wording + template.removeprefix(opening)
        for opening, stored in (turn.version.wordings or {}).items()
        if template.startswith(opening)
        for wording in stored
    ]
    if not wordings:
        return None
    place = spoken.get(draft.kind, sum(turn.thread.id.encode()))
    spoken[draft.kind] = place + 1
    return draft.accept([*wordings, template][place % (len(wordings) + 1)])
