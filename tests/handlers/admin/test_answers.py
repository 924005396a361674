"""What an admin says in the forms reaches the dataset."""

import numpy as np
import pandas as pd

from bot.campaign import simulate_campaign
from handlers.admin.forms import digest
from tests.support.admins import PATIENCE, confirms, table, uploads
from tests.support.bots import idle, running_bot


async def schema_when_ready(bot, direct, name="offers"):
    await direct.reply("is ready", PATIENCE)
    dataset = await bot.stores.catalog.get(name)
    return await bot.services.onboarder.schema(dataset, dataset.current)


async def edits(admin, column, answers):
    listed = await admin.modal("Types and descriptions")
    row = next(b for b in listed.blocks if b.get("accessory", {}).get("value") == digest(column))
    await admin.gestures.act(listed.source, row["block_id"], row["accessory"]["action_id"])
    assert await (await admin.modal("Aliases")).submits(answers) == {}


async def test_calls_that_stop_on_success(bot, admin):
    random = np.random.default_rng(0)
    needed, allowed = random.geometric(0.15, 800), random.integers(1, 6, 800)
    frame = {"age": random.integers(18, 80, 800), "calls": np.minimum(needed, allowed)}
    frame["subscribed"] = np.where(needed <= allowed, "yes", "no")
    direct = await uploads(admin, pd.DataFrame(frame).to_csv(index=False))
    await (await admin.modal("step 1", PATIENCE)).submits()
    form = await admin.modal("step 2")
    assert list((await form.submits({"one unit": -1})).values()) == ["Give a number, 0 or more."]
    await form.submits({"first success": "Yes", "one unit": 2.5, "worth": 80})
    schema = await schema_when_ready(bot, direct)
    assert (schema.stops_on_success, schema.cost_per_unit, schema.outcome_value) == (True, 2.5, 80)


async def test_types_and_uses_are_changed(bot, admin):
    direct = await uploads(admin, table(zone=np.arange(600) % 7))
    await (await admin.modal("step 1", PATIENCE)).clicks("Types and descriptions")
    await edits(admin, "zone", {"Type": "Category"})
    await edits(admin, "age", {"Use it?": "leave it out"})
    await (await admin.modal("as you asked")).closes()
    await admin.modal("To be left out:* “customer_id” and “age”")
    details = {
        "at random": "Yes",
        "Currency": "€",
        "Compare with": "coupon",
        "more or less": "Less",
    }
    await confirms(admin, details=details)
    schema = await schema_when_ready(bot, direct)
    assert (schema.columns["zone"].type, schema.columns["age"].role) == ("category", "ignored")
    assert (schema.randomised, schema.control, schema.goal) == (True, "coupon", "minimize")
    assert schema.columns["offer"].unit == "€"


async def test_a_refresh_that_lacks_a_guarded_column_can_be_mended(bot, admin, winback):
    direct = admin.watches(admin.dm)
    await admin.runs("/nextbest refresh")
    newer = simulate_campaign(600).drop(columns="basket").to_csv(index=False)
    await (await admin.modal("version 2")).submits({"Table": {"newer.csv": newer}})
    await (await admin.modal("no column “basket”", PATIENCE)).clicks("Change my answers")
    await (await admin.modal("step 1")).submits()
    await (await admin.modal("This table has no “basket”")).submits()
    assert (await schema_when_ready(bot, direct, "winback")).costs["coupon"] == 5


async def test_a_remote_store_keeps_the_draft_and_is_emptied(workspace, settings, admin, tmp_path):
    async with running_bot(workspace, settings, files=f"memory://{tmp_path.name}") as bot:
        direct = await uploads(admin, table())
        await confirms(admin)
        assert (await schema_when_ready(bot, direct)).action == "offer"
        await admin.runs("/nextbest delete")
        await (await admin.modal("for good")).submits({"name": "offers"})
        await idle(workspace, bot)
        assert bot.stores.library.files.paths() == []
        assert list(settings.home.rglob("*.csv")) + list(settings.home.rglob("*.parquet")) == []
