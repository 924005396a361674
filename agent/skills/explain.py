"""Explains the open question, a rule, a chart, a term or the last result, with no model."""

import re
from typing import Any

from agent.skills.glossary import Term, blanks_of, glossary, subjects_in, tell_column
from agent.thoughts import Explanation, Note
from agent.thread import NO_PLAN, Entry, Held
from agent.turn import Turn
from tools.refusal import Refusal

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
RULE = re.compile(rf"\brule (?:number |#)?(\d{{1,4}})\b|\b({'|'.join(ORDINALS)}) rule\b", re.I)
CHART = re.compile(r"\b(chart|graph|plot|picture|(?<!error )bar|dot|curve|ax[ie]|line)s?\b", re.I)
RESULT = re.compile(r"\b(result|answer|finding|number|figure|good or bad)s?\b", re.I)
THIS_ONE = re.compile(r"\b(why|how (did|come)|(this|that|the last) (plan|effect|policy))\b", re.I)
MOST_SUBJECTS = 2
MOST_LINES = 20
EXAMPLES = "Try a term such as lift, interval or holdout, or a column’s name."


async def explain(turn: Turn, parameters: dict[str, Any]) -> None:
    text, journal = turn.message.text, turn.thread.journal
    term = str(parameters.get("term", ""))
    named = _about_terms(turn, term) or _about_terms(turn, text)
    pointed = RULE.search(text) or CHART.search(text) or RESULT.search(text)
    if not (named or pointed) and (lines := _about_question(turn)):
        await turn.say(Note(text=lines[0], details=lines[1:]))
        return
    entry = journal[-1] if journal else None
    if rule := RULE.search(text):
        entry, lines = _about_rule(journal, int(rule[1] or ORDINALS.index(rule[2].lower()) + 1))
    elif entry and CHART.search(text):
        lines = _about_chart(entry)
    elif named and not (entry and THIS_ONE.search(text)):
        quoted = (each for each in reversed(journal) if f"“{each.question}”" in "".join(named))
        entry, lines = next(quoted, None), named
    elif entry:
        lines = _about_result(entry)
        if term and not (named or pointed or THIS_ONE.search(text)):
            lines[0] = f"I have no definition of “{term}”, so here is the last result. {lines[0]}"
    else:
        cause = f"I have no definition of “{term}”" if term else "There is no result to explain yet"
        raise Refusal(f"{cause}. {EXAMPLES}")
    await turn.say(
        Explanation(
            text=lines[0],
            details=lines[1:],
            caveats=entry.finding.caveats if entry else [],
            footer=entry.footer if entry else "",
            facts=_facts(turn, entry),
        )
    )


def _about_terms(turn: Turn, text: str) -> list[str]:
    blanks, journal = blanks_of(turn.study), turn.thread.journal
    return [
        line
        for subject in subjects_in(text, turn.schema)[:MOST_SUBJECTS]
        for line in (
            subject.tell(blanks, journal) if isinstance(subject, Term) else tell_column(subject)
        )
    ]


def _about_question(turn: Turn) -> list[str]:
    """The loop asks it again afterwards."""
    if turn.thread.held:
        return [_about_phrase(turn.thread.held)]
    waiting = turn.thread.runs[:-1]  # the last run is this explanation
    if not (waiting and (missing := turn.controller.missing(waiting[-1]))):
        return []
    term = next((term for term in glossary() if missing[0] in term.parameters), None)
    if term:
        return term.tell(blanks_of(turn.study), [])
    return [f"I need {missing[0].replace('_', ' ')} before I can go on. Answer, or say stop."]


def _about_phrase(held: Held) -> str:
    return (
        f"I am not sure what “{held.question.phrase}” means in this table, and a guess could "
        "answer a different question. Choose a meaning, say it another way, or leave it out."
    )


def _about_result(entry: Entry) -> list[str]:
    return list(filter(None, [entry.finding.verdict, entry.finding.explanation]))


def _about_chart(entry: Entry) -> list[str]:
    if not entry.charts:
        return ["The last result has no chart.", *_about_result(entry)]
    reading = entry.finding.explanation or entry.finding.verdict
    return [reading, *(chart.alt_text for chart in entry.charts)]


def _about_rule(journal: list[Entry], number: int) -> tuple[Entry, list[str]]:
    for entry in reversed(journal):
        if rules := [line for line in entry.finding.details if re.match(r"\d+\. .* → ", line)]:
            break
    else:
        raise Refusal(NO_PLAN)
    if not 0 < number <= len(rules):
        raise Refusal(f"The plan has no rule {number}. Its last is rule {len(rules)}.")
    return entry, [
        f"Rule {number}: {rules[number - 1].partition('. ')[2]}",
        "Customers who fit the words before the arrow get the action after it. The percentage is "
        "their share of the rows. Each customer meets one rule only.",
        f"The plan as a whole: {entry.finding.verdict}",
    ]


def _facts(turn: Turn, entry: Entry | None) -> list[str]:
    """A result's lines go only with its own caveats and footer."""
    blanks = blanks_of(turn.study)
    lines = [*_about_result(entry), *entry.finding.details[:MOST_LINES]] if entry else []
    return [*lines, blanks["design"], *(term.tell(blanks, [])[0] for term in glossary())]
