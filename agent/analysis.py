"""Runs one tool for a thread, and says that it is running and what it found."""

import asyncio
import json
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from agent import display
from agent.library import Library
from agent.memory import remember
from agent.playbook import Run, Step
from agent.thoughts import Answer, Running
from agent.thread import NO_PLAN, Entry, Plan, Thread
from agent.turn import ReadUpload, Turn
from tools.conditions import describe
from tools.refusal import Refusal
from tools.registry import Tool, find_tool
from tools.result import Chart, Finding, Result


class Analyst:
    def __init__(self, library: Library, read_upload: ReadUpload) -> None:
        self.library, self.read_upload = library, read_upload
        # Its own threads, so that a long search never delays another thread's first reply.
        self.pool = ThreadPoolExecutor(2 * (os.cpu_count() or 1), "tool")

    async def perform(self, turn: Turn, run: Run, step: Step) -> dict[str, Any]:
        tool, thread = find_tool(step.tool), turn.thread
        parameters = turn.controller.parameters(step)
        if "policy_id" in tool.request.missing(parameters):
            raise Refusal(NO_PLAN)
        text = display.running(tool, thread.memory.conditions, parameters, turn.schema)
        await turn.say(Running(tool=tool.name, text=text))
        if turn.message.dry_run:
            return {}
        loop = asyncio.get_running_loop()
        result, finding, charts = await loop.run_in_executor(
            self.pool, self._compute, turn, tool, parameters
        )
        remember(thread, result.remember)
        if result.policy:
            _keep_plan(thread, result.policy.id)
        answer = _answer(turn, run, step, result, finding, charts)
        if not (result.attachments or result.report):
            _keep_entry(turn, run, step, finding, answer)
        await turn.say(answer)
        return answer.result

    def _compute(
        self, turn: Turn, tool: Tool, parameters: dict[str, Any]
    ) -> tuple[Result, Finding, list[Chart]]:
        upload, conditions = turn.upload, turn.thread.memory.conditions
        if tool.name == "apply_policy" and not upload:
            if not turn.message.admin:
                raise Refusal(
                    "Attach a file of customers here, and I will add each one’s action. "
                    "Only admins can get the stored rows."
                )
            upload = self.read_upload(self.library.source(turn.version), turn.schema)
        result = self.library.run(turn.dataset, turn.version, tool, conditions, parameters, upload)
        return result, result.tell(turn.schema), result.charts(turn.schema)


def _answer(
    turn: Turn, run: Run, step: Step, result: Result, finding: Finding, charts: list[Chart]
) -> Answer:
    tool, thread, schema = find_tool(step.tool), turn.thread, turn.schema
    caveats = list(finding.caveats)
    for name in step.parameters.keys() - {*tool.request.model_fields, "show_error"}:
        if unused := display.describe_parameter(name, step.parameters[name], schema):
            caveats.append(f"This answer does not use {unused}.")
    guided = any(each.playbook.title or each is not run for each in thread.runs)
    buttons = [] if guided else display.next_steps(thread, tool.then or display.FIRST_STEPS)
    if turn.version != turn.dataset.current:
        buttons.append(display.button(f"Re-run on v{turn.dataset.current.number}", "use_latest"))
    return Answer(
        tool=tool.name,
        text=finding.verdict,
        details=finding.details,
        caveats=caveats,
        result=json.loads(result.model_dump_json()),
        charts=charts,
        attachments=result.attachments,
        report=result.report,
        chips=display.chips(thread.memory, schema, {*tool.request.model_fields, *result.remember}),
        footer=display.footer(result.rows, turn.dataset, turn.version, schema, tool.causal),
        buttons=buttons,
    )


def _keep_plan(thread: Thread, id: str) -> None:
    known = next((plan for plan in thread.plans if plan.id == id), None)
    plan = known or Plan(id=id, name=f"Plan {len(thread.plans) + 1}")
    thread.plans = [*(each for each in thread.plans if each is not known), plan]


def _keep_entry(turn: Turn, run: Run, step: Step, finding: Finding, answer: Answer) -> None:
    thread = turn.thread
    everyone = [] if thread.memory.conditions else [describe([], turn.schema)]
    entry = Entry(
        question=step.label or run.question or find_tool(step.tool).label,
        tool=step.tool,
        fingerprint=turn.controller.fingerprint(step),
        finding=finding,
        charts=answer.charts,
        footer=" · ".join([*everyone, *(chip.label for chip in answer.chips), answer.footer]),
    )
    earlier = [each for each in thread.journal if each.fingerprint != entry.fingerprint]
    thread.journal = [*earlier, entry]
