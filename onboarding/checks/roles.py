"""Each column's role, and why any was left out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onboarding.actions import find_nothing, levels_of
from onboarding.checks import leaks
from onboarding.checks.association import Sample, dependence, sample_rows
from onboarding.checks.identifiers import why_private
from onboarding.metadata import ColumnMetadata, Metadata
from onboarding.reading.columns import Typed
from onboarding.spelling import quoted, quoted_list
from tools.conditions import Mask
from tools.table import Role

UNBALANCED = 4.0  # standard deviations: one fair split in 30,000 is further out, for each column
MOVED = 5.0
OUTCOME_SLACK = 0.03
ACTION_SLACK = 0.015  # tighter: a column that nearly fixes the action may be its cause
DOSE_SLACK = 0.0003  # only rounding: prices stay close to a list price, which is no copy


@dataclass(frozen=True)
class Verdict:
    role: Role
    reason: str = ""  # completes "It …"


MOVED_BY_ACTION = Verdict("after_action", "moves with the randomised action")


def review(columns: dict[str, Typed], metadata: Metadata) -> tuple[dict[str, Role], list[str]]:
    rows = sample_rows(len(columns[metadata.action].values))
    samples = {name: Sample.of(typed, rows) for name, typed in columns.items()}
    action, outcome = samples[metadata.action], samples[metadata.outcome]
    untreated = _untreated(columns[metadata.action], action)
    verdicts = {
        name: screen(name, typed, metadata.column(name))
        or _leak(name, samples[name], action, outcome, untreated, metadata)
        for name, typed in columns.items()
        if name not in (metadata.action, metadata.outcome)
    }
    covariates = [name for name, verdict in verdicts.items() if verdict.role == "covariate"]
    moved, imbalance = _randomisation(covariates, samples, metadata)
    verdicts |= dict.fromkeys(moved, MOVED_BY_ACTION)
    warnings = [
        _tell(name, verdict, columns[name], metadata)
        for name, verdict in verdicts.items()
        if verdict.reason
    ]
    roles = {name: verdict.role for name, verdict in verdicts.items()}
    warnings += _doubts(
        [name for name in covariates if name not in moved], samples, untreated, metadata
    )
    return roles | {metadata.action: "action", metadata.outcome: "outcome"}, warnings + imbalance


def screen(name: str, typed: Typed, given: ColumnMetadata) -> Verdict | None:
    """What can be said of a column by itself."""
    if given.include is False:
        return Verdict("ignored")
    blank = typed.values.isna()
    if blank.all():
        return Verdict("ignored", "is blank in every row")
    if reason := why_private(name, typed, vouched=given.include is True):
        return Verdict("ignored", reason)
    if not blank.any() and (typed.values == typed.values.iloc[0]).all():
        return Verdict("ignored", "is the same in every row")
    return Verdict("after_action") if given.after_action else None


def _untreated(typed: Typed, action: Sample) -> Mask:
    nothing = 0 if action.ordered else find_nothing(levels_of(typed))
    return (action.values == nothing).to_numpy()


def _leak(
    name: str, column: Sample, action: Sample, outcome: Sample, untreated: Mask, metadata: Metadata
) -> Verdict:
    given = metadata.column(name)
    vouched = given.after_action is False
    # Last year's figure may be very close to this year's without being a copy of it.
    before = leaks.sounds_before(name, given.description)
    exact = vouched or before or given.include
    if leaks.is_copy(column, outcome, 0 if exact else OUTCOME_SLACK) or (
        not exact and leaks.is_noisy_copy(column, outcome, action)
    ):
        return Verdict("ignored", f"is a copy of the outcome {quoted(metadata.outcome)}")
    if vouched:
        return Verdict("covariate")
    slack = DOSE_SLACK if action.measured else ACTION_SLACK
    if leaks.is_copy(column, action, 0 if exact else slack):
        return Verdict("ignored", f"is a copy of the action {quoted(metadata.action)}")
    if reason := _follows_outcome(column, outcome, doubtful=before):
        return Verdict("after_action", reason)
    if before:
        return Verdict("covariate")
    if leaks.is_derived(column, outcome) or (
        outcome.type == "boolean" and leaks.reveals(column, outcome)
    ):
        return Verdict("ignored", f"gives away the outcome {quoted(metadata.outcome)}")
    if leaks.is_derived(column, action):
        return Verdict("ignored", f"only restates the action {quoted(metadata.action)}")
    # A flag that only treated rows have may be why they were treated, unless its name says not.
    amount = column.type == "number" and column.count > 3
    telling = amount or metadata.randomised or leaks.sounds_after(name, given.description)
    if leaks.filled_only_on(column, ~untreated, least_cover=0 if telling else 0.98):
        return Verdict("after_action", "is filled in only for rows that got the action")
    return Verdict("covariate")


def _follows_outcome(column: Sample, outcome: Sample, *, doubtful: bool) -> str | None:
    won = (outcome.values != 0).to_numpy()
    # Where nearly all succeed, a segment that always does is no surprise.
    if leaks.filled_only_on(column, won, least_cover=0.9 if doubtful or won.mean() > 0.35 else 0):
        return "is filled in only where the outcome happened"
    if leaks.filled_only_on(column, ~won, least_cover=0.9):
        return "is filled in only where the outcome did not happen"
    return None


def _randomisation(
    names: list[str], samples: dict[str, Sample], metadata: Metadata
) -> tuple[list[str], list[str]]:
    """The columns that a randomised action moved, and a warning if the split looks unfair."""
    if not metadata.randomised:
        return [], []
    rows = _independent_rows(samples, metadata)
    names = [name for name in names if name != metadata.cluster]
    gaps = {name: dependence(samples[name], samples[metadata.action], rows) for name in names}
    uneven = [name for name in names if gaps[name] > UNBALANCED]

    def says(name: str) -> tuple[bool, bool]:
        given = metadata.column(name)
        before = given.after_action is False or leaks.sounds_before(name, given.description)
        return before, not before and leaks.sounds_after(name, given.description)

    moved = [name for name in uneven if says(name)[1]]
    rest = [name for name in uneven if name not in moved]
    # A few uneven columns among many even ones were moved. Any more, and the split is in doubt.
    if 2 * len(rest) < len(names) - len(moved) and not any(says(name)[0] for name in rest):
        moved += [name for name in rest if gaps[name] > MOVED]
    rest = [name for name in uneven if name not in moved]
    warning = (
        f"The action is declared randomised, but its groups are not balanced in "
        f"{quoted_list(rest)}. If it was not assigned by chance, set randomised to false."
    )
    return moved, [warning] if rest else []


def _independent_rows(samples: dict[str, Sample], metadata: Metadata) -> NDArray[np.intp]:
    """Every row, or one for each action in each cluster where whole clusters were assigned."""
    action = samples[metadata.action]
    if metadata.cluster is not None:
        clusters = samples[metadata.cluster]
        firsts = np.unique(clusters.codes * action.count + action.codes, return_index=True)[1]
        if len(firsts) < 1.2 * clusters.count:
            return firsts
    return np.arange(len(action.codes))


def _doubts(
    names: list[str], samples: dict[str, Sample], untreated: Mask, metadata: Metadata
) -> list[str]:
    """Warnings about columns that stay, because the table proves nothing against them."""
    warnings = []
    for name in names:
        given = metadata.column(name)
        if given.after_action is None and (sign := _sign(name, samples[name], untreated, given)):
            warnings.append(
                f"{quoted(name)} {sign} as if it was measured after the action, yet is adjusted "
                f"for. If it was, set columns.{name}.after_action to true; if not, to false."
            )
        elif not (metadata.randomised or name == metadata.cluster) and leaks.reveals(
            samples[name], samples[metadata.action]
        ):
            warnings.append(
                f"{quoted(name)} decides the action, so similar rows cannot be compared. If it "
                f"only records the action, set columns.{name}.include to false."
            )
    return warnings


def _sign(name: str, column: Sample, untreated: Mask, given: ColumnMetadata) -> str | None:
    if leaks.sounds_after(name, given.description):
        return "sounds"
    only_treated = leaks.filled_only_on(column, ~untreated, least_cover=0)
    return "varies only among rows that got the action," if only_treated else None


def _tell(name: str, verdict: Verdict, typed: Typed, metadata: Metadata) -> str:
    if verdict.role == "after_action":
        doubt = " the groups are not balanced:" * (verdict == MOVED_BY_ACTION)
        return (
            f"{quoted(name)} {verdict.reason}, so it counts as measured after the action and is "
            f"not adjusted for. If it came first,{doubt} set columns.{name}.after_action to false."
        )
    if name == metadata.cluster:
        return f"{quoted(name)} only groups the rows: it {verdict.reason}."
    text = f"Left out {quoted(name)}: it {verdict.reason}."
    repeats = (
        verdict.reason == "is an identifier" and typed.values.dropna().duplicated().mean() > 0.2
    )
    if repeats and metadata.cluster is None:
        text += (
            f" Its values repeat, so set cluster to {quoted(name)} or intervals may be too narrow."
        )
    return text
