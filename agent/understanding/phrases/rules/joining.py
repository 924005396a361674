"""Joins claims by the words between them: and, or, instead of."""

import math
from dataclasses import replace

from agent.understanding.phrases.rules.opposites import opposites, outside
from agent.understanding.phrases.rules.scene import Claim, Reading, Scene
from tools.conditions import Condition

JOINERS = "and or comma"


def apply_or(scene: Scene, claims: list[Claim]) -> list[Claim]:
    """Unite values of one column, and ask about an OR that conditions cannot express."""
    done: list[Claim] = []
    for claim in claims:
        if done and _is_retracted(scene, done[-1], claim):
            continue
        for number, earlier in enumerate(done):
            skips = earlier is not done[-1] and _says_or(scene, done[-1], claim)
            if not skips and (united := _unite(scene, earlier, claim)):
                done[number] = united
                break
        else:
            if done and _is_combination(scene, done[-1], claim):
                others = [one for each in claim.readings for one in opposites(scene, each)]
                denied = claim if claim.negated else replace(claim, readings=others)
                done[-1] = either(scene, done[-1], denied, "leaves out a combination")
            elif done and _is_or(scene, done[-1], claim) and done[-1].readings and claim.readings:
                done[-1] = either(scene, done[-1], claim, "joins separate groups")
            else:
                done.append(claim)
    return done


def added(scene: Scene, claim: Claim, condition: Condition) -> Condition:
    """“Silver too” widens the filter in force, which a new value would otherwise replace."""
    same = (
        one for one in scene.in_force if (one.column, one.op) == (condition.column, condition.op)
    )
    held, sentence = next(same, None), scene.sentence
    before = sentence.back(claim.start, "article preposition row")
    beside = (before, sentence.ahead(claim.end, "row"), 0, sentence.back(len(sentence), "stop"))
    adding = (at for at in beside if sentence.number(at - 1) is None)  # not “60 plus”
    adds = any(sentence.has(at, "adding") for at in adding) and not sentence.holds("only instead")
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


def _is_retracted(scene: Scene, left: Claim, right: Claim) -> bool:
    """“Ohio instead of Texas”, “over 40, not over 30”."""
    gap = left.end, right.start
    if scene.sentence.any(*gap, "instead"):
        return True
    if left.doubt or right.doubt or left.negated or left.columns != right.columns:
        return False
    both = left.readings[0] + right.readings[0]
    ranged = {condition.op[0] for condition in both} == {"<", ">"} and not _is_impossible(both)
    denies = scene.sentence.any(*gap, "not") and not scene.sentence.any(*gap, "and but except")
    return right.negated and denies and not ranged  # “over 30k, not exceeding 80k” is a range


def _is_combination(scene: Scene, left: Claim, right: Claim) -> bool:
    """“Except students over 60” keeps younger students and other old people, which is an OR."""
    sentence = scene.sentence
    excepts = sentence.has(sentence.back(left.start, "article preposition row"), "except cut")
    linked = sentence.all(
        left.end, right.start, "row relative be have article preposition age_of neutral"
    )
    apart = sentence.any(left.end, right.start, "for") or left.columns == right.columns
    return left.negated and excepts and linked and not (apart or left.doubt or right.doubt)


def _is_or(scene: Scene, left: Claim, right: Claim) -> bool:
    if _says_or(scene, left, right):
        return True
    plain = left.columns == right.columns and not (left.doubt or right.doubt)
    plain = plain and not scene.sentence.any(left.end, right.start, "stop")
    return plain and _is_impossible(left.readings[0] + right.readings[0])


def _says_or(scene: Scene, left: Claim, right: Claim) -> bool:
    """“No loan or mortgage” denies both, and so is an AND."""
    sentence, gap = scene.sentence, (left.end, right.start)
    neither = left.negated and right.negated and not sentence.any(*gap, "not")
    neither = neither or "nor" in map(sentence.word, range(*gap))
    return sentence.any(*gap, "or") and not (neither or sentence.any(*gap, "stop"))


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
