"""One archive of everything that lasts: the records in Redis, and the file store."""

import base64
import shutil
import zipfile
from pathlib import Path, PurePosixPath

from pydantic import BaseModel
from redis.asyncio import Redis

from storage.files import FileStore
from storage.records import key, pack, unpack

RECORDS = "redis.json"
FILES = "files/"


class Entry(BaseModel):
    key: str
    dump: str  # Redis's own serialisation, in base64
    milliseconds: int  # left to live; 0 for ever


class Snapshot(BaseModel):
    entries: list[Entry]


async def back_up(redis: Redis, files: FileStore, target: Path) -> None:
    """Safe while serving: records are read first, and the files that they name never change."""
    entries = []
    async for name in redis.scan_iter(key("*"), count=1000):
        if name.decode().startswith(key("queue:")):
            continue  # questions in flight would be answered twice
        together = redis.pipeline()
        together.dump(name)
        together.pttl(name)
        dump, left = await together.execute()
        if dump:
            entries.append(
                Entry(key=name, dump=base64.b64encode(dump).decode(), milliseconds=max(left, 0))
            )
    draft = target.with_name(f"{target.name}.partial")
    draft.touch(mode=0o600)
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(RECORDS, pack(Snapshot(entries=entries)))
        for path in files.paths():
            with (
                files.open(path, "rb") as source,
                archive.open(FILES + path, "w", force_zip64=True) as copy,
            ):
                shutil.copyfileobj(source, copy)
    draft.replace(target)


async def restore(redis: Redis, files: FileStore, source: Path) -> None:
    """Files go first, so that no record ever names one that is not there."""
    with zipfile.ZipFile(source) as archive:
        paths = [name.removeprefix(FILES) for name in archive.namelist() if name.startswith(FILES)]
        escapes = any(path.startswith("/") or ".." in PurePosixPath(path).parts for path in paths)
        if escapes or RECORDS not in archive.namelist():
            raise zipfile.BadZipFile
        snapshot = unpack(Snapshot, archive.read(RECORDS))
        for path in paths:
            with archive.open(FILES + path) as stored, files.open(path, "wb") as copy:
                shutil.copyfileobj(stored, copy)
    together = redis.pipeline()
    for entry in snapshot.entries:
        together.restore(entry.key, entry.milliseconds, base64.b64decode(entry.dump), replace=True)
    await together.execute()
