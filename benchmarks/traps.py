"""Small businesses built to mislead a search for drivers or for segments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from onboarding.metadata import Metadata
from onboarding.tables import build_table
from tools.arrays import Array
from tools.table import Table


@dataclass
class Trap:
    """Twelve columns of noise and a confounded offer, for a recipe to build on."""

    luck: np.random.Generator
    frame: pd.DataFrame
    cluster: str | None = None

    def __getitem__(self, name: str) -> Array:
        return self.frame[name].to_numpy()

    @property
    def offered(self) -> Array:
        offered: Array = self["action"] == "offer"
        return offered

    def noise(self) -> Array:
        return self.luck.normal(size=len(self.frame))

    def happens(self, chance: Array) -> Array:
        happens: Array = self.luck.random(len(self.frame)) < chance
        return happens

    def offer(self, pull: Array) -> None:
        self.frame["action"] = np.where(self.happens(expit(pull)), "offer", "none")

    def labels(self, count: int) -> tuple[Array, Array]:
        codes = self.luck.integers(count, size=len(self.frame))
        return codes, np.char.add("v", codes.astype(str))


Recipe = Callable[[Trap], tuple[Array, str]]  # gives the outcome and its drivers


def look_alikes(t: Trap) -> tuple[Array, str]:
    for driver, twin in zip("abc", "def", strict=True):
        t.frame[twin] = 0.9 * t[driver] + 0.44 * t.noise()
    return t["a"] + (t["b"] > 0.3) + 0.5 * t["c"] * t.offered + t.noise(), "abc"


def action_only(t: Trap) -> tuple[Array, str]:
    t.offer(t["d"] + t["e"] - t["f"] + t["a"])
    return 2 * t.offered + 0.3 * t["a"] + 0.3 * t["b"] + t.noise(), "ab"


def curves(t: Trap) -> tuple[Array, str]:
    bends = 0.15 * t["a"] ** 2 + 0.3 * np.cos(3 * t["b"]) + 0.5 * (np.abs(t["c"]) < 0.3)
    return bends + 0.3 * t["d"] * (2 * t.offered - 1) + t.noise(), "abcd"


def pairs_among_200(t: Trap) -> tuple[Array, str]:
    extra = pd.DataFrame(t.luck.normal(size=(len(t.frame), 188))).add_prefix("x")
    t.frame = pd.concat([t.frame, extra], axis=1)
    flips = np.sign(t["b"] * t["c"]) * (2 * t.offered - 1)
    return t["a"] + 0.3 * flips + 0.2 * t["d"] * t["e"] + t.noise(), "abcde"


def uneven_noise(t: Trap) -> tuple[Array, str]:
    return 0.5 * t["a"] + 0.5 * t["b"] + t.noise() * np.exp(0.5 * t["c"] + 0.5 * t["d"]), "ab"


def rare_outcome(t: Trap) -> tuple[Array, str]:
    t.frame["c"], t.frame["d"] = t.happens(np.array(0.05)) * 1, t.labels(12)[1]
    return t.happens(expit(-4.6 + 0.5 * t["a"] - 0.5 * t["b"] + 1.2 * t["c"])) * 1, "abc"


def many_labels(t: Trap) -> tuple[Array, str]:
    (codes, t.frame["b"]), t.frame["c"], t.frame["d"] = (
        t.labels(800),
        *(t.labels(800)[1] for _ in "cd"),
    )
    return t["a"] + t.luck.normal(0, 0.3, 800)[codes] + t.noise(), "ab"


def store_luck(t: Trap) -> tuple[Array, str]:
    (codes, t.frame["store"]), t.cluster = t.labels(80), "store"
    for name in "bcdef":
        t.frame[name] = t.luck.normal(size=80)[codes]
    luck = t.luck.normal(0, 0.5, (2, 80))[:, codes]
    return t["a"] + t["b"] + luck[0] + t.offered * (0.5 + luck[1]) + t.noise(), "ab"


def no_noise(t: Trap) -> tuple[Array, str]:
    return 10 * t["a"] + 3 * t["b"] + 0.5 * t["c"] + t.offered + 0.1 * t.noise(), "abc"


def same_gain(t: Trap) -> tuple[Array, str]:
    t.offer(1.2 * t["a"] - 0.5)
    return t["a"] + np.sin(2 * t["b"]) + 0.5 * t.offered + t.noise(), "ab"


def rare_purchases(t: Trap) -> tuple[Array, str]:
    buys = t.happens(0.02 + 0.04 * (t["a"] > 0) + 0.02 * t.offered)
    return buys * np.exp(4 + t.noise()), "a"


def five_offers(t: Trap) -> tuple[Array, str]:
    codes, offers = t.labels(5)
    t.frame["action"] = np.where(codes, offers, "none")
    return t.happens(0.1 + 0.1 * (t["a"] > 0) + 0.02 * codes) * 1, "a"


FOR_DRIVERS = [
    *(look_alikes, action_only, curves, pairs_among_200, uneven_noise),
    *(rare_outcome, many_labels, store_luck, no_noise),
]
SAME_EFFECT = [same_gain, uneven_noise, rare_purchases, five_offers, store_luck]


def build(recipe: Recipe, rows: int, seed: int) -> tuple[Table, list[str]]:
    luck = np.random.default_rng(seed)
    trap = Trap(luck, pd.DataFrame(luck.normal(size=(rows, 12)), columns=list("abcdefghijkl")))
    trap.offer(0.5 * trap["a"])
    outcome, drivers = recipe(trap)
    settings: dict[str, Any] = {"action": "action", "outcome": "outcome", "cluster": trap.cluster}
    frame = trap.frame.assign(outcome=outcome)
    return build_table(frame, Metadata(**settings)).table, list(drivers)
