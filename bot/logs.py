"""Logs as JSON lines that hold no token and nothing that anyone typed or uploaded."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path

from handlers.slack.client import error_code

OURS = ("agent", "bot", "handlers", "onboarding", "storage", "tools")
FIELDS = ("job", "kind", "lane", "attempt", "ms", "port")


class JsonFormatter(logging.Formatter):
    """A library's wording and any exception's can quote a payload, so only their place is kept."""

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.partition(".")[0] in OURS
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage() if ours else record.funcName,
            "at": _place(record.pathname, record.lineno),
        }
        line |= {name: getattr(record, name) for name in FIELDS if ours and hasattr(record, name)}
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = " ".join(filter(None, [type(error).__name__, error_code(error)]))
            line["trace"] = [f"{_place(each.filename, each.lineno)} {each.name}" for each in frames]
        return json.dumps(line, default=str)


def start_logging(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in OURS:
        logging.getLogger(name).setLevel(level)


def _place(path: str, line: int | None) -> str:
    return f"{'/'.join(Path(path).parts[-2:])}:{line}"
