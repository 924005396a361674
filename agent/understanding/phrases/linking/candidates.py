"""Every condition that some words of a message could state."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from agent.understanding.phrases.linking.terms import Hearing, Stretch
from agent.understanding.phrases.linking.trees import Facts
from agent.understanding.phrases.rules.numeric import echoed, options
from agent.understanding.phrases.rules.scales import on_scale
from agent.understanding.phrases.rules.scene import Claim, Reading, Scene
from agent.understanding.phrases.table.hits import Hit
from agent.understanding.phrases.table.limits import plausibility
from agent.understanding.phrases.table.meaning import Likeness, shortens
from agent.understanding.phrases.table.profiles import among
from agent.understanding.phrases.table.vocabulary import DESCRIPTION_PART, FIRM, SYNONYM, Sense
from agent.understanding.phrases.text.bounds import Bound, find_bounds

Kind = Literal["bound", "value", "flag", "had"]

MOST_COLUMNS = 8  # for one comparison or value
NEAREST = 4
UNHEARD = 0.01  # under this chance, only plain words are looked at


@dataclass(frozen=True, eq=False)
class Candidate:
    words: Stretch  # those that name it
    term: Stretch  # those that speak of it
    column: str
    reading: Reading  # empty where the words cut through a band, or rank unordered values
    kind: Kind
    facts: Facts

    @property
    def strength(self) -> float:
        return self.facts.get("strength", 1)

    @property
    def guessed(self) -> bool:
        """Whether it rests on meaning or on an abbreviation, and on none of the table's words."""
        return self.strength < DESCRIPTION_PART * SYNONYM

    def rivals(self, other: "Candidate") -> bool:
        crossed = self.term.shared(other.words) or self.words.shared(other.term)
        return other is not self and bool(crossed)


def by_words(scene: Scene, hearing: Hearing) -> list[Candidate]:
    """What the table's own words and the message's numbers suggest."""
    bounds = find_bounds(scene.sentence, [m.point for m in scene.mentions if m.point])
    firm = [Stretch(one.start, one.end) for one in bounds if not echoed(scene, one)]
    hearing.part(
        [Stretch(one.start, one.end) for one in bounds if one.compares and not one.elapsed]
    )
    plain = [m.tokens for m in scene.mentions if m.kind == "value" and m.sure]
    scene.anchors.update(*plain, *(one.tokens for one in firm))
    return [*_of_bounds(scene, hearing, bounds), *_of_hits(scene, hearing)]


def by_meaning(scene: Scene, term: Stretch, likeness: Likeness) -> Iterator[Candidate]:
    """The values and flags that lie closest to a term, and those that abbreviate it."""
    words = [scene.sentence.word(index) for index in term.tokens]
    usable = [
        (name, value)
        for name, value in likeness
        if scene.can_filter(name) and (value is not None or scene.profiles[name].on)
    ]
    usable.sort(key=lambda key: -max(likeness[key]))
    codes = [key for key in usable[NEAREST:] if shortens(key[1] or key[0], words) > 0.5]
    for name, value in usable[:NEAREST] + codes[:NEAREST]:
        each = scene.profiles[name]
        if value is not None:
            yield Candidate(term, term, name, [among(name, [value])], "value", {"strength": 0})
        elif each.on:
            kind: Kind = "flag" if each.is_flag else "had"
            yield Candidate(term, term, name, [each.on], kind, {"strength": 0})


def _of_bounds(scene: Scene, hearing: Hearing, bounds: list[Bound]) -> Iterator[Candidate]:
    previous = None
    for bound in bounds:
        found, repeated = options(scene, bound, previous), echoed(scene, bound)
        visible = [one for one in found if one.profile.column.visible]
        words = Stretch(bound.start, bound.end)
        shared = {
            "compares": bound.compares,
            "elapsed": bound.elapsed,
            "limits": len(bound.limits),
            "has_unit": bool(bound.unit),
            "is_date": bound.unit == "date",
            "is_age": bound.unit == "age",
            "echoes": bool(repeated),
            "action_score": sum(one.score for one in found if one.profile is scene.action),
            "fitting": sum(plausibility(one.reading, one.profile) > 0.5 for one in visible),
        }
        for option in visible[:MOST_COLUMNS]:
            each, name = option.profile, option.profile.column.name
            facts = shared | {
                "score": option.score,
                "named": option.named,
                "implied": option.implied,
                "fit": option.fit,
                "same_unit": bool(bound.unit) and bound.unit == each.unit,
                "column_unit": bool(each.unit),
                "column_age": each.unit == "age",
                "column_date": each.unit == "date",
                "echoes_own": name in repeated,
            }
            yield Candidate(words, hearing.term_at(words), name, option.reading, "bound", facts)
        previous = Claim(bound.start, bound.end, [visible[0].reading]) if visible else previous


def _of_hits(scene: Scene, hearing: Hearing) -> list[Candidate]:
    """Where one term names a condition in several ways, the fullest way stands for them all."""
    plain = [mention.tokens for mention in scene.mentions if mention.sure]
    found = [
        one
        for hit in scene.hits
        if hit.tokens in plain or max(hearing.inside[hit.tokens]) > UNHEARD
        for sense in _likeliest(scene, hit)
        for one in _of_sense(scene, hearing, hit, sense)
    ]
    scales = [one for one in found if "scale" in one.facts]
    found.sort(
        key=lambda one: (
            -one.facts["strength"] * max(one.facts["size"], 0.5),
            len(one.words.tokens),
        )
    )
    kept: list[Candidate] = []
    for one in found:
        repeats = (other for other in kept if other.reading == one.reading and other.rivals(one))
        within = (s for s in scales if s.column == one.column and s.words.shared(one.words))
        if not any(repeats) and (one in scales or not any(within)):
            kept.append(one)
    return kept


def _likeliest(scene: Scene, hit: Hit) -> list[Sense]:
    """On a wide table, hundreds of columns may hold a value such as “high”."""
    senses = [sense for sense in hit.senses if scene.can_filter(sense.column)]
    if len(senses) <= MOST_COLUMNS:
        return senses
    nearby = scene.evidence(hit.start, hit.end, own=0)
    held = {condition.column for condition in scene.in_force}
    senses.sort(key=lambda one: -one.strength - nearby[one.column] - 0.1 * (one.column in held))
    return senses[:MOST_COLUMNS]


def _of_sense(scene: Scene, hearing: Hearing, hit: Hit, sense: Sense) -> Iterator[Candidate]:
    name, each, words = sense.column, scene.profiles[sense.column], Stretch(hit.start, hit.end)
    facts, term = _hit_facts(scene, hit, sense), hearing.term_at(words)
    if sense.values and sense.strength >= FIRM and (scale := on_scale(scene, hit, sense)):
        words, reading = Stretch(*scale[:2]), [among(name, scale[2])] if scale[2] else []
        yield Candidate(words, hearing.term_at(words), name, reading, "value", facts | {"scale": 1})
    elif sense.values:
        yield Candidate(words, term, name, [among(name, [*sense.values])], "value", facts)
    elif each.on and each.off:
        facts["state"] = {None: 0, True: 1, False: -1}[sense.state]
        reading = [each.off if sense.state is False else each.on]
        yield Candidate(words, term, name, reading, "flag" if each.is_flag else "had", facts)


def _hit_facts(scene: Scene, hit: Hit, sense: Sense) -> Facts:
    over = [m for m in scene.mentions if m.start < hit.end and hit.start < m.end]
    same = [mention for mention in over if mention.tokens == hit.tokens]
    start, end = _whole_list(scene, hit, sense.column) if sense.values else (hit.start, hit.end)
    led = {s.column for s in hit.senses if s.values and _is_led(scene, start, end, s.column)}
    favoured = sense.column in (led or {condition.column for condition in scene.in_force})
    nearby = scene.evidence(start, end, own=0)[sense.column]
    return {
        "score": (sense.strength**2 + nearby + favoured) * scene.prior(sense.column),
        "strength": sense.strength,
        "size": hit.size,
        "in_list": end - start > len(hit.tokens),
        "mention": sum(1 + mention.sure for mention in same),
        "literal": any(mention.literal for mention in same),
        "inside_longer": any(len(mention.tokens) > len(hit.tokens) for mention in over),
        "over_number": any(mention.point for mention in over),
        "over_action": any(mention.kind in ("action", "level") for mention in over),
        "over_outcome": any(mention.kind == "outcome" for mention in over),
        "over_column": any(mention.kind == "column" for mention in over),
        "guessed": any(scene.sentence.tokens[index].guessed for index in hit.tokens),
    }


def _whole_list(scene: Scene, hit: Hit, column: str) -> tuple[int, int]:
    """The tokens of “gold, silver or bronze”, from any one of its values."""
    start, end = hit.start, hit.end
    values = [h for h in scene.hits if any(s.column == column and s.values for s in h.senses)]
    for other in (*values, *reversed(values)):
        if end < other.start and scene.sentence.all(end, other.start, "and or comma"):
            end = other.end
        if other.end < start and scene.sentence.all(other.end, start, "and or comma"):
            start = other.start
    return start, end


def _is_led(scene: Scene, start: int, end: int, column: str) -> bool:
    """“From BOS to LAX”, where two columns share their values."""
    sentence, meanings = scene.sentence, scene.profiles[column].meanings
    before = sentence.back(start, "article")
    if sentence.has(before, "to") or (sentence.dashed(start) and start - 1 in scene.anchors):
        return "destination" in meanings
    leaves = sentence.has(before, "from") or sentence.has(end, "to") or sentence.dashed(end)
    return leaves and "origin" in meanings
