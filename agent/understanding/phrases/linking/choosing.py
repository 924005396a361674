"""From chances to the conditions that are used, and the words that are asked about."""

from agent.understanding.phrases.linking.candidates import Candidate
from agent.understanding.phrases.linking.denying import denial_facts, plain_denial
from agent.understanding.phrases.linking.linker import RIVAL, Linker
from agent.understanding.phrases.linking.questions import fixed_values, unknown
from agent.understanding.phrases.linking.terms import Hearing, Stretch
from agent.understanding.phrases.rules.exact import exact_claims
from agent.understanding.phrases.rules.opposites import opposites
from agent.understanding.phrases.rules.scene import Claim, Reading, Scene
from agent.understanding.phrases.table.vocabulary import FIRM, WHOLE

# The chance that a candidate needs. Under it, its words are asked about or left alone.
PLAIN = 0.15  # in a filter, and in the table's own words or their synonyms
LOOSE = 0.45  # only one of the two
GUESS = 0.65  # by meaning or abbreviation, or neither of the two
SECOND = 0.8  # in a term that states something else already
# The chance at which unread words are asked about: alone, and beside a condition.
SUSPECT, SUSPECT_BESIDE = 0.4, 0.7
SPELT = 0.15  # likewise for a value that is spelt out in full
UNSURE = 0.15  # a denial whose chance is this near to even is asked about
OFFER = 0.02
NEAR = 5  # tokens


class Chooser:
    def __init__(self, scene: Scene, hearing: Hearing, linker: Linker) -> None:
        self.scene, self.hearing, self.linker = scene, hearing, linker
        self.candidates, self.suspects = linker.link(scene, hearing)
        self.used: list[Candidate] = []

    def claims(self) -> list[Claim]:
        exact = [self._exact(claim) for claim in exact_claims(self.scene)]
        claims = [self._claim(one, []) for one in exact]
        for one, chance in self.candidates.items():
            if chance > self._enough(one) and self._is_new(one) and not any(map(one.rivals, exact)):
                claims.append(self._claim(one, self._rivals(one)))
        for words in self._doubtful():
            if not any(words.shared(Stretch(claim.start, claim.end)) for claim in claims):
                claims.append(self._question(words))
        return sorted(claims, key=lambda claim: claim.start)

    def _exact(self, claim: Claim) -> Candidate:
        words, (reading,) = Stretch(claim.start, claim.end), claim.readings
        column = reading[0].column
        return Candidate(words, self.hearing.term_at(words), column, reading, "value", {})

    def _enough(self, one: Candidate) -> float:
        named = one.facts.get("named") and one.facts["like_score_lead"] > 0
        if named and self._is_heard(one):
            return 0  # “tenure over 20” leaves nothing to judge
        sentence = self.scene.sentence
        if one.kind == "had" and sentence.any(one.term.start, one.words.start, "high low"):
            return 1  # “high earners” are not all who earn
        others = (other for other in self.used if not _narrows(one, other))
        if one.strength < FIRM and any(map(one.rivals, others)):
            return SECOND
        if one.strength < FIRM:
            return GUESS if one.guessed or self._is_beside(one.words) else LOOSE
        if self.hearing.filters[one.words.tokens].min() > 0.8:
            return PLAIN
        return LOOSE if self._is_heard(one) or one.facts.get("literal", True) else GUESS

    def _is_beside(self, words: Stretch) -> bool:
        around = Stretch(words.start - 3, words.end + 3)
        return any(one.term.shared(around) for one in self.used)

    def _is_heard(self, one: Candidate) -> bool:
        return bool(self.hearing.inside[one.words.tokens].max() > 0.5)

    def _is_new(self, one: Candidate) -> bool:
        """“Over 2 kids” does not also say “with kids”."""
        own = [other for other in self.used if other.column == one.column]
        switch = one.kind in ("flag", "had")
        again = any(switch or (other.rivals(one) and other.kind != one.kind) for other in own)
        again = again or any(self._is_run_on(one, other) for other in own)
        crossed = any(one.words.shared(other.words) for other in self.used)
        return bool(one.reading) and not again and not crossed

    def _is_run_on(self, one: Candidate, other: Candidate) -> bool:
        """The “degree” of “bachelors degree” is no second value."""
        first, second = sorted((one.words, other.words), key=lambda words: words.start)
        touches = first.end == second.start and self.scene.sentence.gap(second.start) == " "
        return touches and one.strength < WHOLE and not _narrows(one, other)

    def _rivals(self, one: Candidate) -> list[Candidate]:
        if one.facts.get("in_list") and any(other.column == one.column for other in self.used):
            return []
        least = RIVAL * self._backing(one)
        return [
            other
            for other in self.candidates
            if other.words.shared(one.words) and other.column != one.column and self._is_new(other)
            if _are_twins(one, other)
            or (self._backing(other) > least and other.strength > 0.9 * one.strength)
        ]

    def _backing(self, one: Candidate) -> float:
        """The values of a list stand or fall together."""
        own = (other for other in self.candidates if other.column == one.column)
        listed = [other for other in own if other.facts.get("in_list")]
        return sum(self.candidates[each] for each in (listed if one in listed else [one]))

    def _claim(self, one: Candidate, rivals: list[Candidate]) -> Claim:
        self.used.append(one)
        denial = self._denial(one)
        readings = [each for other in (one, *rivals) for each in self._readings(other)]
        phrase, doubt = self.scene.sentence.quote(one.term.start, one.term.end), ""
        if rivals:
            doubt = f"Which column is “{phrase}” about?"
        elif len(readings) > 1:
            doubt = f"Leaving out “{phrase}” leaves separate groups. Which one should I look at?"
        elif abs(denial - 0.5) < UNSURE:
            readings = [one.reading, *opposites(self.scene, one.reading)]
            doubt = f"Which rows do you mean by “{phrase}”?"
        return Claim(one.words.start, one.words.end, readings, doubt, negated=denial > 0.5)

    def _denial(self, one: Candidate) -> float:
        if (plain := plain_denial(self.scene, one)) is not None:
            return plain
        return self.linker.denying.chances([denial_facts(self.scene, self.hearing, one)])[0]

    def _readings(self, one: Candidate) -> list[Reading]:
        return opposites(self.scene, one.reading) if self._denial(one) > 0.5 else [one.reading]

    def _doubtful(self) -> list[Stretch]:
        """Words that seem to state a condition, read or not."""
        inexact = [one.words for one in self.candidates if self._is_inexact(one)]
        suspects = [words for words in self.suspects if self._is_suspect(words)]
        spelt = [
            one.words
            for one, chance in self.candidates.items()
            if one.kind == "value" and one.strength == WHOLE and chance > SPELT
            if one.facts["content"]
        ]
        return inexact + suspects + spelt

    def _is_suspect(self, words: Stretch) -> bool:
        """One side of an “or” between filters always is, since the other would stand for both."""
        sentence = self.scene.sentence
        sides = (sentence.back(words.start, "article"), sentence.ahead(words.end, "row"))
        listed = any(sentence.has(at, "or") and self.hearing.filters[at] > 0.5 for at in sides)
        alone = not any(one.term.shared(words) for one in self.used)
        if listed and alone and not sentence.all(words.start, words.end, "row"):
            return True
        enough = SUSPECT_BESIDE if self._is_beside(words) else SUSPECT
        return self.suspects[words] > enough and not self._is_restated(words)

    def _is_restated(self, words: Stretch) -> bool:
        """“Families with kids” and “regulars (10+ visits)” each state one condition."""
        sentence, end = self.scene.sentence, words.end
        if sentence.has(words.start - 1, "and or") or sentence.has(end, "and or"):
            return False
        content = [index for index in words.tokens if not sentence.is_function(index)]
        if any(all(self.scene.cue(at, one.column) for at in content) for one in self.used):
            return True  # more of a column's name
        before = [one for one in self.used if 0 <= words.start - one.words.end < 2]
        after = [one for one in self.used if end <= one.words.start and one.term.start < end + NEAR]
        near = [one for one in self.candidates if one.words.shared(words)]
        likeliest = [one.column for one in near[:1] if not one.guessed]
        mark = sentence.ahead(end, "row comma")
        glossed = "(" in sentence.gap(mark) or sentence.has(mark, "gloss equal")
        return any(one.column in likeliest for one in before + after) or bool(glossed and after)

    def _is_inexact(self, one: Candidate) -> bool:
        """A plain comparison that the column's fixed values cannot express."""
        compares = one.facts.get("compares") or "scale" in one.facts
        leads = bool(compares) and one.facts.get("like_score_lead", 0) > 0
        return not one.reading and leads and self._is_heard(one)

    def _question(self, words: Stretch) -> Claim:
        near = [one for one in self.candidates if one.words.shared(words)]
        if inexact := next(filter(self._is_inexact, near), None):
            return fixed_values(self.scene, inexact.words, inexact.column)
        likely = [one for one in near if one.reading and self.candidates[one] > OFFER]
        return unknown(self.scene, words, [each for one in likely for each in self._readings(one)])


def _narrows(one: Candidate, other: Candidate) -> bool:
    """As “6 years” does “basic schooling”."""
    own, theirs = ({(c.column, v) for c in each.reading for v in c.values} for each in (one, other))
    return own < theirs


def _are_twins(one: Candidate, other: Candidate) -> bool:
    """Words that fit two columns alike, with no word to tell them apart."""
    bare = one.facts["unexplained"] == 0 and (one.kind, one.words) == (other.kind, other.words)
    return bare and all(
        one.facts.get(fact) == other.facts.get(fact, -1) for fact in ("score", "naming")
    )
