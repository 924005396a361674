"""Small tree models that turn facts into chances."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple, Self

from agent.understanding.phrases.linking.candidates import Candidate
from agent.understanding.phrases.linking.matching import described
from agent.understanding.phrases.linking.naming import are_alike
from agent.understanding.phrases.linking.terms import Hearing, Stretch
from agent.understanding.phrases.linking.trees import Facts, Trees
from agent.understanding.phrases.linking.weighing import Scored, suspected, suspects, weighed
from agent.understanding.phrases.rules.scene import Scene

RIVAL = 0.7  # a rival with this share of the best one's chance is asked about
NAMED, GUESSED = 0.2, 0.6  # the chance that a name needs, in the table's words and in others
HOPELESS = -7  # log odds; such a candidate gets no second look


class Links(NamedTuple):
    candidates: dict[Candidate, float]  # likeliest first
    suspects: dict[Stretch, float]  # each with its chance of stating a condition


@dataclass(frozen=True)
class Linker:
    matching: Trees  # if the words state a condition, is it this one?
    weighing: Trees  # does the message state this condition?
    suspecting: Trees  # do these words state any?
    denying: Trees  # is it meant the other way round?
    naming: Trees  # does this phrase name this column, or this action?

    def link(self, scene: Scene, hearing: Hearing) -> Links:
        scored = hopeful(self.matching, described(scene, hearing))
        stated = self.weighing.chances([weighed(scene, hearing, *one, scored) for one in scored])
        chances = zip((one for one, _ in scored), stated, strict=True)
        stretches = suspects(scene, hearing)
        real = self.suspecting.chances([suspected(scene, hearing, s, scored) for s in stretches])
        ranked = dict(sorted(chances, key=lambda pair: -pair[1]))
        return Links(ranked, dict(zip(stretches, real, strict=True)))

    def named(self, options: dict[str, Facts]) -> list[str]:
        """One of the options, several if it is unclear, or none if the phrase is unknown."""
        chances = dict(zip(options, self.naming.chances([*options.values()]), strict=True))
        ranked = sorted(chances, key=lambda name: -chances[name])
        worded = ranked and options[ranked[0]]["explained"] + options[ranked[0]]["by_values"]
        if not ranked or chances[ranked[0]] < (NAMED if worded else GUESSED):
            return []
        best, least = options[ranked[0]], RIVAL * chances[ranked[0]]
        return [name for name in ranked if chances[name] > least or are_alike(best, options[name])]

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(Trees.load(folder / f"{part.name}.npz") for part in fields(cls)))

    def save(self, folder: Path) -> None:
        for name, trees in vars(self).items():
            trees.save(folder / f"{name}.npz")


def hopeful(matching: Trees, found: Sequence[Candidate]) -> Scored:
    scored = zip(found, matching.odds([one.facts for one in found]), strict=True)
    return [(one, odds) for one, odds in scored if odds > HOPELESS or not one.reading]
