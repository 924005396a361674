import numpy as np
import pytest

from tests.support.effects import study_of
from tools.conditions import Condition
from tools.registry import Scope, find_tool
from tools.truth import by_truth


@pytest.mark.parametrize("words", [("False", "True"), ("no", "yes"), ("N", "Y")])
def test_true_picks_the_rows_that_say_so_in_the_files_own_word(words):
    member, action, outcome = np.random.default_rng(0).integers(2, size=(3, 900))
    study = study_of({"member": np.take(words, member), "action": action, "outcome": outcome})
    members = [{"column": "member", "op": "==", "value": True}]
    scope = Scope(study, [Condition(**members[0])])
    assert find_tool("show_causal_effect").run(scope, {}).rows == member.sum()

    rules = [{"conditions": members, "action": 1}]
    plan = find_tool("evaluate_policy").run(Scope(study), {"rules": rules})
    assert plan.rules[0].share == pytest.approx(member.mean())

    limits = {"num_rules": 2, "average_budget": None}
    bans = [{"kind": "forbid", "action": 0, "conditions": members}]
    plan = find_tool("run_optimize").run(Scope(study), limits | {"constraints": bans})
    assert plan.average_cost >= member.mean() - 1e-9


def test_a_lone_letter_is_not_taken_for_no():
    assert by_truth(["F", "T"]) == {False: "F", True: "T"}
    assert by_truth(["F", "M"]) == {}
