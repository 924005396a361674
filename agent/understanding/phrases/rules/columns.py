"""The column that a phrase names, itself or by one of its values."""

from collections import defaultdict
from itertools import product

from agent.understanding.phrases.rules.claims import read_claims
from agent.understanding.phrases.rules.scene import Scene, leaders

SIMILAR = 0.42  # cosine
BY_VALUE = 0.8
ROLES = {"after_action": 0.77, "action": 0.8, "outcome": 0.6}  # against a covariate


def find_columns(scene: Scene, phrase: str) -> list[str]:
    """Several where it is unclear, and none where it is unknown."""
    compares = any(mention.point or mention.segment for mention in scene.mentions)
    claimed = {name for claim in read_claims(scene) for name in claim.columns} if compares else ()
    if named := sorted(claimed) or _by_words(scene):
        return named
    near = scene.meaning.nearest(phrase)
    return leaders({s.column: s.strength for s in reversed(near) if s.strength > SIMILAR})


def _by_words(scene: Scene) -> list[str]:
    strengths: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for hit in (hit for hit in scene.hits if hit.size or len(scene.hinted) == 1):
        for sense, index in product(hit.senses, hit.tokens):
            held = strengths[sense.column]
            held[index] = max(held[index], sense.strength**2 * (BY_VALUE if sense.values else 1))
    weights = {name: ROLES.get(scene.profiles[name].column.role, 1) for name in strengths}
    return leaders({name: sum(held.values()) * weights[name] for name, held in strengths.items()})
