"""A draft's one message, from the first stage to the summary."""

from agent.datasets import Dataset
from handlers.admin import forms
from handlers.admin.drafts import Draft
from handlers.admin.picking import action_for
from handlers.admin.samples import sample_buttons
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json, button
from handlers.slack.text import bold, fit, safe
from onboarding.pipeline import Built
from onboarding.spelling import quoted, quoted_list

STOP, REVIEW, ANSWER = "stop_draft", "review_draft", "answer_draft"
RETRY, REPLACE, DISCARD = "retry_draft", "replace_files", "discard_draft"
TITLE = "Add a dataset"
TYPES = {"number": "Number", "category": "Category", "boolean": "Yes or no", "date": "Date"}
WARNING_CHARACTERS = 6000


def progress(draft: Draft, stages: list[str]) -> Content:
    *done, now = stages or ["Starting"]
    lines = [bold(f"Adding {draft.name}"), *(f"✓ {safe(each)}" for each in done), f"{safe(now)}…"]
    parts = [*blocks.sections(lines), *blocks.actions([button("Stop", STOP, draft.id)])]
    return Content(f"Adding {draft.name}: {now}…", parts)


def waiting(draft: Draft, stages: list[str]) -> Json:
    hint = blocks.context("You can close this. I will carry on in my direct message to you.")
    return forms.modal(TITLE, [*progress(draft, stages).blocks, hint])


def paused(draft: Draft, serving: Dataset | None) -> Content:
    """What the draft is waiting for, and the ways on."""
    name, id = draft.name, draft.id
    change = [button("Change my answers", REVIEW, id)] * bool(draft.survey)
    if draft.stage == "review":
        text = f"I have read {name}. Please confirm what its columns mean."
        buttons = [button("Confirm", REVIEW, id, style="primary")]
    elif draft.stage == "asking":
        text = f"I need an answer before I can add {name}. {draft.questions[0].text}"
        buttons = [button("Answer", ANSWER, id, style="primary"), *change]
    else:
        text = (
            f"I could not add {name}. {draft.problem}"
            if draft.problem
            else f"Stopped adding {name}."
        )
        text += f" Version {serving.current.number} goes on answering." if serving else ""
        buttons = [*change, button("Try again", RETRY, id)]
    buttons += [button("Replace a file", REPLACE, id), button("Discard", DISCARD, id)]
    return Content(text, [blocks.paragraph(text), *blocks.actions(buttons)])


def summary(dataset: Dataset, built: Built, channels: list[str]) -> Content:
    """`channels` are lines of markup on where it answers."""
    schema, version = built.schema, built.version
    number = dataset.version(version.folder).number
    text = f"{dataset.title} v{number} is ready: {version.rows:,} rows."
    goal = "more" if schema.goal == "maximize" else "less"
    counted = f" is {quoted(schema.success)}" if schema.success else ""
    how = "randomised" if schema.randomised else "not randomised"
    facts = [
        f"*Action:* {safe(quoted(schema.action))}, {how}",
        f"*Outcome:* {safe(quoted(schema.outcome) + counted)}; {goal} is better",
    ]
    groups = {"covariate": "Adjusted for", "after_action": "Known only afterwards"}
    for role, words in (groups | {"ignored": "Left out"}).items():
        if names := [each.name for each in schema.columns.values() if each.role == role]:
            facts.append(f"*{words}:* {fit(quoted_list(names, most=15), 900, safe)}")
    warnings = [f"• {fit(each, 600, safe)}" for each in version.warnings]
    manage = [
        button("Columns", action_for("columns"), dataset.name),
        button("New version", action_for("refresh"), dataset.name),
    ]
    parts = [
        blocks.section(bold(text, 300)),
        *blocks.sections(facts),
        *blocks.sections(blocks.within(warnings, WARNING_CHARACTERS)),
        blocks.context("To correct any of this, press New version. The table is kept."),
        *blocks.sections(blocks.within(channels, 1500)),
        blocks.section("*Try asking*"),
        *sample_buttons(dataset),
        blocks.context("It answers now, while I tune to its wording."),
        *blocks.actions(manage),
    ]
    return Content(text, parts)


def announcement(dataset: Dataset) -> Content:
    version = dataset.current
    text = f"You can now ask me about {dataset.title} v{version.number} ({version.rows:,} rows)."
    return Content(text, [blocks.paragraph(text), *sample_buttons(dataset)])
