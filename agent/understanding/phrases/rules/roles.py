"""Checks a tagger's slots against what the table's own words say."""

from collections.abc import Sequence

from agent.understanding.phrases.rules.claims import read_claims
from agent.understanding.phrases.rules.joining import contrasts
from agent.understanding.phrases.rules.scene import Scene
from agent.understanding.phrases.table.limits import in_units
from agent.understanding.phrases.table.mentions import Mention
from agent.understanding.phrases.text.amounts import Amount
from agent.understanding.phrases.text.tokens import Span, overlaps

Slot = tuple[str, int, int]  # a role, and its place in the text

LEVELS = ("level", "baseline")
NAMES = ("by", "column")
NUMBERS = ("rules", "budget", "total_budget", "audience", "number")


class Referee:
    """Overrules the tagger only where the message is plain without it."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._sentence = scene, scene.sentence
        claims = read_claims(scene)
        sides = contrasts(scene, claims)
        span = scene.sentence.span
        self._contrast = [span(sides[0].start, sides[-1].end)] if sides else []
        self._filters = [span(c.start, c.end) for c in claims if c.plain and c not in sides]
        self._claimed = [span(claim.start, claim.end) for claim in claims if not claim.doubt]

    def repair(self, slots: Sequence[Slot]) -> list[Slot]:
        snapped = list(dict.fromkeys(map(self._snapped, slots)))
        fixed = [self._relabelled(slot, snapped) for slot in snapped if not self._is_empty(slot)]
        if not any(role in LEVELS for role, _, _ in fixed):
            fixed = [part for slot in fixed for part in self._without_level(slot)]
        others = [slot[1:] for slot in fixed if slot[0] != "filter"]
        kept = [slot for slot in fixed if slot[0] != "filter" or not _within(slot[1:], others)]
        return sorted(dict.fromkeys(kept), key=lambda slot: slot[1])

    def _mentions(self, span: Span) -> list[Mention]:
        return [mention for mention in self._scene.mentions if overlaps(mention.span, [span])]

    def _is_empty(self, slot: Slot) -> bool:
        tokens = self._sentence.inside(slot[1:])
        bare = all(self._sentence.has(i, "article preposition be") for i in tokens)
        return bare and slot[0] in (*LEVELS, *NAMES) and not self._mentions(slot[1:])

    def _snapped(self, slot: Slot) -> Slot:
        """No slot holds half a mention."""
        spans = [slot[1:], *(mention.span for mention in self._mentions(slot[1:]) if mention.sure)]
        return slot[0], min(start for start, _ in spans), max(end for _, end in spans)

    def _relabelled(self, slot: Slot, slots: Sequence[Slot]) -> Slot:
        role, span = slot[0], slot[1:]
        in_contrast = (
            overlaps(span, self._contrast) if role in NAMES else _within(span, self._contrast)
        )
        if role in ("filter", *NAMES) and in_contrast and not overlaps(span, self._filters):
            return ("by", *self._contrast[0])
        if role in ("filter", *NAMES) and self._is_level(span):
            return ("level", *span)
        if role == "rules" and self._is_per_row(span):
            return ("budget", *span)
        if role == "total_budget" and self._is_average(span):
            return ("budget", *span)
        if role in LEVELS:
            is_filter = self._is_no_action(span)
        elif role in NAMES:
            is_filter = self._is_no_name(span, slots)
        else:
            spare = role == "number" or sum(other[0] == role for other in slots) > 1
            is_filter = role in NUMBERS and spare and overlaps(span, self._filters)
        if (
            role == "by" and not is_filter
        ):  # all of “gold or silver”, if part of it is the breakdown
            return next((("by", *each) for each in self._filters if _within(span, [each])), slot)
        return ("filter", *span) if is_filter else slot

    def _is_per_row(self, span: Span) -> bool:
        """“3 calls each” counts no rules."""
        after = max(self._sentence.inside(span), default=-1) + 1
        acts = self._scene.cue(after, self._scene.action.column.name) > 0
        return (acts or self._sentence.has(after, "apiece per")) and not self._sentence.has(
            after, "setting"
        )

    def _is_average(self, span: Span) -> bool:
        sentence, inside = self._sentence, self._sentence.inside(span) or [-9]
        beside = (sentence.back(inside[0], "of be about setting"), inside[-1] + 1)
        return sentence.has(beside[1], "apiece") or any(
            sentence.word(i) in ("average", "avg") for i in beside
        )

    def _is_level(self, span: Span) -> bool:
        levels = [
            m.span
            for m in self._mentions(span)
            if m.kind == "level" and m.sure and len(m.columns) == 1
        ]
        return levels == [span] and not overlaps(span, self._claimed)

    def _is_no_action(self, span: Span) -> bool:
        """A filter's own word, or the “no” before one."""
        mentions, tokens = self._mentions(span), self._sentence.inside(span)
        if any(m.kind == "level" or (m.kind == "action" and m.sure) for m in mentions):
            return False
        if mentions:
            return overlaps(
                span, self._filters if any(m.point for m in mentions) else self._claimed
            )
        small = all(map(self._sentence.is_function, tokens))
        return small and overlaps((span[0], span[1] + 2), self._claimed)

    def _is_no_name(self, span: Span, slots: Sequence[Slot]) -> bool:
        """A plain filter, unless it is all that a question such as “does … matter?” is about."""
        sentence = self._sentence
        words = [sentence.span(i, i + 1) for i in sentence.inside(span) if sentence.is_telling(i)]
        inside = sentence.inside(span)
        if inside and (
            sentence.has(inside[0] - 1, "contrast") or sentence.has(inside[-1] + 1, "contrast")
        ):
            return False
        filters = all(overlaps(each, self._filters) for each in (span, *words))
        rival = any(slot[0] in NAMES and not overlaps(slot[1:], self._filters) for slot in slots)
        return filters and (rival or not sentence.holds("naming contrast differing ranking"))

    def _without_level(self, slot: Slot) -> list[Slot]:
        """“Retirees over 65 twice”: a loose number that ends a filter, and fits the action."""
        action, last = self._scene.action, next(reversed(self._mentions(slot[1:])), None)
        if (
            slot[0] != "filter"
            or not last
            or not isinstance(last.point, Amount)
            or not action.range
        ):
            return [slot]
        before = max(0, self._sentence.back(last.start, "be to preposition about"))
        follows = overlaps(self._sentence.span(before, before + 1), self._claimed)
        value = in_units(last.point, action)
        fits = value is not None and action.range.low <= value <= action.range.high
        if not (fits and follows) or overlaps(last.span, self._claimed):
            return [slot]
        return [("filter", slot[1], last.span[0]), ("level", *last.span)]


def _within(span: Span, others: Sequence[Span]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)
