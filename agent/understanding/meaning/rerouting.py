"""Overrules the router's choice of request where the message is plain without it."""

import re

from agent.understanding.corpus.marked import Span
from agent.understanding.meaning.analyses import EFFECTS, READERS
from agent.understanding.meaning.asked import Asked
from agent.understanding.phrases.text.tokens import overlaps

NARROWING = {"show_current_policy", "set_conditions", "evaluate_policy", *READERS} - {"explain"}
WHO = re.compile(r"(who|whose|which \w+s)\b(?! (work|is|are)\b)", re.I)
SURE, UNSURE = 0.8, 0.5  # the router's confidence
FORBIDS = re.compile(r"\b(never|ever|don['’]?t|do not)\b", re.I)
FIGURES = re.compile(r"\b(count|numbers?|figures|stats|average|mean)\b", re.I)
PLANNING = re.compile(r"\b(plan|polic|rule|optimi|target)", re.I)
COMPARES = re.compile(
    r"\b(wh(ich|ere|om)|who|most|more|less|least|best|\w+est|than|vs|versus)\b"
    r"|\b((bigg|larg|small|strong|weak|high|low|bett)er|wors|compar|differ|var[iy]|segment|group|split|break|rank|heterog)",
    re.I,
)
MORE_FOR = re.compile(
    r"\b(bigger|larger|smaller|stronger|weaker|higher|better|different(ly)?|more effective)"
    r" (for|on|among|with) $",
    re.I,
)
EFFECT = re.compile(r"effect|impact|lift|respon|increment|gain|boost|change", re.I)
RATE_BY = re.compile(r"\w*( rates?)?,? (split |broken down )?(by|per|across) ", re.I)
WHOLE_PLAN = re.compile(
    r"\b(else|rest|others?|otherwise|remain\w+|only|just|plan|policy|rules?|evaluate|score|cost)\b",
    re.I,
)


def rerouted(asked: Asked) -> Asked:
    for reroute in (_group, _ignored, _compared, _uncompared, _one_action):
        asked = reroute(asked)
    return asked


def _says(asked: Asked, wording: re.Pattern[str]) -> bool:
    """Whether the request holds the wording, its filters aside."""
    said = wording.finditer(asked.text, *asked.request.span)
    return any(not overlaps(match.span(), asked.spans("filter")) for match in said)


def _group(asked: Asked) -> Asked:
    """A message that names a group and says nothing else is a filter."""
    request, context = asked.request, asked.context
    stands = {
        "follow_up": True,
        "answer": context.missing,
        "remove_condition": context.conditions,
        "forbid": request.confidence > UNSURE and FORBIDS.search(asked.text),
    }.get(
        request.intent,
        request.intent in NARROWING and (request.confidence > SURE or _says(asked, FIGURES)),
    )
    tries = any(
        overlaps(span, asked.mentions("number")) for span in asked.spans("level", "audience")
    )
    if stands or not asked.message.is_only_filters(request.confidence < UNSURE and not tries):
        return asked
    replies = request.intent == "answer" and context.last_intent  # “over 40”, after an analysis
    intent = "follow_up" if replies else "set_conditions"
    return asked.with_slots([Span("filter", *request.span)], intent)


def _ignored(asked: Asked) -> Asked:
    """While age is filtered on, "ignore age" lifts the filter and limits no plan."""
    in_force = {condition.column for condition in asked.context.conditions}
    spans = [s for s in asked.spans("column") if in_force.intersection(asked.message.columns(s))]
    if asked.request.intent != "ignore_column" or not spans or PLANNING.search(asked.words()):
        return asked
    return asked.with_slots([Span("drop", *span) for span in spans], "remove_condition")


def _compared(asked: Asked) -> Asked:
    """Setting one group against another compares segments, whatever else is said."""
    slots, effect = asked.request.slots, asked.request.intent in EFFECTS
    groups = [
        one for one in asked.mentions("value", "column") if MORE_FOR.search(asked.text, 0, one[0])
    ]
    ranks = effect or asked.request.intent == "compare_segments"
    if ranks and groups and not asked.mentions("level", "number"):
        others = [slot for slot in slots if not overlaps(slot[1:], groups)]
        return asked.with_slots([*others, Span("by", *groups[0])], "compare_segments")
    if effect and asked.request.confidence < SURE and WHO.match(asked.words()) and not slots:
        return asked.with_slots(slots, "compare_segments")
    rival = asked.request.intent in (*EFFECTS, "compare_policies") and not asked.mentions("level")
    named = {
        name
        for one in asked.message.mentions
        if one.sure or len(one.tokens) > 1
        for name in one.columns
    }
    if not rival or asked.message.contrasted() not in named:
        return asked
    return asked.with_slots(asked.request.slots, "compare_segments")


def _uncompared(asked: Asked) -> Asked:
    """Segments are compared by their effects: the message must hold a comparison and an effect."""
    if asked.request.intent != "compare_segments":
        return asked
    compares = asked.spans("by") or _says(asked, COMPARES)
    if asked.spans("filter") and not compares and not asked.message.contrasted():
        return asked.with_slots(asked.request.slots, EFFECTS[0])
    outcome = asked.mentions("outcome")[:1]
    plain = outcome and asked.spans("by") and not asked.mentions("action", "level")
    if plain and RATE_BY.fullmatch(asked.text, outcome[0][1], asked.spans("by")[0][0]):
        described = not EFFECT.search(asked.words()) and not asked.context.last_intent
        return asked.with_slots(asked.request.slots, "describe_data") if described else asked
    return asked


def _one_action(asked: Asked) -> Asked:
    """One action for one group is a what-if, unless the others are spoken of."""
    single = len(asked.spans("level")) == 1 and not WHOLE_PLAN.search(asked.words())
    if asked.request.intent != "evaluate_policy" or not single or asked.request.confidence > UNSURE:
        return asked
    return asked.with_slots(asked.request.slots, EFFECTS[0])
