"""Where the public tables and labelled messages are."""

import os
from pathlib import Path

SHARED = Path(os.environ.get("NEXTBEST_SHARED", Path(__file__).parents[2] / "shared"))
