"""The Slack app's manifest."""

from pathlib import Path
from typing import Any

import yaml


def load_manifest() -> dict[str, Any]:
    # A wheel carries it inside this package; a checkout has it at the top.
    packaged = Path(__file__).with_name("manifest.yml")
    path = packaged if packaged.exists() else packaged.parents[1] / packaged.name
    return dict(yaml.safe_load(path.read_text(encoding="utf-8")))
