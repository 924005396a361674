"""The command line. It imports nothing heavy, so that help and usage errors are instant."""

import argparse
import importlib
import os
import sys
from pathlib import Path
from typing import NoReturn

from bot.loading import loading


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parser() -> Parser:
    top = Parser(
        prog="nextbest", description="What your actions really cause, and who should get what."
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, dataset: bool = False) -> Parser:
        added = commands.add_parser(name, help=summary, description=summary)
        if dataset:
            added.add_argument("dataset", metavar="DATASET")
        return added

    demo = command("demo", "Try the bot in a local workspace, in the browser.")
    demo.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help="a metadata file or a table"
    )
    demo.add_argument("--port", type=int, default=0, help="the page's port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    command("serve", "Run the bot on Slack, with a worker inside.")
    command("worker", "Run one more worker.")
    command("doctor", "Check tokens, scopes, Redis, the browser and the models.")
    command("prepare", "Download, train and compile what every dataset shares; update adapters.")
    for added in (
        command("backup", "Write every dataset, plan and thread into one archive."),
        command("restore", "Fill an empty installation from an archive."),
    ):
        added.add_argument("archive", metavar="ARCHIVE", type=Path)

    onboard = command("onboard", "Add a dataset, or a new version of one.")
    onboard.add_argument("file", metavar="FILE", type=Path, help="a metadata file or a table")
    onboard.add_argument("--name", help="default: the file's stem")
    onboard.add_argument(
        "--channel",
        action="append",
        default=[],
        metavar="ID",
        help="where it can be asked about; may repeat",
    )
    onboard.add_argument("--skip-tuning", action="store_true", help="do no language work")
    for takes_table in (demo, onboard):
        takes_table.add_argument("--action", help="the column that says what was done")
        takes_table.add_argument("--outcome", help="the column that says what happened")
        takes_table.add_argument("--goal", choices=["maximize", "minimize"])
    command("retune", "Tune a dataset's language model again, with your edits.", dataset=True)

    chat = command(
        "chat", "Talk about a dataset: one message a line; /new starts a thread.", dataset=True
    )
    chat.add_argument(
        "--dry-run", action="store_true", help="understand and remember, but run no tool"
    )
    chat.add_argument("--thread", help="a name to carry on under next time")
    run = command("run", "Run tools from JSON Lines on standard input.", dataset=True)
    run.add_argument("--images", action="store_true", help="draw the charts too")
    for prints_json in (onboard, chat):
        prints_json.add_argument("--json", action="store_true", help="print JSON")
    for writes_files in (chat, run):
        writes_files.add_argument(
            "--out", type=Path, metavar="FOLDER", help="where charts and exports go"
        )

    apply = command("apply", "Print a file's rows with each one's action and rule.", dataset=True)
    apply.add_argument("policy_id", metavar="POLICY_ID")
    apply.add_argument("file", metavar="FILE", type=Path)
    apply.add_argument("--holdout", type=float, metavar="SHARE", help="hold some out, such as 0.1")
    return top


def main() -> None:
    arguments = parser().parse_args()
    with loading():
        from bot.running import run_command

        command = importlib.import_module(f"bot.commands.{arguments.command}")
    status = run_command(command.main, arguments)
    # Everything is stored and closed by now. Unloading torch and numba would only add a second.
    for stream in (sys.stdout, sys.stderr):
        stream.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
