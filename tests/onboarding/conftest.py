import numpy as np
import pandas as pd
import pytest

from onboarding.metadata import Metadata
from onboarding.tables import build_table


@pytest.fixture
def customers():
    random = np.random.default_rng(7)
    rows = 4000
    return pd.DataFrame(
        {
            "age": random.integers(18, 80, rows),
            "region": random.choice(["NA", "EMEA", "APAC"], rows, p=[0.5, 0.3, 0.2]),
            "score": random.normal(size=rows),
            "member": random.choice(["Yes", "No"], rows),
            "offer": random.choice(["credit", "None", "phone"], rows, p=[0.5, 0.3, 0.2]),
            "bought": (random.random(rows) < 0.2).astype(int),
        }
    )


@pytest.fixture
def prepare():
    def prepare(frame, **keys):
        return build_table(frame, Metadata.checked({"action": "offer", "outcome": "bought"} | keys))

    return prepare
