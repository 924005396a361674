"""Checks a tagger's slots against what the table's own words say."""

from collections.abc import Sequence

from agent.understanding.phrases.amounts import Amount
from agent.understanding.phrases.claims import read_claims
from agent.understanding.phrases.limits import in_units
from agent.understanding.phrases.logic import contrasts
from agent.understanding.phrases.mentions import Mention
from agent.understanding.phrases.scene import Claim, Scene
from agent.understanding.phrases.tokens import Span

Slot = tuple[str, int, int]  # a role, and its place in the text

LEVELS = ("level", "baseline")
NAMES = ("by", "column")
NUMBERS = ("rules", "budget", "total_budget", "audience", "number")


class Referee:
    """Overrules the tagger only where the message is plain without it."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._sentence = scene, scene.sentence
        claims = read_claims(scene)
        self._sides = [self._span(claim) for claim in contrasts(scene, claims)]
        self._filters = [
            self._span(claim)
            for claim in claims
            if claim.plain and self._span(claim) not in self._sides
        ]
        self._claimed = [self._span(claim) for claim in claims if not claim.doubt]

    def repair(self, slots: Sequence[Slot]) -> list[Slot]:
        snapped = list(dict.fromkeys(self._snapped(slot) for slot in slots))
        fixed = [self._relabelled(slot, snapped) for slot in snapped]
        if not any(slot[0] in LEVELS for slot in fixed):
            fixed = [part for slot in fixed for part in self._without_level(slot)]
        others = [slot[1:] for slot in fixed if slot[0] != "filter"]
        kept = [slot for slot in fixed if slot[0] != "filter" or not _within(slot[1:], others)]
        return sorted(dict.fromkeys(kept), key=lambda slot: slot[1])

    def _span(self, claim: Claim) -> Span:
        return self._sentence.span(claim.start, claim.end)

    def _mentions(self, span: Span) -> list[Mention]:
        return [mention for mention in self._scene.mentions if _meets(mention.span, [span])]

    def _snapped(self, slot: Slot) -> Slot:
        """No slot holds half a mention."""
        spans = [slot[1:], *(mention.span for mention in self._mentions(slot[1:]) if mention.sure)]
        return slot[0], min(start for start, _ in spans), max(end for _, end in spans)

    def _relabelled(self, slot: Slot, slots: Sequence[Slot]) -> Slot:
        label, span = slot[0], slot[1:]
        if label in ("filter", *NAMES) and _meets(span, self._sides):
            around = [span, *self._sides]
            inside = _within(span, [(min(self._sides)[0], max(self._sides)[1])])
            return (
                ("by", min(around)[0], max(end for _, end in around))
                if inside or label != "filter"
                else slot
            )
        mentions = self._mentions(span)
        if label in ("filter", *NAMES) and [m.span for m in mentions if self._is_level(m)] == [
            span
        ]:
            return ("level", *span)
        if label in LEVELS:
            acts = any(m.kind == "level" or (m.kind == "action" and m.sure) for m in mentions)
            wrong = not acts and (_meets(span, self._filters) or self._is_no_action(span, mentions))
        elif label in NAMES:
            rivals = [
                other
                for other in slots
                if other[0] in NAMES and not _meets(other[1:], self._filters)
            ]
            ranks = self._sentence.any(
                0, len(self._sentence), "naming", "contrast", "differing", "ranking"
            )
            wrong = _within(span, self._widened(span)) and (bool(rivals) or not ranks)
        else:
            twice = sum(other[0] == label for other in slots) > 1 or label == "number"
            wrong = label in NUMBERS and twice and _meets(span, self._filters)
        return ("filter", *span) if wrong else slot

    def _is_level(self, mention: Mention) -> bool:
        columns = {sense.column for sense in mention.senses if sense.strength > 0.8}
        return (
            mention.kind == "level"
            and mention.sure
            and len(columns) == 1
            and not _meets(mention.span, self._claimed)
        )

    def _widened(self, span: Span) -> list[Span]:
        """The span itself if its telling words are all in plain filters."""
        sentence = self._sentence
        telling = [sentence.span(i, i + 1) for i in sentence.inside(span) if sentence.is_telling(i)]
        filtered = _meets(span, self._filters) and all(
            _meets(word, self._filters) for word in telling
        )
        return [span] * filtered

    def _is_no_action(self, span: Span, mentions: list[Mention]) -> bool:
        """A filter's own word, or the “no” before one."""
        if mentions:
            return not any(m.point for m in mentions) and _meets(span, self._claimed)
        tokens = self._sentence.inside(span)
        small = bool(tokens) and all(map(self._sentence.is_function, tokens))
        return small and _meets((span[1], span[1] + 2), self._claimed)

    def _without_level(self, slot: Slot) -> list[Slot]:
        """“Retirees over 65 twice”: a loose number that ends a filter, and fits the action."""
        profile = self._scene.vocabulary.profiles[self._scene.vocabulary.schema.action]
        last = next(reversed(self._mentions(slot[1:])), None)
        if slot[0] != "filter" or not last or not isinstance(last.point, Amount):
            return [slot]
        value, low, high = in_units(last.point, profile), profile.column.low, profile.column.high
        before = self._sentence.back(last.start, "be", "to", "preposition", "about")
        follows = before >= 0 and _meets(self._sentence.span(before, before + 1), self._claimed)
        if value is None or _meets(last.span, self._claimed) or not follows:
            return [slot]
        fits = (
            isinstance(low, float | int) and isinstance(high, float | int) and low <= value <= high
        )
        head = [("filter", slot[1], last.span[0])] * (slot[1] < last.span[0])
        return [*head, ("level", *last.span)] if fits else [slot]


def _meets(span: Span, others: Sequence[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def _within(span: Span, others: Sequence[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)
