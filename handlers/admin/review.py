"""The forms in which an admin confirms what a table means, and answers what it leaves open."""

from agent.datasets import Dataset
from handlers.admin import details, forms, messages
from handlers.admin.draft_columns import LIST_COLUMNS, left_out, types_of
from handlers.admin.drafts import Draft, Drafts
from handlers.admin.forms import Submission
from handlers.admin.picking import ColumnField
from handlers.admin.upload import start
from handlers.routes import Gesture, Routes
from handlers.services import Services
from handlers.slack import blocks
from handlers.slack.blocks import Json
from handlers.slack.text import bold, safe
from onboarding.outcomes import likely_goal
from onboarding.spelling import quoted_list
from tools.refusal import Refusal

ROLES_FORM, DETAILS_FORM, QUESTIONS_FORM = "draft_roles", "draft_details", "draft_questions"
MOST_QUESTIONS = 20
# Answers that are about one action or one outcome, and mean nothing for another.
TIED_TO = {
    "action": ("costs", "cost_per_unit", "free_at", "control", "blank_action", "stops_on_success"),
    "outcome": ("success", "blank_outcome", "outcome_value", "stops_on_success"),
}


def register(routes: Routes) -> None:
    routes.on_click(messages.REVIEW, _open_roles, admin_only=True)
    routes.on_click(messages.ANSWER, _open_questions, admin_only=True)
    forms.on_submit(routes, ROLES_FORM, _submit_roles)
    forms.on_submit(routes, DETAILS_FORM, _submit_details)
    forms.on_submit(routes, QUESTIONS_FORM, _submit_questions)


async def roles_view(services: Services, draft: Draft) -> Json:
    survey, metadata = draft.read()
    size = f"{bold(draft.name)} has {survey.rows:,} rows and {len(survey.columns):,} columns."
    action, outcome = _role_fields(draft)
    change = blocks.button("Types and descriptions", LIST_COLUMNS, draft.id)
    parts = [
        blocks.section(size + _replaces(await services.catalog.records.get(draft.name))),
        *([blocks.paragraph(f"Last time: {draft.problem}")] if draft.problem else []),
        action.one("What did you do?", metadata.action, "The action: an offer, a price, calls."),
        outcome.one("What did you hope to change?", metadata.outcome, "The outcome."),
        *blocks.sections(_kinds(draft)),
        *blocks.actions([change]),
    ]
    return forms.modal("Confirm, step 1 of 2", parts, ROLES_FORM, "Next", draft=draft.id)


def _replaces(dataset: Dataset | None) -> str:
    if not dataset:
        return ""
    number = dataset.current.number + 1
    return f" It becomes version {number} of {bold(dataset.title)}, which new threads will use."


def _kinds(draft: Draft) -> list[str]:
    ignored, types = left_out(draft), types_of(draft)
    groups = {
        words: [name for name in types if types[name] == kind and name not in ignored]
        for kind, words in messages.TYPES.items()
    } | {"To be left out": list(ignored)}
    return [
        f"*{words}:* {safe(quoted_list(names, most=10))}"
        for words, names in groups.items()
        if names
    ]


def _role_fields(draft: Draft) -> tuple[ColumnField, ColumnField]:
    survey = draft.read()[0]
    actions, outcomes = survey.proposal.actions, survey.proposal.outcomes
    return (
        ColumnField("action", list(dict.fromkeys(actions + survey.columns))),
        ColumnField("outcome", list(dict.fromkeys(outcomes + survey.columns))),
    )


async def _open_roles(gesture: Gesture) -> None:
    draft = await Drafts(gesture.services).editable(gesture.value)
    await forms.present(gesture, await roles_view(gesture.services, draft))


async def _submit_roles(form: Submission) -> Json:
    drafts = Drafts(form.services)
    draft = await drafts.editable(form.state["draft"])
    survey, metadata = draft.read()
    chosen = {each.id: each.read_one(form.values) or "" for each in _role_fields(draft)}
    if chosen["action"] == chosen["outcome"]:
        raise Refusal("The outcome must be a different column from the action.", "outcome")
    answers: Json = dict(chosen)
    for role, tied in TIED_TO.items():
        if (before := getattr(metadata, role)) != chosen[role] and before in survey.columns:
            answers |= dict.fromkeys(tied)
            answers |= {"goal": likely_goal(chosen[role])} if role == "outcome" else {}
    draft.answered = [each for each in draft.answered if each.key[0] not in answers]
    draft.metadata = metadata.answered({(key,): value for key, value in answers.items()})
    await drafts.save(draft)
    back = blocks.actions([blocks.button("Back", messages.REVIEW, draft.id)])
    parts = [*details.Details(draft).fields(), *back]
    roles = [chosen["action"], chosen["outcome"]]
    state = {"draft": draft.id, "roles": forms.digest(*roles, *survey.columns)}
    return forms.modal("Confirm, step 2 of 2", parts, DETAILS_FORM, "Fit it", **state)


async def _submit_details(form: Submission) -> Json:
    draft = await Drafts(form.services).editable(form.state["draft"])
    survey, metadata = draft.read()
    if form.state["roles"] != forms.digest(metadata.action, metadata.outcome, *survey.columns):
        raise Refusal("This upload was changed in another window. Open it again from my message.")
    draft.metadata = metadata.answered(details.Details(draft).read(form.values))
    draft.confirmed = True
    return await start(form, draft)


def questions_view(draft: Draft) -> Json:
    asked = draft.questions[:MOST_QUESTIONS]
    parts = [details.question_field(each, None) for each in asked]
    if draft.survey:
        parts += blocks.actions([blocks.button("Change my answers", messages.REVIEW, draft.id)])
    return forms.modal("The table cannot tell", parts, QUESTIONS_FORM, "Go on", draft=draft.id)


async def _open_questions(gesture: Gesture) -> None:
    draft = await Drafts(gesture.services).editable(gesture.value)
    if not draft.questions:
        raise Refusal("Those questions have been answered.")
    await forms.present(gesture, questions_view(draft))


async def _submit_questions(form: Submission) -> Json:
    draft = await Drafts(form.services).editable(form.state["draft"])
    answers = details.read_questions(draft.questions, form.values)
    if draft.survey and draft.metadata:
        draft.metadata = draft.metadata.answered(answers)
        earlier = [each for each in draft.answered if each.key not in answers]
        latest = [each for each in draft.questions if each.key in answers and each.choices]
        draft.answered = [each for each in earlier + latest if len(each.choices) > 1]
    elif ("sheet",) in answers:
        draft.sheet = str(answers["sheet",])
    draft.questions = []
    return await start(form, draft)
