"""Filters that name a column alone: “with a mortgage”, “no tickets”, “income is blank”."""

from collections.abc import Iterator
from dataclasses import replace

from agent.understanding.phrases.rules.framing import Framing, framing
from agent.understanding.phrases.rules.scene import Claim, Scene
from agent.understanding.phrases.table.mentions import Mention
from agent.understanding.phrases.table.vocabulary import FIRM, PART, Sense
from tools.conditions import Condition


def read_switches(scene: Scene) -> Iterator[Claim]:
    for mention in sorted(scene.mentions, key=lambda each: (not each.sure, -len(each.tokens))):
        senses = _likeliest(scene, mention) if scene.is_free(mention.start, mention.end) else []
        if switched := [sense for sense in senses if _is_switched(scene, mention, sense)]:
            yield _claim(scene, mention, switched)


def _likeliest(scene: Scene, mention: Mention) -> list[Sense]:
    senses = {sense.column: sense for sense in mention.senses if not sense.values}
    direct = {name: sense for name, sense in senses.items() if sense.state is not False}
    if any(sense.strength >= FIRM for sense in direct.values()):
        senses = direct  # “women's” is a column of its own before it is “not men's”
    strengths = {name: sense.strength for name, sense in senses.items()}
    best = scene.likeliest(mention.start, mention.end, strengths)
    if scene.is_hinted(mention.start, mention.end) or all(map(scene.can_filter, best)):
        return [senses[name] for name in best if scene.can_filter(name)]
    return []


def _is_switched(scene: Scene, mention: Mention, sense: Sense) -> bool:
    sentence, start, end = scene.sentence, mention.start, mention.end
    profile = scene.profiles[sense.column]
    firm = sense.strength >= FIRM and (mention.sure or not sentence.has(start, "row neutral"))
    distinct = (
        firm
        or sentence.has(end, "nothing")
        or (sense.state is not None and not profile.is_flag)
        or any(map(sentence.is_telling, mention.tokens))
    )
    distinct = distinct or (
        scene.is_hinted(start, end) and (end - start > 1 or sentence.has(start - 1, "not"))
    )
    topical = mention.literal and sentence.tokens[start].key in scene.vocabulary.topic
    if sense.strength < PART and start - 1 in scene.used and (topical or scene.cues[start - 1]):
        return False  # the noun of another filter: “late payments”, “overseas students”
    if profile.on is None or not distinct or profile.counts_back:
        return False
    if not profile.is_flag and sense.state is None:
        return _is_had(scene, start, end)
    if scene.is_hinted(start, end):
        return True
    if mention.kind in ("level", "action"):
        return False
    if sentence.any(*sentence.clause(start), "naming") or sentence.has(start - 1, "by"):
        return sentence.has(start - 1, "for") or sentence.has(start - 2, "row")
    adjective = not mention.literal or sentence.word(start - 1) == "the"
    if sentence.tokens[start].guessed or (
        adjective and sentence.has(end, "common request setting variant")
    ):
        return False  # “the new policy”
    own = mention.literal or end - start > 1 or sentence.word(start).endswith("s")
    unique = mention.literal and len(mention.senses) == 1 and sentence.word(start - 1) == "the"
    plain = (
        (mention.sure or (unique and sentence.has(start - 2, "to in on")))
        and own
        and scene.prior(sense.column) == 1
        and not sentence.has(start - 1, "of be")
    )
    return framing(scene, start, end) >= (Framing.LOOSE if plain else Framing.CLEAR)


def _is_had(scene: Scene, start: int, end: int) -> bool:
    """Whether a count or a kind is spoken of as there or not: “no tickets”, “with internet”."""
    sentence, hinted = scene.sentence, scene.is_hinted(start, end)
    before = sentence.back(start, "article be pronoun filler on neutral")
    if sentence.has(before, "high low") or sentence.any(start, end + 1, "high low"):
        return False
    if not hinted and framing(scene, start, end) < Framing.CLEAR:
        return False
    if sentence.has(before, "not") or sentence.has(end, "zero"):
        return True
    if hinted:
        passive = sentence.has(start - 1, "be") and sentence.word(start).endswith("ed")
        return (
            passive
            or sentence.has(before, "have relative be row")
            or sentence.has(start - 1, "any")
        )
    return sentence.has(before, "have")


def _claim(scene: Scene, mention: Mention, senses: list[Sense]) -> Claim:
    profiles = scene.profiles
    states = [profiles[s.column].off if s.state is False else profiles[s.column].on for s in senses]
    plain = framing(scene, mention.start, mention.end) == Framing.CLEAR
    claim = scene.claim(mention.start, mention.end, [[state] for state in states if state], plain)
    answer = scene.sentence.ahead(claim.end, "flag be equal")
    if scene.sentence.has(answer, "yes"):
        scene.used.add(answer)
        return replace(claim, end=answer + 1)
    return claim


def read_blanks(scene: Scene) -> Iterator[Claim]:
    sentence = scene.sentence
    for mention in scene.mentions:
        beside = (
            sentence.back(mention.start, "article"),
            sentence.ahead(mention.end, "be equal not"),
        )
        at = next((index for index in beside if sentence.has(index, "blank")), None)
        if at is None or mention.kind != "column" or not scene.is_free(mention.start, mention.end):
            continue
        column = scene.profiles[mention.columns[0]].column
        if column.has_blanks and column.visible:
            blank = Condition(column=column.name, op="in", value=[], or_blank=True)
            start, end = min(sentence.first(at), mention.start), max(sentence.past(at), mention.end)
            yield scene.claim(start, end, [[blank]], plain=True)
            scene.used -= {index for index in range(mention.end, at) if sentence.has(index, "not")}
