import numpy as np
import pandas as pd
import pytest

from onboarding.metadata import Metadata
from onboarding.tables import build_table
from tools.causal.fit import fit_study
from tools.registry import Scope, find_tool


def customers(rows, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "age": rng.integers(18, 80, rows).astype(float),
            "income": np.where(rng.random(rows) < 0.1, np.nan, rng.lognormal(10.5, 0.5, rows)),
            "tier": rng.choice(["gold", "silver", "basic"], rows),
            "region": rng.choice(["north", "south", "east", "west"], rows),
            "gender": rng.choice(["f", "m"], rows),
            "member": rng.integers(0, 2, rows).astype(float),
            "joined": np.datetime64("2023-01-01") + rng.integers(0, 730, rows),
        }
    )


def campaign(effects, costs, rows=9000, seed=0, noise=0.5, **settings):
    """A fitted experiment. `effects` maps each action but "none" to its effect on a frame."""
    rng, frame = np.random.default_rng(seed + 1), customers(rows, seed)
    frame["offer"] = rng.choice(list(costs), rows)
    lift = sum((frame["offer"] == name) * effect(frame) for name, effect in effects.items())
    frame["sales"] = 5 + lift + noise * rng.normal(size=rows)
    frame["visits"] = frame["sales"] + rng.normal(size=rows)
    columns = {"gender": {"protected": True}, "visits": {"after_action": True}}
    named = {"action": "offer", "outcome": "sales", "costs": costs, "columns": columns}
    return fit_study(build_table(frame, Metadata.checked(named | settings)).table)


@pytest.fixture(scope="session")
def plant():
    return campaign


@pytest.fixture(scope="session")
def fresh():
    return customers(5000, seed=99).astype(dict.fromkeys(["tier", "region", "gender"], "category"))


@pytest.fixture(scope="session")
def shop():
    """A coupon helps the over-50s; a call helps gold more, and women most."""
    effects = {
        "coupon": lambda f: np.where(f["age"] > 50, 1, -0.4),
        "call": lambda f: np.where(f["tier"] == "gold", 2, -0.6) + 0.4 * (f["gender"] == "f"),
    }
    return campaign(effects, {"none": 0, "coupon": 1, "call": 4})


@pytest.fixture(scope="session")
def run():
    def run_tool(study, tool="run_optimize", conditions=(), plans=(), **parameters):
        if tool == "run_optimize" and "total_budget" not in parameters:
            parameters = {"num_rules": 4, "average_budget": None} | parameters
        saved = {plan.policy_id: plan.policy for plan in plans}
        result = find_tool(tool).run(Scope(study, conditions, saved), parameters)
        assert result.tell(study.table.schema).verdict
        assert result.charts(study.table.schema)
        return result

    return run_tool
