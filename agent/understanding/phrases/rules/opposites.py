"""The rows that a reading leaves out."""

import math

from agent.understanding.phrases.rules.scene import Reading, Scene
from agent.understanding.phrases.table.profiles import among
from tools.conditions import Condition, Op

OPPOSITE: dict[str, Op] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "not_in": "in"}
LONGEST_GAP = 200  # whole numbers that may be listed to leave out a range


def opposites(scene: Scene, reading: Reading) -> list[Reading]:
    """The readings that together cover everyone else."""
    flipped = [_flip(scene, condition) for condition in reading]
    if len(flipped) == 2 and (both := outside(scene, *flipped)):
        return [[both]]
    return [[condition] for condition in flipped]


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


def _flip(scene: Scene, condition: Condition) -> Condition:
    name, profile = condition.column, scene.profiles.get(condition.column)
    if profile and profile.on and profile.off and condition in (profile.on, profile.off):
        return profile.off if condition == profile.on else profile.on
    if profile and not condition.values:  # not blank
        filled = Condition(column=name, op=">=", value=profile.column.low or 0)
        return among(name, profile.column.levels) if profile.column.levels else filled
    op = OPPOSITE.get(condition.op, "not_in")
    return Condition(column=name, op=op, value=condition.values if "in" in op else condition.value)
