"""A private, persistent redis-server that lives as long as some command is using it."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

LONGEST_SOCKET_PATH = 100
START_SECONDS = 120  # replaying a long append-only file takes a while


class RedisUnavailable(Exception):
    pass


@contextmanager
def private_redis(folder: Path) -> Iterator[str]:
    """Yield the server's URL. The first user starts it and the last one stops it."""
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    socket = _socket_path(folder)
    client = Redis(unix_socket_path=str(socket), retry=Retry(NoBackoff(), 0))
    turn = FileLock(folder / "start.lock")
    with client, (folder / "users.lock").open("w") as users:
        with turn:
            fcntl.flock(users, fcntl.LOCK_SH)
            if not _answers(client):
                _start(folder, socket, client)
        try:
            yield f"unix://{quote(str(socket))}"
        finally:
            with turn, suppress(BlockingIOError, RedisError):
                fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                client.shutdown()
                fcntl.flock(users, fcntl.LOCK_UN)


def _socket_path(folder: Path) -> Path:
    socket = folder / "redis.sock"
    if len(os.fsencode(socket)) <= LONGEST_SOCKET_PATH:
        return socket
    digest = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    short = Path("/tmp", f"nextbest-{digest}")
    short.mkdir(mode=0o700, exist_ok=True)
    if short.lstat().st_uid != os.getuid():
        raise RedisUnavailable(f"{short} belongs to another user. Use a shorter NEXTBEST_HOME.")
    return short / "redis.sock"


def _answers(client: Redis) -> bool:
    try:
        return bool(client.ping())
    except RedisError:
        return False


def _start(folder: Path, socket: Path, client: Redis) -> None:
    program = shutil.which("redis-server")
    if program is None:
        raise RedisUnavailable(
            "redis-server is not installed. Run `apt-get install redis-server` or "
            "`brew install redis`, or set REDIS_URL."
        )
    options = {
        "port": "0",
        "unixsocket": str(socket),
        "unixsocketperm": "600",
        "appendonly": "yes",
        "save": "",
        "logfile": "redis.log",
    }
    server = subprocess.Popen(
        [program, *(word for name, value in options.items() for word in (f"--{name}", value))],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C in one command must not stop it under another
    )
    deadline = time.monotonic() + START_SECONDS
    while not _answers(client):
        if server.poll() is not None or time.monotonic() > deadline:
            raise RedisUnavailable(f"The private Redis did not start. See {folder / 'redis.log'}.")
        time.sleep(0.003)
