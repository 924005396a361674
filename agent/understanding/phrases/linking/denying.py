"""What speaks for a condition being meant the other way round: “not”, “except”, “-free”."""

from typing import get_args

from agent.understanding.phrases.linking.candidates import Candidate, Kind
from agent.understanding.phrases.linking.terms import Hearing
from agent.understanding.phrases.linking.trees import Facts
from agent.understanding.phrases.rules.scene import Scene
from agent.understanding.phrases.text.tokens import fold

RISING = "heard answered_no nothing aside"


def denial_facts(scene: Scene, hearing: Hearing, one: Candidate) -> Facts:
    sentence, words = scene.sentence, one.words
    each, switch = scene.profiles[one.column], one.kind in ("flag", "had")
    guessed = one.strength == 0  # by meaning, so its words are the whole term
    after = sentence.ahead(max(words.end, one.term.end), "row be")
    inner = [index for index in words.tokens if sentence.has(index, "not nothing zero")]
    said = [fold(str(value)) for condition in one.reading for value in condition.values]
    before = sentence.back(one.term.start, "article preposition row")
    facts: Facts = {
        "heard": hearing.denial(words),
        "kind": get_args(Kind).index(one.kind),
        "guessed": guessed,
        "state": one.facts.get("state", 0),
        "name_denies": switch and each.denies,
        "value_denies": any(value.startswith(("no", "un")) for value in said),
        "inner": bool(inner),
        "affixed": any(_is_privative(sentence.word(index)) for index in one.term.tokens),
        "cosine": one.facts.get("cosine", 1) if switch else 1,
        "answered_no": _is_answered_no(scene, one) or sentence.has(words.end, "zero"),
        "nothing": switch and sentence.any(one.term.start - 1, one.term.end, "nothing"),
        "aside": sentence.has(after, "left_out") or sentence.word(after) == "out",
        "lapsed": _is_lapsed(scene, one),
        "in_span": sentence.has(words.start - 1, "in opener"),
        "after_or": sentence.has(before, "or"),
        "after_and": sentence.has(before, "and"),
        "after_comma": sentence.has(before, "comma"),
    }
    for kinds in ("not", "except cut", "but"):
        found = _nearest(scene, hearing, words.start, kinds)
        facts |= {f"{kinds.split()[0]}_{name}": fact for name, fact in found.items()}
    return facts


def _is_answered_no(scene: Scene, one: Candidate) -> bool:
    """“Loan = no”, “alerts turned off”."""
    sentence = scene.sentence
    answer = sentence.ahead(one.words.end, "flag be equal toggled")
    closes = answer + 1 == len(sentence) or sentence.has(answer + 1, "and or comma stop only")
    return one.kind == "flag" and sentence.has(answer, "no") and closes


def plain_denial(scene: Scene, one: Candidate) -> bool | None:
    """Whether it is denied, where the words leave nothing to judge."""
    sentence, start = scene.sentence, one.term.start
    if _is_answered_no(scene, one):
        return True
    counted = scene.profiles[one.column].unit != "date" and _is_lapsed(scene, one)
    if counted and sentence.word(one.words.start - 1) in ("in", "for"):
        before = range(max(start - 4, 0), one.words.start)
        if any(sentence.has(index, "not") for index in before):
            return False  # in “no order for over a year”, the “no” is what the column counts
    lead = sentence.back(start, "article preposition row")
    ends = sentence.ahead(one.term.end, "row stop") >= len(sentence)
    commands = sentence.has(lead, "except cut") and sentence.first(lead) == 0 and ends
    return True if commands and not sentence.any(lead + 1, len(sentence), "not") else None


def _is_lapsed(scene: Scene, one: Candidate) -> bool:
    return scene.profiles[one.column].counts_back and one.reading[0].op[0] == ">"


def _nearest(scene: Scene, hearing: Hearing, start: int, kinds: str) -> Facts:
    """What stands between the words and the last word of these kinds in their sentence."""
    sentence = scene.sentence
    at = next((i for i in reversed(range(start)) if sentence.has(i, f"{kinds} stop")), -1)
    if not sentence.has(at, kinds) or at in scene.closed:
        return {"gap": 99}
    between = range(at + 1, start)
    terms = [term for term in hearing.terms if at < term.end <= start]
    spoken = {index for term in terms for index in term.tokens}
    loose = [index for index in between if index not in spoken and not sentence.is_function(index)]
    return {
        "gap": sum(not sentence.has(index, "row neutral kind") for index in loose),
        "distance": len(between),
        "terms": len(terms),
        "commas": sum(sentence.has(index, "comma") for index in between),
        "turns": sentence.any(at + 1, start, "but only for who"),
        "of_us": sentence.has(sentence.back(sentence.first(at), "be have filler"), "we it"),
        "filters": hearing.filters[at],
        "firm": not sentence.has(at, "cut"),
    }


def _is_privative(word: str) -> bool:
    return len(word) > 5 and (word.endswith("less") or word.startswith(("un", "non", "dis")))
