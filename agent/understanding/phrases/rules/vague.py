"""Words such as “young” and “high spenders”, for which thresholds are offered."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agent.understanding.phrases.rules.scene import Claim, Reading, Scene, leaders
from agent.understanding.phrases.table.profiles import Profile
from tools.conditions import Condition

FIRST_IS_BEST = re.compile(r"\b1\W+(is |being )?(the )?(highest|best|top)")
AGES = {"low": (25, 30, 35), "high": (50, 60, 65)}


def read_ranks(scene: Scene) -> Iterator[Claim]:
    """On a short scale, “the top two deciles” is exact."""
    sentence = scene.sentence
    for start in (index for index in range(len(sentence)) if sentence.has(index, "top bottom")):
        count = sentence.number(start + 1)
        noun = start + 1 + (count is not None)
        for name in scene.cues[noun] if sentence.has(noun, "rank") else ():
            column, scale = scene.profiles[name].column, scene.profiles[name].range
            if (
                scale
                and column.visible
                and column.whole
                and scale.high <= 10
                and scene.is_free(start, noun)
            ):
                upward = sentence.has(start, "top") != bool(
                    FIRST_IS_BEST.search(column.description)
                )
                steps = (count or 1) - 1
                cut = scale.high - steps if upward else scale.low + steps
                condition = Condition(column=name, op=">=" if upward else "<=", value=cut)
                yield scene.claim(start, noun + 1, [[condition]], plain=True)


def read_vague(scene: Scene) -> Iterator[Claim]:
    sentence = scene.sentence
    for start in range(len(sentence)):
        side, end = sentence.which(start, "high low"), sentence.past(start)
        if not side or start in scene.closed | scene.used:
            continue
        led = sentence.has(sentence.back(start, "article"), "opener only if except")
        if (led or scene.is_hinted(start, end)) and (names := _columns(scene, start, end)):
            readings = [each for name in names for each in _thresholds(scene.profiles[name], side)]
            claim = scene.claim(start, end, readings)
            doubt = f"Where should I draw the line for “{sentence.quote(claim.start, claim.end)}”?"
            yield replace(claim, doubt=doubt, vague=True)


def _columns(scene: Scene, start: int, end: int) -> list[str]:
    beside = (start, end, scene.sentence.back(start, "be"))
    scores = {
        name: weight * scene.prior(name)
        for name, weight in scene.evidence(start, end).items()
        if scene.can_filter(name) and scene.profiles[name].column.type == "number"
        if any(scene.cue(index, name) for index in beside)
    }
    return leaders(scores)[:2]


def _thresholds(profile: Profile, side: str) -> list[Reading]:
    column = profile.column
    low, high = float(column.low or 0), float(column.high or 0)
    quartiles = column.quartiles or [low + (high - low) * share for share in (0.25, 0.5, 0.75)]
    half = quartiles[1:] if side == "high" else quartiles[:2]
    rounded = [round(cut) if column.whole and cut < 100 else float(f"{cut:.2g}") for cut in half]
    cuts = AGES[side] if profile.unit == "age" else rounded
    return [
        [Condition(column=column.name, op=">=" if side == "high" else "<=", value=cut)]
        for cut in dict.fromkeys(cuts)
    ]
