"""Phrases that can mean only one thing: a remembered name, “income is blank”, “the top decile”."""

import re
from collections.abc import Iterator

from agent.understanding.phrases.rules.scene import Claim, Scene
from tools.conditions import Condition

FIRST_IS_BEST = re.compile(r"\b1\W+(is |being )?(the )?(highest|best|top)")


def exact_claims(scene: Scene) -> list[Claim]:
    segments = [Claim(m.start, m.end, [[*m.segment]]) for m in scene.mentions if m.segment]
    return [*segments, *_ranks(scene), *_blanks(scene)]


def _ranks(scene: Scene) -> Iterator[Claim]:
    """On a short scale, “the top two deciles” is exact."""
    sentence = scene.sentence
    for start in (index for index in range(len(sentence)) if sentence.has(index, "top bottom")):
        count = sentence.number(start + 1)
        noun = start + 1 + (count is not None)
        for name in scene.cues[noun] if sentence.has(noun, "rank") else ():
            column, scale = scene.profiles[name].column, scene.profiles[name].range
            if scale and column.visible and column.whole and scale.high <= 10:
                reverse = bool(FIRST_IS_BEST.search(column.description))
                upward, steps = sentence.has(start, "top") != reverse, (count or 1) - 1
                cut = scale.high - steps if upward else scale.low + steps
                condition = Condition(column=name, op=">=" if upward else "<=", value=cut)
                yield Claim(start, noun + 1, [[condition]])
                break


def _blanks(scene: Scene) -> Iterator[Claim]:
    sentence = scene.sentence
    for mention in (mention for mention in scene.mentions if mention.kind == "column"):
        before = sentence.back(mention.start, "article")
        beside = (before, sentence.ahead(mention.end, "be equal not"))
        at = next((index for index in beside if sentence.has(index, "blank")), None)
        column = scene.profiles[mention.columns[0]].column
        if at is not None and column.has_blanks and column.visible:
            blank = Condition(column=column.name, op="in", value=[], or_blank=True)
            yield Claim(sentence.first(at), sentence.past(at), [[blank]])
