"""Two small schemas to ask questions about."""

from tools.table import Column, Schema

COVARIATES = [
    Column(name="age", type="number", unit="years", low=18, high=90, whole=True),
    Column(name="tier", type="category", levels=["bronze", "silver", "gold"]),
    Column(name="region", type="category", levels=["North", "South", "East", "West"]),
    Column(name="job", type="category", levels=["student", "retired", "teacher", "plumber"]),
    Column(name="spend", type="number", role="after_action", unit="$", low=0, high=900),
    Column(name="renewed", type="boolean", role="outcome", aliases=["renewals"]),
]


def _schema(action, **fields):
    columns = {column.name: column for column in [*COVARIATES, action]}
    return Schema(
        title="Renewals", columns=columns, action=action.name, outcome="renewed", **fields
    )


OFFERS = _schema(
    Column(name="offer", type="category", role="action", levels=["none", "coupon", "phone"]),
    control="none",
    costs={"none": 0, "coupon": 5, "phone": 20},
)
CALLS = _schema(
    Column(name="calls", type="number", role="action", unit="calls", low=0, high=8, whole=True),
    control=0,
)
