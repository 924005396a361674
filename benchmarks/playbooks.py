"""Seeded conversations in plain words that interrupt the playbooks in every way.

python -m benchmarks.playbooks [--seed N] [--conversations N] [--show] [--timing]
"""

import argparse
import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

from agent.agent import Agent
from agent.thoughts import Answer, Checklist, Question
from agent.understanding.corpus.phrasings import choose
from benchmarks.conversing import agent_on
from bot.campaign import METADATA, simulate_campaign
from tests.support.talk import Talk

STARTS = {
    "full_analysis": [
        "what should we do?",
        "(run|give me|do) a full analysis",
        "analyse this from start to finish",
    ],
    "launch_campaign": [
        "launch a campaign",
        "(let's|I want to|help me) (launch|set up) a campaign",
    ],
}
VALUES = {
    "outcome_value": [40, 60],
    "costs": [3, 4],
    "num_rules": [3, 4],
    "average_budget": [1.5, 2],
}
ANSWERS = {
    "outcome_value": ["{}", "${}", "about {} dollars", "(each|a) repeat order is worth ${}"],
    "costs": ["a coupon costs ${}", "coupons are {} dollars each", "coupon costs {}"],
    "num_rules": ["{}", "{} rules( please|)", "(let's say|make it|go with) {}", "at most {} rules"],
    "average_budget": ["{}", "${}", "${} (per|a) customer", "(a|the) budget (of|is) {}"],
}
CORRECTIONS = {
    "outcome_value": ["(actually|sorry,) a repeat order is worth ${}"],
    "costs": ["(actually|wait,|correction:) a coupon costs ${}"],
    "num_rules": ["(actually|sorry,) make (it|that) {} rules", "change it to {} rules"],
    "average_budget": ["(actually|sorry,) make the budget {}", "change the budget to ${}"],
}
ASIDES = {
    "irrelevant": ["what's the weather like?", "tell me a joke", "who won the game last night?"],
    "help": ["what can you do?", "thanks"],
    "explain": ["what do you mean?", "what is a holdout?", "what does lift mean?"],
    "another analysis": ["what do we do today?", "how many rows are there?", "who responds most?"],
    "jump ahead": [
        "(just |)give me the customer list",
        "how do I test this plan?",
        "design the test",
    ],
}
GROUPS = {
    "only (bronze and silver|silver and bronze) customers": "tier",
    "(just|only) people over 30": "age",
}
# Stated here, so that the controller is not its own judge.
NEEDS = {
    "full_analysis": {
        "compare_segments": "show_causal_effect",
        "check_evidence": "show_causal_effect",
        "run_optimize": "check_evidence",
    },
    "launch_campaign": {"design_test": "run_optimize", "apply_policy": "design_test"},
}
INTERRUPT = 0.45
MOST_MESSAGES = 40


@dataclass
class User:
    """Knows what it has asked for, and watches what comes back."""

    talk: Talk
    playbook: str
    random: Random
    wants: dict[str, Any] = field(default_factory=dict)
    columns: set[str] = field(default_factory=set)
    answers: dict[str, tuple[Answer, Any]] = field(default_factory=dict)  # with the terms then
    steps: list[str] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    interruptions: int = 0
    broken: int = 0

    async def converse(self) -> bool:
        await self.say(STARTS[self.playbook])
        while len(self.said) < MOST_MESSAGES and self.talk.replies:
            question = self.talk.replies[-1]
            if not isinstance(question, Question) or question.parameter is None:
                break
            if self.random.random() < 0.02:
                await self.say(["stop", "cancel that"])
                return not (self.talk.ran or (await self.talk.state()).runs)
            if self.random.random() < INTERRUPT:
                await self.interrupt(question.parameter)
            elif question.parameter == "upload":
                await self.say(["use the stored rows"])
            else:
                await self.state(question.parameter, ANSWERS)
        return not (await self.talk.state()).runs and self.is_right()

    async def interrupt(self, asked: str) -> None:
        self.interruptions += 1
        kind = self.random.choice([*ASIDES, "correct", "correct", "narrow"])
        if kind == "correct" and self.wants:
            await self.state(self.random.choice(sorted(self.wants)), CORRECTIONS)
        elif kind == "narrow":
            phrasing, column = self.random.choice(list(GROUPS.items()))
            self.columns.add(column)
            await self.say([phrasing])
        else:
            await self.say(ASIDES.get(kind, ASIDES["irrelevant"]))

    async def state(self, name: str, phrasings: dict[str, list[str]]) -> None:
        self.wants[name] = self.random.choice(
            [v for v in VALUES[name] if v != self.wants.get(name)]
        )
        await self.say([phrasing.format(self.wants[name]) for phrasing in phrasings[name]])

    async def say(self, phrasings: list[str]) -> None:
        text = choose(self.random.choice(phrasings), self.random)
        await self.talk.says(text)
        self.said.append(f"{text}  → {self.talk.heard.intents}, ran {self.talk.ran}")
        for thought in self.talk.thoughts:
            if isinstance(thought, Checklist):
                self.steps = [state for _, state in thought.steps]
            elif isinstance(thought, Answer):
                self.watch(thought)

    def watch(self, answer: Answer) -> None:
        """A step may run only after the one it needs, on the terms that are in force now."""
        tool = answer.tool.replace("counterfactual", "show_causal_effect")
        if needed := NEEDS[self.playbook].get(tool):
            earlier, terms = self.answers.get(needed, (None, None))
            pointless = earlier and earlier.result.get("beats_today") is False
            self.broken += bool(terms != self.terms(needed) or pointless)
        self.answers[tool] = answer, self.terms(tool)

    def terms(self, tool: str) -> Any:
        heard, planned = self.talk.heard, tool in ("run_optimize", "design_test", "apply_policy")
        return heard.conditions, planned and [heard.parameters.get(name) for name in VALUES]

    def is_right(self) -> bool:
        """Every step is settled, and the plan is the one that was last asked for."""
        plan, terms = self.answers.get("run_optimize", (None, None))
        if not (plan and self.steps and set(self.steps) <= {"done", "skipped"}):
            return False
        kept = {name: value for name, value in self.talk.heard.parameters.items() if name in VALUES}
        wanted = dict(self.wants)
        if "costs" in wanted:
            wanted["costs"] = {"coupon": wanted["costs"]}
        listed = self.playbook == "launch_campaign" and plan.result["beats_today"]
        return (
            (kept, set(self.talk.columns), terms) == (wanted, self.columns, self.terms(plan.tool))
            and plan.result["num_rules"] == wanted["num_rules"]
            and plan.result["average_budget"] == wanted["average_budget"]
            and (not listed or self.answers.get("apply_policy", (0, 0))[1] == terms)
        )


async def conversations(agent: Agent, count: int, seed: int, show: bool = False) -> Counter[str]:
    tally = Counter[str]()
    for number in range(count):
        playbook = list(STARTS)[number % 2]
        user = User(Talk(agent, admin=True), playbook, Random(f"{seed} {number}"))
        right = await user.converse()
        tally.update(
            right=right, broken=user.broken, messages=len(user.said), asides=user.interruptions
        )
        if show and (user.broken or not right):
            print(f"{playbook} {number}, broken {user.broken}", *user.said, sep="\n  ")
            print(f"  wanted {user.wants}, has {user.talk.heard.parameters}")
    return tally


async def measure(options: argparse.Namespace) -> None:
    count = 10 if options.timing else options.conversations
    async with agent_on(simulate_campaign(12_000), METADATA) as (agent, _, _):
        started = time.perf_counter()
        tally = await conversations(agent, count, options.seed, options.show)
        seconds = time.perf_counter() - started
    print("| Conversations | Messages | Asides | Right | Broken preconditions | Seconds |")
    print("|---" * 6 + "|")
    right = f"{tally['right']} ({tally['right'] / count:.1%})"
    cells = [count, tally["messages"], tally["asides"], right, tally["broken"], f"{seconds:.0f}"]
    print(f"| {' | '.join(map(str, cells))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--conversations", type=int, default=200)
    parser.add_argument("--show", action="store_true", help="print the conversations that fail")
    parser.add_argument("--timing", action="store_true", help="only ten conversations")
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
