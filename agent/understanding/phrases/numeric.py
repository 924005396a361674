"""Chooses the column for each comparison, by nearby words, unit and range."""

from dataclasses import replace

from agent.understanding.phrases.amounts import DAYS, Amount
from agent.understanding.phrases.bounds import Bound
from agent.understanding.phrases.dates import as_year
from agent.understanding.phrases.limits import conditions_for, holds_years, plausibility
from agent.understanding.phrases.profiles import Profile
from agent.understanding.phrases.scene import Claim, Scene, leaders
from agent.understanding.phrases.vocabulary import FIRM, WHOLE
from tools.conditions import Condition

ENOUGH = 0.3


def is_echo(scene: Scene, bound: Bound) -> bool:
    """Whether it may only repeat a description: “tickets in the last 90 days”."""
    point = bound.points[0]
    echoed = set.intersection(*(set(scene.cues.get(i, ())) for i in range(point.start, point.end)))
    worded = all(
        scene.cues.get(index) or scene.sentence.is_function(index)
        for index in range(bound.start, bound.end)
    )
    return bool(echoed) and (not bound.compares or bound.elapsed or worded)


def read_bounds(scene: Scene, bounds: list[Bound]) -> list[Claim]:
    claims: list[Claim] = []
    for bound in bounds:
        if claim := _read(scene, bound, claims[-1] if claims else None):
            claims.append(claim)
    return claims


def _read(scene: Scene, bound: Bound, previous: Claim | None) -> Claim | None:
    sentence, profiles = scene.sentence, scene.vocabulary.profiles
    hinted = scene.is_hinted(bound.start, bound.end)
    if not scene.is_free(bound.points[0].start, bound.points[0].end):
        return None
    if not hinted and _is_setting(scene, bound):
        return None
    evidence = scene.evidence(bound.start, bound.end)
    if previous and not evidence and _continues(scene, previous, bound):
        evidence = dict.fromkeys(previous.columns, 0.9)
    before = sentence.back(bound.start, "be", "of", "equal", "not")
    named = {
        name
        for name, cue in scene.cues.get(before, {}).items()
        if cue >= (WHOLE if sentence.has(before, "row") else FIRM)
    }
    readings = {
        name: reading
        for name, each in profiles.items()
        if (each.column.type != "boolean" or (name in named and not bound.compares))
        and (reading := conditions_for(_as_meant(scene, bound, each), each, scene.today))
        is not None
    }
    subject = {name for name in named if readings.get(name) and scene.prior(name) == 1}
    scores = {
        name: (
            evidence.get(name, 0)
            + _implied(bound, profiles[name]) * (not subject or name in subject)
        )
        * _fit(bound, reading, profiles[name])
        * (1.3 if name == scene.vocabulary.schema.action and not hinted else scene.prior(name))
        for name, reading in readings.items()
    }
    best = leaders(scores)
    if not hinted and best and scores[best[0]] >= ENOUGH and not scene.can_filter(best[0]):
        return None
    if not hinted and not (bound.compares and bound.unit != "date"):
        if not best or not _stands_alone(scene, bound, profiles[best[0]]):
            return None
    if not best or (scores[best[0]] < ENOUGH * scene.prior(best[0]) and best[0] not in subject):
        best = _by_meaning(
            scene, bound, {n for n in scores if plausibility(readings[n], profiles[n]) > 0.5}
        )
    start, end = bound.start, bound.end
    if len(best) == 1 and scene.can_filter(best[0]) and readings[best[0]]:
        claim = scene.claim(start, end, [readings[best[0]]])
        plain = (
            bound.unit in ("date", "age")
            or (bound.compares and scores[best[0]] > 0.5)
            or bool(subject)
        )
        return replace(claim, settled=_is_lapse(scene, bound, profiles[best[0]]), plain=plain)
    ranked = best if len(best) > 1 else sorted(scores, key=lambda name: -scores[name])
    offered = [readings[name] for name in ranked if scene.can_filter(name) and readings[name]]
    doubt = f"Which column is “{sentence.quote(start, end)}” about?"
    if len(best) == 1 and profiles[best[0]].bands:
        column = profiles[best[0]].column
        offered = [[Condition(column=column.name, op="in", value=[v])] for v in column.levels]
        doubt = f"“{column.name}” comes in fixed values. Which do you mean?"
    return scene.claim(start, end, offered[:5], doubt)


def _is_setting(scene: Scene, bound: Bound) -> bool:
    """A rule count or a budget: “at most 4 rules”, “under $2 per customer”."""
    sentence = scene.sentence
    before = sentence.back(bound.start, "of", "be", "article", "equal", "to")
    per_row = sentence.has(bound.end, "per", "one") and sentence.has(bound.end + 1, "row")
    return (
        per_row
        or sentence.has(before, "setting")
        or (not bound.unit and sentence.has(bound.end, "setting"))
    )


def _continues(scene: Scene, previous: Claim, bound: Bound) -> bool:
    """“Income over 30k but under 50k”."""
    between = range(previous.end, bound.start)
    return all(scene.sentence.has(i, "and", "or", "but", "not", "contrast") for i in between)


def _as_meant(scene: Scene, bound: Bound, profile: Profile) -> Bound:
    """“Ordered in 30 days” is within 30 days, and “from 2020” is since then."""
    op, point = bound.limits[0]
    if len(bound.limits) == 1 and op == "==" and bound.unit in DAYS and not bound.elapsed:
        counts_back = profile.unit == "date" or "recency" in profile.meanings
        if counts_back and scene.sentence.has(bound.start - 1, "in", "opener"):
            return replace(bound, limits=(("<=", point),))
    return bound


def _implied(bound: Bound, profile: Profile) -> float:
    """What speaks for a column when no word names it."""
    said, held = bound.unit, profile.unit
    if not profile.column.visible:
        return 0
    if held == "age":
        return {"age": 1.5, "": 0.55, "year": 0.35 * (not bound.elapsed)}.get(said, 0)
    if said in DAYS and (held in DAYS or held == "date"):
        counts_back = held == "date" or "recency" in profile.meanings
        return 0.35 + 0.1 * (said == held) + 0.2 * (counts_back == bound.elapsed)
    point = bound.points[0]
    if not said and isinstance(point, Amount) and as_year(point.value):
        return 0.6 if held == "date" or holds_years(profile) else 0.05
    return 0.4 if said and said == held else 0.05


def _fit(bound: Bound, reading: list[Condition], profile: Profile) -> float:
    unit_unknown = bound.unit not in ("", "times", "date") and not profile.unit
    timed = bound.unit in DAYS or bound.unit == "age" or "count" in profile.meanings
    one_band = bool(reading) and len(reading[0].values) == 1 and bound.compares
    banded = 1 if not profile.bands else 0.8 if one_band else 0.7
    return (
        plausibility(reading, profile)
        * (1 if not unit_unknown else 0.35 if timed else 0.65)
        * banded
    )


def _stands_alone(scene: Scene, bound: Bound, profile: Profile) -> bool:
    """Whether a bare number or date is a filter even with no hint."""
    sentence, name = scene.sentence, profile.column.name
    if bound.unit == "age":
        return True
    if profile.unit == "date":
        return name in scene.evidence(bound.start, bound.end) or bound.unit == "date"
    before = sentence.back(bound.start, "of", "be", "equal", "article", "about", "not")
    near = (before, bound.end, *[bound.end - 1] * (bound.unit in (*DAYS, "times")))
    pronoun = sentence.quote(bound.start, bound.end).lower() == "one"
    near = near[1:] if pronoun and sentence.has(bound.start - 1, "article") else near
    cues = {index: scene.cues.get(index, {}).get(name, 0) for index in near}
    return any(
        cue >= (FIRM if sentence.has(i, "last", "neutral", "row") else 0.5)
        for i, cue in cues.items()
    )


def _by_meaning(scene: Scene, bound: Bound, columns: set[str]) -> list[str]:
    near = sorted(index for index, weight in scene.around(bound.start, bound.end) if weight > 0.5)
    words = [scene.sentence.word(i) for i in near if not scene.sentence.is_function(i)]
    phrase = " ".join(word for word in words if word.isalpha())
    senses = scene.meaning.nearest(phrase) if phrase else []
    cosines = {s.column: s.strength for s in senses if not s.values and s.column in columns}
    return leaders(cosines) if max(cosines.values(), default=0) > 0.4 else []


def _is_lapse(scene: Scene, bound: Bound, profile: Profile) -> bool:
    """In “no order for over 6 months”, the “no” is what the column counts."""
    counts_back = profile.unit == "date" or "recency" in profile.meanings
    at_least = bound.limits[0][0] in (">", ">=") and bound.unit in DAYS
    return counts_back and at_least and scene.sentence.has(bound.start - 1, "in", "opener")
