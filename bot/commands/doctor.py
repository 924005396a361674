"""`nextbest doctor`: checks each part, and says how to mend it."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Awaitable, Callable
from urllib.parse import quote
from uuid import uuid4

from aiohttp import ClientSession, ClientTimeout
from redis import RedisError, ResponseError

from bot.manifest import load_manifest
from bot.service import checked
from bot.settings import NO_WAY_IN, Settings
from bot.stores import open_files, open_stores
from handlers.slack.client import web_client
from storage.private_redis import RedisUnavailable
from tools.charts.renderer import Renderer, RenderFailed
from tools.refusal import Refusal


async def main(arguments: Namespace, settings: Settings) -> None:
    checks: dict[str, Callable[[Settings], Awaitable[str]]] = {
        "Slack": _slack,
        "Redis": _redis,
        "Files": _files,
        "Browser": _browser,
        "Playbooks": _playbooks,
        "Models": _models,
    }
    failed = []
    for name, check in checks.items():
        try:
            print(f"✓ {name}: {await check(settings)}", flush=True)
        except (Refusal, RedisUnavailable, RenderFailed) as fault:
            print(f"✗ {name}: {fault}", flush=True)
            failed.append(name)
    manifest = quote(json.dumps(load_manifest(), separators=(",", ":")), safe="")
    print(f"\nCreate the Slack app: https://api.slack.com/apps?new_app=1&manifest_json={manifest}")
    if failed:
        raise Refusal(f"Not ready to serve: mend {', '.join(failed)}.")


async def _slack(settings: Settings) -> str:
    if not settings.bot_token:
        raise Refusal(
            "SLACK_BOT_TOKEN is not set. Create the app by the link below, and install it."
        )
    async with ClientSession(timeout=ClientTimeout(total=15)) as session:
        slack = web_client(settings.bot_token.get_secret_value(), settings.slack_api_url, session)
        identity = await checked("SLACK_BOT_TOKEN", slack.auth_test())
        granted = {name.lower(): value for name, value in identity.headers.items()}.get(
            "x-oauth-scopes", ""
        )
        wanted = set(load_manifest()["oauth_config"]["scopes"]["bot"])
        if lacking := sorted(wanted - set(granted.replace(",", " ").split())):
            raise Refusal(
                f"The app lacks {', '.join(lacking)}. Add them to its scopes, and reinstall it."
            )
        if settings.app_token:
            token = settings.app_token.get_secret_value()
            await checked("SLACK_APP_TOKEN", slack.apps_connections_open(app_token=token))
        elif not settings.signing_secret:
            raise Refusal(NO_WAY_IN)
    return f"every scope is granted, over {'Socket Mode' if settings.app_token else 'HTTP'}."


async def _redis(settings: Settings) -> str:
    try:
        async with open_stores(settings) as stores:
            datasets = len(await stores.catalog.all())
            try:
                about = await stores.redis.info("persistence") | await stores.redis.info("memory")
            except ResponseError:
                return f"datasets: {datasets}. It does not tell whether it persists."
    except RedisError as error:
        raise Refusal(f"{error} Check REDIS_URL, or unset it for a private Redis.") from None
    if not about.get("aof_enabled"):
        raise Refusal("A restart would lose datasets and saved analyses. Set `appendonly yes`.")
    if about.get("maxmemory") and about.get("maxmemory_policy") != "noeviction":
        raise Refusal("It may evict saved analyses. Set `maxmemory-policy noeviction`.")
    return f"persistent. Datasets: {datasets}."


async def _files(settings: Settings) -> str:
    files, probe = open_files(settings), f"probe-{uuid4().hex}"
    try:
        await asyncio.to_thread(files.write, probe, b"probe")
        await asyncio.to_thread(files.delete, probe)
    except Exception as error:  # each fsspec backend has errors of its own
        raise Refusal(f"It cannot be written to ({error}). Check NEXTBEST_FILES.") from None
    return f"{files.address('')} can be written to."


async def _browser(settings: Settings) -> str:
    async with Renderer() as renderer:
        await renderer.warm()
    return "it draws charts."


async def _playbooks(settings: Settings) -> str:
    from agent.agent import all_playbooks

    return ", ".join(all_playbooks(settings.playbooks)) + "."


async def _models(settings: Settings) -> str:
    from agent.understanding.model.base import router_name
    from agent.understanding.model.names import ENGLISH
    from agent.understanding.reader import Reader

    if not (settings.cache / router_name(ENGLISH)).exists():
        raise Refusal("The router is not trained yet. Run `nextbest prepare`.")
    Reader(settings.cache)
    return f"the router loads from {settings.cache}."
