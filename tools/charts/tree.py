"""A plan as a multiway tree that grows downwards, so that 16 rules still fit a phone's width."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tools.charts import theme
from tools.charts.series import cut_for_slack
from tools.charts.theme import INK, LINE, MUTED, PAD, TYPE, WIDTH, Json, text_width, tint, wrap
from tools.figures import action_name, counted, share
from tools.policy.rules import Rule
from tools.policy.wording import branches, rule_lines, who
from tools.result import Chart
from tools.table import Schema, Value

ROOM = WIDTH - 2 * PAD
INDENT = 16
GAP = 7
SHARE_WIDTH = 46
NUMBER_WIDTH = 22

Path = tuple[list[str], int]  # the phrases that lead to a rule, and its place in the plan


@dataclass(frozen=True)
class Branch:
    depth: int
    text: str
    rule: int | None = None  # None where it divides further


def tree_chart(
    rules: Sequence[Rule], schema: Schema, menu: Sequence[Value], branching: bool
) -> Chart:
    """`menu` orders the actions' colours. Rules that are not `branching` are listed in order."""
    used = [action for action in menu if action in {rule.action for rule in rules}]
    names = {action: action_name(action, schema) for action in used}
    pill = min(124, max(text_width(name) * 1.08 for name in names.values()) + 16)
    drawing = _Drawing(pill)
    for branch in _outline(rules, schema, branching):
        if branch.rule is None:
            drawing.fork(branch)
        else:
            rule = rules[branch.rule]
            colour = _colour(rule.action, used, menu, schema)
            drawing.leaf(branch, names[rule.action], colour, rule.share)
    ordered = len(rules) > 1 and not branching
    subtitle = "The first rule that fits applies." if ordered else "Follow the lines to an action."
    title = f"The plan in {counted(len(rules), 'rule')}"
    layout = theme.layout(title, f"{subtitle} Its share of rows is on the right.", drawing.y)
    layout["annotations"] += drawing.notes
    layout["shapes"] = drawing.shapes
    layout["xaxis"] = {"visible": False, "range": [0, ROOM]}
    layout["yaxis"] = {"visible": False, "range": [drawing.y, 0]}
    text = cut_for_slack(f"{title}. {'; '.join(rule_lines(rules, schema))}")
    return Chart(title, text, {"data": [], "layout": layout})


def _colour(action: Value, used: list[Value], menu: Sequence[Value], schema: Schema) -> str:
    """An action keeps its colour from plan to plan, where there are enough to go round."""
    others = [each for each in (menu if len(menu) <= 8 else used) if each != schema.control]
    return theme.PALETTE[others.index(action) % 7] if action in others else theme.GREY


def _outline(rules: Sequence[Rule], schema: Schema, branching: bool) -> Iterator[Branch]:
    if len(rules) == 1 and not rules[0].conditions:
        yield Branch(0, "Everyone", 0)
        return
    yield Branch(0, "Everyone")
    if branching:
        phrases = [[text for _, text in branches(rule.conditions, schema)] for rule in rules]
    else:
        phrases = [[who(rule.conditions, schema) or "everyone else"] for rule in rules]
    yield from _descend([(path, index) for index, path in enumerate(phrases)], 0)


def _descend(paths: list[Path], depth: int) -> Iterator[Branch]:
    for (text, *ends), run in groupby(paths, lambda p: (p[0][depth], len(p[0]) == depth + 1)):
        group = list(run)
        if ends[0]:
            yield from (Branch(depth + 1, text, index) for _, index in group)
        else:
            yield Branch(depth + 1, text)
            yield from _descend(group, depth + 1)


class _Drawing:
    """Lays out rows from the top, in pixels."""

    def __init__(self, pill: float) -> None:
        self.pill, self.y = pill, 0.0
        self.notes: list[Json] = []
        self.shapes: list[Json] = []
        self.stems: dict[int, float] = {}  # by depth: where the line to the next child starts

    def fork(self, branch: Branch) -> None:
        left = branch.depth * INDENT
        lines = wrap(branch.text, (ROOM - left) * 0.92, most=4)
        height = LINE * len(lines) + 6
        self._join(branch, self.y + height / 2)
        self._write([f"<b>{line}</b>" for line in lines], left + 2, self.y + height / 2, INK)
        self.stems[branch.depth] = self.y + height
        self.y += height + GAP

    def leaf(self, branch: Branch, action: str, colour: str, size: float | None) -> None:
        left, edge = branch.depth * INDENT, ROOM - SHARE_WIDTH
        lines = wrap(branch.text, edge - self.pill - left - NUMBER_WIDTH - 10, most=6)
        action_lines = wrap(action, (self.pill - 10) / 1.06, most=3)
        height = LINE * max(len(lines), len(action_lines)) + 12
        middle, start = self.y + height / 2, edge - self.pill
        self._join(branch, middle)
        self._box(left, start, height, tint(theme.GREY, 0.13))
        self._box(start, edge, height, tint(colour, 0.3))
        self._box(start, start + 3, height, colour)
        self._write([str((branch.rule or 0) + 1)], left + NUMBER_WIDTH / 2, middle, MUTED, "center")
        self._write(lines, left + NUMBER_WIDTH + 2, middle, INK)
        self._write([f"<b>{line}</b>" for line in action_lines], start + 8, middle, INK)
        if size is not None:
            self._write([share(size)], ROOM, middle, MUTED, "right")
        self.y += height + GAP

    def _join(self, branch: Branch, middle: float) -> None:
        if branch.depth:
            x, top = (branch.depth - 1) * INDENT + 7, self.stems[branch.depth - 1]
            path = f"M{x},{top} L{x},{middle} L{branch.depth * INDENT},{middle}"
            line = {"color": theme.GREY, "width": 1.5}
            self.shapes.append({"type": "path", "path": path, "line": line})
            self.stems[branch.depth - 1] = middle

    def _box(self, left: float, right: float, height: float, colour: str) -> None:
        corners = {"x0": left, "x1": right, "y0": self.y, "y1": self.y + height}
        self.shapes.append({"type": "rect", "fillcolor": colour, "line": {"width": 0}, **corners})

    def _write(self, lines: list[str], x: float, y: float, colour: str, side: str = "left") -> None:
        place = {"x": x, "y": y, "xanchor": side, "yanchor": "middle"}
        self.notes.append(theme.note("<br>".join(lines), TYPE, colour, **place))
