import numpy as np

from agent.understanding.phrases.linking.trees import Trees


def test_trees_learn_from_facts_and_their_absence_and_keep_it_when_saved(tmp_path):
    sizes = np.random.default_rng(0).uniform(size=600)
    cases = [({"size": size, "noise": 1 - size}, size > 0.5) for size in sizes]
    cases += [({"noise": size}, True) for size in sizes[:200]]
    Trees.fit(cases, leaves=6, rounds=80, rising="size").save(tmp_path / "trees.npz")
    trees = Trees.load(tmp_path / "trees.npz")
    small, large, absent = trees.chances(
        [{"size": 0.1, "noise": 0.9}, {"size": 0.9}, {"noise": 0.9}]
    )
    assert small < 0.1 < 0.9 < min(large, absent)
    assert trees.chances([]) == []
