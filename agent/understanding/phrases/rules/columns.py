"""The column that a phrase names in the table's own words, itself or by one of its values."""

from collections import defaultdict
from itertools import product

from agent.understanding.phrases.rules.scene import Scene, leaders
from agent.understanding.phrases.table.vocabulary import WHOLE

BY_VALUE = 0.8
ROLES = {"after_action": 0.45, "action": 0.7, "outcome": 0.45}  # against a covariate


def find_columns(scene: Scene) -> list[str]:
    """Those that account best for the most words."""
    strengths: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for hit in scene.hits:
        faint = scene.sentence.all(hit.start, hit.end, "row") or not (
            hit.size or len(hit.tokens) > 1
        )
        for sense, index in product(hit.senses, hit.tokens):
            if sense.strength == WHOLE or not faint:
                held = strengths[sense.column]
                held[index] = max(
                    held[index], sense.strength**2 * (BY_VALUE if sense.values else 1)
                )
    scores = {
        name: sum(held.values()) * len(held) * ROLES.get(scene.profiles[name].column.role, 1)
        for name, held in strengths.items()
    }
    best = leaders(scores)
    exact = [
        name for name in best if min(strengths[name].values()) == WHOLE and scene.prior(name) == 1
    ]
    return exact or best
