"""The metadata file: what an admin says about a table."""

from collections.abc import Hashable, Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from onboarding.limits import DAYS_TO_CONVERT, METADATA_BYTES
from onboarding.reading.text import decode
from onboarding.spelling import quoted, suggest, tidy
from tools.figures import plain
from tools.refusal import Refusal
from tools.table import ColumnType


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return plain(value) if isinstance(value, int | float) else value


def _as_keyword(value: Any) -> Any:
    return value.strip().lower().replace("mise", "mize") if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_as_text)]
Texts = Annotated[list[Text], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Cost = Annotated[float, Field(ge=0)]
Key = tuple[str, ...]  # a path into the metadata, such as ("columns", "age", "type")


class Section(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict | None):
            raise ValueError("write this as keys and values, such as {type: number}")
        for key in map(str, given or {}):
            if key not in cls.model_fields:
                raise ValueError(
                    f"there is no key {quoted(key)}. Try {suggest(key, cls.model_fields)}"
                )
        return {key: value for key, value in (given or {}).items() if value is not None}


class ColumnMetadata(Section, frozen=True):
    type: Annotated[ColumnType | None, BeforeValidator(_as_keyword)] = None
    description: Text = ""
    unit: Text = ""
    aliases: Texts = []
    protected: bool = False
    hidden: bool = False
    after_action: bool | None = None  # false vouches for a column that the checks would doubt
    include: bool | None = None
    blanks: Texts = []  # further spellings of an empty cell


class TimeToConvert(Section, frozen=True):
    column: Text
    days: int = Field(gt=0, le=DAYS_TO_CONVERT)
    as_of: date | None = None  # the day of the export; by default the newest date in the column


class Metadata(Section, frozen=True):
    path: Path | None = None  # absent where the table is handed over directly
    action: Text
    outcome: Text
    title: Text = ""
    description: Text = ""
    goal: Annotated[Literal["maximize", "minimize"], BeforeValidator(_as_keyword)] = "maximize"
    costs: dict[Text, Cost] = {}
    cost_per_unit: Cost | None = None
    free_at: float | None = None
    control: Text | None = None
    success: Text | None = None
    blank_action: Text | None = None
    blank_outcome: Text | None = None
    stops_on_success: bool | None = None
    randomised: bool = False
    cluster: Text | None = None
    outcome_value: float | None = None
    time_to_convert: TimeToConvert | None = None
    decimal: Literal[".", ","] | None = None
    day_first: bool | None = None
    sheet: Text | None = None
    columns: dict[Text, ColumnMetadata] = {}

    @classmethod
    def checked(cls, given: Any, source: str = "The metadata") -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise Refusal(tidy(str(Refusal.from_validation(source, error)))) from None

    def answered(self, answers: Mapping[Key, object]) -> Self:
        """A copy with each key set to its answer."""
        given = self.model_dump(exclude_defaults=True)
        given |= self.model_dump(include=self.model_fields_set & {"goal"})  # said, not assumed
        for (*parents, last), answer in answers.items():
            section = given
            for parent in parents:
                section = section.setdefault(parent, {})
            section[last] = answer
        return self.checked(given)

    def column(self, name: str) -> ColumnMetadata:
        return self.columns.get(name) or ColumnMetadata()


class _TextLoader(yaml.SafeLoader):
    """Leaves no, on, 010 and 1:30 as written, so that each key's own type decides."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, form) for tag, form in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{quoted(key.value)} is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
                key.tag = key.tag.replace(":null", ":str")
        return super().construct_mapping(node, deep)


def is_metadata(file_name: str) -> bool:
    return file_name.lower().endswith((".yml", ".yaml"))


def load_metadata(path: Path | str, table: Path | None = None) -> Metadata:
    """Read a metadata file. `table` stands in for its `path`, as it must for an uploaded one."""
    path = Path(path)
    given = _read_yaml(path)
    if not isinstance(given, dict):
        raise Refusal(f"{quoted(path.name)} holds no keys. It needs path, action and outcome.")
    metadata = Metadata.checked(given, tidy(path.name))
    if table is None:
        if metadata.path is None:
            raise Refusal(f"{quoted(path.name)} has no path. Set path to the table’s file.")
        table = path.parent / metadata.path
    return metadata.model_copy(update={"path": table})


def _read_yaml(path: Path) -> Any:
    name = quoted(path.name)
    try:
        if path.stat().st_size > METADATA_BYTES:
            raise Refusal(f"{name} is over {METADATA_BYTES // 10**6} MB. Is it the metadata file?")
        with decode(path, name) as text:
            return yaml.load(text, _TextLoader)
    except OSError as error:
        raise Refusal(f"{name} cannot be opened: {error.strerror}. Check the path.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(f"{name} is not valid YAML at line {line}: {error.problem}.") from None
    except (yaml.YAMLError, RecursionError, ValueError):
        raise Refusal(f"{name} is not valid YAML. Save it as plain text.") from None
