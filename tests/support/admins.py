"""Small tables, and an admin's way through the forms.

Run as a module, this is `tests.support.replicas` with stages at normal priority and no tuning.
"""

from bot.campaign import simulate_campaign

PATIENCE = 90


def table(rows=600, **columns):
    return simulate_campaign(rows).assign(**columns).to_csv(index=False)


async def uploads(admin, content, name="offers", metadata=None, **fields):
    """Returns the admin's DM, where the progress shows."""
    direct = admin.watches(admin.dm)
    await admin.runs("/nextbest onboard")
    files = {"Metadata file": {"offers.yml": metadata}} if metadata else {}
    form = await admin.modal("Add a dataset")
    answers = {"Table": {"offers.csv": content}, "Name": name, **files, **fields}
    assert await form.submits(answers) == {}
    return direct


async def confirms(admin, roles=None, details=None):
    assert await (await admin.modal("step 1", PATIENCE)).submits(roles) == {}
    assert await (await admin.modal("step 2")).submits(details) == {}


async def no_tuning(onboarder, name, run):
    pass


if __name__ == "__main__":
    import runpy

    from onboarding import child
    from onboarding.onboarder import Onboarder

    child.NICENESS, Onboarder.tune = 0, no_tuning
    runpy.run_module("tests.support.replicas", run_name="__main__")
