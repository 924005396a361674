"""Pays the first-use costs before anyone is waiting: imports, compiled code and vocabularies."""

import asyncio
from contextlib import suppress

from agent.actions import Context
from agent.agent import Agent
from agent.datasets import Dataset
from tools.causal.study import Study
from tools.refusal import Refusal
from tools.registry import Scope, find_tool, tool_names


async def warm_agent(agent: Agent, dataset: Dataset, tools: bool = True) -> None:
    def warm() -> None:
        study = agent.library.study(dataset, dataset.current)
        adapter = agent.library.adapter(dataset.current)
        for question in dataset.current.samples:
            agent.read(question, study.table.schema, Context(), adapter)
        for name in tool_names():
            find_tool(name)
        if tools:
            warm_search(study)

    await asyncio.to_thread(warm)


def warm_search(study: Study) -> None:
    with suppress(Refusal):
        find_tool("run_optimize").run(Scope(study), {"num_rules": 4, "average_budget": None})
