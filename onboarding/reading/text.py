"""Bytes as text."""

from pathlib import Path
from typing import TextIO

from charset_normalizer import from_path

from tools.refusal import Refusal

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(path: Path, name: str) -> TextIO:
    # Ranked by order, not by how natural the text looks: “€5” looks better as “â‚¬5”.
    found = from_path(path, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not found:
        raise Refusal(f"{name} is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.")
    encoding = min((match.encoding for match in found), key=ENCODINGS.index)
    return path.open(encoding="utf_8_sig" if encoding == "utf_8" else encoding)
