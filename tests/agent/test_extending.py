import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from agent.agent import all_playbooks
from tests.support.talk import Talk
from tools import catalog, registry

PAGE = (Path(__file__).parents[2] / "docs/extending.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", PAGE, re.M | re.S)


@pytest.fixture
def extended(agent, tmp_path, monkeypatch):
    for name, text in EXAMPLES:
        (tmp_path / Path(name).name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(catalog, "__path__", [*catalog.__path__, str(tmp_path)])
    yield replace(agent, playbooks=all_playbooks(tmp_path))
    registry._declared.pop("count_reach", None)
    sys.modules.pop("tools.catalog.count_reach", None)


def test_each_example_is_under_forty_lines():
    assert [text.count("\n") < 40 for _, text in EXAMPLES] == [True, True]


async def test_the_playbook_asks_for_the_new_tools_parameter_and_runs_it(extended, stores, winback):
    talk = Talk(extended)
    assert (await talk.says("check my budget")).text == "What is the budget in all?"
    assert talk.ran == ["show_causal_effect", "check_evidence"]
    await talk.says("5000")
    customers = int(5000 // stores.library.study(winback, winback.current).cost.mean())
    assert [reply.text for reply in talk.replies] == [
        f"At today’s spend, that covers {customers:,} customers.",
        "Ask for the best plan to spend it well.",
    ]
