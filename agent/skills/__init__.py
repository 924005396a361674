"""What the agent does by itself, with no tool."""

from collections.abc import Awaitable, Callable
from typing import Any

from agent.skills import basics, explain, lasting, summary
from agent.turn import Turn

SKILLS: dict[str, Callable[[Turn, dict[str, Any]], Awaitable[None]]] = {
    "help": basics.offer_help,
    "off_topic": basics.steer_back,
    "update_conditions": basics.show_memory,
    "set_money": basics.show_plan_terms,
    "set_constraint": basics.show_plan_terms,
    "name_policy": basics.name_plan,
    "stop": basics.stop,
    "use_latest": basics.use_latest,
    "explain": explain.explain,
    "remember": lasting.remember,
    "forget": lasting.forget,
    "list_memory": lasting.list_memory,
    "save_thread": summary.save,
    "summarise_thread": summary.summarise,
    "export_thread": summary.export,
}
