import asyncio
import os
import re
import shutil
import sys

from playwright.async_api import async_playwright, expect

from tests.bot.workspace.test_page import BROWSERS

MILLISECONDS = 300_000


async def demo(settings, *arguments):
    deployment = {"NEXTBEST_HOME": settings.home}
    deployment["REDIS_URL"] = settings.redis_url.get_secret_value()
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cli", "demo", "--no-browser", *arguments),
        env=os.environ | deployment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )


async def test_a_question_asked_during_start_up_is_answered_apart_from_real_data(settings, redis):
    process = await demo(settings)
    try:
        url = re.search(r"http\S+", (await process.stdout.readline()).decode())[0]
        async with async_playwright() as playwright:
            program = next(filter(None, map(shutil.which, BROWSERS)), None)
            page = await (await playwright.chromium.launch(executable_path=program)).new_page()
            await page.goto(url)
            await expect(page.get_by_role("status")).to_contain_text("Ask now")
            await page.get_by_placeholder("Message #marketing").fill("What do we do today?")
            await page.keyboard.press("Enter")
            thread = page.get_by_role("complementary", name="Thread")
            await expect(thread).to_contain_text("Win-back offers v1", timeout=MILLISECONDS)
            await expect(thread.locator("figure img")).to_be_visible()
            await expect(page.locator("#samples button").first).to_be_visible()
    finally:
        process.terminate()
        await process.communicate()
    assert process.returncode == 0
    assert await redis.keys() == []
    assert not settings.home.exists()


async def test_a_bad_file_is_refused(settings, tmp_path):
    (tmp_path / "empty.csv").write_text("")
    process = await demo(settings, tmp_path / "empty.csv")
    _, said = await process.communicate()
    assert (process.returncode, len(said.splitlines())) == (2, 1)
    assert b"empty.csv" in said
