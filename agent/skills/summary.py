"""A thread as a saved analysis: its name, its summary and its PDF."""

from typing import Any

from agent import display
from agent.skills.basics import given_name
from agent.thoughts import Note
from agent.thread import Entry
from agent.turn import Turn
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
                f"{each.question} → {each.finding.verdict} ({each.footer})" for each in entries
            ],
            caveats=list(dict.fromkeys(text for each in entries for text in each.finding.caveats)),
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
