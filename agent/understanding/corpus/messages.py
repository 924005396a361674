"""Writes labelled messages: phrasings filled in, joined, and typed as carelessly as people do."""

import re
from collections import deque
from collections.abc import Collection
from random import Random

from agent.understanding.corpus.marked import SAME_AS, Prompt, rewrite
from agent.understanding.corpus.phrasings import Corpus, choose
from agent.understanding.corpus.slots import Filler
from agent.understanding.corpus.worlds import World

# These make sense only as a whole message.
ALONE = {"off_topic", "help", "answer", "follow_up", "stop"}
# Any phrasing of these may be narrowed to a group.
FILTERED = {
    "show_current_policy", "select_features", "counterfactual", "run_optimize", "compare_segments",
    "describe_data", "check_evidence", "show_causal_effect",
}  # fmt: skip
FILTER = re.compile(r"\{(group|clause|value)\}")
JOINED_SHARE = 0.2
LONGEST_JOINED = 130  # characters, marks included


class Writer:
    """Deals out each label's phrasings in turn, so that every one is used about as often."""

    def __init__(self, corpus: Corpus, seed: int) -> None:
        self.corpus, self.random = corpus, Random(seed)
        self.decks = {
            label: deque(self._shuffled(lines)) for label, lines in corpus.phrasings.items()
        }
        self.weights = [len(deck) ** 0.35 for deck in self.decks.values()]
        groups = [line.strip("()").split("|") for line in corpus.fragments["alike"]]
        self.alike = {word: group for group in groups for word in group}
        self.swappable = re.compile(rf"(?<![\w{{])({'|'.join(self.alike)})(?![\w}}'])")

    def _shuffled(self, lines: list[str]) -> list[str]:
        """A phrasing with many choices says many things, and so comes up more often."""
        cards = [line for line in lines for _ in range(1 + min(line.count("|") // 3, 2))]
        cards += [line for line in lines if "{thing}" in line] * 4
        return self.random.sample(cards, len(cards))

    def prompt(self, world: World) -> Prompt:
        (label,) = self.random.choices(list(self.decks), self.weights)
        self.decks[label].rotate()
        phrasing = self.swappable.sub(self._swapped, choose(self.decks[label][0], self.random))
        if label in FILTERED and not FILTER.search(phrasing) and self.random.random() < 0.2:
            frame = self.random.choice(self.corpus.fragments["filtered"])
            phrasing = frame.replace("...", re.sub(r"[?.]$", "", phrasing))
        return Prompt(label, Filler(self.corpus, world, self.random).fill(phrasing).strip())

    def message(self, world: World) -> list[Prompt]:
        return self._typed(world, self.prompt(world))

    def message_from(self, world: World, prompt: Prompt) -> list[Prompt]:
        """Its chances are drawn from the prompt, so editing one prompt disturbs few messages."""
        self.random = Random(prompt.query)
        return self._typed(world, prompt)

    def _typed(self, world: World, first: Prompt) -> list[Prompt]:
        prompts = [first]
        fill = Filler(self.corpus, world, self.random).fill
        if _joinable(prompts[0]) and self.random.random() < JOINED_SHARE:
            second = self.prompt(world)
            often = FILTERED | {"export", "compare_policies"} if self.random.random() < 0.6 else ()
            while not _goes_with(first, second, often):
                second = self.prompt(world)
            joiner = fill("{joiner}").strip()
            space = " " * (not joiner.startswith((",", ".", "?", ";")))
            prompts = [
                prompts[0]._replace(query=prompts[0].query.rstrip("?.")),
                second._replace(query=f"{space}{joiner} {second.query}"),
            ]
        if self.random.random() < 0.2:
            prompts[0] = prompts[0]._replace(query=f"{fill('{opener}')} {prompts[0].query}")
        ending = f" {fill('{closer}')}" if self.random.random() < 0.12 else ""
        return self.careless(prompts, ending)

    def careless(self, prompts: list[Prompt], ending: str = "") -> list[Prompt]:
        last = prompts[-1]._replace(query=self._punctuated(prompts[-1].query) + ending)
        return [
            one._replace(query=rewrite(one.query, self._mistyped)) for one in (*prompts[:-1], last)
        ]

    def _swapped(self, word: re.Match[str]) -> str:
        return self.random.choice(self.alike[word[0]]) if self.random.random() < 0.3 else word[0]

    def _punctuated(self, query: str) -> str:
        if self.random.random() < 0.5:
            return query
        return query.rstrip("?.!") + self.random.choice(("", "", "", "?", "?", "?", ".", ".", "!"))

    def _mistyped(self, text: str) -> str:
        if self.random.random() < 0.15:
            text = text.replace("'", self.random.choice(("", "", "’")))
        if self.random.random() < 0.08:
            text = re.sub(r"(?<= )(the|a|is|are|do|we|our|me) ", "", text)
        return re.sub(r"[A-Za-z]{5,}", self._slip, text)

    def _slip(self, match: re.Match[str]) -> str:
        word = match[0]
        if self.random.random() > 0.025:
            return word
        at = self.random.randrange(1, len(word) - 1)
        slip = self.random.choice((word[at + 1], word[at + 1] + word[at], word[at] + word[at:][:2]))
        return word[:at] + slip + word[at + 2 :]


def _joinable(prompt: Prompt) -> bool:
    return prompt.intent not in ALONE and len(prompt.query) < LONGEST_JOINED


def _goes_with(first: Prompt, second: Prompt, among: Collection[str]) -> bool:
    differs = SAME_AS.get(first.intent, first.intent) != SAME_AS.get(second.intent, second.intent)
    return differs and _joinable(second) and (not among or second.intent in among)
