"""Selected columns, prompts, training files, model config, adapter and system prompt, in turn."""

from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel

from onboarding.language import files
from tools.table import Schema

ADAPTER = "adapter"


class Report(BaseModel, frozen=True):
    """Scores are on the validation messages, from 0 to 1."""

    router_score: float
    adapter_score: float

    @property
    def used(self) -> bool:
        return self.adapter_score >= self.router_score


def write_files(schema: Schema, selected: list[str], folder: Path) -> None:
    """Write every file that an admin may edit. It needs no model."""
    files.start(schema, selected, folder)
    files.refresh(folder)


def tune(folder: Path, cache: Path, progress: Callable[[str], None] = lambda _: None) -> Report:
    """Pick up any edits, and leave in `folder / ADAPTER` what the reader needs."""
    files.refresh(folder)
    from onboarding.language.tuning import tune_adapter  # slow to import

    before, after = tune_adapter(folder, folder / ADAPTER, cache, progress)
    return Report(router_score=before, adapter_score=after)
