"""The second look: candidates against their rivals' scores, and against what the router heard."""

from collections.abc import Sequence

from agent.understanding.phrases.linking.candidates import Candidate
from agent.understanding.phrases.linking.matching import of_words
from agent.understanding.phrases.linking.terms import Hearing, Stretch
from agent.understanding.phrases.linking.trees import Facts
from agent.understanding.phrases.rules.scene import Scene

Scored = Sequence[tuple[Candidate, float]]

NONE = -12  # the score of a rival that is not there
RISING = "score inside inside_most term_inside filters"
NEARBY = 4  # tokens
CARRIED = (
    "kind strength mention literal compares has_unit named over_action over_outcome over_column "
    "explained term_share action_score shortens"
)


def weighed(scene: Scene, hearing: Hearing, one: Candidate, score: float, scored: Scored) -> Facts:
    others = [pair for pair in scored if pair[0] is not one]
    crossing = [pair for pair in others if pair[0].words.shared(one.words)]
    beside = [
        pair for pair in others if pair[0].rivals(one) and not pair[0].words.shared(one.words)
    ]
    apart = [pair for pair in others if not pair[0].rivals(one) and pair[0].column == one.column]
    return (
        {name: one.facts[name] for name in CARRIED.split() if name in one.facts}
        | _heard(scene, hearing, one.words)
        | {
            "score": score,
            "lead": score - _best(crossing),
            "term_lead": score - _best(beside),
            "same_column": _best([pair for pair in apart if pair[0].kind == one.kind]),
            "same_column_otherwise": _best([pair for pair in apart if pair[0].kind != one.kind]),
            "term_inside": hearing.inside[one.term.tokens].max(),
        }
    )


def suspects(scene: Scene, hearing: Hearing) -> list[Stretch]:
    """Words that may state a condition, whether or not the table knows them."""
    sentence = scene.sentence
    heard = {index for term in hearing.terms for index in term.tokens}
    faint = (hearing.inside > 0.03) | (hearing.filters > 0.3)
    loose = (index for index in range(len(sentence)) if faint[index] and index not in heard)
    plain = [Stretch(m.start, m.end) for m in scene.mentions if m.sure and m.kind != "column"]
    inner = [words for words in plain if heard.issuperset(words.tokens)]
    found = [
        *hearing.terms,
        *inner,
        *(Stretch(i, i + 1) for i in loose if not sentence.is_function(i)),
    ]
    return list(dict.fromkeys(found))


def suspected(scene: Scene, hearing: Hearing, words: Stretch, scored: Scored) -> Facts:
    """Whether they are a condition of their own, or only round off the one beside them."""
    sentence = scene.sentence
    outside = [pair for pair in scored if not pair[0].words.shared(words)]
    before = [pair for pair in outside if 0 <= words.start - pair[0].words.end < NEARBY]
    after = [pair for pair in outside if 0 <= pair[0].words.start - words.end < NEARBY]
    likely = {one.column for one, score in before + after if score > 0}
    near = (
        scene.likeness([(words.start, words.end)])[0] if likely and words in hearing.terms else {}
    )
    named = [
        mention for mention in scene.mentions if Stretch(mention.start, mention.end).shared(words)
    ]
    return _heard(scene, hearing, words) | {
        "score": _best([pair for pair in scored if pair[0].words.shared(words)]),
        "before": _best(before),
        "after": _best(after),
        "touching": _best(
            [
                p
                for p in before + after
                if p[0].words.end == words.start or p[0].words.start == words.end
            ]
        ),
        "elsewhere": _best(outside),
        "names_neighbour": max(
            (scene.cue(i, name) for i in words.tokens for name in likely), default=0
        ),
        "like_neighbour": max((max(near[name, None]) for name in likely if near), default=0),
        "whole_term": words in hearing.terms,
        "listed": sentence.has(words.start - 1, "and or") or sentence.has(words.end, "and or"),
        "before_comma": sentence.has(words.end, "comma equal") or "(" in sentence.gap(words.end),
        "vague": sentence.any(words.start, words.end, "high low"),
        "number": any(mention.point for mention in named),
        "names_action": any(mention.kind in ("action", "level") for mention in named),
        "names_outcome": any(mention.kind == "outcome" for mention in named),
    }


def _heard(scene: Scene, hearing: Hearing, words: Stretch) -> Facts:
    tokens = words.tokens
    return of_words(scene, words) | {
        "inside": hearing.inside[tokens].mean(),
        "inside_most": hearing.inside[tokens].max(),
        "opens": hearing.opens[words.start],
        "filters": hearing.filters[tokens].mean(),
        "plain": hearing.plain[tokens].mean(),
    }


def _best(scored: Scored) -> float:
    return max((score for _, score in scored), default=NONE)
