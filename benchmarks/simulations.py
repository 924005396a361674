"""Simulated businesses whose truth is known. The seed draws the structure as well as the rows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, ndtr, softmax

from tools.table import Column, Schema, Table, Value

Array = NDArray[Any]
Rng = np.random.Generator
Signal = Callable[[pd.DataFrame], Array]
Truth = Callable[[pd.DataFrame, Any], Array]

NUMBERS: dict[str, tuple[Callable[[Array], Array], Callable[[Array], Array]]] = {
    # From a standard normal to the column, and back.
    "age": (lambda z: np.rint(18 + 60 * ndtr(z)), lambda x: (x - 48) / 17.3),
    "income": (lambda z: np.rint(np.exp(10.6 + z / 2)), lambda x: 2 * (np.log(x) - 10.6)),
    "tenure": (lambda z: np.rint(72 * ndtr(z)), lambda x: (x - 36) / 20.8),
    "spend": (lambda z: np.round(np.exp(4 + 0.8 * z), 2), lambda x: (np.log(x) - 4) / 0.8),
    "score": (lambda z: np.round(600 + 80 * z), lambda x: (x - 600) / 80),
}
CATEGORIES = {
    "region": {"north": 0.3, "south": 0.3, "east": 0.2, "west": 0.2},
    "tier": {"basic": 0.45, "silver": 0.3, "gold": 0.25},
    "channel": {"web": 0.55, "store": 0.45},
}
SHAPES: list[Callable[[Array], Array]] = [
    lambda z: z,
    lambda z: np.tanh(1.5 * z) * 1.3,
    lambda z: (np.minimum(z**2, 6) - 1) / 1.3,
    lambda z: 1.4 * np.sin(1.7 * z),
    lambda z: 1.7 * (np.maximum(z, 0) - 0.4),
    lambda z: 2.1 * ((z > 0.43) - 0.33),
]


@dataclass(frozen=True)
class Business:
    """The truth functions take any rows of `frame`, and one action or one for each row."""

    kind: str
    frame: pd.DataFrame
    actions: list[Value]  # for a continuous action, points within its range
    mean: Truth
    cost: Truth
    propensity: Truth  # for a dose its density; for attempts, the chance of being allowed that many
    drivers: list[str]  # the covariates that move the outcome
    settings: dict[str, Any]  # of the schema
    after_action: list[str]
    thin: Signal | None  # the rows that almost never got the last action

    @property
    def continuous(self) -> bool:
        return self.kind == "prices"

    @cached_property
    def table(self) -> Table:
        roles = {"action": "action", "outcome": "outcome", "store": "ignored"}
        roles |= dict.fromkeys(self.after_action, "after_action")
        columns = {
            str(name): _column(str(name), cells, roles.get(str(name), "covariate"))
            for name, cells in self.frame.items()
        }
        named = {"title": self.kind, "action": "action", "outcome": "outcome"}
        return Table(Schema(columns=columns, **named, **self.settings), self.frame)


def _column(name: str, cells: pd.Series, role: Any) -> Column:
    known: dict[str, Any] = {"name": name, "role": role, "has_blanks": bool(cells.isna().any())}
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return Column(type="category", levels=list(cells.value_counts().index), **known)
    if cells.dtype.kind == "M":
        return Column(type="date", low=str(cells.min())[:10], high=str(cells.max())[:10], **known)
    return Column(
        type="boolean" if cells.dropna().isin([0, 1]).all() else "number",
        low=cells.min(),
        high=cells.max(),
        whole=bool((cells.dropna() % 1 == 0).all()),
        **known,
    )


@dataclass
class World:
    """Draws a business's structure from `plan`, and its rows from `luck`."""

    plan: Rng
    luck: Rng
    frame: pd.DataFrame
    used: set[str] = field(default_factory=set)

    def pick(self, count: int, among: list[str] | None = None) -> list[str]:
        return [str(name) for name in self.plan.choice(among or list(NUMBERS), count, False)]

    def curve(self, name: str) -> Signal:
        self.used.add(name)
        shape, sign = SHAPES[self.plan.integers(len(SHAPES))], self.plan.choice([-1, 1])
        return lambda rows: sign * shape(_standard(rows, name))

    def segment(self, name: str, low: float = -0.5, high: float = 0.5) -> Signal:
        self.used.add(name)
        if name in CATEGORIES:
            levels = self.pick(len(CATEGORIES[name]) // 2, list(CATEGORIES[name]))
            return lambda rows: rows[name].isin(levels).to_numpy(float)
        cut, sign = self.plan.uniform(low, high), self.plan.choice([-1, 1])
        return lambda rows: (sign * _standard(rows, name) > cut).astype(float)

    def confounding(self) -> tuple[Signal, Signal]:
        """An outcome's level and the pull towards acting, which share curves and a product."""
        first, second, third = self.pick(3)
        parts = [self.curve(first), self.curve(second), self.curve(third)]
        group = self.segment(*self.pick(1, list(CATEGORIES)))
        parts.append(lambda rows: 2 * group(rows) - 1)
        parts.append(lambda rows: np.clip(_standard(rows, first) * _standard(rows, second), -3, 3))
        level = self.plan.uniform(0.3, 0.6, 5)
        pull = self.plan.uniform(0.15, 0.4, 5) * self.plan.choice([1, 1, 1, -1], 5)

        def blend(weights: Array) -> Signal:
            return lambda rows: weights @ np.array([part(rows) for part in parts])

        return blend(level), blend(pull)

    def response(self) -> Signal:
        """Who responds: from about -0.5 to 1.5, by two segments and a gentle curve."""
        first, second = self.pick(2)
        one, other = self.segment(first), self.segment(*self.pick(1, list(CATEGORIES)))
        bend, joint = self.curve(second), self.plan.uniform(0, 1)
        return lambda rows: (
            one(rows) * (1 - joint + 1.5 * joint * other(rows))
            + 0.6 * (1 - joint) * other(rows)
            + 0.15 * bend(rows)
            - 0.35
        )

    def noisy(self, mean: Array) -> Array:
        return mean + self.luck.normal(size=len(mean))

    def yes_no(self, chance: Array) -> Array:
        return (self.luck.random(len(chance)) < chance).astype(float)

    def business(self, actions: list[Value], truths: list[Truth], **settings: Any) -> Business:
        mean, cost, propensity = truths
        settings = {"control": actions[0], "costs_declared": True} | settings
        drivers = sorted(self.used)
        return Business(
            "", self.frame, actions, mean, cost, propensity, drivers, settings, [], None
        )

    def choose(
        self, costs: dict[Any, float], means: Signal, odds: Signal, draw: Callable[[Array], Array]
    ) -> Business:
        """A business with a few actions. `means` and log `odds` are (actions, rows)."""
        actions, rows = list(costs), len(self.frame)

        def at(matrix: Signal) -> Truth:
            def truth(rows: pd.DataFrame, action: Any) -> Array:
                index = pd.Index(actions).get_indexer(np.atleast_1d(np.asarray(action)))
                return matrix(rows)[index, np.arange(len(rows))]

            return truth

        passed = softmax(odds(self.frame), axis=0).cumsum(0)[:-1] < self.luck.random(rows)
        given, named = np.array(actions)[passed.sum(0)], isinstance(actions[0], str)
        self.frame["action"] = pd.Categorical(given) if named else given.astype(float)
        self.frame["outcome"] = draw(at(means)(self.frame, given))
        cost = at(lambda rows: np.outer(list(costs.values()), np.ones(len(rows))))
        truths = [at(means), cost, at(lambda rows: softmax(odds(rows), axis=0))]
        return self.business(actions, truths, costs=costs if named else {})


def _standard(rows: pd.DataFrame, name: str) -> Array:
    cells = rows[name].to_numpy(float)
    return np.nan_to_num(NUMBERS[name][1](cells) if name in NUMBERS else cells, nan=0.8)


def coupons(world: World) -> Business:
    (level, pull), small, large = world.confounding(), world.response(), world.response()
    return world.choose(
        {"none": 0, "small": 1, "large": 3},
        lambda r: expit(level(r) - 1 + np.array([0 * level(r), 0.8 * small(r), 1.2 * large(r)])),
        lambda r: np.outer([0, 0.6, 1], pull(r)),
        world.yes_no,
    )


def calls(world: World) -> Business:
    (level, pull), gain, counts = world.confounding(), world.response(), np.arange(6)
    return world.choose(
        {int(count): float(count) for count in counts},
        lambda r: level(r) + np.outer(1 - 0.55**counts, gain(r) + 0.2) - 0.04 * counts[:, None],
        lambda r: np.outer(counts / 4, pull(r)) - 0.12 * counts[:, None],
        world.noisy,
    )


def prices(world: World) -> Business:
    (level, pull), taste = world.confounding(), world.response()
    bend, ripple = world.plan.uniform(0.04, 0.08), world.plan.uniform(0, 0.15)

    def mean(rows: pd.DataFrame, price: Any) -> Array:
        gap = np.asarray(price, float) - 10
        return (
            5 + level(rows) + 0.3 * gap * (taste(rows) - 0.2) - bend * gap**2 + ripple * np.sin(gap)
        )

    def density(rows: pd.DataFrame, price: Any) -> Array:
        return np.exp(-(((np.asarray(price, float) - 10 - pull(rows)) / 2) ** 2) / 2) / 5.013

    frame = world.frame
    price = 10 + pull(frame) + 2 * world.luck.normal(size=len(frame))
    frame["action"] = np.round(np.maximum(price, 0.5), 2)
    frame["outcome"] = world.noisy(mean(frame, frame["action"]))
    truths: list[Truth] = [mean, lambda r, price: np.abs(price) * np.ones(len(r)), density]
    return world.business([7, 8, 9, 10, 11, 12, 13], truths, control=10)


def _offer(
    world: World, gain: Signal, draw: Callable[[Array], Array] | None = None, shift: Any = None
) -> Business:
    level, pull = world.confounding()
    return world.choose(
        {"none": 0, "offer": 1},
        lambda r: level(r) + np.outer([0, 1], gain(r)),
        lambda r: np.outer([0, 1], pull(r) - 0.3 + (shift(r) if shift else 0)),
        draw or world.noisy,
    )


def no_effect(world: World) -> Business:
    return _offer(world, lambda rows: np.zeros(len(rows)))


def mediator(world: World) -> Business:
    business = _offer(world, world.response())
    frame = world.frame
    # Part of the effect and of the luck passes through visits; the invoice copies the outcome.
    frame["visits"] = world.noisy(
        (0.7 * frame["outcome"] + (frame["action"] == "offer")).to_numpy()
    )
    frame["invoice"] = 20 * frame["outcome"] + world.luck.normal(size=len(frame))
    return replace(business, after_action=["visits", "invoice"])


def thin_segment(world: World) -> Business:
    (level, pull), small, large = world.confounding(), world.response(), world.response()
    names = [*world.pick(world.plan.integers(1, 3)), *world.pick(1, list(CATEGORIES))]
    parts = [world.segment(name, -0.5, 0.2) for name in names]

    def thin(rows: pd.DataFrame) -> Array:
        return np.all([part(rows) for part in parts], axis=0)

    def means(r: pd.DataFrame) -> Array:
        premium = np.where(thin(r), -1.5, 0.5 + 0.5 * large(r))
        return level(r) + np.array([0 * premium, 0.5 * small(r), premium])

    business = world.choose(
        {"none": 0, "basic": 1, "premium": 2},
        means,
        lambda r: np.outer([0, 0.5, 1], pull(r)) - np.outer([0, 0, 5.5], thin(r)),
        world.noisy,
    )
    return replace(business, thin=thin)


def interaction(world: World) -> Business:
    names = world.pick(2, [name for name in world.frame if name.startswith("x")])
    one, other = (world.segment(name, -0.15, 0.15) for name in names)
    return _offer(world, lambda rows: 0.5 * (2 * one(rows) - 1) * (2 * other(rows) - 1))


def attempts(world: World) -> Business:
    (level, pull), stamina, most = world.confounding(), world.response(), 8
    tries = np.arange(most)[:, None]

    def failing(rows: pd.DataFrame) -> Array:
        """(0 to `most`, rows): the chance of no success after so many attempts."""
        hazard = expit(0.7 * level(rows) - 2.2 - tries * (0.5 - 0.4 * stamina(rows)))
        return np.vstack([np.ones(len(rows)), np.cumprod(1 - hazard, 0)])

    def allowed(rows: pd.DataFrame) -> Array:
        return expit(0.9 + 0.7 * pull(rows)) ** tries

    def at(matrix: Signal) -> Truth:
        return lambda rows, k: matrix(rows)[np.asarray(k, int) - 1, np.arange(len(rows))]

    frame = world.frame
    limit = (allowed(frame) > world.luck.random(len(frame))).sum(0)
    needed = (failing(frame) > world.luck.random(len(frame))).sum(0)
    frame["action"] = np.minimum(limit, needed).astype(float)
    frame["outcome"] = (needed <= limit).astype(float)
    truths = [at(lambda r: 1 - failing(r)[1:]), at(lambda r: failing(r).cumsum(0)), at(allowed)]
    return world.business(list(range(1, most + 1)), truths, stops_on_success=True)


def many_valued(world: World) -> Business:
    (level, pull), first, second = world.confounding(), world.response(), world.response()
    size, lean = np.linspace(0, 1, 24), world.plan.uniform(-0.6, 0.6, 24)
    family = np.append(0, world.plan.choice([-0.6, 0.6], 23))
    own = np.append(0, world.plan.normal(0, 0.15, 23))
    costs = {"none": 0.0} | {f"offer {i:02}": round(0.5 + 2 * size[i], 1) for i in range(1, 24)}
    return world.choose(
        costs,
        lambda r: level(r) + own[:, None] + np.outer(size, first(r)) + np.outer(family, second(r)),
        lambda r: np.outer(lean, pull(r)) + 1.2 * (size == 0)[:, None],
        world.noisy,
    )


def money(world: World) -> Business:
    (level, pull), gain = world.confounding(), world.response()

    def spending(mean: Array) -> Array:
        buys = mean / (mean + 40)
        basket = world.luck.lognormal(-0.32, 0.8, len(mean)) * (mean + 40)
        return np.round(world.yes_no(buys) * basket, 2)

    return world.choose(
        {"none": 0, "voucher": 1},
        lambda r: 20 * np.exp(0.5 * level(r) + np.outer([0, 0.6], gain(r))),
        lambda r: np.outer([0, 1], pull(r)),
        spending,
    )


def clustered(world: World) -> Business:
    """Stores differ in how much they act and, separately, in their luck with and without it."""
    frame, stores = world.frame, max(20, len(world.frame) // 100)
    store = world.luck.integers(stores, size=len(frame))
    frame["store"] = pd.Categorical(np.char.add("store ", store.astype(str)))
    habit, luck = world.luck.normal(0, 1, stores), world.luck.normal(0, 0.5, (2, stores))

    def draw(mean: Array) -> Array:
        offered = (frame["action"] == "offer").to_numpy()
        return world.noisy(mean) + luck[0, store] + 0.6 * offered * luck[1, store]

    habits = pd.Series(habit, np.char.add("store ", np.arange(stores).astype(str)))
    business = _offer(
        world, world.response(), draw, lambda r: habits.reindex(r["store"], fill_value=0).to_numpy()
    )
    return replace(business, settings=business.settings | {"cluster": "store"})


def messy(world: World) -> Business:
    """Blanks that matter, a date and 2,000 postcodes, all of them confounders. Less is better."""
    frame, rows = world.frame, len(world.frame)
    for name in ("income", "score", "tier"):
        frame[name] = frame[name].mask(world.luck.random(rows) < 0.12)
    start = np.datetime64("2024-01-01")
    frame["joined"] = (start + world.luck.integers(900, size=rows)).astype("datetime64[s]")
    codes, sizes = np.char.add("P", np.arange(2000).astype(str)), 1 / (np.arange(2000) + 20)
    frame["postcode"] = pd.Categorical(world.luck.choice(codes, rows, p=sizes / sizes.sum()))
    wealth = pd.Series(world.plan.normal(0, 0.35, 2000), codes)
    (level, pull), gain = world.confounding(), world.response()
    world.used |= {"joined", "postcode"}

    def place(r: pd.DataFrame) -> Array:
        days = (r["joined"].to_numpy("datetime64[D]") - start).astype(float)
        return wealth.reindex(r["postcode"]).to_numpy() + 0.3 * np.sin(days / 140)

    business = world.choose(
        {"none": 0, "offer": 1},
        lambda r: level(r) + place(r) - np.outer([0, 0.7], gain(r)),
        lambda r: np.outer([0, 1], pull(r) + place(r)),
        world.noisy,
    )
    return replace(business, settings=business.settings | {"goal": "minimize"})


_FIRST = (coupons, calls, prices, no_effect, mediator, thin_segment, interaction, attempts)
_BUILDERS = {build.__name__: build for build in (*_FIRST, many_valued, money, clustered, messy)}
KINDS = list(_BUILDERS)


def simulate(kind: str, rows: int, seed: int, draw: int = 0, columns: int = 0) -> Business:
    """Another `draw` gives fresh rows of the same business. `columns` pads with bystanders."""
    plan = np.random.default_rng([KINDS.index(kind), seed])
    luck = np.random.default_rng([KINDS.index(kind), seed, draw + 1])
    shared = luck.normal(size=rows)
    cells: dict[str, Any] = {
        name: spell(0.4 * shared + 0.9165 * luck.normal(size=rows))
        for name, (spell, _) in NUMBERS.items()
    }
    for name, shares in CATEGORIES.items():
        codes = luck.choice(len(shares), rows, p=list(shares.values()))
        cells[name] = pd.Categorical.from_codes(codes, list(shares))
    for index in range((columns or (40 if kind == "interaction" else 12)) - len(cells)):
        cells[f"x{index + 1}"] = np.round(luck.normal(size=rows), 3)
    return replace(_BUILDERS[kind](World(plan, luck, pd.DataFrame(cells))), kind=kind)
