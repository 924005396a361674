"""The phrasing files: one phrasing a line, with `(a|b)` for a choice and `{slot}` for a blank."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

import yaml

import agent
from tools import catalog

FOLDER = Path(agent.__file__).parent / "phrasings"
CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
TRANSLATIONS = re.compile(r"^# [a-z]{2}$", re.MULTILINE)  # such as "# es"; they end a file
TRANSLATION_WEIGHT = 5  # there are few of them


@dataclass(frozen=True)
class Corpus:
    phrasings: dict[str, list[str]]  # by label
    fragments: dict[str, list[str]]  # by slot


def load_corpus(translated: bool = False) -> Corpus:
    fragments = yaml.load((FOLDER / "fragments.yml").read_bytes(), yaml.BaseLoader)
    return Corpus({path.stem: _lines(path, translated) for path in _phrasing_files()}, fragments)


def fingerprint() -> str:
    """Changes whenever anything that the router learns from does."""
    digest = hashlib.sha256()
    words = sorted((Path(__file__).parents[1] / "phrases" / "words").glob("*.yml"))
    for path in (
        _phrasing_files() + words + sorted([*FOLDER.rglob("*.yml"), *FOLDER.glob("*/*/*.txt")])
    ):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def choose(phrasing: str, random: Random) -> str:
    return CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), phrasing)


def _phrasing_files() -> list[Path]:
    return sorted(Path(catalog.__file__).parent.glob("*.txt")) + sorted(FOLDER.glob("*.txt"))


def _lines(path: Path, translated: bool) -> list[str]:
    english, *others = TRANSLATIONS.split(path.read_text(encoding="utf-8"))
    text = english + "".join(others) * (TRANSLATION_WEIGHT if translated else 0)
    lines = map(str.strip, text.splitlines())
    return [line for line in lines if line and not line.startswith("#")]
