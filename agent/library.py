"""What a dataset keeps in the file store, and the running of tools on it. Calls block."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from agent.datasets import Dataset, Version
from storage.files import FileStore
from storage.records import pack, unpack
from tools.causal.study import Study
from tools.conditions import Condition
from tools.policy.rules import Policy
from tools.refusal import Refusal
from tools.registry import Scope, Tool
from tools.result import Result
from tools.table import Upload

DATASETS = "datasets"
STUDIES_IN_MEMORY = 16


class Library:
    def __init__(self, files: FileStore) -> None:
        self.files = files
        self._load = lru_cache(STUDIES_IN_MEMORY)(self._read_study)

    def study(self, dataset: Dataset, version: Version) -> Study:
        """The version's study, with the dataset's column edits laid over its schema."""
        # Kept with its edits, so that what is remembered about a study outlives one question.
        edits = {name: edit.model_dump(exclude_none=True) for name, edit in dataset.edits.items()}
        return self._load(version.folder, json.dumps(edits))

    def run(
        self,
        dataset: Dataset,
        version: Version,
        tool: Tool,
        conditions: Sequence[Condition],
        parameters: Mapping[str, Any],
        upload: Upload | None = None,
    ) -> Result:
        """Run a tool with the saved plans that it names, and save any plan that it makes."""
        policies = {id: self.policy(dataset, id)[1] for id in policy_ids(parameters)}
        scope = Scope(self.study(dataset, version), conditions, policies, upload)
        result = tool.run(scope, parameters)
        if result.policy:
            self.files.write(_policy_path(version, result.policy.id), pack(result.policy))
        return result

    def policy(self, dataset: Dataset, id: str) -> tuple[Version, Policy]:
        """A saved plan, and the version that it was made on."""
        for version in reversed(dataset.versions if re.fullmatch(r"\w+", id) else []):
            if stored := self.files.read(_policy_path(version, id)):
                return version, unpack(Policy, stored)
        raise Refusal(f"{dataset.name} has no plan “{id}”. Use a policy_id from run_optimize.")

    def adapter(self, version: Version) -> Path | None:
        return self.files.folder(version.adapter) if version.adapter else None

    def source(self, version: Version) -> Path:
        return self.files.folder(f"{version.folder}/source") / version.source

    def delete(self, dataset: Dataset) -> None:
        for version in dataset.versions:
            self.files.delete(version.folder)
        self._load.cache_clear()

    def _read_study(self, folder: str, edits: str) -> Study:
        study = Study.load(self.files.folder(f"{folder}/study"))
        columns = dict(study.table.schema.columns)
        for name, edit in json.loads(edits).items():
            if name in columns:
                columns[name] = columns[name].model_copy(update=edit)
        schema = study.table.schema.model_copy(update={"columns": columns})
        return replace(study, table=replace(study.table, schema=schema))


def policy_ids(parameters: Mapping[str, Any]) -> list[str]:
    several = parameters.get("policy_ids")
    named = [parameters.get("policy_id"), *(several if isinstance(several, list) else [])]
    return [id for id in named if isinstance(id, str)]


def _policy_path(version: Version, id: str) -> str:
    return f"{version.folder}/policies/{id}.json"
