"""When two spellings mean the same thing."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from tools.figures import listing
from tools.refusal import Refusal

# Blank among numbers and dates only: among categories, NA is a region and None is an action.
NO_VALUE = frozenset(
    {
        "",
        "-",
        "--",
        "–",
        "—",
        ".",
        "?",
        "na",
        "n/a",
        "n.a",
        "n.a.",
        "nan",
        "nat",
        "null",
        "none",
        "<na>",
    }
    | {"\\n", "unknown", "missing", "(blank)", "(not set)", "inf", "-inf", "infinity", "-infinity"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
MONEY = {"dollars": "$", "usd": "$", "euros": "€", "eur": "€", "pounds sterling": "£", "gbp": "£"}
PERCENT = dict.fromkeys(["percent", "per cent", "pct", "%"], "%")
SYMBOLS = MONEY | PERCENT
UNITS = "|".join([*SYMBOLS, "[$€£]", "seconds|minutes|hours|days|weeks|months|years|miles|km|kg"])
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\ufeff]")


def tidy(text: str) -> str:
    """Text as it looks: single spaces, composed accents, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """What is left of a value without its case, its stray spaces, a full stop or a “.0”."""
    folded = unicodedata.normalize("NFKC", tidy(text)).casefold()
    return re.sub(r"(?<=.)\.$|(?<=\d)\.0+$", "", folded)


def words(name: str) -> str:
    """customerID, customer_id and Customer Id all give “customer id”."""
    return " ".join(re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))


def quoted(text: str) -> str:
    text = tidy(text)
    return f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”"


def quoted_list(texts: Iterable[str], joiner: str = "and", most: int = 6) -> str:
    return listing([quoted(text) for text in texts], joiner, most)


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The one name that `wanted` spells, trying the strictest comparison first."""
    names = list(names)
    if wanted in names:
        return wanted
    for key in (tidy, fold, _letters):
        target = key(wanted)
        found = [name for name in names if key(name) == target]
        if len(found) > 1:
            raise Refusal(f"{quoted(wanted)} could be {quoted_list(found, 'or')}. Rename one.")
        if found:
            return found[0]
    return None


def suggest(wanted: str, names: Iterable[str]) -> str:
    names = list(names)
    return quoted_list(get_close_matches(wanted, names) or names, "or", most=8)


def _letters(name: str) -> str:
    return re.sub(r"[\s_.-]", "", fold(name))
