"""The values of the action that a message names: twice, $2.49, the coupon, no e-mail."""

from collections import defaultdict

from agent.understanding.phrases.amounts import Amount
from agent.understanding.phrases.limits import in_units
from agent.understanding.phrases.profiles import Profile
from agent.understanding.phrases.scene import Scene, leaders
from tools.table import Value


def find_levels(scene: Scene) -> list[Value]:
    """In a hinted span any wording counts; elsewhere only a plain one."""
    profile = scene.vocabulary.profiles[scene.vocabulary.schema.action]
    if profile.column.type == "number" or profile.bands:
        found = _numbers(scene, profile)
    else:
        found = _switched(scene, profile) if profile.is_flag else _named(scene, profile)
    if not found and (nothing := _nothing(scene, profile)) is not None:
        return [nothing]
    return list(dict.fromkeys(found or _by_meaning(scene, profile)))


def _numbers(scene: Scene, profile: Profile) -> list[Value]:
    name, found = profile.column.name, list[Value]()
    for amount in (m.point for m in scene.mentions if isinstance(m.point, Amount)):
        beside = (amount.end, scene.sentence.back(amount.start, "of", "to", "be", "article"))
        cued = any(name in scene.cues.get(index, ()) for index in beside)
        if scene.hinted or cued or amount.unit == (profile.unit or "times"):
            if (value := in_units(amount, profile)) is not None:
                bands = [
                    level for level, band in profile.bands.items() if band.low <= value <= band.high
                ]
                found.append(bands[0] if bands else value)
    if not found and profile.bands:
        return _named(scene, profile)
    nths = [n for n in range(1, 6) if any(scene.sentence.has(i, f"nth_{n}") for i in scene.hinted)]
    single = any(scene.sentence.has(index, "single") for index in scene.hinted)
    return found or [*nths] or [1] * single


def _switched(scene: Scene, profile: Profile) -> list[Value]:
    if not scene.hinted or not profile.on or not profile.off:
        return []
    denied = any(scene.sentence.has(index, "not", "nothing") for index in scene.hinted)
    return (profile.off if denied else profile.on).values[:1]


def _named(scene: Scene, profile: Profile) -> list[Value]:
    """The best level in each stretch between joining words."""
    sentence, name = scene.sentence, profile.column.name
    stretches: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    plain = {(m.start, m.end) for m in scene.mentions if m.kind == "level"}
    for hit in scene.hits:
        if scene.hinted or (hit.start, hit.end) in plain:
            stretch = sum(
                sentence.has(i, "and", "or", "comma", "contrast") for i in range(hit.start)
            )
            for sense in hit.senses:
                for level in sense.values if sense.column == name else ():
                    key = stretch if scene.hinted else hit.start
                    stretches[key][level] += (
                        sense.strength * (hit.end - hit.start) / len(sense.values)
                    )
    nothing = _nothing(scene, profile)
    best = [leaders(scores) for scores in stretches.values()]
    if nothing is not None and len(best) == 1:
        return [nothing]
    real = [
        [level for level in levels if len(levels) == 1 or level != scene.vocabulary.schema.control]
        for levels in best
    ]
    return [levels[0] for levels in real if len(levels) == 1]


def _nothing(scene: Scene, profile: Profile) -> Value | None:
    """“Nothing”, “no offer”, “don't call”: the level that does nothing, if there is one."""
    schema = scene.vocabulary.schema
    if not any(scene.sentence.has(index, "not", "nothing") for index in scene.hinted):
        return None
    if profile.column.type == "number":
        return 0
    return profile.off.values[0] if profile.off else schema.control


def _by_meaning(scene: Scene, profile: Profile) -> list[Value]:
    if not scene.hinted or not profile.column.levels:
        return []
    near = scene.meaning.nearest(scene.sentence.quote(min(scene.hinted), max(scene.hinted) + 1))
    senses = [sense for sense in near if sense.column == profile.column.name and sense.values]
    best = leaders({sense.values[0]: sense.strength for sense in senses if sense.strength > 0.45})
    return [*best] if len(best) == 1 else []
