import csv
import io

import numpy as np
import pandas as pd
import pytest

from bot.campaign import simulate_campaign
from onboarding.metadata import Metadata
from onboarding.tables import build_table, load_table
from onboarding.uploads import read_upload
from tools.causal.fit import fit_study
from tools.policy.rules import Policy
from tools.registry import Scope, find_tool


class Desk:
    """Runs tools on one study, as `nextbest run` would."""

    def __init__(self, study, folder):
        self.study, self.schema, self.folder = study, study.table.schema, folder

    def upload(self, rows):
        path = self.folder / "customers.csv"
        path.write_bytes((rows if isinstance(rows, str) else rows.to_csv(index=False)).encode())
        return read_upload(path, self.schema)

    def run(self, tool, policy=None, file=None, conditions=(), **parameters):
        """`file` is CSV text, a frame or an upload."""
        policies = {policy.id: policy} if policy else {}
        upload = self.upload(file) if isinstance(file, str | pd.DataFrame) else file
        named = {"policy_id": policy.id} if policy else {}
        scope = Scope(self.study, conditions, policies, upload)
        return find_tool(tool).run(scope, named | parameters)

    def lines(self, result):
        return list(csv.reader(io.StringIO(result.attachments[0].data.decode(), newline="")))

    def told(self, result):
        finding = result.tell(self.schema)
        return " ".join([finding.verdict, *finding.details, *finding.caveats])


@pytest.fixture(scope="session")
def desk_for(tmp_path_factory):
    return lambda table: Desk(fit_study(table), tmp_path_factory.mktemp("uploads"))


@pytest.fixture(scope="session")
def desk(desk_for, campaign):
    return desk_for(load_table(campaign))


@pytest.fixture(scope="session")
def plan():
    north = {"column": "region", "op": "in", "value": ["north", "islands"]}
    lapsed = {"column": "months_away", "op": ">", "value": 12}
    rules = [
        {"conditions": [north], "action": "free delivery"},
        {"conditions": [lapsed], "action": "coupon"},
        {"action": "none"},
    ]
    return Policy(rules=rules)


@pytest.fixture
def customers():
    return simulate_campaign(8_000, seed=1).drop(columns=["offer", "returned", "basket"])


@pytest.fixture(scope="session")
def stores_desk(desk_for):
    """Sales in 60 stores, each with luck of its own."""
    luck = np.random.default_rng(0)
    store = np.repeat(np.arange(60), 100)
    offer = luck.choice(["none", "coupon"], len(store))
    sales = 20 + luck.normal(size=60)[store] + 2 * (offer == "coupon") + luck.normal(0, 2, 6000)
    frame = pd.DataFrame({"store": [f"s{each}" for each in store], "offer": offer, "sales": sales})
    frame["age"] = luck.integers(18, 80, len(store))
    metadata = Metadata(action="offer", outcome="sales", cluster="store", randomised=True)
    return desk_for(build_table(frame, metadata).table)
