"""Slack's delays, rate limits and failures, all off until asked for, and a log of what happened."""

import math
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

TIER_3, TIER_4 = (50, 60.0), (100, 60.0)
# Calls allowed in so many seconds. Posts count per channel, and may come in a short burst.
RATE_LIMITS = {
    "chat.postMessage": (5, 5.0),
    "auth.test": (500, 60.0),
    **dict.fromkeys(("chat.postEphemeral", "conversations.members", "users.info"), TIER_4),
    **dict.fromkeys(("files.getUploadURLExternal", "files.completeUploadExternal"), TIER_4),
    **dict.fromkeys(("views.open", "views.update", "views.push", "views.publish"), TIER_4),
    "files.info": TIER_4,
}


@dataclass
class Timing:
    """Seconds that Slack takes over things, and seconds that it allows for them."""

    api_call: float = 0
    delivery: float = 0
    file_processing: float = 0
    file_share: float = 0
    retries: tuple[float, ...] = (0, 1, 5)
    ack_window: float = 3
    trigger_life: float = 3
    response_url_life: float = 1800


def slack_timing() -> Timing:
    """Retries follow Slack's documents; the other delays are plausible, not measured."""
    return Timing(0.1, 0.1, file_processing=1, file_share=2, retries=(0, 60, 300))


@dataclass(frozen=True)
class Fault:
    """An error code, a 429, or with neither, a call that succeeds but whose answer is lost."""

    error: str | None = None
    retry_after: int | None = None


@dataclass
class Switches:
    timing: Timing = field(default_factory=Timing)
    rate_limits: bool = False
    deliver_twice: bool = False
    mention_first: bool = True
    uploads_disabled: bool = False
    files_never_ready: bool = False
    downloads_denied: bool = False
    sockets_to_refuse: int = 0
    _faults: dict[str, deque[Fault]] = field(default_factory=lambda: defaultdict(deque))
    _calls: dict[tuple[str, str], deque[float]] = field(default_factory=lambda: defaultdict(deque))

    def fail(self, method: str, error: str = "internal_error", times: int = 1) -> None:
        self._faults[method] += [Fault(error=error)] * times

    def throttle(self, method: str, times: int = 1, retry_after: int = 1) -> None:
        self._faults[method] += [Fault(retry_after=retry_after)] * times

    def drop_response(self, method: str = "chat.postMessage", times: int = 1) -> None:
        self._faults[method] += [Fault()] * times

    def next_fault(self, method: str, channel: str) -> Fault | None:
        if self._faults[method]:
            return self._faults[method].popleft()
        return self._spend_allowance(method, channel) if self.rate_limits else None

    def _spend_allowance(self, method: str, channel: str) -> Fault | None:
        allowed, window = RATE_LIMITS.get(method, TIER_3)
        calls = self._calls[method, channel if method == "chat.postMessage" else ""]
        now = time.monotonic()
        while calls and calls[0] <= now - window:
            calls.popleft()
        if len(calls) >= allowed:
            return Fault(retry_after=math.ceil(calls[0] + window - now))
        calls.append(now)
        return None


@dataclass(frozen=True)
class Ack:
    """One delivery. `seconds` is None when no ack came in time."""

    kind: str
    seconds: float | None


@dataclass
class Log:
    methods: Counter[str] = field(default_factory=Counter)
    scopes: set[str] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    refused: list[tuple[str, ...]] = field(default_factory=list)
    pings: list[str] = field(default_factory=list)
    broken_images: list[str] = field(default_factory=list)
    acks: list[Ack] = field(default_factory=list)
