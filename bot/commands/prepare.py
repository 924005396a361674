"""`nextbest prepare`: do now what the first question would otherwise wait for."""

from argparse import Namespace

from agent.understanding.reader import Reader
from bot.running import report
from bot.settings import Settings
from bot.warmup import warm_tools


async def main(arguments: Namespace, settings: Settings) -> None:
    report("Preparing the language model and the plan search. The first time takes a few minutes.")
    Reader(settings.cache)
    warm_tools()
    report("Ready.")
