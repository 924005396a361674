"""A training message's candidates, and the truth about each."""

from collections.abc import Sequence

from agent.understanding.corpus.marked import DENIED, Example
from agent.understanding.phrases.grammar import Message
from agent.understanding.phrases.linking.candidates import Candidate
from agent.understanding.phrases.linking.denying import denial_facts
from agent.understanding.phrases.linking.grading import graded
from agent.understanding.phrases.linking.linker import hopeful
from agent.understanding.phrases.linking.matching import described
from agent.understanding.phrases.linking.terms import Hearing, Stretch, Tag
from agent.understanding.phrases.linking.trees import Case, Trees
from agent.understanding.phrases.linking.weighing import suspected, suspects, weighed
from agent.understanding.phrases.rules.opposites import opposites
from tools.conditions import Condition


class Trial:
    def __init__(
        self, message: Message, tags: Sequence[Tag], example: Example, stated: Sequence[Condition]
    ) -> None:
        self.scene = message.scene()
        self.hearing = Hearing(self.scene.sentence, tags, set())
        self.candidates = described(self.scene, self.hearing)
        spans = ((self.scene.sentence.inside(term[1:]), term.label) for term in example.terms)
        self.terms = {Stretch(at[0], at[-1] + 1): sign == DENIED for at, sign in spans if at}
        self.right = self._graded(stated)

    def _graded(self, stated: Sequence[Condition]) -> dict[Candidate, bool]:
        """The right candidates, and whether each is meant the other way round."""
        ways = []
        for one in (one for one in self.candidates if one.reading):
            signs = {sign for term, sign in self.terms.items() if term.shared(one.words)}
            # A flag can be denied by its own words, as in “childless”; a value cannot.
            for denied in signs if one.kind == "value" or not signs else (False, True):
                readings = opposites(self.scene, one.reading) if denied else [one.reading]
                ways += [(one, denied, readings[0])] * (len(readings) == 1)
        found = [(one.words, reading) for one, _, reading in ways]
        marks = graded(found, stated, self.scene.vocabulary.schema)
        return {one: denied for (one, denied, _), mark in zip(ways, marks, strict=True) if mark}

    def matches(self) -> list[Case]:
        spoken = (one for one in self.candidates if any(map(one.words.shared, self.hearing.terms)))
        return [(one.facts, one in self.right) for one in spoken]

    def denials(self) -> list[Case]:
        right = self.right.items()
        return [(denial_facts(self.scene, self.hearing, one), denied) for one, denied in right]

    def second_looks(self, matcher: Trees) -> tuple[list[Case], list[Case]]:
        """The cases for weighing, and those for suspecting."""
        heard, scored = (self.scene, self.hearing), hopeful(matcher, self.candidates)
        return (
            [(weighed(*heard, one, score, scored), one in self.right) for one, score in scored],
            [(suspected(*heard, words, scored), self._is_own(words)) for words in suspects(*heard)],
        )

    def _is_own(self, words: Stretch) -> bool:
        """Whether the words are in a term that no right candidate outside them accounts for."""
        outside = [one.words for one in self.right if not one.words.shared(words)]
        return any(term.shared(words) and not any(map(term.shared, outside)) for term in self.terms)
