"""Slack's message markup: what typed text turns into, and whom a post would notify."""

import html
import re

from bot.workspace.blocks import objects_in
from bot.workspace.records import Json
from bot.workspace.state import State

LINKABLE = re.compile(
    r"(?P<url>https?://[^\s<>|]*[^\s<>|.,!?)])"
    r"|(?<![\w.+-])(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
    r"|(?<![\w.-])(?P<domain>[\w-]+\.(?:com|org|net|io))\b"
    r"|(?<!\w)(?P<name>[@#][\w-]+)"
    r"|[&<>]"
)
PING = re.compile(r"<(@[UW]\w+|!(?:here|channel|everyone|subteam\^\w+))(?:\|[^>]*)?>")
BARE_PING = re.compile(r"(?<!\w)@(here|channel|everyone)\b")


def encode(typed: str, state: State) -> str:
    """Escape what a person typed and mark up its mentions and links, as Slack's client does."""
    names = {f"@{word}": f"<!{word}>" for word in ("here", "channel", "everyone")}
    names |= {f"@{user.name.lower()}": f"<@{user.id}>" for user in state.users.values()}
    names |= {f"#{c.name}": f"<#{c.id}|{c.name}>" for c in state.channels.values()}

    def mark_up(match: re.Match[str]) -> str:
        text = html.escape(match[0], quote=False)
        forms = {
            "url": f"<{text}>",
            "email": f"<mailto:{text}|{text}>",
            "domain": f"<http://{text}|{text}>",
        }
        return forms.get(match.lastgroup or "") or names.get(text.lower(), text)

    return LINKABLE.sub(mark_up, typed)


def pinged_by(text: str, blocks: list[Json], *, link_names: bool = False) -> list[str]:
    """User ids as `@U…`, and groups as `!here`, `!channel` and so on."""
    texts = [(text, link_names)] + [
        (part["text"], not part.get("verbatim"))
        for part in objects_in(blocks)
        if part.get("type") == "mrkdwn"
    ]
    marked = [name for words, _ in texts for name in PING.findall(words)]
    bare = [f"!{name}" for words, parsed in texts if parsed for name in BARE_PING.findall(words)]
    return sorted({*marked, *bare})
