"""The best tree without each constraint in turn, with what the first search can lend."""

from collections.abc import Iterator, Sequence

from tools.policy.constraints import Constraint, IgnoreColumn, MaxShare, MinRuleSize, Monotone
from tools.policy.planner import Planner
from tools.policy.problem import Problem, Tree
from tools.policy.search import TIE, Pool, Search, unordered


def lift_each(
    planner: Planner, tree: Tree, budget: float | None, constraints: Sequence[Constraint]
) -> Iterator[tuple[Constraint, Tree]]:
    """`tree` comes from the planner's latest search, and stands wherever nothing beats it."""
    first = planner.latest
    to_beat = tree.worth + TIE * first.problem.scale
    planner.narrow(tree)
    for constraint in constraints:
        if isinstance(constraint, MaxShare):
            uncapped = constraint.model_copy(update={"share": 1})
            slack = planner.pose(budget, [uncapped if c is constraint else c for c in constraints])
            # A limit without a price had no say in which candidates grew.
            if not first.winner.prices[slack.bounds != first.problem.bounds].any():
                yield constraint, first.winner.best(slack, to_beat) or tree
                continue
        problem = planner.pose(budget, [each for each in constraints if each is not constraint])
        yield constraint, _without(constraint, problem, first, to_beat) or tree


def _without(lifted: Constraint, problem: Problem, first: Search, to_beat: float) -> Tree | None:
    if isinstance(lifted, Monotone) and not problem.dearer:  # candidates grow blind to an order
        return first.whole.best(problem, to_beat)
    if isinstance(lifted, MinRuleSize | IgnoreColumn) and first.winner is first.plain:
        problem = unordered(problem)  # the ordered columns lost under these very limits
    search = Search(problem, first.whole.leaves)
    if isinstance(lifted, IgnoreColumn) and not _uses(lifted.column, search.whole, search.plain):
        return None
    return search.best(problem, to_beat)


def _uses(column: str, *pools: Pool | None) -> bool:
    return any(axis.column.name == column for pool in pools if pool for axis in pool.axes)
