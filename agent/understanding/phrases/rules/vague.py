"""Words such as “young” and “high spenders”, for which thresholds are offered."""

from agent.understanding.phrases.rules.scene import Reading, Scene, leaders
from agent.understanding.phrases.table.profiles import Profile
from tools.conditions import Condition

AGES = {"low": (25, 30, 35), "high": (50, 60, 65)}


def thresholds(scene: Scene, start: int, end: int) -> list[Reading]:
    """None unless the tokens call a column of numbers high or low."""
    sentence = scene.sentence
    side = next(filter(None, (sentence.which(i, "high low") for i in range(start, end))), "")
    scores = {
        name: weight * scene.prior(name)
        for name, weight in scene.evidence(start, end, own=1).items()
        if side and scene.can_filter(name) and scene.profiles[name].column.type == "number"
        if any(scene.cue(index, name) for index in range(start, end + 1))
    }
    return [one for name in leaders(scores)[:2] for one in _cuts(scene.profiles[name], side)]


def _cuts(profile: Profile, side: str) -> list[Reading]:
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
