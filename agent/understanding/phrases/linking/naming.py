"""What speaks for a phrase naming each column, or each value of the action."""

from collections.abc import Collection, Sequence

from agent.understanding.phrases.linking import matching
from agent.understanding.phrases.linking.trees import Facts, leads
from agent.understanding.phrases.rules.columns import find_columns
from agent.understanding.phrases.rules.scene import Scene

CLOSE = 0.2
RISING = f"{matching.FITS} by_words by_values nearest_value"


def column_facts(scene: Scene, among: Collection[str]) -> dict[str, Facts]:
    """The phrase is the scene's hinted tokens: a name, or values set against each other."""
    tokens = sorted(scene.hinted)
    (likeness,) = scene.likeness([(tokens[0], tokens[-1] + 1)])
    worded = find_columns(scene)
    nearest = dict.fromkeys(scene.profiles, 0.0)
    for (name, value), cosines in likeness.items():
        nearest[name] = max(nearest[name], cosines[0] * (value is not None))
    found = {}
    for name in (name for name in scene.profiles if name in among):
        each = scene.profiles[name]
        valued = {
            i
            for hit in scene.hits
            for i in hit.tokens
            for s in hit.senses
            if s.column == name and s.values
        }
        found[name] = matching.fit(scene, tokens, name, [], likeness) | {
            "by_words": (name in worded) / max(len(worded), 1),
            "by_values": len(valued) / len(tokens),
            "nearest_value": nearest[name],
            "covariate": each.column.role == "covariate",
            "number": each.column.type == "number",
            "date": each.column.type == "date",
            "flag": each.is_flag,
            "counts": any(mention.point for mention in scene.mentions),
            "vague": any(scene.sentence.has(index, "high low") for index in tokens),
        }
    return _compared(found)


def level_facts(scene: Scene) -> dict[str, Facts]:
    tokens, action = sorted(scene.hinted), scene.action.column
    (likeness,) = scene.likeness([(tokens[0], tokens[-1] + 1)])
    found = {}
    for level in action.levels:
        senses = [(hit, s) for hit in scene.hits for s in hit.senses if s.column == action.name]
        shares = [
            s.strength * len(hit.tokens) / len(s.values) for hit, s in senses if level in s.values
        ]
        found[level] = matching.fit(scene, tokens, action.name, [level], likeness) | {
            "by_values": sum(shares),
            "control": level == scene.vocabulary.schema.control,
            "levels": len(action.levels),
        }
    return _compared(found)


def are_alike(one: Facts, other: Facts) -> bool:
    """Whether the words name both in full, and their meaning favours neither."""
    named = one["explained"] == other["explained"] and not one["unexplained"] + other["unexplained"]
    return named and one["explained"] > 0 and abs(one["cosine"] - other["cosine"]) < CLOSE


def _compared(found: dict[str, Facts]) -> dict[str, Facts]:
    # Only the best two can be anyone's best rival.
    names: Sequence[str] = RISING.split()
    best = {
        key for name in names for key in sorted(found, key=lambda key: found[key].get(name, 0))[-2:]
    }
    return {
        key: facts | leads(facts, [found[other] for other in best - {key}], names)
        for key, facts in found.items()
    }
