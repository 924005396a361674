"""Pays the first-use costs before anyone is waiting: imports, compiled code and vocabularies."""

from contextlib import suppress

from agent.actions import Context
from agent.agent import Agent
from agent.datasets import Dataset
from bot.campaign import METADATA, simulate_campaign
from onboarding.metadata import Metadata
from onboarding.tables import build_table
from tools.refusal import Refusal
from tools.registry import Scope, find_tool, tool_names

PLAN = {"num_rules": 3, "average_budget": 1}


def warm_tools() -> None:
    """Run every tool on a small simulated table."""
    from tools.causal.fit import fit_study

    scope = Scope(fit_study(build_table(simulate_campaign(3000), Metadata.checked(METADATA)).table))
    for tool in map(find_tool, tool_names()):
        with suppress(Refusal):
            result = tool.run(
                scope, {name: PLAN[name] for name in PLAN if name in tool.request.model_fields}
            )
            result.charts(scope.schema)


def warm_dataset(agent: Agent, dataset: Dataset) -> None:
    schema = agent.library.study(dataset, dataset.current).table.schema
    adapter = agent.library.adapter(dataset.current)
    for question in dataset.current.samples[:4]:  # the fourth has a filter
        agent.read(question, schema, Context(), adapter)
