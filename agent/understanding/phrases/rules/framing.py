"""How much the words around a phrase suggest that it picks out rows."""

from enum import IntEnum

from agent.understanding.phrases.rules.scene import Scene
from agent.understanding.phrases.text.tokens import lemma

SMALL = "article be pronoun filler neutral"


class Framing(IntEnum):
    NONE = 0
    LOOSE = 1  # “on autopay”, “call students”
    CLEAR = 2  # “for …”, “who are on …”, “… customers”, or next in a list of filters


def framing(scene: Scene, start: int, end: int) -> Framing:
    sentence = scene.sentence
    if _is_clear(scene, start, end):
        return Framing.CLEAR
    before = sentence.back(start, "article")
    led = start == 0 or sentence.has(
        before, "preposition be not have neutral between if and or comma stop contrast"
    )
    last = sentence.word(end - 1)
    plural = lemma(last) != last and not last.endswith(("ed", "ing"))
    beside = sentence.has(end, "contrast") or not {start - 1, end}.isdisjoint(scene.anchors)

    acted_on = scene.cue(before, scene.action.column.name) > 0
    return Framing(any((led, plural, beside, acted_on)))


def _is_clear(scene: Scene, start: int, end: int) -> bool:
    sentence = scene.sentence
    before = sentence.back(start, "article exactly")
    if (
        sentence.has(before, "opener only except")
        or sentence.has(end, "who")
        or sentence.word(before) in ("non", "no")
    ):
        return True
    if (
        sentence.has(end, "row only equal")
        or sentence.back(start, "and or comma article") in scene.used
    ):
        return True
    subject = start - 1
    while sentence.has(subject, f"{SMALL} have not preposition") and not sentence.has(
        subject, "row they by to"
    ):
        subject -= 1
    if sentence.has(subject, "by"):
        subject = (
            sentence.back(subject, "neutral be") if sentence.has(subject - 1, "neutral") else -1
        )  # “who pay by”
    return sentence.has(subject, "who they count") or (
        sentence.has(subject, "row") and subject < start - 1
    )
