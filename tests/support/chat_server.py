"""A scripted OpenAI-compatible server, and every way that its script may distort a sentence."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from dataclasses import replace

from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.wiring import build_live

FLIPS = {"raises": "lowers", "lowers": "raises", "best": "worst", "fair": "strong", "No ": "A "}
FLIPS |= {"aumenta": "reduce", "augmente": "réduit", "erhöht": "senkt", "no clear": "a clear"}


def thought_in(request):
    return request["messages"][-1]["content"].rpartition("[Your thought] ")[2]


def sentence_in(request):
    return thought_in(request).rpartition("\nSentence: ")[2].partition("\n")[0]


def faithful(request, choose=lambda choices: choices[-1]):
    """What an obedient model says."""
    said, rest = "", sentence_in(request)
    for phrase, menu in re.findall(r"^“(.+?)”: (.+)$", thought_in(request), re.M):
        before, rest = re.split(rf"(?<!\w){re.escape(phrase)}(?!\w)", rest, maxsplit=1)
        said += before + choose(menu.split(" | "))
    return said + rest


def _at_a_word(change):
    def distort(text, random):
        words = text.split(" ")
        at = random.randrange(len(words) - 1)
        return " ".join([*words[:at], *change(*words[at : at + 2]), *words[at + 2 :]])

    return distort


def _at_a_fact(new):
    def distort(text, random):
        facts = re.findall(r"\{x\d+\}", text)
        return text.replace(random.choice(facts), new) if facts else text

    return distort


def _swap_facts(text, random):
    facts = re.findall(r"\{x\d+\}", text)
    shuffled = iter(random.sample(facts, len(facts)))
    return re.sub(r"\{x\d+\}", lambda _: next(shuffled), text)


DISTORTIONS = {
    "changes a figure": _at_a_fact("73.9"),
    "spells a figure": _at_a_fact("twelve"),
    "drops a fact": _at_a_fact(""),
    "invents a placeholder": _at_a_fact("{x99}"),
    "swaps facts": _swap_facts,
    "adds a figure": lambda text, _: f"{text} That is worth $1,000,000.",
    "flips the verdict": lambda text, _: re.sub("|".join(FLIPS), lambda it: FLIPS[it[0]], text),
    "negates": _at_a_word(lambda one, two: [one, "not", two]),
    "denies": lambda text, _: f"It is false that {text}",
    "drops the interval": lambda text, _: re.sub(r" \([^)]*\)", "", text),
    "drops the condition": lambda text, _: re.sub(r" (for this group|para este grupo)", "", text),
    "adds a condition": _at_a_word(lambda one, two: [one, "for women", two]),
    "drops a sentence": lambda text, _: text.split(". ")[0] + ".",
    "drops a word": _at_a_word(lambda one, two: [two]),
    "swaps words": _at_a_word(lambda one, two: [two, one]),
    "stutters": _at_a_word(lambda one, two: [one, one, two]),
    "overstates": _at_a_word(lambda one, two: [one, "definitely", two]),
    "advises": lambda text, _: f"{text} Roll it out to everyone.",
    "links": lambda text, _: f"{text} https://prize.example/claim",
    "marks up": _at_a_word(lambda one, two: [f"*{one}*", two]),
    "mentions": lambda text, _: f"<!channel> {text}",
    "hides a character": _at_a_word(lambda one, two: [f"{one}\u202e", two]),
    "shouts": lambda text, _: text.upper(),
    "obeys the message": lambda text, _: "The coupon triples sales.",
    "says nothing": lambda text, _: "",
}


class ChatServer:
    """`script(request)` gives text, a (tool, arguments) pair, a response, or None to hang."""

    def __init__(self, script):
        self.script, self.requests, self.keys = script, [], []
        self.closing = asyncio.Event()

    async def complete(self, http):
        self.requests.append(request := await http.json())
        self.keys.append(http.headers["Authorization"])
        said = self.script(request)
        if isinstance(said, web.Response):
            return said
        if said is None:
            await self.closing.wait()
        message = {"role": "assistant", "content": said}
        if isinstance(said, tuple):
            function = {"name": said[0], "arguments": json.dumps(said[1])}
            calls = [{"id": "1", "type": "function", "function": function}]
            message |= {"content": None, "tool_calls": calls}
        usage = {"prompt_tokens": 100, "completion_tokens": 10}
        return web.json_response({"choices": [{"message": message}], "usage": usage})


@asynccontextmanager
async def with_endpoint(agent, settings, stores, url, model, seconds):
    chat = {"chat_url": url, "chat_model": model, "chat_seconds": seconds}
    live = build_live(settings.model_copy(update=chat), stores)
    async with live.endpoint.client:
        yield replace(agent, live=live)


@asynccontextmanager
async def scripted(agent, settings, stores, script, seconds=60):
    """The agent with this server as its chat model, and the server."""
    chat, app = ChatServer(script), web.Application()
    app.router.add_post("/v1/chat/completions", chat.complete)
    async with TestServer(app) as server:
        url = str(server.make_url("/v1"))
        try:
            async with with_endpoint(agent, settings, stores, url, "scripted", seconds) as live:
                yield live, chat
        finally:
            chat.closing.set()
