"""The order in which the rules read a message: each takes its words, the surest rule first."""

from agent.understanding.phrases.rules.numeric import echoed, read_bounds
from agent.understanding.phrases.rules.scene import Claim, Scene
from agent.understanding.phrases.rules.switches import read_blanks, read_switches
from agent.understanding.phrases.rules.unknown import read_idle_hints, read_unknown
from agent.understanding.phrases.rules.vague import read_ranks, read_vague
from agent.understanding.phrases.rules.values import read_values
from agent.understanding.phrases.table.mentions import Mention
from agent.understanding.phrases.text.bounds import find_bounds


def read_claims(scene: Scene) -> list[Claim]:
    bounds = find_bounds(scene.sentence, [m.point for m in scene.mentions if m.point])
    echoes = [bound for bound in bounds if echoed(scene, bound)]
    firm = [bound for bound in bounds if bound not in echoes]
    scene.anchors.update(index for bound in firm for index in range(bound.start, bound.end))
    scene.anchors.update(i for m in scene.mentions if _is_only_value(scene, m) for i in m.tokens)
    claims = [
        scene.claim(m.start, m.end, [[*m.segment]], True) for m in scene.mentions if m.segment
    ]
    claims += read_ranks(scene)
    claims += read_bounds(scene, firm)
    claims += read_blanks(scene)
    claims += read_values(scene)
    claims += read_switches(scene)
    exact = {column for claim in claims for column in claim.columns}
    claims += [claim for claim in read_vague(scene) if not claim.columns & exact]
    repeats = [bound for bound in echoes if echoed(scene, bound) & exact]
    scene.used.update(index for bound in repeats for index in range(bound.start, bound.end))
    claims += read_bounds(scene, echoes)
    claims += read_unknown(scene)
    claims += read_idle_hints(scene)
    return sorted(claims, key=lambda claim: claim.start)


def _is_only_value(scene: Scene, mention: Mention) -> bool:
    """“Income” may be the value “Salaried”, but it also names a number."""
    numeric = any(scene.profiles[name].range for name in scene.cues[mention.start])
    exact = bool(mention.senses) and mention.senses[0].strength == 1
    return mention.kind == "value" and mention.sure and (exact or not numeric)
