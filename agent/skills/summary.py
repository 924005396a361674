"""A thread as a saved analysis: its name, its summary and its PDF."""

from typing import Any

from agent import display
from agent.skills.basics import given_name
from agent.thoughts import Note
from agent.thread import Entry
from agent.turn import Turn
from tools.figures import listing
from tools.refusal import Refusal
from tools.result import Report, Section


async def save(turn: Turn, parameters: dict[str, Any]) -> None:
    turn.thread.name = name = given_name(parameters, "save this as Q3 win-back")
    text = f"Saved as “{name}”. It is listed on my Home tab and never expires."
    await turn.say(Note(text=text, buttons=[display.button("Export as PDF", "export_thread")]))


async def summarise(turn: Turn, parameters: dict[str, Any]) -> None:
    entries, report = _entries(turn), _report(turn)
    await turn.say(
        Note(
            text=f"{report.title}: what this thread found",
            details=[
                f"{number}. {each.question} → {each.finding.verdict} ({each.footer})"
                for number, each in enumerate(entries, 1)
            ],
            caveats=_caveats(entries),
            footer=report.subtitle,
            report=report,
        )
    )


async def export(turn: Turn, parameters: dict[str, Any]) -> None:
    report = _report(turn)
    await turn.say(
        Note(text=f"Here is “{report.title}” as a PDF.", footer=report.subtitle, report=report)
    )


def _entries(turn: Turn) -> list[Entry]:
    if not (turn.thread.journal or turn.message.dry_run):
        raise Refusal("This thread has no findings yet. Ask a question first.")
    return turn.thread.journal


def _caveats(entries: list[Entry]) -> list[str]:
    """Each once, with the numbers of the findings that it is about."""
    about: dict[str, list[str]] = {}
    for number, entry in enumerate(entries, 1):
        for caveat in entry.finding.caveats:
            about.setdefault(caveat, []).append(str(number))
    return [f"On {listing(numbers)}: {caveat}" for caveat, numbers in about.items()]


def _report(turn: Turn) -> Report:
    dataset, version = turn.dataset, turn.version
    added = f"{version.created:%d %B %Y}".lstrip("0")
    return Report(
        title=turn.thread.name or dataset.title,
        subtitle=f"{dataset.title} v{version.number}, {version.rows:,} rows, added {added}",
        sections=[
            Section(each.question, each.finding, each.charts, each.footer)
            for each in _entries(turn)
        ],
    )
