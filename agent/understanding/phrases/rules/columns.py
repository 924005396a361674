"""The column that a phrase names, itself or by one of its values."""

from collections import defaultdict
from itertools import product

from agent.understanding.phrases.rules.claims import read_claims
from agent.understanding.phrases.rules.scene import Scene, leaders
from agent.understanding.phrases.table.vocabulary import WHOLE

SAME, SIMILAR = 0.48, 0.4  # cosines: to use, and to offer
BY_VALUE = 0.8
ROLES = {"after_action": 0.45, "action": 0.7, "outcome": 0.45}  # against a covariate


def find_columns(scene: Scene, phrase: str) -> list[str]:
    """Several where it is unclear, and none where it is unknown."""
    compares = any(mention.point or mention.segment for mention in scene.mentions)
    claimed = {name for claim in read_claims(scene) for name in claim.columns} if compares else ()
    if named := sorted(claimed) or _by_words(scene):
        return named
    cosines = {sense.column: sense.strength for sense in reversed(scene.meaning.nearest(phrase))}
    best = leaders({name: cosine for name, cosine in cosines.items() if cosine > SIMILAR})
    return best if len(best) > 1 or max(cosines.values(), default=0) > SAME else []


def _by_words(scene: Scene) -> list[str]:
    """The column that accounts best for the most words."""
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
