"""Joins claims by the words between them: and, or, versus."""

import math
from dataclasses import replace
from itertools import pairwise

from agent.understanding.phrases.rules.scene import Claim, Reading, Scene
from tools.conditions import Condition

JOINERS = "and or comma"
LONGEST_GAP = 200  # whole numbers that may be listed to leave out a range


def contrasts(scene: Scene, claims: list[Claim]) -> list[Claim]:
    """The sides of “cell vs landline”, which asks for a breakdown and filters nothing."""
    sentence = scene.sentence
    for claim in claims:
        both_ways = sentence.has(
            sentence.back(claim.start, "article pronoun have row"), "both_ways"
        )
        ranked = claim.vague and sentence.any(claim.end, len(sentence), "ranking contrast")
        if both_ways or ranked or _is_against_rest(scene, claim):
            return [other for other in claims if other.columns == claim.columns]
    for left, right in pairwise(claims):
        between = range(left.end, right.start)
        versus = any(sentence.has(i, "contrast") or sentence.word(i) == "than" for i in between)
        versus = versus and not sentence.any(left.end, right.start, "instead")
        compared = sentence.holds("comparing differing") and right.start - left.end <= 4
        if (shared := left.columns & right.columns) and (versus or compared):
            return [claim for claim in claims if claim.columns & shared]
    return []


def _is_against_rest(scene: Scene, claim: Claim) -> bool:
    """“Members vs everyone else”, “with a coupon versus without”."""
    sentence = scene.sentence
    versus = sentence.ahead(claim.end, "row on")
    other = sentence.ahead(sentence.past(versus), "article relative be")
    closes = sentence.past(other) == len(sentence) or sentence.has(
        sentence.past(other), "stop comma"
    )
    named = any(m.sure and claim.start <= m.start < claim.end for m in scene.mentions)
    return named and sentence.has(versus, "contrast") and sentence.has(other, "others") and closes


def apply_or(scene: Scene, claims: list[Claim]) -> list[Claim]:
    """Unite values of one column, and ask about an OR that conditions cannot express."""
    done: list[Claim] = []
    for claim in claims:
        if done and _is_retracted(scene, done[-1], claim):
            continue
        for number, earlier in enumerate(done):
            if united := _unite(scene, earlier, claim):
                done[number] = united
                break
        else:
            if done and _is_or(scene, done[-1], claim):
                done[-1] = either(scene, done[-1], claim, "joins separate groups")
            else:
                done.append(claim)
    return done


def added(scene: Scene, condition: Condition) -> Condition:
    """“Silver too” widens the filter in force, which a new value would otherwise replace."""
    same = (
        one for one in scene.in_force if (one.column, one.op) == (condition.column, condition.op)
    )
    held, sentence = next(same, None), scene.sentence
    adds = sentence.holds("adding") and not sentence.holds("only instead")
    if not (held and adds) or condition.op not in ("in", "not_in"):
        return condition
    return condition.model_copy(
        update={"value": list(dict.fromkeys(held.values + condition.values))}
    )


def either(scene: Scene, left: Claim, right: Claim, why: str) -> Claim:
    readings = left.readings + right.readings
    if len(readings) == 2 and not left.columns & right.columns:
        readings.append(readings[0] + readings[1])
    end = max(left.end, right.end)
    phrase = scene.sentence.quote(left.start, end)
    doubt = f"“{phrase}” {why}, and I filter on one group at a time. Which should it be?"
    return Claim(left.start, end, readings, doubt)


def outside(scene: Scene, one: Condition, other: Condition) -> Condition | None:
    """“Under 25 or over 60” as one condition, where the column holds whole numbers."""
    below, above = sorted((one, other), key=lambda condition: condition.op)
    profile = scene.profiles.get(one.column) if one.column == other.column else None
    if not profile or not profile.column.whole or profile.column.has_blanks:
        return None
    if below.op[0] != "<" or above.op[0] != ">":
        return None
    low, high = float(below.values[0]), float(above.values[0])
    first = math.ceil(low) if below.op == "<" else math.floor(low) + 1
    last = math.floor(high) if above.op == ">" else math.ceil(high) - 1
    if not 0 <= last - first < LONGEST_GAP:
        return None
    return Condition(column=one.column, op="not_in", value=[*range(first, last + 1)])


def _is_retracted(scene: Scene, left: Claim, right: Claim) -> bool:
    """“Ohio instead of Texas”, “over 40, not over 30”."""
    gap = left.end, right.start
    corrects = right.negated and not left.negated and not scene.sentence.any(*gap, "and but except")
    corrects = corrects and left.columns == right.columns and scene.sentence.any(*gap, "not")
    return corrects or scene.sentence.any(*gap, "instead")


def _is_or(scene: Scene, left: Claim, right: Claim) -> bool:
    sentence = scene.sentence
    if left.doubt or right.doubt or sentence.any(left.end, right.start, "stop"):
        return False
    if left.columns == right.columns and _is_impossible(left.readings[0] + right.readings[0]):
        return True
    return not left.negated and sentence.any(left.end, right.start, "or")


def _is_impossible(reading: Reading) -> bool:
    numbers = [(c.op, c.value) for c in reading if isinstance(c.value, int | float)]
    lows = [value for op, value in numbers if op in (">", ">=", "==")]
    highs = [value for op, value in numbers if op in ("<", "<=", "==")]
    return max(lows, default=-math.inf) > min(highs, default=math.inf)


def _unite(scene: Scene, left: Claim, right: Claim) -> Claim | None:
    if left.doubt or right.doubt or left.columns != right.columns:
        return None
    if len(both := left.readings[0] + right.readings[0]) != 2:
        return None
    one, other = both
    if not ({one.op, other.op} <= {"in", "=="} or one.op == other.op == "not_in"):
        apart = outside(scene, one, other) if _is_impossible(both) else None
        return replace(left, end=right.end, readings=[[apart]]) if apart else None
    values = list(dict.fromkeys(one.values + other.values))
    if one.op == "in" and not scene.sentence.any(left.end, right.start, JOINERS):
        shared = [value for value in one.values if value in other.values]
        if not shared and left.end == right.start and scene.sentence.gap(left.end) == " ":
            return either(scene, left, right, "names two values of one column")
        values = shared or values  # “basic 4 year” narrows the family
    update = {
        "op": one.op.replace("==", "in"),
        "value": values,
        "or_blank": one.or_blank or other.or_blank,
    }
    return replace(left, end=right.end, readings=[[one.model_copy(update=update)]])
