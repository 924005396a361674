"""The one controller of pending steps: what may run next, and what must be asked first."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent.actions import Do
from agent.memory import merge
from agent.playbook import Outcome, Playbook, Run, Step
from agent.requests import is_analysis
from agent.thoughts import Progress
from agent.thread import Thread
from tools.registry import find_tool

MOST_STEPS = 30
PLANS_COMPARED = 6
FROM_THREAD = {"policy_id"}  # supplied by the thread, never asked for


@dataclass
class Controller:
    thread: Thread
    known: dict[str, Any] = field(default_factory=dict)  # the dataset's defaults and declarations
    has_upload: bool = False

    def schedule(
        self,
        requests: Sequence[Do],
        playbooks: Mapping[str, Playbook],
        id: str = "",
        text: str = "",
    ) -> None:
        """Put requests ahead of what is pending.

        An analysis closes a plain request's open question. A playbook only waits for it.
        """
        thread = self.thread
        if analyses := [request for request in requests if is_analysis(request.intent)]:
            thread.runs = [run for run in thread.runs if run.playbook.title]
            thread.last = analyses[-1]
        for request in reversed(requests):
            if request.intent == "answer":
                self._answer(request.parameters)
            elif request.intent in playbooks:
                thread.runs = [Run(id=id, question=text, playbook=playbooks[request.intent])]
            else:
                step = Step(tool=request.intent, parameters=request.parameters)
                thread.runs.append(Run(id=id, question=text, playbook=Playbook(steps=[step])))

    def next_step(self, run: Run) -> Step | None:
        return next((step for step in run.playbook.steps if not self.outcome(run, step)), None)

    def missing(self, run: Run | None = None) -> list[str]:
        """What the next step still needs, of the run that goes first unless another is given."""
        run = run or (self.thread.runs[-1] if self.thread.runs else None)
        step = run and self.next_step(run)
        if not (run and step):
            return []
        given = {*self._offered(step), *run.declined, *["upload"] * self.has_upload}
        slots = [
            name
            for name in step.slots
            if given.isdisjoint([name, *run.playbook.slots[name].filled_by])
        ]
        if not is_analysis(step.tool):
            return slots
        required = find_tool(step.tool).request.missing(self.parameters(step))
        return slots + [name for name in required if name not in {*FROM_THREAD, *slots}]

    def parameters(self, step: Step) -> dict[str, Any]:
        if not is_analysis(step.tool):
            return step.parameters
        takes = find_tool(step.tool).request.model_fields
        return {name: value for name, value in self._offered(step).items() if name in takes}

    def fingerprint(self, step: Step) -> str:
        conditions = [condition.model_dump() for condition in self.thread.memory.conditions]
        inputs = [self.thread.version, step.tool, conditions, self.parameters(step)]
        return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:16]

    def outcome(self, run: Run, step: Step) -> Outcome | None:
        """How a step ended, unless a correction has since undone it or a step before it."""
        outcome = run.outcomes.get(step.tool)
        fresh = outcome and outcome.fingerprint == self.fingerprint(step)
        return outcome if fresh and not self.unmet(run, step) else None

    def unmet(self, run: Run, step: Step) -> list[Step]:
        needed = (each for each in run.playbook.steps if each.tool in step.after)
        return [each for each in needed if not self.outcome(run, each)]

    def too_early(self, step: Step) -> list[Step]:
        """The steps of a playbook under way that must come before a request to jump ahead."""
        return [early for run, twin in self._twins(step) for early in self.unmet(run, twin)]

    def defer(self, run: Run, step: Step) -> None:
        """A request that came too early leaves its parameters with the step that will meet it."""
        self.close(run)
        self.thread.last = None  # or every follow-up would ask for it again
        for playbook_run, twin in self._twins(step):
            _add_parameters(playbook_run, twin, step.parameters)

    def reason_to_skip(self, run: Run, step: Step) -> str | None:
        """Empty when the step falls with an earlier one, whose reason has been given."""
        if any(run.outcomes[name].skipped for name in step.after):
            return ""
        test = step.skip_if
        if test and run.outcomes[test.step].facts.get(test.field) == test.equals:
            return test.answer
        return None

    def finish(
        self, run: Run, step: Step, result: Mapping[str, Any], skipped: bool = False
    ) -> None:
        facts = {
            name: value for name, value in result.items() if isinstance(value, int | float | str)
        }
        outcome = Outcome(fingerprint=self.fingerprint(step), skipped=skipped, facts=facts)
        run.steps_taken += 1
        for playbook_run, twin in self._twins(step):
            if self.fingerprint(twin) == outcome.fingerprint:
                self._record(playbook_run, twin, outcome)
        if not run.playbook.title:
            self.close(run)

    def close(self, run: Run) -> None:
        self.thread.runs = [each for each in self.thread.runs if each is not run]

    def progress(self, run: Run) -> list[tuple[str, Progress]]:
        def state(step: Step) -> Progress:
            if outcome := self.outcome(run, step):
                return "skipped" if outcome.skipped else "done"
            return "next" if step is upcoming else "waiting"

        upcoming = self.next_step(run)
        return [(step.label or step.tool, state(step)) for step in run.playbook.steps]

    def _record(self, run: Run, step: Step, outcome: Outcome) -> None:
        # What was built on the step's old result must be done again.
        for later in run.playbook.steps:
            if step.tool in later.after and run.outcomes.get(step.tool) != outcome:
                run.outcomes.pop(later.tool, None)
        run.outcomes[step.tool] = outcome

    def _twins(self, step: Step) -> list[tuple[Run, Step]]:
        playbook_runs = (run for run in self.thread.runs if run.playbook.title)
        return [
            (run, each)
            for run in playbook_runs
            for each in run.playbook.steps
            if each.tool == step.tool
        ]

    def _answer(self, parameters: dict[str, Any]) -> None:
        """Give the waiting step the answers that the thread does not keep."""
        run = self.thread.runs[-1]
        step = self.next_step(run)
        if declined := parameters.get("decline"):
            run.declined.append(declined)
        elif step and parameters.get("skip_step"):
            self.finish(run, step, {}, skipped=True)
        elif step and parameters:
            _add_parameters(run, step, parameters)

    def _offered(self, step: Step) -> dict[str, Any]:
        offered = merge(self.known, self.thread.memory.parameters)
        wanted = step.parameters.get("names", [])
        named = [plan for plan in self.thread.plans if plan.name in wanted]
        if plans := named or self.thread.plans[-PLANS_COMPARED:]:
            offered["policy_ids"] = [plan.id for plan in plans]
            offered["policy_id"] = plans[-1].id
        return offered | step.parameters | {"names": {plan.id: plan.name for plan in plans}}


def _add_parameters(run: Run, step: Step, parameters: dict[str, Any]) -> None:
    changed = step.model_copy(update={"parameters": step.parameters | parameters})
    steps = [changed if each is step else each for each in run.playbook.steps]
    run.playbook = run.playbook.model_copy(update={"steps": steps})
