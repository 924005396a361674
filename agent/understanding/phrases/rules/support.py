"""Whether words that could be a value are meant as one."""

from agent.understanding.phrases.rules.framing import Framing, framing
from agent.understanding.phrases.rules.scene import Scene
from agent.understanding.phrases.table.mentions import Mention
from agent.understanding.phrases.table.vocabulary import (
    DESCRIPTION_PART,
    FIRM,
    PART,
    SYNONYM,
    WHOLE,
    Sense,
)
from agent.understanding.phrases.text.bounds import COMPARISON
from agent.understanding.phrases.text.sentence import Sentence
from agent.understanding.phrases.text.tokens import is_english

NEVER = max(Framing) + 1


def is_meant(scene: Scene, mention: Mention, sense: Sense) -> bool:
    """The less telling the words, the more support they need."""
    sentence, start, end = scene.sentence, mention.start, mention.end
    hinted, before = scene.is_hinted(start, end), sentence.back(start, "be equal not article of")
    cue = max(scene.cue(before, sense.column), scene.cue(end, sense.column))
    topical = sentence.tokens[start].key in scene.vocabulary.topic and not mention.sure
    telling = any(
        sentence.is_telling(i) and not sentence.has(i, "high low") for i in mention.tokens
    )
    if is_small(sentence, mention):
        return mention.sure or cue >= DESCRIPTION_PART * SYNONYM  # “grade A”, “the Plus plan”
    if topical or sentence.all(start, end, "row"):
        return sense.strength == WHOLE and (hinted or cue > 0)
    if sentence.word(start - 1) == "whose" and scene.cues[start]:  # a column's name follows that
        return False
    if sense.strength < FIRM and not (telling or mention.sure):
        led = sentence.has(start - 1, "preposition") and scene.cue(start - 2, sense.column)
        heads = cue > 0 or bool(led) or (hinted and sentence.has(end, "row kind"))
        return cue >= FIRM or (heads and sense.strength >= PART)
    if hinted or (cue >= DESCRIPTION_PART and not sentence.has(start - 1, "which")):
        return True
    needed = _needed(scene, mention, telling)
    return mention.kind == "value" and framing(scene, start, end) >= needed


def is_small(sentence: Sentence, mention: Mention) -> bool:
    return all(sentence.is_function(i) or len(sentence.word(i)) == 1 for i in mention.tokens)


def _needed(scene: Scene, mention: Mention, telling: bool) -> int:
    """The framing that a value needs when no tagger vouches for it."""
    sentence, start, end = scene.sentence, mention.start, mention.end
    priced = sentence.has(start - 1, "one") and sentence.number(end) is not None
    if priced or sentence.has(end, "speaks object currency") or _modifies(scene, mention):
        return NEVER  # “Finance wants”, “email me”, “a flat £75”, “an executive report”
    spelt = mention.literal and (sentence.is_capitalised(start) or sentence.has(end, "kind"))
    is_month = sentence.has(start, "may") and sentence.has(start - 1, f"preposition {COMPARISON}")
    if spelt or is_month:
        return Framing.NONE
    if not mention.sure:
        return Framing.LOOSE if telling and mention.literal else Framing.CLEAR
    shared = any(not scene.can_filter(sense.column) for sense in mention.senses)
    adjective = sentence.all(start, end, "high low")  # “the old way against the new”
    if sentence.word(start) == "not" or adjective or (shared and not mention.literal):
        return Framing.CLEAR
    rare = end - start > 1 or not is_english(sentence.word(start)) or sentence.has(start, "telling")
    return Framing.NONE if rare else Framing.LOOSE


def _modifies(scene: Scene, mention: Mention) -> bool:
    """Whether the word is rather an adjective of what is asked for, or a verb."""
    sentence, end, word = scene.sentence, mention.end, scene.sentence.word(mention.end - 1)
    if not mention.literal and sentence.has(mention.start - 1, "which we they modal"):
        return True
    if word.endswith(("s", "men")) or (sentence.has(end, "row kind") and mention.literal):
        return False
    if mention.sure and mention.literal:
        return sentence.has(mention.start - 1, "one") and sentence.has(end, "common request")
    noun = (
        sentence.has(end, "common request setting")
        or scene.cue(end, scene.action.column.name) >= PART
    )
    return word.endswith("ing") or (
        noun and sentence.has(mention.start - 1, "article") and not sentence.has(end, "row")
    )
