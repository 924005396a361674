"""A thought as a message: verdict, details, chart, caveats, what is in force, and what next."""

import re
from collections.abc import Sequence

from agent.actions import Choice, ClearConditions, Remove
from agent.thoughts import TICKS, Answer, Checklist, Note, Question, Thought
from handlers.conversation.choices import CHOOSE, Choices
from handlers.slack import blocks
from handlers.slack.blocks import Content, Json
from handlers.slack.text import bold, escape, fit, safe
from tools.result import is_marked

# Together these stay under the 13,000 characters that Slack takes in one message.
VERDICT, DETAILS, CAVEATS, FOOTER, LINE = 1500, 4600, 1500, 1200, 900
MOST_OPTIONS = 25
MOST_CHIPS, MOST_BUTTONS = 4, 8  # beyond these, a menu is easier on a phone
LABEL, OPTION_VALUE = 73, 150
HEADLINE_END = re.compile(r"(?<=[.?!])\s+(?=[^a-z])|\s+(?=\((?:likely|\d))")
CLEAR = Choice(label="Clear conditions", actions=[ClearConditions()])


def lay_out(
    thought: Thought, choices: Choices, images: Sequence[Json] = (), notes: Sequence[str] = ()
) -> Content:
    """`notes` say what became of a chart or a file."""
    caveats = [*notes, *thought.caveats]
    details = _steps(thought) or _findings(thought) or list(map(_item, thought.details))
    small_print = blocks.within([fit(line, LINE, safe) for line in caveats], CAVEATS)
    in_force = [chip.label for chip in thought.chips]
    # Under a question, every button is an answer to it.
    chips = [] if isinstance(thought, Question) else thought.chips
    footer = [*([] if chips and _fit_on_buttons(in_force) else in_force), thought.footer]
    parts = [
        blocks.section(_opening(thought)),
        *blocks.sections(blocks.within(details, DETAILS)),
        *images,
        *_context("\n".join(small_print)),
        *blocks.actions(_chips(chips, choices)),
        *_context(fit(_joined(footer), FOOTER, safe)),
        *blocks.actions(_buttons(thought.buttons, choices)),
    ]
    steps = thought.steps if isinstance(thought, Checklist) else []
    lines = [thought.text, _joined([*in_force, thought.footer]), *caveats, *thought.details]
    lines += [f"{TICKS[state]} {label}" for label, state in steps]
    return Content("\n".join(filter(None, lines)), parts)


def prompted(content: Content, click: str) -> Content:
    """A click leaves no message, so the reply says what it answers."""
    lead = _context(f"› {fit(click, LABEL * 2, safe)}" if click else "")
    return Content(content.text, [*lead, *content.blocks])


def _opening(thought: Thought) -> str:
    if not isinstance(thought, Answer | Question | Checklist):
        return fit(thought.text, VERDICT, safe)
    headline, *rest = HEADLINE_END.split(thought.text, maxsplit=1)
    headline = bold(headline, VERDICT)
    room = max(VERDICT - len(headline), 1)
    return " ".join([headline, *(fit(text, room, safe) for text in rest)])


def _item(line: str) -> str:
    return ("" if is_marked(line) else "• ") + fit(line, LINE, safe)


def _findings(thought: Thought) -> list[str]:
    """A summary: each question, then what was found."""
    summarises = isinstance(thought, Note) and thought.details
    sections = thought.report.sections if summarises and thought.report else []
    return [
        f"{bold(f'{number}. {each.heading}', LABEL * 3)}\n{fit(each.finding.verdict, LINE, safe)}\n"
        f"_{fit(each.footer, LINE, safe)}_\n"
        for number, each in enumerate(sections, 1)
    ]


def _steps(thought: Thought) -> list[str]:
    steps = thought.steps if isinstance(thought, Checklist) else []
    return [
        f"{TICKS[state]}  {bold(label, LINE) if state == 'next' else fit(label, LINE, safe)}"
        for label, state in steps
    ]


def _fit_on_buttons(labels: Sequence[str]) -> bool:
    return len(labels) <= MOST_CHIPS and all(len(escape(label)) <= LABEL for label in labels)


def _chips(chips: Sequence[Choice], choices: Choices) -> list[Json]:
    removals = [action for chip in chips for action in chip.actions if isinstance(action, Remove)]
    several = sum(bool(removal.columns) for removal in removals) > 1
    clear = [blocks.button(CLEAR.label, f"{CHOOSE}:clear", choices.value(CLEAR))] * several
    crossed = [Choice(label=f"{chip.label} ✕", actions=chip.actions) for chip in chips]
    if not _fit_on_buttons([chip.label for chip in chips]):
        return [_menu("Remove…", crossed, choices), *clear]
    removable = [
        blocks.button(chip.label, f"{CHOOSE}:chip{number}", choices.value(chip))
        for number, chip in enumerate(crossed)
    ]
    return [*removable, *clear]


def _buttons(buttons: Sequence[Choice], choices: Choices) -> list[Json]:
    if len(buttons) > MOST_BUTTONS:
        # The last is often the way out, such as "Leave it out".
        return [_menu("Choose…", [*buttons[:-1][: MOST_OPTIONS - 1], buttons[-1]], choices)]
    return [
        blocks.button(choice.label, f"{CHOOSE}:{number}", choices.value(choice))
        for number, choice in enumerate(buttons)
    ]


def _menu(placeholder: str, offered: Sequence[Choice], choices: Choices) -> Json:
    labels = {choices.value(each, OPTION_VALUE): each.label for each in offered[:MOST_OPTIONS]}
    options = [blocks.option(label, value) for value, label in labels.items()]
    return blocks.select(placeholder, f"{CHOOSE}:menu", options)


def _context(markup: str) -> list[Json]:
    return [blocks.context(markup)] if markup else []


def _joined(parts: Sequence[str]) -> str:
    return " · ".join(filter(None, parts))
