"""The order in which the rules read a message."""

from agent.understanding.phrases import doubts, named, numeric
from agent.understanding.phrases.bounds import find_bounds
from agent.understanding.phrases.scene import Claim, Scene


def read_claims(scene: Scene) -> list[Claim]:
    """Each rule takes its words in turn, the surest rule first."""
    bounds = find_bounds(scene.sentence, [m.point for m in scene.mentions if m.point])
    echoes = [bound for bound in bounds if numeric.is_echo(scene, bound)]
    firm = [bound for bound in bounds if bound not in echoes]
    values = [m for m in scene.mentions if m.kind == "value" and m.sure]
    scene.anchors.update(i for each in firm for i in range(each.start, each.end))
    scene.anchors.update(i for each in values for i in range(each.start, each.end))
    claims = [*named.read_segments(scene)]
    claims += numeric.read_bounds(scene, firm)
    claims += named.read_values(scene)
    claims += named.read_switches(scene)
    exact = {column for claim in claims for column in claim.columns}
    claims += [claim for claim in doubts.read_vague(scene) if not claim.columns & exact]
    claims += numeric.read_bounds(scene, echoes)
    claims += doubts.read_unknown(scene)
    claims += doubts.read_idle_hints(scene)
    return sorted(claims, key=lambda claim: claim.start)
