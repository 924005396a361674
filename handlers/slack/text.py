"""Plain text into Slack's encoding, so that it pings, links and formats nothing, and back."""

import html
import re
from collections.abc import Callable

JOINER = "\u2060"  # invisible
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Where a joiner breaks up a bare group ping, an emoji code or a quotation.
BREAKS = re.compile(
    r"(?<=@)(?=here|channel|everyone)|(?<=:)(?=[a-z+][\w+-]*:)|^(?=&gt;)", re.MULTILINE
)
# Slack cannot escape its marks, so look-alikes stand in. Inside a word, _ is no mark.
MARKS = re.compile(r"[*~`]|(?<![^\W_])_|_(?![^\W_])")
LOOK_ALIKES = {"*": "∗", "~": "∼", "`": "ˋ", "_": "ˍ"}
MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
TYPOGRAPHY = str.maketrans("\u00a0\u202f‘’“”", "  ''\"\"", "\u200b\ufeff" + JOINER)


def escape(text: str) -> str:
    """For `plain_text`, and for a message's fallback text."""
    return BREAKS.sub(JOINER, html.escape(UNPRINTABLE.sub(" ", text), quote=False))


def safe(text: str) -> str:
    """For `mrkdwn`."""
    return MARKS.sub(lambda mark: LOOK_ALIKES[mark[0]], escape(text))


def fit(text: str, most: int, encode: Callable[[str], str] = escape) -> str:
    """Encoded, and cut with an ellipsis if it would then be over `most` characters."""
    if len(whole := encode(text[: most + 1])) <= most:
        return whole
    return re.sub(r"&\w*$", "", whole[: most - 1]).rstrip() + "…"


def bold(text: str, most: int = 2000) -> str:
    line = fit(" ".join(text.split()), most - 2, safe)
    return f"*{line}*" if line else ""


def link(url: str, label: str) -> str:
    """For an address that we made, never one from a user."""
    return f"<{html.escape(url, quote=False)}|{fit(' '.join(label.split()), 200, safe)}>"


def mentions(encoded: str) -> set[str]:
    """The people (by id) and groups that an incoming message names."""
    targets = (match[1] for match in MARKUP.finditer(encoded))
    return {target.removeprefix("@") for target in targets if target.startswith(("@", "!"))}


def decode(encoded: str) -> str:
    """What was typed, without mentions."""

    def typed(match: re.Match[str]) -> str:
        return "" if match[1].startswith(("@", "!")) else match[2] or match[1]

    text = MARKUP.sub(typed, encoded).replace("&lt;", "<").replace("&gt;", ">")
    return text.replace("&amp;", "&").translate(TYPOGRAPHY).strip().lstrip(",:").strip()
