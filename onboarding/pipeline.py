"""The heavy stages of onboarding. Each blocks, and leaves its work in the file store."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from agent.datasets import Version
from onboarding.metadata import Metadata
from onboarding.reading.reader import read_cells
from onboarding.tables import build_table
from storage.files import FileStore
from storage.records import pack, unpack
from tools.causal.study import Study
from tools.refusal import Refusal
from tools.table import Schema

Progress = Callable[[str], None]

PROMPT_COLUMNS = 20


@dataclass(frozen=True)
class Built:
    version: Version
    schema: Schema


def build_version(files: FileStore, folder: str, metadata: Metadata, progress: Progress) -> Built:
    """Read, check and fit. The dataset can answer once this is published."""
    if metadata.path is None:
        raise Refusal("The metadata names no table. Set path to the table’s file.")
    progress("Reading and checking the table")
    prepared = build_table(read_cells(metadata.path, metadata.sheet), metadata)
    schema, rows = prepared.table.schema, len(prepared.table.frame)

    # Imported late, so that a bad file is refused at once.
    from onboarding.language.samples import sample_questions
    from tools.causal.fit import fit_study

    progress(f"Fitting the study on {rows:,} rows")
    study = fit_study(prepared.table)
    source = "table" + "".join(filter(str.isascii, metadata.path.suffixes[-2:]))
    with files.editing(folder) as local:
        for part in ("study", "source"):
            (local / part).mkdir(exist_ok=True)
        study.save(local / "study")
        shutil.copyfile(metadata.path, local / "source" / source)
        (local / "metadata.json").write_bytes(pack(metadata.model_copy(update={"path": None})))
    samples = sample_questions(schema, [column.name for column in schema.covariates])
    version = Version(
        folder=folder, source=source, rows=rows, warnings=prepared.warnings, samples=samples
    )
    return Built(version, schema)


def stored_metadata(files: FileStore, version: Version) -> Metadata:
    """What a version was onboarded with, for its successor to start from."""
    return unpack(Metadata, files.read(f"{version.folder}/metadata.json") or b"")


def tune_version(
    files: FileStore, version: Version, schema: Schema, cache: Path, progress: Progress
) -> str:
    """Write any language files that are missing, tune on them, and return the adapter's folder."""
    from onboarding.language.pipeline import tune, write_files
    from tools.causal.selection.drivers import select_columns

    adapter = f"{version.folder}/adapter-{uuid4().hex[:8]}"
    with files.editing(language_folder(version)) as local:
        if not any(local.iterdir()):
            progress("Choosing columns and writing example questions")
            selected = select_columns(Study.load(files.folder(f"{version.folder}/study")))
            write_files(schema, selected, local)
        report = tune(local, cache, progress)
        progress(
            f"The adapter scored {report.adapter_score:.1%} against the shared router’s "
            f"{report.router_score:.1%}, and is {'now' if report.used else 'not'} in use."
        )
        # A copy that never changes, so that replicas can keep it in memory by its name.
        with files.editing(adapter) as copy:
            shutil.copytree(local / "adapter", copy, dirs_exist_ok=True)
    return adapter


def read_system_prompt(files: FileStore, version: Version, schema: Schema) -> str:
    """As an admin has left it, or a fresh one until the language files are written."""
    from onboarding.language.files import SYSTEM_PROMPT
    from onboarding.language.system_prompt import system_prompt

    if stored := files.read(f"{language_folder(version)}/{SYSTEM_PROMPT}"):
        return stored.decode(errors="replace")
    return system_prompt(schema, [column.name for column in schema.visible][:PROMPT_COLUMNS])


def language_folder(version: Version) -> str:
    return f"{version.folder}/language"
