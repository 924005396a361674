"""The best plan at each of a run of budgets."""

from collections.abc import Sequence

from tools.figures import significant
from tools.policy.appraisal import appraise
from tools.policy.constraints import Constraint
from tools.policy.planner import Planner
from tools.policy.problem import Tree
from tools.policy.relaxing import insist, round_up
from tools.policy.search import Search

STEPS = 6


def frontier(planner: Planner, rules: int, constraints: Sequence[Constraint]) -> dict[float, Tree]:
    """By rising budget, from the cheapest action to a step past what an unlimited plan spends."""
    unlimited = insist(planner, rules, None, constraints)
    planner.narrow(unlimited)
    most = float(appraise(planner.study, planner.policy(unlimited)).plan.cost.mean())
    least, dearest = float(planner.costs.min()), float(planner.costs.max())
    steps = (least + (most - least) * step / STEPS for step in range(1, STEPS))
    budgets = sorted({round_up(least), *(significant(budget, 2) for budget in steps)})
    problem, top = planner.pose(None, constraints), round_up(most)
    search = Search(planner.within(problem, (least + most) / 2), rules)
    trees = {each: search.best(planner.within(problem, each)) for each in budgets if each < top}
    further = round_up(min(dearest, most + (dearest - least) / STEPS), 2)
    beyond = [further] if further > top and most < 0.99 * dearest else []
    found = {budget: tree for budget, tree in trees.items() if tree}
    return found | dict.fromkeys([top, *beyond], unlimited)
