"""Filters that name what they want: values, yes/no columns, blanks and remembered segments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.understanding.phrases.bounds import COMPARISONS, comparison
from agent.understanding.phrases.lexicon import thesaurus
from agent.understanding.phrases.mentions import Mention
from agent.understanding.phrases.profiles import meanings_in
from agent.understanding.phrases.scene import Claim, Scene
from agent.understanding.phrases.sentence import Sentence
from agent.understanding.phrases.vocabulary import DESCRIPTION_PART, FIRM, PART, WHOLE, Sense
from tools.conditions import COMPARE, Condition
from tools.table import Column

LEADS_IN = ("opener", "relative", "only", "have", "not", "except")
SMALL = ("article", "be", "pronoun", "filler")


def read_segments(scene: Scene) -> Iterator[Claim]:
    for mention in scene.mentions:
        if mention.kind == "segment":
            yield scene.claim(mention.start, mention.end, [list(mention.segment)])


def read_values(scene: Scene) -> Iterator[Claim]:
    for group in _lists(scene):
        start, end = group[0].start, group[-1].end
        if not scene.is_free(start, end):
            continue
        options = [_values(scene, mention) for mention in group]
        strengths = {
            name: sense.strength + _direction(scene, start, end, name)
            for name, sense in options[0].items()
            if all(name in option for option in options)
        }
        flags = {
            s.column: s.strength
            for s in group[0].senses
            if not s.values and scene.vocabulary.profiles[s.column].is_flag
        }
        best = [
            name for name in scene.likeliest(start, end, flags | strengths) if name in strengths
        ]
        if not best or not any(_is_meant(scene, mention, best[0]) for mention in group):
            continue
        values = {name: [v for option in options for v in option[name].values] for name in best}
        if len(best) == 1 and len(group) == 1:
            column = scene.vocabulary.schema.columns[best[0]]
            yield replace(_on_scale(scene, group[0], column, values[best[0]]), plain=True)
            continue
        doubt = f"Which column is “{scene.sentence.quote(start, end)}” about?" * (len(best) > 1)
        claim = scene.claim(start, end, [[among(name, values[name])] for name in best], doubt)
        yield replace(claim, plain=not scene.sentence.has(start - 1, "by"))


def among(column: str, values: Sequence[str]) -> Condition:
    return Condition(column=column, op="in", value=list(dict.fromkeys(values)))


def _values(scene: Scene, mention: Mention) -> dict[str, Sense]:
    if mention.kind == "column" and mention.sure:
        return {}
    return {s.column: s for s in mention.senses if s.values and scene.can_filter(s.column)}


def _lists(scene: Scene) -> list[list[Mention]]:
    """Values of one column that stand side by side: “gold, silver or bronze”."""
    sentence = scene.sentence
    groups: list[list[Mention]] = []
    for mention in scene.mentions:
        if not (columns := _values(scene, mention)):
            continue
        if groups and all(columns.keys() & _values(scene, m).keys() for m in groups[-1]):
            shared = set(columns).intersection(*(_values(scene, m) for m in groups[-1]))
            between = range(groups[-1][-1].end, mention.start)
            joined = between and all(sentence.has(i, "and", "or", "comma") for i in between)
            compared = sentence.any(0, mention.start, "comparing", "between")
            if shared and joined and not compared:
                groups[-1].append(mention)
                continue
        groups.append([mention])
    return groups


def _direction(scene: Scene, start: int, end: int, column: str) -> float:
    """“From BOS to LAX”, where two columns share their values."""
    sentence, meanings = scene.sentence, scene.vocabulary.profiles[column].meanings
    before = sentence.back(start, "article")
    if sentence.has(before, "from"):
        return "origin" in meanings
    if sentence.has(before, "to") or (sentence.dashed(start) and start - 1 in scene.used):
        return "destination" in meanings
    return (sentence.has(end, "to") or sentence.dashed(end)) and "origin" in meanings


def _is_meant(scene: Scene, mention: Mention, column: str) -> bool:
    """An everyday word, or one that also names the action, is a value only with support."""
    sentence, start, end = scene.sentence, mention.start, mention.end
    hinted = scene.is_hinted(start, end)
    if mention.sure and mention.kind == "value":
        return hinted or not sentence.has(end, "speaks")
    before = sentence.back(start, "be", "equal", "not", "article", "of")
    cued = max(scene.cues.get(index, {}).get(column, 0) for index in (before, end))
    strength = _values(scene, mention)[column].strength
    if all(sentence.is_function(index) for index in range(start, end)):
        return cued >= FIRM and (sentence.quote(start, end).isupper() or before < start - 1)
    if sentence.has(start, "row") and end - start == 1:
        return strength == WHOLE and (hinted or cued > 0)
    if mention.kind == "value" and _is_telling(scene, mention):
        led = sentence.has(sentence.back(start, "article"), "preposition")
        return (
            hinted
            or cued > 0
            or _sounds_like_filter(scene, start, end)
            or (led and strength >= PART)
        )
    if strength < FIRM:
        return cued >= FIRM or (hinted and strength >= PART and sentence.has(end, "row", "kind"))
    dated = sentence.has(start, "may") and sentence.has(start - 1, "preposition", *COMPARISONS)
    framed = sentence.has(end, "row", "only", "kind") or sentence.has(start - 1, "only", "for")
    return hinted or cued >= DESCRIPTION_PART or dated or (framed and mention.kind == "value")


def _is_telling(scene: Scene, mention: Mention) -> bool:
    sentence = scene.sentence
    return any(sentence.is_telling(index) for index in range(mention.start, mention.end))


def _sounds_like_filter(scene: Scene, start: int, end: int) -> bool:
    sentence = scene.sentence
    before = sentence.back(start, *SMALL, "neutral")
    if sentence.has(before, "preposition") and not sentence.has(before, "opener", "by", "of"):
        before = sentence.back(before, *SMALL, "neutral")  # “who are on autopay”
    listed = sentence.back(start, "and", "or", "comma", "article") in scene.used
    return (
        listed
        or sentence.has(before, *LEADS_IN, "row")
        or sentence.has(end, "row", "only", "equal")
    )


def _on_scale(scene: Scene, mention: Mention, column: Column, values: list[str]) -> Claim:
    """One value, or all those above or below it: “gold or better”, “since March”."""
    sentence = scene.sentence
    start, end, op = comparison(sentence, mention.start, mention.end)
    later = next((m for m in scene.mentions if m.start == end + (not sentence.dashed(end))), None)
    between = sentence.has(start - 1, "between") and sentence.has(end, "and")
    between = between and not sentence.any(0, start, "comparing", "differing")
    ranged = between or sentence.has(end, "to") or sentence.dashed(end)
    last = _values(scene, later).get(column.name) if later and ranged else None
    ranks = _ranks(column) if op != "==" or last else {}
    if later and last and {values[0], last.values[0]} <= ranks.keys():
        low, high, end = ranks[values[0]], ranks[last.values[0]], later.end
        values = [v for v, r in ranks.items() if (low <= r) + (r <= high) > (low <= high)]
    elif op != "==" and values[0] in ranks:
        values = [v for v, rank in ranks.items() if COMPARE[op](rank, ranks[values[0]])]
    elif (end > mention.end and not sentence.has(mention.end, "and")) or sentence.word(
        start
    ) == "at":
        doubt = f"The values of “{column.name}” have no order that I know. Which do you mean?"
        return scene.claim(start, end, [[among(column.name, values)]], doubt)
    else:
        start, end = mention.start, mention.end
    return scene.claim(start, end, [[among(column.name, values)]])


def _ranks(column: Column) -> dict[str, int]:
    """The values' places on a well-known scale, if nearly all of them are on it."""
    meanings = {level: meanings_in(Sentence.of(level)) for level in column.levels[:30]}
    for scale in thesaurus().scales:
        ranks = {v: i for i, name in enumerate(scale) for v in meanings if name in meanings[v]}
        if len(ranks) >= max(2, len(column.levels) - 1):
            return ranks
    return {}


def read_switches(scene: Scene) -> Iterator[Claim]:
    """“With a mortgage”, “non-members”, “no support tickets”, “income is blank”."""
    named = [mention for mention in scene.mentions if mention.senses]
    for mention in sorted(named, key=lambda each: (not each.sure, each.start - each.end)):
        start, end = mention.start, mention.end
        senses = {s.column: s for s in mention.senses if not s.values}
        if not senses or not scene.is_free(start, end):
            continue
        plain = {name: sense for name, sense in senses.items() if not sense.opposite}
        senses = plain if any(sense.strength >= FIRM for sense in plain.values()) else senses
        best = scene.likeliest(start, end, {name: sense.strength for name, sense in senses.items()})
        if not scene.is_hinted(start, end) and not all(map(scene.can_filter, best)):
            continue
        best = [name for name in best if scene.can_filter(name)]
        if best and (blank := _blank(scene, mention, best[0])):
            yield blank
            continue
        best = [name for name in best if _is_switched(scene, mention, senses[name])]
        if best:
            doubt = f"Which column is “{scene.sentence.quote(start, end)}” about?" * (len(best) > 1)
            yield _switched(scene, mention, [senses[name] for name in best], doubt)


def _is_switched(scene: Scene, mention: Mention, sense: Sense) -> bool:
    sentence, start, end = scene.sentence, mention.start, mention.end
    profile = scene.vocabulary.profiles[sense.column]
    firm = sense.strength >= FIRM and (mention.sure or not sentence.has(start, "row", "neutral"))
    if profile.on is None or not (firm or _is_telling(scene, mention) or end - start > 1):
        return False
    if not profile.is_flag:
        return "recency" not in profile.meanings and _is_had(scene, start, end)
    if scene.is_hinted(start, end):
        return True
    if sentence.any(0, len(sentence), "naming") or sentence.has(start - 1, "by"):
        return sentence.has(start - 1, "for") or sentence.has(start - 2, "row")
    plain = mention.sure and not sentence.has(start - 1, "of", "be")
    return plain or _sounds_like_filter(scene, start, end)


def _is_had(scene: Scene, start: int, end: int) -> bool:
    """Whether a count or a kind is spoken of as there or not: “no tickets”, “with internet”."""
    sentence, hinted = scene.sentence, scene.is_hinted(start, end)
    before = sentence.back(start, *SMALL, "any", *["neutral"] * hinted)
    if any(sentence.has(index, "high", "low") for index in (before, end)):
        return False
    if sentence.has(before, "not") or sentence.has(end, "zero"):
        return True
    if hinted and not sentence.any(start, end, "high", "low"):
        return sentence.has(before, "have", "relative", "be", "row") or sentence.has(
            start - 1, "any"
        )
    return sentence.has(before, "have") and sentence.has(before - 1, "row", "relative", "not")


def _switched(scene: Scene, mention: Mention, senses: list[Sense], doubt: str) -> Claim:
    profiles = scene.vocabulary.profiles
    states = [profiles[s.column].off if s.opposite else profiles[s.column].on for s in senses]
    plain = _sounds_like_filter(scene, mention.start, mention.end)
    claim = scene.claim(mention.start, mention.end, [[s] for s in states if s], doubt)
    claim = replace(claim, plain=plain)
    said = scene.sentence.ahead(claim.end, "flag", "be", "equal")
    if scene.sentence.has(said, "yes"):
        scene.used.add(said)
        return replace(claim, end=said + 1)
    return claim


def _blank(scene: Scene, mention: Mention, name: str) -> Claim | None:
    sentence = scene.sentence
    after = sentence.ahead(mention.end, "be", "equal", "not")
    at = next(
        (i for i in (sentence.back(mention.start, "article"), after) if sentence.has(i, "blank")),
        None,
    )
    if at is None or not scene.vocabulary.schema.columns[name].has_blanks:
        return None
    blank = Condition(column=name, op="in", value=[], or_blank=True)
    return scene.claim(min(at, mention.start), max(sentence.past(at), mention.end), [[blank]])
