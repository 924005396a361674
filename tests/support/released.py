"""Run by the released code, whose names it must keep to: fills a folder with one of everything.

It leaves `home/`, its `backup.zip`, and in `expected.json` the records and what that release went
on to answer. Messages are typed actions, so that the release's router need not be trained.
"""

import asyncio
import json
import sys
from pathlib import Path

from agent.actions import Choice, Clarify, Do
from agent.agent import Agent, all_playbooks
from agent.analysis import Analyst
from agent.understanding.model.adapters import CARD, Card
from agent.understanding.model.names import ENGLISH
from bot.campaign import write_campaign
from bot.settings import Settings
from bot.stores import open_stores
from bot.wiring import build_onboarder
from onboarding.language import files
from onboarding.language.pipeline import write_files
from onboarding.metadata import load_metadata
from onboarding.pipeline import language_folder
from onboarding.uploads import read_upload
from storage.backup import back_up, restore
from tests.support.talk import Talk, do, where

THREADS = ["saved", "asking", "unclear"]
TAUGHT = {"intent": "check_evidence", "query": "give [gold](filter) the Margaret treatment"}


def agent_of(stores):
    analyst = Analyst(stores.library, read_upload)
    return Agent(stores.catalog, stores.library, stores.threads, None, analyst, all_playbooks())


async def onboard(onboarder, folder):
    async def here(stage):
        return stage(print)

    metadata = load_metadata(write_campaign(folder, rows=3000))
    dataset, built = await onboarder.add("winback", metadata, ["CMARKETING0"], here)
    store, adapter = onboarder.library.files, f"{dataset.current.folder}/adapter-0"
    files.PROMPT_COUNT, files.VALIDATION_COUNT = 20, 5
    with store.editing(language_folder(dataset.current)) as language:
        write_files(built.schema, ["tier", "age"], language)
        with (language / files.PROMPTS).open("a") as prompts:
            prompts.write(json.dumps(TAUGHT) + "\n")
        (language / files.SYSTEM_PROMPT).write_text("Be brief.")
    card = Card(encoder=ENGLISH, router="router-released", weights=None)
    store.write(f"{adapter}/{CARD}", card.model_dump_json().encode())
    await onboarder.catalog.change("winback", lambda it: setattr(it.current, "adapter", adapter))


async def converse(agent):
    """Leaves threads behind, and returns the next message of each."""
    saved, asking, unclear = (Talk(agent, thread=name) for name in THREADS)
    gold = where("tier", "in", ["gold"])
    await saved.says(do("remember", name="VIP", conditions=[gold.conditions[0].model_dump()]))
    await saved.says(do("remember", name="loyalty", column="tier"))
    await saved.says(do("remember", outcome_value=200))
    cap = {"kind": "max_share", "action": "coupon", "share": 0.5}
    await saved.says(do("run_optimize", num_rules=2, average_budget=3, constraints=[cap]))
    await saved.says(do("save_thread", name="Monday"))
    await asking.says(where("age", ">", 30), do("run_optimize", num_rules=1))
    choices = [Choice(label="gold", actions=[gold])]
    question = Clarify(phrase="whales", question="Who are whales?", choices=choices)
    await unclear.says(question, do("show_causal_effect"))
    return [
        ("saved", do("evaluate_policy").model_dump()),
        ("saved", do("export", format="sql").model_dump()),
        ("asking", do("answer", average_budget=2).model_dump()),
        ("unclear", "gold"),
        ("new", do("show_current_policy").model_dump()),
    ]


async def answer(agent, thread, said):
    talk = Talk(agent, thread=thread)
    reply = await talk.says(said if isinstance(said, str) else Do(**said))
    files = [each.data.decode() for each in reply.attachments]
    return {"thread": thread, "said": said, "result": reply.result, "files": files}


async def main(folder):
    async with open_stores(settings := Settings(home=folder / "home")) as stores:
        await onboard(build_onboarder(settings, stores), folder)
        messages = await converse(agent_of(stores))
        await back_up(stores.redis, stores.library.files, folder / "backup.zip")
        threads = await stores.threads.records.get_many(THREADS)
        expected = {
            "dataset": (await stores.catalog.get("winback")).model_dump(mode="json"),
            "threads": [each.model_dump(mode="json") for each in threads],
        }
    async with open_stores(Settings(home=folder / "later")) as stores:
        await restore(stores.redis, stores.library.files, folder / "backup.zip")
        expected["answers"] = [await answer(agent_of(stores), *each) for each in messages]
    (folder / "expected.json").write_text(json.dumps(expected))


if __name__ == "__main__":
    assert Path(files.__file__).is_relative_to(Path.cwd()), "this is not the released code"
    asyncio.run(main(Path(sys.argv[1])))
