"""When no plan fits: which limit to relax, and to what."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from tools.causal.estimates import Z95
from tools.figures import action_name, capitalised, counted, listing, plain, share, significant
from tools.policy.constraints import Constraint, MaxShare, MinRuleSize, Parity
from tools.policy.enumeration import OVERRUN
from tools.policy.histograms import Sums
from tools.policy.limits import meant
from tools.policy.planner import Planner
from tools.policy.problem import Problem, Tree
from tools.policy.rules import MOST_RULES
from tools.policy.search import best_tree
from tools.policy.splits import BITS
from tools.policy.terms import spend
from tools.refusal import Refusal

STRETCHES = (1, 1.02, 1.1, 1.3, 2)
TOLERANCES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 5)
RULE_SIZES = (0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1, 0.05, 0.02, 0.01)

Remedy = tuple[str, str]  # what to do, and the parameter that it changes


def insist(
    planner: Planner, rules: int, budget: float | None, constraints: Sequence[Constraint]
) -> Tree:
    """The best tree, or a Refusal whose remedies have each been tried."""
    cheapest = int(planner.costs.argmin())
    too_little = budget is not None and budget < planner.costs[cheapest] * (1 - 1e-9)
    if not too_little and (tree := planner.search(rules, budget, constraints)):
        return tree
    cause = f"No plan of up to {counted(rules, 'rule')} was found that keeps every limit."
    if budget is not None and too_little:
        name = action_name(planner.study.actions[cheapest], planner.schema)
        cause = (
            f"A budget of {spend(budget, planner.schema)} each is below the cheapest action "
            f"({name}), which costs {spend(planner.costs[cheapest], planner.schema)}."
        )
    elif not planner.search(MOST_RULES, None):
        raise Refusal(
            "No action was tried widely enough among these rows to recommend it. "
            "Widen a condition, or run a test."
        )
    remedies = list(islice(_remedies(planner, rules, budget, list(constraints)), 2 - too_little))
    advice = ", or ".join(text for text, _ in remedies)
    raise Refusal(f"{cause} {capitalised(advice)}.", remedies[0][1])


def _remedies(
    planner: Planner, rules: int, budget: float | None, constraints: list[Constraint]
) -> Iterator[Remedy]:
    single = _single_remedies(planner, rules, budget, constraints)
    if first := next(single, None):
        yield first
        yield from single
        return
    # No one change is enough. Keep what can be kept, in the order given.
    kept: list[Constraint] = []
    asked, rules = rules, rules if planner.search(rules, None) else MOST_RULES
    for constraint in constraints:
        kept += [constraint] if planner.search(rules, None, [*kept, constraint]) else []
    steps = [f"remove “{c.describe(planner.schema)}”" for c in constraints if c not in kept]
    if budget is not None and not planner.search(rules, budget, kept):
        steps.append(_raise_budget(planner, rules, kept) or "drop the budget")
    steps += [f"allow {rules} rules"] * (rules > asked)
    yield (
        listing(steps) or "remove the limits",
        "constraints" if len(kept) < len(constraints) else "average_budget",
    )


def _single_remedies(
    planner: Planner, rules: int, budget: float | None, constraints: list[Constraint]
) -> Iterator[Remedy]:
    if budget is not None and (advice := _raise_budget(planner, rules, constraints)):
        yield advice, "average_budget"
    for index, constraint in reversed(list(enumerate(constraints))):
        others = constraints[:index] + constraints[index + 1 :]
        if planner.search(rules, budget, others):
            looser = _looser(planner, rules, planner.pose(budget, others), constraint)
            works = (text for new, text in looser if planner.search(rules, budget, [*others, new]))
            said = f"“{constraint.describe(planner.schema)}”"
            to = next(works, None)
            yield f"relax {said} to {to}" if to else f"remove {said}", "constraints"
    if rules < MOST_RULES and planner.search(MOST_RULES, budget, constraints):
        counts = range(rules + 1, MOST_RULES + 1)
        enough = next(count for count in counts if planner.search(count, budget, constraints))
        yield f"allow {enough} rules", "num_rules"


def _raise_budget(planner: Planner, rules: int, constraints: list[Constraint]) -> str | None:
    problem = planner.pose(None, constraints)
    costs = _least(problem, problem.gauges[0].amounts, rules)
    if costs is None:
        return None
    safe = (costs.mean() + Z95 * costs.std() / math.sqrt(len(costs))) / OVERRUN
    for stretch in STRETCHES:
        budget = round_up(stretch * max(costs.mean(), safe) * planner.cost_unit)
        if planner.search(rules, budget, constraints):
            return f"raise the budget to at least {plain(budget)} each"
    return "drop the budget"


def _looser(
    planner: Planner, rules: int, problem: Problem, constraint: Constraint
) -> Iterator[tuple[Constraint, str]]:
    """Ever looser forms of a constraint, which `problem` lacks."""
    name, values = "share", []
    match constraint:
        case MaxShare():
            marked = meant(constraint.action, planner.study) * np.ones_like(problem.reward)
            if (got := _least(problem, marked, rules)) is not None:
                values = [min(1.0, round_up(got.mean() * more, 2)) for more in STRETCHES]
        case Parity():
            name, values = "tolerance", [each for each in TOLERANCES if each > constraint.tolerance]
        case MinRuleSize():
            values = [each for each in RULE_SIZES if each < constraint.share]
    for value in values:
        yield constraint.model_copy(update={name: value}), share(value)


def _least(problem: Problem, amounts: Sums, rules: int) -> Sums | None:
    """Each row's amount under the plan that uses least."""
    frugal = replace(problem, reward=-amounts, expected=-amounts, noise=0 * problem.noise)
    tree = best_tree(frugal, rules)
    if tree is None:
        return None
    used = np.zeros(problem.rows)
    for leaf in tree.leaves:
        inside = np.ones(problem.rows, bool)
        for axis, mask in leaf.path:
            inside &= (BITS & np.uint64(mask) != 0)[axis.codes]
        used[inside] = amounts[inside, leaf.action]
    return used  # type: ignore[return-value]


def round_up(value: float, digits: int = 3) -> float:
    if value <= 0:
        return 0
    step = 10.0 ** (math.floor(math.log10(value)) + 1 - digits)
    return significant(math.ceil(value / step - 1e-4) * step, digits)
