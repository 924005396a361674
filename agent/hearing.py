"""From a message to actions. Files, open questions and set phrases come before the model."""

import re
from collections.abc import Callable
from pathlib import Path

from agent.actions import Action, Clarify, Context, Do, Reading, SetConditions
from agent.rehearsal import context
from agent.requests import EFFECTS
from agent.skills.lasting import said_to_forget
from agent.thread import Held
from agent.turn import Turn
from tools.campaign.listing import GROUP
from tools.refusal import Refusal
from tools.table import Schema

Read = Callable[[str, Schema, Context, Path | None], Reading]

LONGEST_MESSAGE = 1000  # characters; the encoder would not see the end of a longer one
TAKE_FILES = {"apply_policy", "read_test"}
SMALL_TALK = {"help", "off_topic", "answer", "follow_up"}
SKIP_STEP = {"skip", "skip it", "skip that", "skip this", "skip this step", "skip that step"}
LEAVE_OUT = {
    "skip",
    "skip it",
    "leave it out",
    "ignore it",
    "none",
    "neither",
    "dont know",
    "no idea",
}


def is_stop(text: str) -> bool:
    """A stop request must not wait in the queue behind what it stops."""
    return _bare(text) in {"stop", "cancel", "stop it", "stop that", "cancel that", "abort"}


def is_chatter(reading: Reading) -> bool:
    """Whether a message that was not addressed to the bot can be passed over."""
    requests = [each for each in reading.actions if isinstance(each, Do)]
    if requests and all(each.intent in ("help", "off_topic") for each in requests):
        return True
    vague = all(
        isinstance(each, Clarify) or each == Do(intent="follow_up") for each in reading.actions
    )
    return vague and not any(isinstance(each, Clarify) and each.choices for each in reading.actions)


def hear(turn: Turn, read: Read, adapter: Path | None, intent: str | None = None) -> Reading:
    message = turn.message
    if len(message.text) > LONGEST_MESSAGE and message.actions is None:
        raise Refusal(
            f"That message is over {LONGEST_MESSAGE:,} characters. Ask in a sentence or two."
        )
    exact = message.actions if message.actions is not None else _word_for_word(turn)
    if exact is not None:
        reading = Reading(actions=exact)
    else:
        so_far = context(turn.controller, turn.schema, turn.dataset.segments)
        reading = read(
            message.text, turn.schema, so_far.model_copy(update={"intent": intent}), adapter
        )
    actions = reading.actions
    if exact is None and turn.thread.held and _only_conditions(actions):
        actions = turn.thread.held.resolved(
            [each for each in actions if isinstance(each, SetConditions)]
        )
    if message.upload:
        actions = _with_file(turn, actions)
    return reading.model_copy(update={"actions": [_export_of(turn, each) for each in actions]})


def _word_for_word(turn: Turn) -> list[Action] | None:
    text, thread = _bare(turn.message.text), turn.thread
    if not text:
        return [Do(intent="help")]
    if is_stop(text):
        return [Do(intent="stop")]
    if thread.held and (meaning := _chosen(thread.held, text)) is not None:
        return thread.held.resolved(meaning)
    for name, playbook in turn.playbooks.items():
        if text in map(_bare, [playbook.title, *playbook.phrases]):
            return [Do(intent=name)]
    asked = turn.controller.missing()
    slot = thread.runs[-1].playbook.slots.get(asked[0]) if asked else None
    if slot and slot.skip and text in {*LEAVE_OUT, _bare(slot.skip)}:
        return [Do(intent="answer", parameters={"decline": asked[0]})]
    if text in SKIP_STEP and thread.runs and thread.runs[-1].playbook.title:
        return [Do(intent="answer", parameters={"skip_step": True})]
    return said_to_forget(text, turn)


def _chosen(held: Held, text: str) -> list[Action] | None:
    """The choice that a typed answer names, by its label or by words that only it has."""
    if text in LEAVE_OUT:
        return []
    choices = held.question.choices
    words = set(text.split()) - {"the", "i", "mean", "meant", "one", "by"}
    exact = [each for each in choices if _bare(each.label) == text]
    partial = [each for each in choices if words and words <= set(_bare(each.label).split())]
    matches = exact or partial or (choices if text == "yes" else [])
    return matches[0].actions if len(matches) == 1 else None


def _only_conditions(actions: list[Action]) -> bool:
    rest = [each for each in actions if not isinstance(each, SetConditions)]
    return len(rest) < len(actions) and all(each == Do(intent="follow_up") for each in rest)


def _with_file(turn: Turn, actions: list[Action]) -> list[Action]:
    """A file is never ignored: it holds a test's results, or else customers."""
    if any(isinstance(each, Do) and each.intent in TAKE_FILES for each in actions):
        return actions
    assert turn.upload
    results = GROUP in turn.upload.cells and turn.schema.outcome in turn.upload.typed
    implied = SMALL_TALK | EFFECTS if results else SMALL_TALK
    kept = [each for each in actions if not (isinstance(each, Do) and each.intent in implied)]
    return [*kept, Do(intent="read_test" if results else "apply_policy")]


def _export_of(turn: Turn, action: Action) -> Action:
    """A PDF is of the whole thread, as is any export before there is a plan."""
    if not (isinstance(action, Do) and action.intent == "export") or turn.message.dry_run:
        return action
    format = action.parameters.get("format")
    whole = format == "pdf" or not (format or turn.thread.plans)
    return Do(intent="export_thread") if whole else action


def _bare(text: str) -> str:
    return " ".join(re.sub(r"['’]", "", text.casefold()).translate(_SPACES).split()).rstrip(".")


_SPACES = str.maketrans(dict.fromkeys('?!,:;“”"()_', " "))
