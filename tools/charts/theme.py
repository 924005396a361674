"""What every chart shares: colours, type, the heading, and text that stays text."""

import html
import textwrap
from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]

WIDTH = 420  # CSS pixels: shrunk to a phone's 360, the smallest type is still over 10
PAD = 16
FONT = "Inter, Helvetica Neue, Helvetica, Arial, Liberation Sans, sans-serif"
TYPE = 13
LINE = 17

INK = "#1B2430"
MUTED = "#5A6573"
GRID = "#E6E9EE"
GREY = "#9AA4B1"
BLUE = "#0072B2"
ORANGE = "#D55E00"
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
PALETTE = (BLUE, "#E69F00", "#009E73", "#CC79A7", "#56B4E9", ORANGE, "#F0E442", INK)


def escape(text: str) -> str:
    """Text that plotly will not read as a tag, an entity, a template or a formula."""
    flat = "".join(filter(str.isprintable, " ".join(text.split())))
    return html.escape(flat, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def text_width(text: str, size: float = TYPE) -> float:
    """Roughly how many pixels a line takes, erring on the wide side."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in "MWmw%@" or ord(letter) > 0x2E00:
        return 0.95
    if letter in " .,:;'’|!ijltfrI()-/":
        return 0.32
    return 0.72 if letter.isupper() else 0.57


def shorten(text: str, pixels: float, size: float = TYPE) -> str:
    """Cut from the middle, since long labels tend to differ at their ends."""
    keep = min(len(text), int(pixels))
    short = text
    while keep > 2 and text_width(short, size) > pixels:
        keep -= 1
        short = f"{text[: keep - keep // 2]}…{text[len(text) - keep // 2 :]}"
    return short


def wrap(text: str, pixels: float, size: float = TYPE, most: int = 2) -> list[str]:
    """At most `most` escaped lines that fit the width."""
    letters = max(1, int(len(text) * pixels / max(text_width(text, size), 1)))
    lines = textwrap.wrap(text, letters)
    while letters > 1 and any(text_width(line, size) > pixels for line in lines):
        letters -= 1
        lines = textwrap.wrap(text, letters)
    if len(lines) > most:
        lines[most - 1 :] = [shorten(" ".join(lines[most - 1 :]), pixels, size)]
    return [escape(line) for line in lines]


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def layout(
    title: str,
    subtitle: str,
    plot_height: float,
    *,
    keys: Sequence[tuple[str, str]] = (),
    left: float = PAD,
    right: float = PAD,
    bottom: float = PAD,
) -> Json:
    """A heading and a legend of (name, colour) `keys` over a plot. Add to its `annotations`."""
    room = WIDTH - 2 * PAD
    lines = [(f"<b>{line}</b>", 16, INK) for line in wrap(title, room * 0.93, 16, most=3)]
    lines += [(line, TYPE, MUTED) for line in wrap(subtitle, room, most=3)]
    lines += [(line, TYPE, INK) for line in _legend(keys, room)]
    top = PAD + sum(size + 5 for _, size, _ in lines) + 10
    annotations, above = [], top - PAD
    for text, size, colour in lines:
        place = {"x": 0, "y": 1, "xshift": PAD - left, "yshift": above, "yanchor": "top"}
        annotations.append(note(text, size, colour, xref="paper", yref="paper", **place))
        above -= size + 5
    return {
        "width": WIDTH,
        "height": round(top + plot_height + bottom),
        "margin": {"l": left, "r": right, "t": top, "b": bottom, "autoexpand": False},
        "font": {"family": FONT, "size": TYPE, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "showlegend": False,
        "annotations": annotations,
    }


def note(escaped: str, size: int = TYPE, colour: str = INK, **place: Any) -> Json:
    """An annotation, anchored at its left unless `place` says otherwise."""
    style = {"showarrow": False, "align": "left", "xanchor": "left", "borderpad": 0}
    return {"text": escaped, "font": {"size": size, "color": colour}, **style, **place}


def _legend(keys: Sequence[tuple[str, str]], room: float) -> list[str]:
    lines: list[str] = []
    used = room
    for name, colour in keys:
        label = shorten(name, room - 30)
        key = f'<span style="color:{colour}">■</span> {escape(label)}'
        needed = text_width(label) + 30
        if used + needed > room:
            lines.append(key)
            used = needed
        else:
            lines[-1] += "\u00a0" * 4 + key
            used += needed
    return lines
