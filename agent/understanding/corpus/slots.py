"""Fills a phrasing's slots from a world, and marks each with its role."""

import re
from collections.abc import Callable
from random import Random

from agent.understanding.corpus.marked import UNKNOWN, mark
from agent.understanding.corpus.phrasings import Corpus, choose
from agent.understanding.corpus.worlds import SpokenColumn, World
from tools.refusal import Refusal

SLOT = re.compile(r"\{(\w+)\}")
NOT_ACTING = re.compile(r"(no|nothing|none|zero)\b", re.IGNORECASE)
ROLES = {
    "group": "filter",
    "group2": "filter",
    "clause": "filter",
    "value": "filter",
    "column2": "column",
    "guardrail": "column",
    "by_a": "by",
    "by_b": "by",
    "level2": "level",
    "times": "level",
    "cost2": "cost",
}
UNMARKED = {"action", "act", "acting", "outcome", "succeed", "row", "rows"}
UNMARKED |= {"opener", "closer", "joiner", "thing", "stopped", "not", "everyone", "no_filters"}

COMPARISON = (
    "(over {n}|under {n}|above {n}|below {n}|more than {n}|less than {n}|at least {n}|at most {n}"
    "|up to {n}|{n}+|{n} or more|{n} or less|{n} and up|between {m} and {n}|{m}-{n}|{m} to {n}"
    "|from {m} to {n}|> {n}|< {n}|>= {n}|<= {n}|no more than {n}|fewer than {n}|exactly {n}|= {n})"
)
VALUE_GROUPS = (
    "(⟨{v}⟩ {r}|⟨{v}⟩ {r}|⟨{v}⟩ {r}|⟨{v}⟩|⟨{v}⟩|non-⟨-{v}⟩ {r}|{r} with ⟨{c} {v}⟩|⟨{c} {v}⟩"
    "|the ⟨{v}⟩ ones|{r} whose ⟨{c} is {v}⟩|{r} in ⟨{v}⟩|{r} who aren't ⟨-{v}⟩"
    "|everyone except ⟨-{v}⟩)"
)
NUMBER_GROUPS = "({r} with ⟨{c} {v}⟩|{r} with ⟨{v} {c}⟩|{r} whose ⟨{c} is {v}⟩|⟨{c} {v}⟩|{r} ⟨{v}⟩)"
NARROWINGS = (
    "( with ⟨{c} {v}⟩| ⟨{v}⟩|, ⟨{v}⟩|, ⟨{c} {v}⟩| who are ⟨{v}⟩| and ⟨{c} {v}⟩| but not ⟨-{v}⟩"
    "| in ⟨{v}⟩)"
)
VALUE_CLAUSES = (
    "(⟨{c} is {v}⟩|⟨{c} is {v}⟩|⟨{c} = {v}⟩|⟨{c}={v}⟩|⟨{c}: {v}⟩|{c} is not ⟨-{v}⟩|⟨{c} {v}⟩)"
)
NUMBER_CLAUSES = "(⟨{c} is {v}⟩|⟨{c} is {v}⟩|⟨{c} {v}⟩|⟨{c} {v}⟩|⟨{c} {v}⟩|{c} is not ⟨-{v}⟩)"
NUMBERS = {
    "rules": "(1|2|3|3|4|4|5|5|6|7|8|10|12|two|three|three|four|four|five|six|seven|eight|ten)",
    "budget": "({money}|{money}|{money}|{small}|{small}|{whole}|{decimal}|{decimal})",
    "cost": "({money}|{money}|{money}|{whole}|{decimal})",
    "worth": "({money}|{money}|{whole}|${large})",
    "total_budget": "(${large}|${large}|£{large}|€{large}|{large}|{large} dollars|{whole} grand)",
    "audience": "({large}|{large}|{large}|{whole}00|{small} thousand|a million)",
    "number": "({small}|{small}|{small}|{whole}|{decimal}|{money})",
    "share": "({percent}%|{percent}%|{percent}%|{percent} percent|{fraction})",
    "rule_number": "(1|2|3|4|5|6|one|two|three)",
    "money": "(${whole}|${whole}|${decimal}|${decimal}|£{whole}|€{decimal}|{small} dollars"
    "|{whole} bucks|{whole} euros|{percent} cents|{percent}p|a dollar)",
    "small": "(1|2|3|4|5|6|8|one|two|three|four|five|six)",
    "percent": "(2|5|8|10|10|15|20|25|30|40|50|60|75)",
    "fraction": "(a quarter|a third|half|a tenth|a fifth|one in ten)",
    "large": "({whole}k|{whole}K|{whole},000|{whole},500|{whole}000|{decimal}m)",
}


class Filler:
    """Fills the slots of one message, naming each column at most once while others are left."""

    def __init__(self, corpus: Corpus, world: World, random: Random) -> None:
        self.corpus, self.world, self.random = corpus, world, random
        self.columns = random.sample(world.columns, len(world.columns))
        self.levels = random.sample(world.action.levels, len(world.action.levels))
        action, outcome, pick = world.action, world.outcome, random.choice
        contrasted = pick([one.values for one in world.columns if one.values[1:]] or [["A", "B"]])
        first, second = random.sample(contrasted, 2)
        self.makers: dict[str, Callable[[], str]] = {
            "action": lambda: pick([*action.nouns, *action.nouns, action.header]),
            "act": lambda: pick(action.verbs)[0],
            "acting": lambda: pick(action.verbs)[1],
            "outcome": lambda: pick([*outcome.nouns, *outcome.nouns, outcome.header]),
            "succeed": lambda: pick(outcome.verbs),
            "row": lambda: pick([world.row[0], world.row[0], "customer", "person"]),
            "rows": lambda: pick([world.row[1], world.row[1], "customers", "people"]),
            "guardrail": lambda: pick(world.guardrails),
            "group": self._group,
            "clause": self._clause,
            "value": lambda: self._terms(self._column(), "⟨{v}⟩"),
            "column": lambda: self._name(self._column()),
            "by": lambda: self._name(self._column()),
            "by_a": lambda: first,
            "by_b": lambda: second,
            "higher": lambda: self._plain("(# {rows}|#)").replace("#", first),
            "lower": lambda: self._plain("(# {rows}|#)").replace("#", second),
            "drop": self._dropped,
            "level": self._level,
            "baseline": self._level,
            "whole": lambda: str(round(2 ** random.uniform(0, 9))),
            "decimal": lambda: f"{random.randrange(1, 60) / 4:.{pick((1, 2))}f}",
        }

    def fill(self, phrasing: str) -> str:
        def marked(slot: re.Match[str]) -> str:
            text = self._words(slot[1])
            role = ROLES.get(slot[1], slot[1])
            role = "nothing" if role == "level" and NOT_ACTING.match(text) else role
            return text if slot[1] in UNMARKED else mark(text, role)

        return re.sub(" +", " ", SLOT.sub(marked, choose(phrasing, self.random)))

    def _plain(self, phrasing: str) -> str:
        return SLOT.sub(lambda slot: self._words(slot[1]), choose(phrasing, self.random))

    def _words(self, slot: str) -> str:
        slot = slot.removesuffix("2")
        if f"any_{slot}" in self.corpus.fragments and self.random.random() < 0.25:
            slot = f"any_{slot}"
        if slot in self.makers:
            return self.makers[slot]()
        if slot in NUMBERS:
            return self._plain(NUMBERS[slot])
        if slot not in self.corpus.fragments:
            raise Refusal(f"A phrasing has the slot {{{slot}}}. Add it to fragments.yml.")
        return self._plain(self.random.choice(self.corpus.fragments[slot]))

    def _column(self) -> SpokenColumn:
        self.columns.append(self.columns.pop(0))
        return self.columns[-1]

    def _level(self) -> str:
        self.levels.append(self.levels.pop(0))
        level = self.levels[-1]
        number = re.search(r"[$£€]?\d[\d.]*%?", level)
        if number and self.random.random() < 0.3:
            return number[0].lstrip(self.random.choice(("$£€", "")))
        return re.sub(r"^(an?|the) ", "", level) if self.random.random() < 0.2 else level

    def _name(self, column: SpokenColumn) -> str:
        return self.random.choice([*column.names, *column.names, column.header])

    def _dropped(self) -> str:
        column = self._column()
        return self._terms(column, "({v}|{c}|{c})")

    def _values(self, column: SpokenColumn) -> list[str]:
        if column.values:
            count = min(self.random.choice((1, 1, 1, 1, 2, 2, 3)), len(column.values) - 1)
            return self.random.sample(column.values, max(count, 1))
        if not column.range:
            return [UNKNOWN + self.random.choice(column.groups or [column.header])]
        low, high = sorted(float(f"{self.random.uniform(*column.range):.2g}") for _ in "mn")
        unit = f" {column.unit}" if column.unit and self.random.random() < 0.5 else ""
        return [choose(COMPARISON, self.random).format(m=f"{low:.10g}", n=f"{high:.10g}{unit}")]

    def _terms(self, column: SpokenColumn, forms: str) -> str:
        """One of the forms, with {c} the column, {v} its values, and ⟨ ⟩ around each term."""
        form, (*first, last) = choose(forms, self.random), self._values(column)
        opening = "⟨-" if "⟨-" in form else "⟨"
        link = choose("( or | or | and |, |/)", self.random)
        listed = f"⟩, {opening}".join(first) + f"⟩{link}{opening}" * bool(first) + last
        return form.format(v=listed, c=self._name(column), r=self._words("rows"))

    def _one_group(self) -> str:
        if self.random.random() < 0.08:
            return UNKNOWN + self._words("stranger")
        column = self._column()
        if column.groups and (self.random.random() < 0.35 or not (column.values or column.range)):
            return UNKNOWN + self.random.choice(column.groups)
        return self._terms(column, VALUE_GROUPS if column.values else NUMBER_GROUPS)

    def _group(self) -> str:
        group = self._one_group()
        while self.random.random() < 0.25:
            column = self._column()
            if self.random.random() < 0.3:
                group += choose("( where | whose |, )", self.random) + self._one_clause(column)
            else:
                group += self._terms(column, NARROWINGS)
        return group

    def _one_clause(self, column: SpokenColumn) -> str:
        if column.clauses and self.random.random() < 0.3:
            return UNKNOWN + self.random.choice(column.clauses)
        return self._terms(column, VALUE_CLAUSES if column.values else NUMBER_CLAUSES)

    def _clause(self) -> str:
        count = self.random.choice((1, 1, 1, 2, 2, 3))
        link = choose("( and | and |, |; )", self.random)
        return link.join(self._one_clause(self._column()) for _ in range(count))
