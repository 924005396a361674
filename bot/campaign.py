"""A simulated win-back campaign, for the demonstration."""

from pathlib import Path

import numpy as np
import pandas as pd
import yaml

METADATA = {
    "title": "Win-back offers",
    "description": "Simulated: lapsed customers of an online shop, and the offer that each got.",
    "path": "winback.csv",
    "action": "offer",
    "outcome": "returned",
    "costs": {"none": 0, "coupon": 5, "free delivery": 2},
    "columns": {
        "customer_id": {"description": "Customer number"},
        "age": {"description": "Age in years"},
        "tier": {"description": "Loyalty tier"},
        "region": {"description": "Where the customer lives"},
        "months_away": {"description": "Months since the last order", "unit": "months"},
        "past_spend": {"description": "Spent in the year before leaving", "unit": "$"},
        "uses_app": {"description": "Has the mobile app"},
        "offer": {"description": "The offer that was sent", "unit": "$"},
        "returned": {"description": "Ordered again within 30 days", "aliases": ["repeat orders"]},
        "basket": {"description": "Spent on the new order", "unit": "$", "after_action": True},
    },
}


def simulate_campaign(rows: int = 30_000, seed: int = 7) -> pd.DataFrame:
    """Coupons went mostly to big spenders, who come back anyway. They work on the long lapsed."""
    random = np.random.default_rng(seed)
    tier = random.choice(["bronze", "silver", "gold"], rows, p=[0.5, 0.3, 0.2])
    region = random.choice(["north", "south", "east", "west", "islands"], rows)
    months_away = random.integers(2, 25, rows)
    past_spend = np.round(random.lognormal(5 + 0.6 * (tier == "gold"), 0.6))
    uses_app = random.random(rows) < 0.4
    big_spender = 1 / (1 + np.exp(-2 * (np.log(past_spend) - 5.2)))
    draw = random.random(rows)
    offer = np.select(
        [draw < 0.15 + 0.4 * big_spender, draw > 0.75], ["coupon", "free delivery"], "none"
    )
    chance = 0.09 + 0.16 * big_spender - 0.003 * months_away + 0.04 * uses_app
    chance += (offer == "coupon") * (0.01 + 0.13 * ((months_away > 12) & (tier != "gold")))
    chance += (offer == "free delivery") * (0.01 + 0.1 * np.isin(region, ["north", "islands"]))
    returned = random.random(rows) < chance
    return pd.DataFrame(
        {
            "customer_id": [f"{number:06}" for number in random.permutation(rows)],
            "age": random.integers(18, 80, rows),
            "tier": tier,
            "region": region,
            "months_away": months_away,
            "past_spend": past_spend,
            "uses_app": np.where(uses_app, "yes", "no"),
            "offer": offer,
            "returned": np.where(returned, "yes", "no"),
            "basket": np.round(returned * random.lognormal(4, 0.4, rows), 2),
        }
    )


def write_campaign(folder: Path, rows: int = 30_000) -> Path:
    """Write the table and its metadata, and return the metadata's path."""
    simulate_campaign(rows).to_csv(folder / "winback.csv", index=False)
    path = folder / "winback.yml"
    path.write_text(yaml.safe_dump(METADATA, sort_keys=False), encoding="utf-8")
    return path
