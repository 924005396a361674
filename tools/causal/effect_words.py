"""Effects in business words."""

import math
from statistics import NormalDist, median_high

from tools.causal.effects import Comparable, Effects, Level
from tools.causal.estimates import Z95
from tools.figures import (
    action_name,
    capitalised,
    is_clear,
    likely,
    listing,
    number,
    outcome_change,
    outcome_level,
    outcome_name,
    ranged,
    signed,
)
from tools.result import Finding
from tools.table import SMALLEST_GROUP, Schema, Value

MOST_LINES = 6


class Wording:
    def __init__(self, effects: Effects, schema: Schema) -> None:
        self.effects, self.schema, self.outcome = effects, schema, outcome_name(schema)
        self.baseline = self._name(effects.baseline)
        self.base = next(level for level in effects.levels if level.value == effects.baseline)
        self.others = [level for level in effects.levels if level is not self.base]
        self.known = [level for level in self.others if level.supported]
        self.where = " for this group" * (effects.share < 1)
        self.ordered = effects.continuous or schema.stops_on_success

    def finding(self) -> Finding:
        if self.effects.only_action is not None:
            return Finding(
                verdict=f"Everyone got {self._name(self.effects.only_action)}, so the data cannot "
                "say what another action would do. Only a test can tell.",
                details=[f"Today: {self._level(self.effects.current_value)}"],
                explanation="An effect is a comparison, and this table has nobody to compare with. "
                "Give a random part of the audience another action, then add the results.",
            )
        return Finding(
            verdict=capitalised(self._verdict()),
            details=self._details(),
            caveats=self._caveats(),
            explanation=self._explanation(),
        )

    def _name(self, value: Value) -> str:
        name = action_name(value, self.schema)
        return name.replace("up to 0 ", "no ") if self.schema.stops_on_success else name

    def _level(self, value: float | None) -> str:
        return outcome_level(value or 0, self.schema)

    def _verdict(self) -> str:
        asked = [level for level in self.effects.levels if level.value == self.effects.action_level]
        if asked and asked[0] in self.known and self.effects.baseline != self.schema.control:
            return self._effect(asked[0])  # two actions were named, to be compared
        if asked and asked[0].supported:
            return self._what_if(asked[0])
        if asked or not self.known:
            return self._cannot_say(asked or self.others)
        leader = self._leader()
        if not is_clear(leader.effect_interval) and len(self.known) > 1:
            return (
                f"Changing {self.schema.action} from {self.baseline} makes no clear difference to "
                f"{self.outcome}{self.where}. The closest is {self._name(leader.value)}, at "
                f"{self._change(leader)}."
            )
        if self._could_be_luck(leader):
            return (
                f"No action clearly differs from {self.baseline}{self.where}. "
                f"{capitalised(self._name(leader.value))} comes closest, at "
                f"{self._change(leader)}, but one in {len(self.known)} could look like that by "
                "chance."
            )
        if len(self.known) > 1 and self.schema.sign * (leader.effect or 0) < 0:
            return f"Nothing clearly beats {self.baseline}. {capitalised(self._effect(leader))}"
        return self._effect(leader) + self._beside_everyone(leader)

    def _leader(self) -> Level:
        """The surest gain; failing that, the level that differs most clearly."""

        def least_gain(level: Level) -> float:
            return min(self.schema.sign * end for end in level.effect_interval or (0,))

        sure = [one for one in self.known if least_gain(one) > 0 and not self._could_be_luck(one)]
        if sure and self.ordered:
            # The far end of a range is the largest and the least known: speak from the better half.
            usual = median_high(one.error for one in sure)
            sure = [one for one in sure if one.error <= usual]
        if sure:
            return max(sure, key=least_gain)
        return max(self.known, key=lambda level: abs(level.effect or 0) / (level.error or 1))

    def _could_be_luck(self, level: Level) -> bool:
        tries = min(len(self.known), 4) if self.ordered else len(self.known)
        return tries > 1 and abs(level.effect or 0) < NormalDist().inv_cdf(1 - 0.025 / tries) * (
            level.error
        )

    def _effect(self, level: Level) -> str:
        name = self._name(level.value)
        if not is_clear(level.effect_interval):
            return (
                f"{name} makes no clear difference to {self.outcome}{self.where} against "
                f"{self.baseline}: {self._change(level)}."
            )
        return (
            f"{name} {self._moves(level, self.where)} against {self.baseline}, "
            f"from {self._level(self.base.mean)} to {self._level(level.mean)}."
        )

    def _moves(self, found: Level | Comparable, where: str = "") -> str:
        effect, (low, high) = found.effect or 0, found.effect_interval or (0, 0)
        verb, ends = ("raises", (low, high)) if effect > 0 else ("lowers", (-high, -low))
        size = outcome_change(abs(effect), self.schema)
        return f"{verb} {self.outcome} by {size}{where} ({likely(ends, self.schema)})"

    def _change(self, found: Level | Comparable) -> str:
        return ranged(found.effect or 0, found.effect_interval or (0, 0), self.schema)

    def _beside_everyone(self, level: Level) -> str:
        whole = next((one for one in self.effects.everyone if one.value == level.value), None)
        if whole is None or whole.effect is None or level.effect is None:
            return ""
        # The group is part of everyone, so the two errors overlap.
        variance = level.error**2 * (1 - 2 * self.effects.share) + whole.error**2
        error = math.sqrt(max(variance, 0.01 * level.error**2))
        average = signed(whole.effect, self.schema)
        if abs(level.effect - whole.effect) < Z95 * error:
            return f" That is not clearly different from the effect for everyone, {average}."
        return f" For everyone the effect is {average}."

    def _what_if(self, level: Level) -> str:
        low, high = (self._level(end) for end in level.interval or (0, 0))
        who = "this group" if self.where else "everyone"
        forecast = (
            f"With {self._name(level.value)} for {who}, {self.outcome} would be "
            f"{self._level(level.mean)} (likely {low} to {high}), against "
            f"{self._level(self.effects.current_value)} today."
        )
        if level is self.base:
            return forecast
        if not is_clear(level.effect_interval):
            gap = self._change(level)
            return f"{forecast} It does not clearly differ from {self.baseline}: {gap}."
        return f"{forecast} Against {self.baseline}, it {self._moves(level)}."

    def _cannot_say(self, levels: list[Level]) -> str:
        matched = [level for level in levels if level.among_comparable]
        level = max(matched or levels, key=lambda one: getattr(one.among_comparable, "rows", 0))
        what = self._name(level.value) if len(levels) == 1 else f"changing {self.schema.action}"
        whom = "all of this group" if self.where else "everyone"
        text = f"The data cannot say what {what} would do for {whom}: {self._why(level)}."
        if not (found := level.among_comparable):
            way_out = "Widen the group." if level.gap == "one_cluster" else "A test would tell."
            return f"{text} {way_out}"
        name = self._name(level.value)
        who = f"the {found.rows:,} rows that {self._comparable(name)}"
        if is_clear(found.effect_interval):
            return f"{text} For {who}, it {self._moves(found)} against {self.baseline}."
        return (
            f"{text} For {who}, it makes no clear difference to {self.outcome} against "
            f"{self.baseline}: {self._change(found)}."
        )

    def _comparable(self, name: str) -> str:
        if self.schema.stops_on_success:
            return f"had a real chance of {name}"
        return f"got {'about ' * self.effects.continuous}{name}"

    def _why(self, level: Level) -> str:
        if level.gap == "one_cluster":
            return f"these rows share one {self.schema.cluster}, so they count as a single case"
        lacking = self.base if level.gap != "few_rows" and not self.base.supported else level
        if level.gap == self.base.gap == "few_rows":
            return f"too few of these rows got {self.baseline} or {self._name(level.value)}"
        name = self._name(lacking.value)
        name = name.replace("up to ", "as many as ") if self.schema.stops_on_success else name
        if lacking.gap == "few_rows":
            return f"fewer than {SMALLEST_GROUP} of these rows got {name}"
        return f"some kinds of row almost never got {name}"

    def _details(self) -> list[str]:
        told = [level for level in self.others if level.supported or level.among_comparable]
        if not self.known and len(told) < 2:
            return []
        shown = self.effects.highlights(told, MOST_LINES, self.schema.sign)
        lines = [self._line(level) for level in shown]
        if self.base.supported:
            lines.insert(0, f"{self.baseline} (the baseline): {self._level(self.base.mean)}")
        if (change := self.effects.change_from_today) is not None:
            interval = self.effects.change_from_today_interval or (0, 0)
            lines.append(f"Change from today: {ranged(change, interval, self.schema)}")
        return lines

    def _line(self, level: Level) -> str:
        name = self._name(level.value)
        if found := level.among_comparable:
            return f"{name}: {self._change(found)}, only for {found.rows:,} comparable rows"
        line = f"{name}: {self._level(level.mean)}, {self._change(level)}"
        if (level.average_attempts or 0) > 1:
            unit = self.schema.columns[self.schema.action].unit or "attempts"
            line += f", for {number(level.average_attempts or 0, 2)} {unit} each"
        return line

    def _caveats(self) -> list[str]:
        caveats = []
        unknown = [self._name(level.value) for level in self.others if not level.supported]
        if unknown and self.known:
            caveats.append(
                f"No overall figure for {listing(unknown, 'or', most=4)}: too few rows like these "
                f"got {'it' if len(unknown) == 1 else 'them'}."
            )
        if self.schema.stops_on_success:
            caveats.append(
                "Attempts stop at the first success. This assumes that those who were given up on "
                "were like similar rows that were tried again; if not, later attempts do less."
            )
        elif not self.schema.randomised:
            caveats.append(
                f"“{self.schema.action}” was not assigned at random. The figures allow for the "
                "table’s other columns, but not for anything that it leaves out."
            )
        return caveats

    def _explanation(self) -> str:
        method = (
            "The action was assigned at random, so the comparison is fair."
            if self.schema.randomised
            else "Rows are compared only with similar rows, so that who was chosen for an action "
            "is not mistaken for what it did."
        )
        return (
            f"Each figure is what {self.outcome} would be if all the selected rows got that "
            f"action, and its effect is the difference from {self.baseline}. {method} “Likely” is "
            "a 95% range, drawn as a bar or a band: where it spans zero, the action may do nothing."
            " Where some kinds of row almost never got an action, there is a figure only for the "
            "rows that can be compared."
        )
