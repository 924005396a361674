"""A whole message: its filters, and then what each of its requests asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agent.actions import Action, Clarify, ClearConditions, Do, Remove, SetConditions
from agent.understanding.meaning import limits, notes, plans
from agent.understanding.meaning.analyses import EFFECTS, NUMBERS, analysis
from agent.understanding.meaning.asked import Asked, Unclear
from agent.understanding.meaning.repair import repaired
from agent.understanding.phrases.grammar import Filters
from agent.understanding.phrases.text.tokens import Span, overlaps

BREAKDOWNS = {"compare_segments", "describe_data"}
ASIDES = {"explain", "help", "off_topic", "stop", "undo", "list_memory", "summarise_thread"}


def _cleared(asked: Asked) -> list[Action]:
    return [ClearConditions()]


def _removed(asked: Asked) -> list[Action]:
    in_force = list(dict.fromkeys(condition.column for condition in asked.context.conditions))
    spans = asked.spans("drop") or asked.mentions("column", "value", "segment")
    named = [name for span in spans for name in _dropped(asked, span) if name in in_force]
    guessed = asked.linked.columns(spans or [asked.request.span], in_force) if not named else []
    if named := named or guessed * (len(guessed) == 1):
        return [Remove(columns=list(dict.fromkeys(named)))]
    if any(limits.likeness(asked, shown) for shown in asked.context.constraints):
        return limits.lifted(asked)
    if not spans and in_force:
        return [Remove(columns=in_force[-1:])]  # "drop that filter"
    if columns := [name for span in spans for name in _dropped(asked, span)]:
        return [Remove(columns=columns[:1])]
    if asked.request.span in asked.settled:
        return [Remove(columns=[asked.settled[asked.request.span]])]
    raise Unclear(asked.request.span, "Which filter should go?", {name: name for name in in_force})


def _dropped(asked: Asked, span: Span) -> list[str]:
    words = asked.words(span).lower()
    parts = asked.mentions("column", "value", within=span) or [span]
    segments = (group for name, group in asked.context.segments.items() if name.lower() in words)
    return [condition.column for group in segments for condition in group] or [
        name for part in parts for name in asked.message.columns(part)
    ]


MEANINGS: dict[str, Callable[[Asked], list[Action]]] = {
    "clear_conditions": _cleared,
    "remove_condition": _removed,
    "remove_limit": limits.lifted,
    "evaluate_policy": plans.described_plan,
    "set_money": plans.stated_money,
    "name_policy": notes.named,
    "save_thread": notes.named,
    "remember": notes.remembered,
    "forget": notes.forgotten,
} | dict.fromkeys(limits.LIMITS, limits.limit)


def interpret(requests: Sequence[Asked]) -> list[Action]:
    """Changes to conditions come first, then what to do, in the order asked."""
    requests = [repaired(asked) for asked in requests]
    found = _filters(requests)
    filters: list[Action] = [SetConditions(conditions=found.conditions)] if found.conditions else []
    filters += found.questions
    actions = [
        action
        for asked in requests
        for action in _unclaimed(asked, found.spans).actions(
            MEANINGS.get(asked.request.intent, analysis)
        )
    ]
    removals = [one for one in actions if isinstance(one, Remove | ClearConditions)]
    others = [_by_state(one, requests[0], filters) for one in actions if one not in removals]
    unsure = Clarify(phrase=requests[0].text, question="Which rows should I look at?")
    return [*removals, *filters, *others] or [unsure]


def _is_filtered(asked: Asked) -> bool:
    """Any group that another kind of request names belongs to that request, and is no filter."""
    return asked.request.intent not in {*ASIDES, *MEANINGS}


def _filters(requests: Sequence[Asked]) -> Filters:
    taken = [asked.request.span for asked in requests if not _is_filtered(asked)]
    if len(taken) == len(requests):
        return Filters([], [], [])
    answers = (asked for asked in requests if asked.request.intent == "answer")
    taken += [span for asked in answers for span in asked.spans("number", *NUMBERS)]
    compared = (asked for asked in requests if asked.request.intent in BREAKDOWNS)
    taken += [span for asked in compared for span in asked.spans("by")]
    taken += [s for one in requests if one.request.intent == "describe_data" for s in _named(one)]
    insisted = [span for asked in requests for span in asked.insisted]
    return requests[0].linked.filters(taken, sure=insisted)


def _named(asked: Asked) -> list[Span]:
    """Columns that are named in full, and in no other role."""
    return [span for span in asked.spans("column") if span in asked.mentions("column")]


def _unclaimed(asked: Asked, claimed: Sequence[Span]) -> Asked:
    """What the linker took for a filter has no other role."""
    slots = asked.request.slots
    kept = [one for one in slots if one.label == "filter" or not overlaps(one[1:], claimed)]
    return replace(asked.with_slots(kept), claimed=claimed)


def _by_state(action: Action, asked: Asked, filters: list[Action]) -> Action:
    if isinstance(action, Do) and action.intent in EFFECTS:
        what_if = filters or asked.context.conditions or "action_level" in action.parameters
        return Do(intent=EFFECTS[bool(what_if)], parameters=action.parameters)
    return action
