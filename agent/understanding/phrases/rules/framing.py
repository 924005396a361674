"""How much the words around a phrase suggest that it picks out rows."""

from enum import IntEnum

from agent.understanding.phrases.rules.scene import Scene
from agent.understanding.phrases.table.vocabulary import FIRM
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import lemma

LOOSE_LEADS = "preposition be not have neutral between if and or comma stop contrast"
NO_SUBJECT = "request common asking speaker we it naming"
PREDICATE = "article be pronoun filler neutral have not preposition"


class Framing(IntEnum):
    NONE = 0
    LOOSE = 1  # “on autopay”, “call students”
    CLEAR = 2  # “for …”, “who are on …”, “… customers”, or next in a list of filters


def framing(scene: Scene, start: int, end: int) -> Framing:
    sentence = scene.sentence
    before = sentence.back(start, "article exactly")
    led = sentence.has(before, "opener only except") or sentence.word(before) in ("non", "no")
    earlier = sentence.back(start, "and or comma article be have filler who not")
    goes_on = sentence.any(earlier, start, "and") and earlier in scene.used | scene.hinted
    listed = goes_on or sentence.back(start, "and or comma article") in scene.used
    if (
        led
        or listed
        or sentence.has(end, "who row only equal")
        or _is_said_of_rows(sentence, start)
        or _is_fronted(scene, end)
    ):
        return Framing.CLEAR
    last = sentence.word(end - 1)
    signs = (
        start == 0 or sentence.has(before, LOOSE_LEADS),
        lemma(last) != last and not last.endswith(("ed", "ing")),  # a plural
        sentence.has(end, "contrast") or not {start - 1, end}.isdisjoint(scene.anchors),
        scene.cue(before, scene.action.column.name) > 0,
    )
    return Framing(any(signs))


def _is_fronted(scene: Scene, end: int) -> bool:
    """In a clause that only sets the subject: “never used the app, what's the effect?”."""
    sentence, schema = scene.sentence, scene.vocabulary.schema
    comma = next((i for i in range(len(sentence)) if sentence.has(i, "comma equal stop")), -1)
    if comma < end or sentence.has(comma, "stop") or sentence.any(0, comma, NO_SUBJECT):
        return False
    acts = any(scene.cue(i, schema.action) >= FIRM for i in range(comma))
    return not acts and sentence.any(0, comma, "not nothing have relative")


def _is_said_of_rows(sentence: Sentence, start: int) -> bool:
    """“People on …”, “who don't have …”, “who pay by …”."""
    subject = start - 1
    while sentence.has(subject, PREDICATE) and not sentence.has(subject, "row they by to"):
        subject -= 1
    if sentence.has(subject, "by") and sentence.has(subject - 1, "neutral"):
        subject = sentence.back(subject, "neutral be")
    return sentence.has(subject, "who they count") or (
        sentence.has(subject, "row") and subject < start - 1
    )
