"""The file store that every replica shares: a local folder, or any fsspec URL."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, Literal
from uuid import uuid4

import fsspec
from filelock import FileLock
from fsspec.implementations.local import LocalFileSystem


class FileStore:
    """Paths are relative and made by the program, never from users' text. Calls block."""

    def __init__(self, url: str, mirror: Path) -> None:
        self.url, self.mirror = url, mirror
        # A cached listing would hide what another replica has written since.
        self.fs, self.root = fsspec.core.url_to_fs(url, use_listings_cache=False)
        self.is_local = isinstance(self.fs, LocalFileSystem)

    def address(self, path: str) -> str:
        """Where an admin finds it."""
        return self._full(path) if self.is_local else f"{self.url.rstrip('/')}/{path}"

    def paths(self) -> list[str]:
        return [name.removeprefix(f"{self.root}/") for name in self.fs.find(self.root)]

    def open(self, path: str, mode: Literal["rb", "wb"]) -> BinaryIO:
        if self.is_local and mode == "wb":
            Path(self._full(path)).parent.mkdir(parents=True, exist_ok=True)
        file: BinaryIO = self.fs.open(self._full(path), mode)
        return file

    def read(self, path: str) -> bytes | None:
        try:
            with self.open(path, "rb") as file:
                return file.read()
        except FileNotFoundError:
            return None

    def write(self, path: str, data: bytes) -> None:
        """Readers see the whole file or none of it."""
        if not self.is_local:
            self.fs.pipe_file(self._full(path), data)
            return
        target = Path(self._full(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{uuid4().hex}")
        draft.write_bytes(data)
        draft.replace(target)

    def folder(self, path: str) -> Path:
        """A folder that never changes, on this machine."""
        if self.is_local:
            return Path(self._full(path))
        copy = self.mirror / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{copy}.lock"), TemporaryDirectory(dir=copy.parent) as scratch:
            if not copy.exists():
                self._download(path, Path(scratch, "folder")).rename(copy)
        return copy

    @contextmanager
    def editing(self, path: str) -> Iterator[Path]:
        """A folder to fill or change, stored when the block ends."""
        if self.is_local:
            Path(self._full(path)).mkdir(parents=True, exist_ok=True)
            yield Path(self._full(path))
            return
        with TemporaryDirectory() as scratch:
            folder = self._download(path, Path(scratch))
            yield folder
            for file in filter(Path.is_file, folder.rglob("*")):
                self.fs.put_file(os.fspath(file), self._full(f"{path}/{file.relative_to(folder)}"))

    def delete(self, path: str) -> None:
        if self.fs.exists(self._full(path)):
            self.fs.rm(self._full(path), recursive=True)
        shutil.rmtree(self.mirror / path, ignore_errors=True)

    def prune_mirror(self, path: str) -> None:
        """Drop this machine's copies of the folders under `path` that the store no longer has."""
        for copy in (self.mirror / path).glob("*/"):
            if not self.fs.exists(self._full(f"{path}/{copy.name}")):
                shutil.rmtree(copy, ignore_errors=True)

    def _download(self, path: str, folder: Path) -> Path:
        folder.mkdir(exist_ok=True)
        for name in self.fs.find(self._full(path)):
            file = folder / Path(name).relative_to(self._full(path))
            file.parent.mkdir(parents=True, exist_ok=True)
            self.fs.get_file(name, os.fspath(file))
        return folder

    def _full(self, path: str) -> str:
        return f"{self.root}/{path}"
