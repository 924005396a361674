"""Bytes as text."""

from pathlib import Path
from typing import TextIO

from charset_normalizer import from_path

from tools.refusal import Refusal


def decode(path: Path, name: str) -> TextIO:
    found = from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if found is None:
        raise Refusal(f"{name} is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.")
    return path.open(encoding="utf_8_sig" if found.encoding == "utf_8" else found.encoding)
