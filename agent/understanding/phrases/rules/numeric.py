"""Chooses the column for each comparison, by nearby words, unit and range."""

from dataclasses import dataclass, replace

from agent.understanding.phrases.rules.framing import Framing, framing
from agent.understanding.phrases.rules.scene import Claim, Reading, Scene, leaders
from agent.understanding.phrases.rules.unknown import is_strange
from agent.understanding.phrases.table.limits import conditions_for, plausibility
from agent.understanding.phrases.table.profiles import Profile, among
from agent.understanding.phrases.table.vocabulary import FIRM, PART, WHOLE
from agent.understanding.phrases.text.amounts import DAYS, DIMENSIONS, Amount
from agent.understanding.phrases.text.bounds import COMPARISON, Bound
from agent.understanding.phrases.text.dates import as_year

ENOUGH = 0.3  # the least score at which a column is used unasked
SIMILAR = 0.4  # likewise for a cosine
MOST_CHOICES = 5


@dataclass(frozen=True)
class Option:
    profile: Profile
    reading: Reading  # empty where the comparison cuts through a band
    score: float
    named: bool  # its name stands right before the comparison


def echoed(scene: Scene, bound: Bound) -> set[str]:
    """The columns whose description it may only repeat: “tickets in the last 90 days”."""
    words = range(bound.start, bound.end)
    worded = all(scene.cues[index] or scene.sentence.is_function(index) for index in words)
    if bound.compares and not bound.elapsed and not worded:
        return set()
    return set.intersection(
        *(set(scene.cues[i]) for i in range(bound.point.start, bound.point.end))
    )


def read_bounds(scene: Scene, bounds: list[Bound]) -> list[Claim]:
    claims: list[Claim] = []
    for bound in bounds:
        if _is_figure(scene, bound):
            scene.hinted -= set(range(bound.start, bound.end + 1))
        elif scene.is_free(bound.point.start, bound.point.end):
            options = _options(scene, bound, claims[-1] if claims else None)
            if _is_level(scene, bound):
                scene.hinted -= set(range(bound.start - 1, bound.end))
            elif scene.is_hinted(bound.start, bound.end) or _is_filter(scene, bound, options):
                claims.append(_claim(scene, bound, options))
    return claims


def _is_level(scene: Scene, bound: Bound) -> bool:
    """“Discount = 10” tries an action, and picks no rows."""
    before = scene.sentence.back(bound.start, "of be equal")
    return not bound.compares and scene.cue(before, scene.action.column.name) == WHOLE


def _is_figure(scene: Scene, bound: Bound) -> bool:
    """A count of rows, or a rate: “are there over 500 rows”, “churn under 5%”."""
    sentence, schema = scene.sentence, scene.vocabulary.schema
    before = sentence.back(bound.start, "be common")
    if bound.unit == "percent" and schema.binary_outcome:
        cues = scene.cues[before]
        return cues.get(schema.outcome, 0) >= max([FIRM, *cues.values()])
    if (
        sentence.has(bound.start, "one")
        and bound.unit in DAYS
        and not (bound.compares or bound.elapsed)
    ):
        return not sentence.has(bound.start - 1, "preposition be equal")  # “searches a week”
    had = sentence.has(bound.start - 1, "have it") and not sentence.has(bound.start - 1, "opener")
    unit = any(
        cue >= 0.5
        for name, cue in scene.cues[bound.end].items()
        if scene.profiles[name].column.type == "number"
    )
    rows = sentence.has(bound.end, "row") or sentence.has(bound.end + 1, "row")
    return had and rows and not bound.unit and not unit


def _options(scene: Scene, bound: Bound, previous: Claim | None) -> list[Option]:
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
    elif scene.in_force and _stands_alone(scene, bound):  # “and over 40?”
        evidence[scene.in_force[-1].column] += 0.9
    before = sentence.back(bound.start, "be of equal not")
    least = WHOLE if sentence.has(before, "row last common neutral") else FIRM
    named = {name for name, cue in scene.cues[before].items() if cue >= least}
    readings = {
        name: reading
        for name, each in scene.profiles.items()
        if each.column.type != "boolean" or (name in named and not bound.compares)
        if (reading := conditions_for(_as_meant(scene, bound, each), each, scene.today)) is not None
    }
    named = {n for n in named if readings.get(n) and scene.profiles[n].column.role == "covariate"}
    options = []
    for name, reading in readings.items():
        each = scene.profiles[name]
        implied = _implied(scene, bound, each) if name in named or not named else 0
        score = (evidence[name] + implied) * _fit(bound, reading, each) * _prior(scene, bound, name)
        options.append(Option(each, reading, score, name in named))
    return sorted(options, key=lambda option: -option.score)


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


def _prior(scene: Scene, bound: Bound, name: str) -> float:
    if scene.profiles[name] is scene.action:
        return 0.7 if scene.is_hinted(bound.start, bound.end) else 1.3
    return scene.prior(name)


def _is_filter(scene: Scene, bound: Bound, options: list[Option]) -> bool:
    """With no hint, a number is a filter only where its wording says so."""
    sentence, best = scene.sentence, options[0] if options else None
    chosen = best is not None and best.score >= ENOUGH * scene.prior(best.profile.column.name)
    if _is_setting(scene, bound) or (best and chosen and not best.profile.column.visible):
        return False
    framed = framing(scene, bound.start, bound.end)
    if best is None or not chosen:
        about_rows = framed == Framing.CLEAR or sentence.has(bound.start - 1, "row article of")
        about_rows = about_rows or sentence.is_telling(bound.start - 1)
        return bound.compares and bound.unit != "date" and (about_rows or bool(best and best.named))
    if (
        bound.unit == "date"
        and is_strange(scene, bound.end)
        and sentence.has(bound.start - 1, "article")
    ):
        return False  # “the January rush”
    if bound.compares or best.named or bound.unit in ("age", "date"):
        return not sentence.has(bound.start - 1, "last")
    name = best.profile.column.name
    if best.profile.unit == "date":
        return name in scene.evidence(bound.start, bound.end)
    before = sentence.back(bound.start, "of be equal article about not")
    labelled = scene.cue(before, name) >= PART and not sentence.has(
        before, "last neutral row common"
    )
    noun = 0 if sentence.has(bound.end, "row") else scene.cue(bound.end, name)
    counted = max(noun, scene.cue(bound.start, name)) >= 0.5 and scene.prior(name) == 1
    return labelled or (counted and (framed == Framing.CLEAR or sentence.holds("correcting")))


def _is_setting(scene: Scene, bound: Bound) -> bool:
    """A rule count or a budget: “at most 4 rules”, “under $2 per customer”."""
    sentence = scene.sentence
    before = sentence.back(bound.start, "of be article equal to")
    per_row = sentence.has(bound.end, "per one") and sentence.has(bound.end + 1, "row")
    per_row = per_row or sentence.has(bound.end, "apiece")
    counted = not bound.unit and sentence.has(bound.end, "setting")
    return per_row or counted or sentence.has(before, "setting")


def _claim(scene: Scene, bound: Bound, options: list[Option]) -> Claim:
    start, end, best = bound.start, bound.end, _best(scene, bound, options)
    if len(best) == 1 and best[0].profile.column.visible:
        return _claim_one(scene, bound, best[0])
    offered = best if len(best) > 1 else options
    readings = [each.reading for each in offered if each.reading and each.profile.column.visible]
    doubt = f"Which column is “{scene.sentence.quote(start, end)}” about?"
    return replace(scene.claim(start, end, readings[:MOST_CHOICES]), doubt=doubt)


def _claim_one(scene: Scene, bound: Bound, option: Option) -> Claim:
    column = option.profile.column
    if not option.reading:
        claim = scene.claim(
            bound.start, bound.end, [[among(column.name, [v])] for v in column.levels[:12]]
        )
        return replace(claim, doubt=f"“{column.name}” comes in fixed values. Which do you mean?")
    plain = option.named or bound.unit in ("date", "age") or (bound.compares and option.score > 0.5)
    counted = scene.cue(bound.end, column.name) > max(
        0.5, scene.cue(bound.end, scene.action.column.name)
    )
    plain = plain or (counted and any(one.column == column.name for one in scene.in_force))
    claim = scene.claim(bound.start, bound.end, [option.reading], plain)
    # In “no order for over 6 months”, the “no” is what the column counts.
    at_least = bound.limits[0][0] in (">", ">=") and bound.unit in DAYS
    lapsed = option.profile.counts_back and scene.sentence.has(bound.start - 1, "in opener")
    return replace(claim, negated=at_least and lapsed)


def _best(scene: Scene, bound: Bound, options: list[Option]) -> list[Option]:
    """The leading columns by their words, or failing that by meaning."""
    named = {option.profile.column.name: option for option in options}
    best = leaders({name: option.score for name, option in named.items()})
    if best and (named[best[0]].named or named[best[0]].score >= ENOUGH * scene.prior(best[0])):
        return [named[name] for name in best]
    sentence = scene.sentence
    near = sorted(i for i, weight in scene.around(bound.start, bound.end).items() if weight > 0.5)
    phrase = " ".join(sentence.word(index) for index in near if not sentence.is_function(index))
    cosines = {
        sense.column: sense.strength
        for sense in scene.meaning.nearest(phrase)
        if not sense.values and (option := named.get(sense.column))
        if plausibility(option.reading, option.profile) > 0.5
    }
    similar = [named[name] for name in leaders(cosines) if max(cosines.values()) > SIMILAR]
    closes = bound.end == len(sentence) or sentence.is_function(bound.end)
    large = isinstance(bound.point, Amount) and bound.point.value >= 1000
    unnamed = (phrase or large) and closes and not any(is_strange(scene, index) for index in near)
    return (_only_fit(options) if unnamed and bound.compares else []) or similar


def _only_fit(options: list[Option]) -> list[Option]:
    """“Over 50k” needs no name where just one column reaches that far."""
    known = [one for one in options if one.profile.column.role == "covariate" and one.reading]
    fitting = [one for one in known if plausibility(one.reading, one.profile) > 0.5]
    return fitting if len(fitting) == 1 else []
