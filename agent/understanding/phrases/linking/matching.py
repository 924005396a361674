"""If some words state a condition, what speaks for each candidate being the one."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import get_args

from rapidfuzz import fuzz

from agent.understanding.phrases.linking.candidates import Candidate, Kind, by_meaning, by_words
from agent.understanding.phrases.linking.terms import Hearing, Stretch
from agent.understanding.phrases.linking.trees import Facts, leads
from agent.understanding.phrases.rules.scene import Scene
from agent.understanding.phrases.table.meaning import Likeness, shortens

FITS = (
    "explained naming header_cosine about_cosine value_cosine both_cosine cosine shortens spelling"
)
RISING = f"{FITS} score strength evidence implied fit named"
SMALL = "be of equal not article preposition"


def described(scene: Scene, hearing: Hearing) -> list[Candidate]:
    found = by_words(scene, hearing)
    terms = list(dict.fromkeys([*hearing.terms, *(one.term for one in found)]))
    likeness = dict(zip(terms, scene.likeness([(t.start, t.end) for t in terms]), strict=True))
    for term in hearing.terms:
        near = [one for one in found if one.words.shared(term)]
        known = {pair for one in near for pair in _pairs(one)}
        meant = by_meaning(scene, term, likeness[term])
        found += [one for one in meant if known.isdisjoint(_pairs(one))]
    found = [replace(one, facts=one.facts | _own(scene, one, likeness[one.term])) for one in found]
    return [replace(one, facts=one.facts | _against(one, found)) for one in found]


def _pairs(one: Candidate) -> list[tuple[str, object]]:
    values = [value for condition in one.reading for value in condition.values]
    return [(one.column, value if one.kind == "value" else one.kind) for value in values]


def of_words(scene: Scene, words: Stretch) -> Facts:
    """What sort of words they are, whatever they name."""
    sentence, tokens = scene.sentence, words.tokens
    return {
        "length": len(tokens),
        "content": sum(not sentence.is_function(index) for index in tokens),
        "telling": sum(map(sentence.is_telling, tokens)),
        "capital": any(map(sentence.is_capitalised, tokens)),
        "topical": fmean(sentence.tokens[index].key in scene.vocabulary.topic for index in tokens),
        "row_word": sentence.all(words.start, words.end, "row"),
        "before_row": sentence.has(words.end, "row"),
        "led": sentence.has(sentence.back(words.start, "article"), "opener only except"),
    }


def fit(
    scene: Scene, tokens: Sequence[int], column: str, values: Sequence[str], likeness: Likeness
) -> Facts:
    """How well a column, or some of its values, accounts for these tokens."""
    sentence = scene.sentence
    words = [sentence.word(index) for index in tokens]
    content = [index for index in tokens if not sentence.is_function(index)] or tokens
    explained = {index: scene.cue(index, column) for index in content}
    naming = sum(explained.values())
    for hit in scene.hits if values else ():
        senses = (s for s in hit.senses if s.column == column and set(values) & set(s.values))
        strength = max((sense.strength for sense in senses), default=0)
        explained |= {i: max(explained[i], strength) for i in hit.tokens if i in explained}
    header, about = likeness[column, None]
    names = values or [column]
    facts = {
        "term_length": len(content),
        "explained": fmean(explained.values()),
        "unexplained": sum(sentence.is_telling(i) and not explained[i] for i in content),
        "naming": naming,
        "header_cosine": header,
        "about_cosine": about,
        "cosine": max(header, about),
        "shortens": max(shortens(name, words) for name in names),
        "name_length": min(map(len, names)),
        "spelling": max(fuzz.partial_ratio(name.casefold(), " ".join(words)) for name in names),
    }
    if close := [likeness[column, value] for value in values if (column, value) in likeness]:
        alone, both = map(fmean, zip(*close, strict=True))
        facts |= {"value_cosine": alone, "both_cosine": both, "cosine": max(alone, both)}
    return facts


def _own(scene: Scene, one: Candidate, likeness: Likeness) -> Facts:
    sentence, each, words, term = scene.sentence, scene.profiles[one.column], one.words, one.term
    values = [str(value) for condition in one.reading for value in condition.values]
    facts = fit(scene, term.tokens, one.column, values * (one.kind == "value"), likeness)
    if one.kind == "bound":  # it accounts for its own words, whichever the column
        own = sum(not sentence.is_function(index) for index in words.tokens)
        facts["explained"] = min(1, facts["explained"] + own / facts["term_length"])
    return (
        facts
        | of_words(scene, words)
        | {
            "kind": get_args(Kind).index(one.kind),
            "later": each.column.role == "after_action",
            "counts_back": each.counts_back,
            "banded": bool(each.bands),
            "levels": len(each.column.levels),
            "values": len(values),
            "evidence": scene.evidence(words.start, words.end, own=0)[one.column],
            "cue_before": scene.cue(sentence.back(words.start, SMALL), one.column),
            "cue_after": scene.cue(words.end, one.column),
            "term_share": len(words.tokens) / len(term.tokens),
            "term_numbers": sum(bool(m.point) for m in scene.mentions if m.start in term.tokens),
            "term_vague": sentence.any(term.start, term.end, "high low"),
        }
    )


def _against(one: Candidate, found: list[Candidate]) -> Facts:
    def best(name: str, among: list[Candidate]) -> float:
        return max((other.facts.get(name, 0) for other in among), default=0)

    rivals = [other for other in found if other.rivals(one)]
    alike = [other.facts for other in rivals if other.kind == one.kind and other.words == one.words]
    own = [other for other in found if other.column == one.column and other.kind != one.kind]
    listed = [o for o in found if o.column == one.column and not o.words.shared(one.words)]
    return {
        **leads(one.facts, [other.facts for other in rivals], [*RISING.split(), "size"]),
        **{
            f"like_{name}": lead
            for name, lead in leads(one.facts, alike, ["score", "cosine"]).items()
        },
        **{f"rival_{k}": best("score", [o for o in rivals if o.kind == k]) for k in get_args(Kind)},
        "own_rival": best("score", [other for other in own if other.rivals(one)]),
        "listed": best("score", [other for other in listed if other.kind == "value"]),
    }
