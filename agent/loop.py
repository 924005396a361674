"""The agent's loop: take pending steps until none is left or one needs an answer."""

import asyncio

from agent import display
from agent.actions import Choice
from agent.analysis import Analyst
from agent.controller import MOST_STEPS
from agent.memory import forget_fault
from agent.playbook import Run, Step
from agent.requests import REPLAN, is_analysis
from agent.skills import SKILLS
from agent.thoughts import Checklist, Failure, Note, Question
from agent.thread import Held
from agent.turn import Turn
from tools.conditions import check
from tools.figures import listing, outcome_name
from tools.refusal import Refusal, blaming
from tools.registry import Scope, find_tool


async def proceed(turn: Turn, analyst: Analyst) -> None:
    thread, controller = turn.thread, turn.controller
    if thread.held:
        await _explain_meanwhile(turn)
        await turn.say(_clarification(thread.held))
        return
    while thread.runs:
        run = thread.runs[-1]
        step = controller.next_step(run)
        if run.playbook.title:
            await turn.say(
                Checklist(text=run.playbook.title, run=run.id, steps=controller.progress(run))
            )
        if step is None or run.steps_taken >= MOST_STEPS:
            await _end(turn, run, finished=step is None)
            continue
        try:
            if not await _take(turn, analyst, run, step):
                return
        except Refusal as refusal:
            if not await _recover(turn, run, refusal):
                return


async def _explain_meanwhile(turn: Turn) -> None:
    """While a phrase is unclear, nothing runs but a request to explain."""
    runs = turn.thread.runs
    while runs and runs[-1].id == turn.message.id:
        try:
            await SKILLS["explain"](turn, runs.pop().playbook.steps[0].parameters)
        except Refusal as refusal:
            await turn.say(Failure(text=str(refusal)))


async def _take(turn: Turn, analyst: Analyst, run: Run, step: Step) -> bool:
    """Whether the loop can go on without the user."""
    controller = turn.controller
    if early := controller.too_early(step):
        controller.defer(run, step)
        first = listing([f"“{each.label or each.tool}”" for each in early])
        await turn.say(Note(text=f"That comes after {first}, so I will get to it then."))
    elif (reason := controller.reason_to_skip(run, step)) is not None:
        controller.finish(run, step, {}, skipped=True)
        if reason:
            await turn.say(Note(text=reason))
    else:
        _check_conditions(turn, step)
        if missing := controller.missing():
            await turn.say(await _question(turn, run, step, missing[0]))
            return False
        if is_analysis(step.tool):
            controller.finish(run, step, await analyst.perform(turn, run, step))
        else:
            await SKILLS[step.tool](turn, step.parameters)
            controller.finish(run, step, {})
    return True


def _check_conditions(turn: Turn, step: Step) -> None:
    conditions = turn.thread.memory.conditions
    if turn.message.dry_run or not (is_analysis(step.tool) or conditions != turn.before.conditions):
        return
    with blaming("conditions"):
        check(
            conditions, turn.schema, causal=is_analysis(step.tool) and find_tool(step.tool).causal
        )
        _ = Scope(turn.study, conditions).mask


async def _recover(turn: Turn, run: Run, refusal: Refusal) -> bool:
    """Say why, and forget only what was at fault. Whether the loop can go on."""
    thread, refused = turn.thread, turn.thread.memory
    thread.memory = forget_fault(refused, turn.before, refusal.parameter)
    if thread.earlier[-1:] == [thread.memory]:
        thread.earlier.pop()  # nothing is left to undo
    text = str(refusal)
    if thread.memory.conditions != refused.conditions:
        text += " I have kept the conditions as they were."
    await turn.say(Failure(text=text, chips=display.chips(thread.memory, turn.schema)))
    changed = thread.memory != refused
    if changed and refusal.parameter in turn.controller.missing():
        return True
    if not run.playbook.title:
        # The message's other requests rested on the same faulty terms.
        thread.runs = [each for each in thread.runs if each.playbook.title or each.id != run.id]
        return True
    if not changed:
        text = f"{run.playbook.title} is paused. Mend that, skip this step, or say stop."
        skip = display.button("Skip this step", "answer", {"skip_step": True})
        await turn.say(Note(text=text, buttons=[skip]))
    return changed


async def _end(turn: Turn, run: Run, finished: bool) -> None:
    turn.controller.close(run)
    if (plan := run.outcomes.get(REPLAN.intent)) and not plan.skipped:
        turn.thread.last = REPLAN  # a change of terms now changes the playbook's plan
    if not finished:
        await turn.say(
            Failure(text=f"I stopped after {MOST_STEPS} steps. Ask again to start afresh.")
        )
    elif run.playbook.answer and not any(outcome.skipped for outcome in run.outcomes.values()):
        await turn.say(Note(text=run.playbook.answer))


async def _question(turn: Turn, run: Run, step: Step, name: str) -> Question:
    schema = turn.schema
    if name in step.slots:
        slot = run.playbook.slots[name]
        text = slot.ask.replace("{action}", schema.action).replace(
            "{outcome}", outcome_name(schema)
        )
        buttons = [display.button(slot.skip, "answer", {"decline": name})] if slot.skip else []
    else:
        given = turn.controller.parameters(step)
        scope = Scope(turn.study, turn.thread.memory.conditions, given=given)
        question = await asyncio.to_thread(find_tool(step.tool).request.ask, name, scope)
        text = question.text
        buttons = [
            display.button(label, "answer", {name: value})
            for label, value in question.choices.items()
        ]
    chips = display.chips(turn.thread.memory, schema)
    return Question(text=text, parameter=name, buttons=buttons, chips=chips)


def _clarification(held: Held) -> Question:
    choices = [*held.question.choices, Choice(label="Leave it out", actions=[])]
    buttons = [Choice(label=each.label, actions=held.resolved(each.actions)) for each in choices]
    return Question(text=held.question.question, buttons=buttons)
