"""Joins claims by the words between them: not, except, or, and, versus."""

import math
from dataclasses import replace
from itertools import pairwise

from agent.understanding.phrases.scene import Claim, Scene
from tools.conditions import Condition, Op

OPPOSITE: dict[str, Op] = {
    **{"<": ">=", "<=": ">", ">": "<=", ">=": "<"},
    **{"in": "not_in", "not_in": "in", "==": "not_in"},
}
JOINERS = ("and", "or", "comma")
LONGEST_GAP = 200  # whole numbers that may be listed to leave out a range


def drop_contrasts(scene: Scene, claims: list[Claim]) -> tuple[list[Claim], str | None]:
    """“Cell vs landline” asks for a breakdown, and filters nothing."""
    sentence = scene.sentence
    for left, right in pairwise(claims):
        shared = left.columns & right.columns
        versus = sentence.any(left.end, right.start, "contrast")
        compared = sentence.any(0, left.start, "comparing") or sentence.any(
            right.end, len(sentence), "differing"
        )
        if shared and (versus or (compared and right.start - left.end <= 4)):
            return [claim for claim in claims if not claim.columns & shared], min(shared)
    return claims, None


def apply_negation(scene: Scene, claims: list[Claim]) -> list[Claim]:
    sentence = scene.sentence
    done: list[Claim] = []
    denied = excluded = False
    for number, claim in enumerate(claims):
        floor = claims[number - 1].end if number else 0
        ceiling = claims[number + 1].start if number + 1 < len(claims) else len(sentence)
        lead = _lead(scene, floor, claim.start)
        between = range(floor, claim.start)
        bare = number > 0 and all(sentence.has(i, *JOINERS, "article", "row") for i in between)
        same = number > 0 and claim.columns == claims[number - 1].columns
        carried = denied and bare and (sentence.any(floor, claim.start, "or") or same)
        denied = carried or _is_denied(scene, claim, lead, ceiling)
        goes_on = excluded and lead.start <= floor and not sentence.any(floor, claim.start, "only")
        if goes_on and not sentence.any(floor, claim.start, *JOINERS) and not same:
            done[-1] = _either(scene, done[-1], negate(scene, claim), "leaves out a combination")
            continue
        excluded = goes_on or (bare and excluded) or sentence.any(lead.start, lead.stop, "except")
        excluded = excluded or sentence.has(sentence.ahead(claim.end, "row", "be"), "left_out")
        done.append(negate(scene, claim) if denied != excluded else claim)
    return done


def _lead(scene: Scene, floor: int, start: int) -> range:
    """The words before a claim that can bear on it."""
    sentence, index = scene.sentence, start
    while index > max(floor, start - 8) and index - 1 not in scene.closed:
        if sentence.has(index - 1, "except"):
            return range(index - 1, start)
        if sentence.has(index - 1, "stop", "but", "comma", "request"):
            break
        index -= 1
    return range(index, start)


def _is_denied(scene: Scene, claim: Claim, lead: range, ceiling: int) -> bool:
    sentence = scene.sentence
    said = sentence.ahead(claim.end, "flag", "be", "equal")
    answered = said < ceiling and sentence.has(said, "no")
    if answered and (said > claim.end or said + 1 == len(sentence)):
        return said + 1 == len(sentence) or sentence.has(said + 1, *JOINERS, "stop", "only")
    count = 0
    for index in reversed(range(lead.start, claim.end)):
        if (
            index < claim.start
            and sentence.has(index, "and", "or")
            and not sentence.has(index, "not")
        ):
            break
        own = index in scene.anchors or scene.cues.get(index, {}).keys() & claim.columns
        count += sentence.has(index, "not") and sentence.first(index) == index and not own
    if sentence.lexicon.language != "en":
        count = min(count, 1)  # “ne … pas”, “no … ningún”
    return count % 2 == 1 and not claim.settled


def negate(scene: Scene, claim: Claim) -> Claim:
    opposites = [_opposite(scene, reading) for reading in claim.readings]
    readings = [reading for options in opposites for reading in options]
    if len(readings) > len(claim.readings) and not claim.doubt:
        phrase = scene.sentence.quote(claim.start, claim.end)
        doubt = f"Leaving out “{phrase}” leaves separate groups. Which one should I look at?"
        return replace(claim, readings=readings, doubt=doubt)
    return replace(claim, readings=readings, negated=True)


def _opposite(scene: Scene, reading: list[Condition]) -> list[list[Condition]]:
    """The readings that together cover everyone else."""
    flipped = [_flip(scene, condition) for condition in reading]
    if len(flipped) == 2 and (outside := _outside(scene, *flipped)):
        return [[outside]]
    return [[condition] for condition in flipped]


def _flip(scene: Scene, condition: Condition) -> Condition:
    profile = scene.vocabulary.profiles.get(condition.column)
    if profile and profile.on and profile.off and condition in (profile.on, profile.off):
        return profile.off if condition == profile.on else profile.on
    if profile and condition.or_blank and not condition.values:
        column = profile.column
        if column.levels:
            return Condition(column=column.name, op="in", value=[*column.levels])
        return Condition(column=column.name, op=">=", value=column.low or 0)
    op = OPPOSITE[condition.op]
    value = condition.values if op in ("in", "not_in") else condition.value
    return Condition(column=condition.column, op=op, value=value)


def _outside(scene: Scene, one: Condition, other: Condition) -> Condition | None:
    """“Under 25 or over 60” as one condition, where the column holds whole numbers."""
    below, above = sorted((one, other), key=lambda condition: condition.op)
    column = scene.vocabulary.schema.columns.get(one.column)
    if one.column != other.column or not column or not column.whole or column.has_blanks:
        return None
    low, high = below.value, above.value
    if (
        below.op[0] + above.op[0] != "<>"
        or isinstance(low, list | str)
        or isinstance(high, list | str)
    ):
        return None
    first = math.ceil(low) if below.op == "<" else math.floor(low) + 1
    last = math.floor(high) if above.op == ">" else math.ceil(high) - 1
    if not 0 <= last - first < LONGEST_GAP:
        return None
    return Condition(column=column.name, op="not_in", value=[*range(first, last + 1)])


def apply_or(scene: Scene, plain: list[Claim]) -> list[Claim]:
    """Unite values of one column, and ask about an OR that conditions cannot express."""
    done: list[Claim] = []
    for claim in plain:
        for number, earlier in enumerate(done):
            if united := _unite(scene, earlier, claim):
                done[number] = united
                break
        else:
            left = done[-1] if done else None
            if left and _is_or(scene, left, claim):
                done[-1] = _either(scene, left, claim, "joins separate groups")
            else:
                done.append(claim)
    return done


def _is_or(scene: Scene, left: Claim, right: Claim) -> bool:
    sentence = scene.sentence
    if left.doubt or right.doubt or sentence.any(left.end, right.start, "stop"):
        return False
    if left.columns == right.columns and _exclusive(left.readings[0] + right.readings[0]):
        return True
    return not left.negated and sentence.any(left.end, right.start, "or")


def _exclusive(conditions: list[Condition]) -> bool:
    numbers = [(c.op, c.value) for c in conditions if isinstance(c.value, int | float)]
    lows = [value for op, value in numbers if op in (">", ">=", "==")]
    highs = [value for op, value in numbers if op in ("<", "<=", "==")]
    return max(lows, default=-math.inf) > min(highs, default=math.inf)


def _unite(scene: Scene, left: Claim, right: Claim) -> Claim | None:
    if left.doubt or right.doubt or left.columns != right.columns:
        return None
    both = left.readings[0] + right.readings[0]
    if len(both) != 2:
        return None
    one, other = both
    if {one.op, other.op} <= {"in", "=="} or one.op == other.op == "not_in":
        values = list(dict.fromkeys(one.values + other.values))
        shared = [value for value in one.values if value in other.values]
        if shared and not scene.sentence.any(left.end, right.start, *JOINERS):
            values = shared  # “basic 4 year” narrows the family
        op: Op = "not_in" if one.op == "not_in" else "in"
        united = Condition(
            column=one.column, op=op, value=values, or_blank=one.or_blank or other.or_blank
        )
        return replace(left, end=right.end, readings=[[united]])
    outside = _outside(scene, one, other) if _exclusive(both) else None
    return replace(left, end=right.end, readings=[[outside]]) if outside else None


def _either(scene: Scene, left: Claim, right: Claim, why: str) -> Claim:
    readings = left.readings + right.readings
    if len(readings) == 2 and not left.columns & right.columns:
        readings.append(readings[0] + readings[1])
    phrase = scene.sentence.quote(left.start, max(left.end, right.end))
    doubt = f"“{phrase}” {why}, and I filter on one group at a time. Which should it be?"
    return Claim(left.start, right.end, readings, doubt)
