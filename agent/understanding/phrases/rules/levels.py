"""The values of the action that a message names: twice, $2.49, the coupon, no e-mail."""

from collections import defaultdict

from agent.understanding.phrases.rules.scene import Scene, leaders
from agent.understanding.phrases.table.limits import in_units
from agent.understanding.phrases.text.amounts import Amount
from tools.table import Value

ORDINALS = {"nth_1": 1, "nth_2": 2, "nth_3": 3, "nth_4": 4, "nth_5": 5, "single": 1}


def find_levels(scene: Scene) -> list[Value]:
    """In a hinted span any wording counts; elsewhere only a plain one."""
    action = scene.action
    if action.is_flag:
        state = action.off if _says(scene, "not nothing") else action.on
        return state.values[:1] if state and scene.hinted else []
    found = _numbers(scene) if action.range or action.bands else []
    found = found or _named(scene)
    if _says(scene, "not nothing") and (not found or (len(found) == 1 and not action.range)):
        return [_nothing(scene)]
    return list(dict.fromkeys(found))


def _says(scene: Scene, kinds: str) -> bool:
    return any(scene.sentence.has(index, kinds) for index in scene.hinted)


def _numbers(scene: Scene) -> list[Value]:
    action, found = scene.action, list[Value]()
    for amount in (m.point for m in scene.mentions if isinstance(m.point, Amount)):
        beside = (amount.end, scene.sentence.back(amount.start, "of to be article"))
        named = any(scene.cue(index, action.column.name) for index in beside)
        plain = scene.hinted or named or amount.unit == (action.unit or "times")
        if plain and (value := in_units(amount, action)) is not None:
            bands = [
                level for level, band in action.bands.items() if band.low <= value <= band.high
            ]
            found.append(bands[0] if bands else value)
    ordinals: list[Value] = [
        n for kind, n in ORDINALS.items() if action.range and _says(scene, kind)
    ]
    return found or ordinals[:1]


def _named(scene: Scene) -> list[Value]:
    """The best level in each stretch between joining words."""
    sentence, control = scene.sentence, scene.vocabulary.schema.control
    plain = [mention.tokens for mention in scene.mentions if mention.kind == "level"]
    stretches: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for hit in (hit for hit in scene.hits if scene.hinted or hit.tokens in plain):
        joins = sum(sentence.has(index, "and or comma contrast") for index in range(hit.start))
        for sense in (sense for sense in hit.senses if sense.column == scene.action.column.name):
            for level in sense.values:
                scores = stretches[joins if scene.hinted else hit.start]
                scores[level] += sense.strength * len(hit.tokens) / len(sense.values)
    best = [leaders(scores) for scores in stretches.values()]
    # “The e-mail” is in the name of “No e-mail” too, and does not mean it.
    best = [[level for level in levels if level != control] or levels for levels in best]
    return [levels[0] for levels in best if len(levels) == 1]


def _nothing(scene: Scene) -> Value:
    """“Nothing”, “no offer”, “don't call”."""
    if scene.action.range:
        return scene.vocabulary.schema.free_at
    return scene.action.off.values[0] if scene.action.off else scene.vocabulary.schema.control
