"""The Web API client, and which of its failures are worth another try."""

from aiohttp import ClientError, ClientSession
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.http_retry.builtin_async_handlers import (
    AsyncConnectionErrorRetryHandler,
    AsyncRateLimitErrorRetryHandler,
    AsyncServerErrorRetryHandler,
)
from slack_sdk.web.async_client import AsyncWebClient

SLACK_FAILURES = (SlackApiError, SlackRequestError, ClientError, TimeoutError)
PASSING_ERRORS = {"", "fatal_error", "internal_error", "request_timeout", "service_unavailable"}
SLOW_DOWN = {"ratelimited", "rate_limited"}  # the second is for too many posts
NO_SUCH_METHOD = {404, 405, 501}


def web_client(token: str, api_url: str, session: ClientSession) -> AsyncWebClient:
    """It waits out 429s and retries lost calls, so posts go through the `Poster` instead."""
    retries = [
        AsyncRateLimitErrorRetryHandler(max_retry_count=50),
        AsyncConnectionErrorRetryHandler(max_retry_count=3),
        AsyncServerErrorRetryHandler(max_retry_count=3),
    ]
    return AsyncWebClient(token, base_url=api_url, session=session, retry_handlers=retries)


def error_code(failure: BaseException) -> str:
    """Slack's own name for it. Empty when Slack gave none, or was not reached."""
    data = getattr(getattr(failure, "response", None), "data", None)
    return str(data.get("error", "")) if isinstance(data, dict) else ""


def may_pass(failure: BaseException) -> bool:
    status = getattr(getattr(failure, "response", None), "status_code", None)
    return error_code(failure) in PASSING_ERRORS and status not in NO_SUCH_METHOD
