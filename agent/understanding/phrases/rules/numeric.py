"""The columns that could take a comparison, scored by nearby words, unit and range."""

from dataclasses import dataclass, replace

from agent.understanding.phrases.rules.scene import Claim, Reading, Scene
from agent.understanding.phrases.table.limits import conditions_for, plausibility
from agent.understanding.phrases.table.profiles import Profile
from agent.understanding.phrases.table.vocabulary import FIRM, PART, WHOLE
from agent.understanding.phrases.text.amounts import DAYS, DIMENSIONS, Amount
from agent.understanding.phrases.text.bounds import COMPARISON, Bound
from agent.understanding.phrases.text.dates import as_year


@dataclass(frozen=True)
class Option:
    profile: Profile
    reading: Reading  # empty where the comparison cuts through a band
    score: float
    named: bool  # its name stands right before the comparison
    implied: float
    fit: float


def echoed(scene: Scene, bound: Bound) -> set[str]:
    """The columns whose description it may only repeat: “tickets in the last 90 days”."""
    words = range(bound.start, bound.end)
    worded = all(scene.cues[index] or scene.sentence.is_function(index) for index in words)
    if bound.compares and not bound.elapsed and not worded:
        return set()
    return set.intersection(
        *(set(scene.cues[i]) for i in range(bound.point.start, bound.point.end))
    )


def options(scene: Scene, bound: Bound, previous: Claim | None) -> list[Option]:
    """The columns that could take the comparison, best first."""
    sentence = scene.sentence
    evidence = scene.evidence(bound.start, bound.end)
    if (
        sentence.has(bound.start - 1, "comma")
        and not scene.around(bound.start, bound.end)
        and bound.unit not in ("age", "date")
    ):
        vague = sentence.any(bound.start - 4, bound.start, "high low")  # “big debts, over 1000”
        evidence = scene.evidence(bound.start - vague, bound.end)
    if previous and sentence.all(previous.end, bound.start, "and or but not contrast"):
        for name in previous.columns:  # “income over 30k but under 50k”
            evidence[name] += 0 if scene.cues[bound.end] else 0.9
    before = sentence.back(bound.start, "be of equal not about")
    least = WHOLE if sentence.has(before, "row last common neutral") else FIRM
    named = {name for name, cue in scene.cues[before].items() if cue >= least}
    readings = {
        name: reading
        for name, each in scene.profiles.items()
        if each.column.type != "boolean" or (name in named and not bound.compares)
        if (reading := conditions_for(_as_meant(scene, bound, each), each, scene.today)) is not None
    }
    if scene.in_force and _stands_alone(scene, bound) and not named:  # “and over 40?”
        named = {name for name in readings if _goes_on(scene, bound, name, readings[name])}
    named = {n for n in named if readings.get(n) and scene.profiles[n].column.role == "covariate"}
    found = []
    for name, reading in readings.items():
        each = scene.profiles[name]
        implied = _implied(scene, bound, each) if name in named or not named else 0
        fit = _fit(bound, reading, each)
        score = (max(evidence[name], name in named) + implied) * fit * scene.prior(name)
        found.append(Option(each, reading, score, name in named, implied, fit))
    return sorted(found, key=lambda option: -option.score)


def _goes_on(scene: Scene, bound: Bound, name: str, reading: Reading) -> bool:
    """Whether the column is the one last filtered on, and suits the comparison."""
    profile = scene.profiles[name]
    suits = plausibility(reading, profile) > 0.5 and (
        not bound.unit or _implied(scene, bound, profile) > 0.1
    )
    return name == scene.in_force[-1].column and suits


def _stands_alone(scene: Scene, bound: Bound) -> bool:
    return not any(
        map(scene.sentence.is_telling, scene.around(bound.start, bound.end))
    ) and not any(cue >= PART for cue in scene.evidence(bound.start, bound.end, 0).values())


def _as_meant(scene: Scene, bound: Bound, profile: Profile) -> Bound:
    """“Ordered in 30 days” is within 30 days; after “under 30”, “make that 25” is under 25."""
    held = [one.op for one in scene.in_force if one.column == profile.column.name]
    bare = len(bound.limits) == 1 and not bound.compares
    bare = bare and (_stands_alone(scene, bound) or scene.sentence.holds("correcting"))
    if bare and len(held) == 1 and held[0] in COMPARISON.split() and profile.unit != "date":
        return replace(bound, limits=((held[0], bound.point),))
    within = bound.unit in DAYS and not bound.compares and not bound.elapsed
    if within and profile.counts_back and scene.sentence.has(bound.start - 1, "in opener"):
        return replace(bound, limits=(("<=", bound.point),))
    return bound


def _implied(scene: Scene, bound: Bound, profile: Profile) -> float:
    """What speaks for a column when no word names it."""
    said, held = bound.unit, profile.unit
    if not profile.column.visible and (bound.compares or profile is not scene.action):
        return 0
    if held == "age" and not scene.sentence.has(bound.start, "temporal"):
        return {"age": 1.5, "": 0.55, "year": 0 if bound.elapsed else 0.35}.get(said, 0)
    if said in DAYS and (held in DAYS or held == "date"):
        if held == "date" and not bound.elapsed:
            return 0.2
        lasts = scene.sentence.has(bound.start - 1, "for of row") and "duration" in profile.meanings
        return (
            0.35
            + 0.1 * (said == held)
            + (0.2 if bound.elapsed else 0.1) * (profile.counts_back == bound.elapsed)
            + 0.3 * lasts
        )
    if not said and isinstance(bound.point, Amount) and as_year(bound.point.value):
        return 0.6 if held == "date" or profile.holds_years else 0.05
    alike = said == held or any(said in sizes and held in sizes for sizes in DIMENSIONS)
    return 0.4 if said and alike else 0.05


def _fit(bound: Bound, reading: Reading, profile: Profile) -> float:
    fit = plausibility(reading, profile)
    if profile.unit == "date" and bound.unit in DAYS and not bound.elapsed:
        fit *= 0.6  # a length of time is rather a column of lengths
    far = bound.unit in ("km", "mile") and "distance" in profile.meanings
    if bound.unit not in ("", "times", "date") and not profile.unit and not far:
        unlikely = bound.unit not in ("money", "percent") or "count" in profile.meanings
        fit *= 0.35 if unlikely else 0.65
    return fit * 0.75 if profile.bands else fit  # the number itself is more exact than its band
