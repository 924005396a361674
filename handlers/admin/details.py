"""What a table cannot tell, asked in plain words, and the answers as metadata."""

import math
from collections.abc import Iterator, Sequence

from handlers.admin import forms
from handlers.admin.draft_columns import left_out, types_of
from handlers.admin.drafts import Draft
from handlers.admin.forms import field, number_box, numbered, one_of
from handlers.admin.picking import ColumnField
from handlers.slack import blocks
from handlers.slack.blocks import Json
from onboarding.actions import as_number, find_level, find_nothing
from onboarding.limits import DAYS_TO_CONVERT
from onboarding.metadata import Key
from onboarding.questions import OpenQuestion
from onboarding.spelling import quoted, quoted_list
from tools.refusal import Refusal

Answers = dict[Key, object]
STOPS = {"yes": "Yes, they stop", "no": "No, the number is fixed beforehand"}
RANDOMISED = {"no": "No, or I am not sure", "yes": "Yes, by chance, as in an A/B test"}


class Details:
    def __init__(self, draft: Draft) -> None:
        survey, self.given = draft.read()
        given, self.types = self.given, types_of(draft)
        self.others = [name for name in survey.columns if name not in (given.action, given.outcome)]
        self.absent = [name for name in given.columns if name not in self.types]
        unused = left_out(draft)
        usable = [name for name in self.others if name not in unused]
        self.after, self.protected = ColumnField("after", usable), ColumnField("protected", usable)
        self.cluster = ColumnField("cluster", self.others)
        wait = given.time_to_convert
        self.dated = ColumnField(
            "dated",
            [n for n in self.others if self.types[n] == "date" or (wait and n == wait.column)],
        )
        said = {name: given.column(name).after_action for name in usable}
        self.afters = [n for n in usable if said[n] or (said[n] is None and n in draft.suspects)]
        self.protecteds = [name for name in usable if given.column(name).protected]
        self.numeric = self.types[given.action] == "number"
        self.actions = [] if self.numeric else survey.levels.get(given.action, [])
        worded = self.types[given.outcome] == "category"
        self.outcomes = survey.levels.get(given.outcome, []) if worded else []
        own = [("stops_on_success",), *[("success",)] * bool(self.outcomes)]
        self.earlier = [each for each in draft.answered if each.key not in own]

    def fields(self) -> list[Json]:
        return [
            *self._meaning(),
            *self._timing(),
            blocks.header("Costs"),
            *self._money(),
            *self._rest(),
        ]

    def _meaning(self) -> Iterator[Json]:
        given, action, outcome = self.given, quoted(self.given.action), quoted(self.given.outcome)
        if self.absent:
            yield blocks.paragraph(
                f"This table has no {quoted_list(self.absent, 'or')}, so I will forget what was "
                "said of that. If it has another name now, choose it again below."
            )
        if self.outcomes:
            label = f"Which value of {outcome} should I count?"
            yield field("success", label, _level_menu(self.outcomes, given.success), optional=False)
        goals = {"maximize": "More, as with sales", "minimize": "Less, as with churn"}
        label = f"Do you want more or less of {'that value' if self.outcomes else outcome}?"
        yield field("goal", label, one_of(goals, given.goal), optional=False)
        chance = one_of(RANDOMISED, _yes_no(given.randomised))
        yield field("randomised", f"Was {action} assigned at random?", chance, optional=False)
        if self.numeric and self.types[given.outcome] != "number":
            label = f"If {action} counts attempts, do they stop at the first success?"
            yield field("stops", label, one_of(STOPS, _yes_no(given.stops_on_success)))
        for question in self.earlier:
            yield question_field(question, getattr(given, question.key[0], None))

    def _timing(self) -> Iterator[Json]:
        wait = self.given.time_to_convert
        if self.after.names:
            hint = "Such as a call’s length or an order’s value. Missing one makes answers wrong."
            yield self.after.many("Which were known only after the action?", self.afters, hint)
        if not self.dated.names:
            yield blocks.context(
                "The table has no dates, so I take it that every row has had time to convert."
            )
            return
        label, hint = (
            "Have the newest rows had time to convert?",
            "If not, choose the action’s date.",
        )
        yield self.dated.one(label, wait.column if wait else None, hint, none="Yes, all have")
        days = number_box(wait.days if wait else None, whole=True)
        yield field("days", "If not, how many days does it take?", days, "I leave newer rows out.")

    def _money(self) -> Iterator[Json]:
        given, action = self.given, quoted(self.given.action)
        if self.actions:
            costs = {find_level(text, self.actions): cost for text, cost in given.costs.items()}
            for number, level in enumerate(self.actions):
                yield field(
                    f"cost{number}", f"Cost of {quoted(level)}", number_box(costs.get(level))
                )
        elif self.numeric and not given.costs:
            yield field(
                "cost_per_unit", f"Cost of one unit of {action}", number_box(given.cost_per_unit)
            )
            hint = "For a price, the list price. By default, 0."
            yield field("free_at", "The value that costs nothing", number_box(given.free_at), hint)
        elif len(lines := "\n".join(f"{k}: {v:.15g}" for k, v in given.costs.items())) < 3000:
            box = forms.text_box(lines, multiline=True)
            yield field("costs", f"Cost of each {action}", box, "One a line, such as “coupon: 5”.")
        if not self.numeric:  # a number's unit is its own
            box = forms.text_box(given.column(given.action).unit, most=30)
            yield field("currency", "Currency", box, "Such as $, € or £.")
        control = forms.text_box(given.control or "")
        control = _level_menu(self.actions, given.control) if self.actions else control
        yield field("control", "Compare with", control, "By default, doing nothing.")
        label = f"What is one {quoted(given.outcome)} worth?"
        yield field("outcome_value", label, number_box(given.outcome_value), "In the same money.")

    def _rest(self) -> Iterator[Json]:
        yield blocks.header("Anything else")
        if self.protected.names:
            label, hint = "Which must never decide who gets what?", "Such as sex or ethnicity."
            yield self.protected.many(label, self.protecteds, hint)
        if self.others:
            label = "Do several rows belong to one customer or shop?"
            yield self.cluster.one(label, self.given.cluster, "Choose what names it.", none="No")
        box = forms.text_box(self.given.description, multiline=True)
        yield field("description", "What is this table about?", box)

    def read(self, values: Json) -> Answers:
        plain: Json = {
            "goal": values["goal"],
            "randomised": values["randomised"] == "yes",
            "description": values["description"],
            "cluster": self.cluster.read_one(values),
            "time_to_convert": self._wait(values),
            **self._costs(values),
        }
        if "stops" in values:
            plain["stops_on_success"] = values["stops"] and values["stops"] == "yes"
        for id, levels in (("success", self.outcomes), ("control", self.actions)):
            if id in values:
                plain[id] = values[id] and (levels[int(values[id])] if levels else values[id])
        for id in ("cost_per_unit", "free_at", "outcome_value"):
            if id in values:
                plain[id] = _number(values[id], id, signed=id != "cost_per_unit")
        answers: Answers = {(key,): value for key, value in plain.items()}
        for picker, before, key in (
            (self.after, self.afters, "after_action"),
            (self.protected, self.protecteds, "protected"),
        ):
            # Taking a column off the list vouches for it. The rest are left to the checks.
            now = picker.read_many(values, before)
            answers |= {("columns", name, key): name in now for name in [*before, *now]}
        if "currency" in values:
            answers["columns", self.given.action, "unit"] = values["currency"]
        answers |= {("columns", name): None for name in self.absent}
        return answers | read_questions(self.earlier, values)

    def _wait(self, values: Json) -> Json | None:
        column, days = self.dated.read_one(values), _number(values.get("days"), "days")
        if not column:
            if days:
                raise Refusal("Choose the date to count those days from.", "dated")
            return None
        if not (days and 1 <= days <= DAYS_TO_CONVERT):
            raise Refusal("Give the number of days, such as 30.", "days")
        before = self.given.time_to_convert
        return {"column": column, "days": int(days), "as_of": before.as_of if before else None}

    def _costs(self, values: Json) -> Json:
        if "costs" in values:
            lines = [line.rpartition(":") for line in (values["costs"] or "").splitlines() if line]
            if not all(level.strip() and cost.strip() for level, _, cost in lines):
                raise Refusal("Write each line as in “coupon: 5”.", "costs")
            return {"costs": {level.strip(): _number(cost, "costs") for level, _, cost in lines}}
        if not self.actions:
            return {}
        ids = {level: f"cost{number}" for number, level in enumerate(self.actions)}
        costs = {level: _number(values[id], id) for level, id in ids.items() if values.get(id)}
        free = self.actions[int(values["control"])] if values.get("control") else None
        for level, id in ids.items():
            if costs and level not in costs and level != (free or find_nothing(self.actions)):
                raise Refusal("Give every action a cost, or none. 0 is a cost.", id)
        # A level that stands for blanks is not in the table, and has no field.
        unlisted = {k: v for k, v in self.given.costs.items() if k == self.given.blank_action}
        return {"costs": costs and unlisted | costs}


def question_field(question: OpenQuestion, answer: object) -> Json:
    answers = list(question.choices.values())
    chosen = str(answers.index(answer)) if answer in answers else None
    choices = one_of(numbered(question.choices), chosen)
    return field(_id(question), question.text, choices, optional=False)


def read_questions(questions: Sequence[OpenQuestion], values: Json) -> Answers:
    return {
        each.key: list(each.choices.values())[int(values[_id(each)])]
        for each in questions
        if values.get(_id(each))
    }


def _id(question: OpenQuestion) -> str:
    return forms.digest(*question.key, *question.choices)


def _yes_no(answer: bool | None) -> str | None:
    return None if answer is None else "yes" if answer else "no"


def _level_menu(levels: list[str], chosen: str | None) -> Json:
    level = find_level(chosen, levels) if chosen else None
    return one_of(numbered(levels), str(levels.index(level)) if level else None, menu=True)


def _number(entry: str | None, id: str, *, signed: bool = False) -> float | None:
    if not entry:
        return None
    number = as_number(entry.strip())
    if number is None or not math.isfinite(number) or (number < 0 and not signed):
        raise Refusal("Give a number." if signed else "Give a number, 0 or more.", id)
    return number
