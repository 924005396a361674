"""Limits hold, alone and together, and an impossible request says what to relax."""

import re

import numpy as np
import pytest

from benchmarks.simulations import simulate
from tools.causal.fit import fit_study
from tools.policy.rules import first_match
from tools.refusal import Refusal

COSTS = {"none": 0, "coupon": 1, "call": 4}
YOUNG = [{"column": "age", "op": "<", "value": 33.5}]


def given(plan, frame):
    return np.array([rule.action for rule in plan.rules])[first_match(plan.rules, frame)]


def spent(plan, frame):
    return np.array([COSTS[action] for action in given(plan, frame)])


def holds(limit, plan, frame):
    match limit:
        case {"kind": "max_share", "action": action, "share": share}:
            return (given(plan, frame) == action).mean() <= share
        case {"kind": "max_share", "share": share}:
            return (given(plan, frame) != "none").mean() <= share
        case {"kind": "forbid", "action": action}:
            return action not in given(plan, frame)[frame["age"] < 33.5]
        case {"kind": "min_rule_size", "share": share}:
            return min(rule.share for rule in plan.rules) >= share
        case {"kind": "ignore_column", "column": name}:
            return all(c.column != name for rule in plan.rules for c in rule.conditions)
        case {"kind": "parity", "column": name, "tolerance": tolerance}:
            means = frame.assign(cost=spent(plan, frame)).groupby(name)["cost"].mean()
            return np.ptp(means) <= tolerance * spent(plan, frame).mean() + 1e-6
        case {"kind": "monotone", "column": name, "direction": direction}:
            steps = limit.get("order") or sorted(frame[name].unique())
            walked = [frame[:300].assign(**{name: step}) for step in steps]
            costs = [spent(plan, each.astype({"tier": "category"})) for each in walked]
            return (np.diff(costs, axis=0) * (1 if direction == "up" else -1) >= 0).all()


LIMITS = [
    {"kind": "max_share", "action": "call", "share": 0.1},
    {"kind": "forbid", "action": "call", "conditions": YOUNG},
    {"kind": "min_rule_size", "share": 0.08},
    {"kind": "ignore_column", "column": "income"},
    {"kind": "parity", "column": "tier", "tolerance": 0.3},
    {"kind": "monotone", "column": "age", "direction": "down"},
    {"kind": "monotone", "column": "tier", "direction": "up", "order": ["gold", "silver"]},
    {"kind": "max_share", "share": 0.2},
    {"kind": "parity", "column": "gender", "tolerance": 0.01},
    {"kind": "min_rule_size", "share": 0.4},
    {"kind": "ignore_column", "column": "tier"},
]


@pytest.mark.parametrize("limit", LIMITS, ids=lambda limit: limit["kind"])
def test_each_limit_holds_and_leaves_a_plan_worth_having(shop, run, limit):
    plan = run(shop, num_rules=6, constraints=[limit])
    assert holds(limit, plan, shop.table.frame)
    assert plan.value > 5.2


def test_the_budget_and_all_six_kinds_hold_together(shop, run):
    plan = run(shop, num_rules=6, average_budget=0.7, constraints=LIMITS[:6])
    assert all(holds(limit, plan, shop.table.frame) for limit in LIMITS[:6])
    assert spent(plan, shop.table.frame).mean() == pytest.approx(plan.average_cost)
    assert 0 < plan.average_cost <= 0.7


def test_a_forbidden_group_is_cut_out_exactly(shop, run, fresh):
    plan = run(shop, num_rules=6, constraints=[LIMITS[1]])
    called = (fresh["tier"] == "gold") & (fresh["age"] >= 33.5)
    assert ((given(plan, fresh) == "call") == called).all()


def test_a_ban_holds_for_a_kind_of_row_that_the_table_lacks(shop, run, fresh):
    kind = {"age": 79, "tier": "gold", "region": "east", "income": 200_000}
    conditions = [
        {"column": "age", "op": ">", "value": 78},
        {"column": "tier", "op": "in", "value": ["gold"]},
        {"column": "region", "op": "in", "value": ["east"]},
        {"column": "income", "op": ">", "value": 150_000},
    ]
    plan = run(shop, constraints=[{"kind": "forbid", "action": "call", "conditions": conditions}])
    newcomers = fresh.assign(**kind).astype({"tier": "category", "region": "category"})
    assert "call" not in given(plan, newcomers)
    assert (given(plan, fresh) == "call").mean() > 0.2


def test_each_constraint_has_its_cost(shop, run):
    no_calls = {"kind": "forbid", "action": "Call"}
    binding, idle = run(shop, constraints=[no_calls, LIMITS[3]]).constraint_costs
    low, high = binding.cost_interval
    assert low < (2.2 - 29 / 62) / 3 < high
    assert idle.cost == 0


@pytest.mark.parametrize("others", [[], [{"kind": "monotone", "column": "age"}]])
@pytest.mark.parametrize("limit", LIMITS, ids=lambda each: each["kind"])
def test_a_cost_is_what_asking_without_the_constraint_would_gain(shop, run, limit, others):
    bound, free = (run(shop, constraints=each) for each in ([limit, *others], others))
    assert bound.constraint_costs[0].cost == pytest.approx(free.gain - bound.gain, abs=1e-6)


def test_a_budget_below_the_cheapest_action_names_the_least(run):
    study = fit_study(simulate("attempts", 3000, 0).table)
    with pytest.raises(Refusal, match=r"cheapest action.*at least 1 each") as refusal:
        run(study, average_budget=0.5)
    assert refusal.value.parameter == "average_budget"


def test_the_remedies_named_really_work(shop, run):
    few_left_out = {"kind": "max_share", "action": "none", "share": 0.2}
    with pytest.raises(Refusal) as refusal:
        run(shop, average_budget=0.5, constraints=[few_left_out])
    budget, share = re.search(r"at least ([\d.]+) each.* to (\d+)%", str(refusal.value)).groups()
    assert 0.8 <= float(budget) < 0.85
    assert 50 <= int(share) < 55
    run(shop, average_budget=float(budget), constraints=[few_left_out])
    run(shop, average_budget=0.5, constraints=[few_left_out | {"share": int(share) / 100}])


def test_too_few_rules_is_a_cause_too(shop, run):
    caps = [{"kind": "max_share", "action": action, "share": 0.6} for action in COSTS]
    with pytest.raises(Refusal, match="to 100%"):
        run(shop, num_rules=1, constraints=caps)


def test_limits_that_no_single_change_frees_are_all_named(shop, run):
    bans = [{"kind": "forbid", "action": action} for action in COSTS]
    with pytest.raises(Refusal, match="Remove “never call”"):
        run(shop, constraints=bans + bans[::-1])


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        ({"kind": "max_share", "action": "fax", "share": 0.1}, "never “fax”"),
        ({"kind": "ignore_column", "column": "agee"}, "Try age"),
        ({"kind": "parity", "column": "visits"}, "only after the action"),
        ({"kind": "monotone", "column": "tier"}, "no order"),
        ({"kind": "monotone", "column": "tier", "order": ["tin", "gold"]}, "never “tin”"),
    ],
)
def test_a_limit_that_makes_no_sense_is_refused(shop, run, limit, said):
    with pytest.raises(Refusal, match=said) as refusal:
        run(shop, constraints=[limit])
    assert refusal.value.parameter == "constraints"
