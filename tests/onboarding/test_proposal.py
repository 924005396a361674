import numpy as np
import pytest

from onboarding.proposal import propose
from onboarding.reading.reader import read_cells
from onboarding.tables import build_table


def test_a_bare_table_is_proposed_and_can_be_confirmed(customers):
    cells = customers.rename(columns={"bought": "Churned"}).assign(
        email=[f"u{n}@example.com" for n in range(4000)],
        joined=np.resize(["01/02/2026", "03/04/2026"], 4000),
        exit_fee=customers["bought"] * customers["age"],
    )
    proposal = propose(cells.astype(str))
    assert (proposal.action, proposal.outcome, proposal.goal) == ("offer", "Churned", "minimize")
    dates = [name for name, kind in proposal.types.items() if kind == "date"]
    assert (proposal.after_action, dates) == (["exit_fee"], ["joined"])
    assert proposal.ignored == {"email": "holds e-mail addresses"}
    schema = build_table(cells, proposal.metadata(day_first=True)).table.schema
    assert (schema.goal, schema.columns["exit_fee"].role) == ("minimize", "after_action")


@pytest.mark.parametrize(
    ("file", "action", "outcome"),
    [("telco.csv", "Contract", "Churn"), ("oj.csv", "price", "sales")],
)
def test_public_tables(shared, file, action, outcome):
    proposal = propose(read_cells(shared / "data" / file))
    assert (proposal.action, proposal.outcome) == (action, outcome)
