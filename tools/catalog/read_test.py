"""How a test went."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field

from tools.arrays import Array, unit_codes
from tools.campaign import trial
from tools.campaign.conduct import NEARLY_ALL, Conduct
from tools.campaign.drift import drift_warnings, sample, shifts
from tools.campaign.listing import ACTION, require, rule_of
from tools.campaign.plans import covered_rows, plan_columns, plan_in_scope
from tools.campaign.readout import Figure, Readout
from tools.causal.estimates import Z99
from tools.conditions import Mask, check, select
from tools.figures import headcount, listing, plain, ranged, share
from tools.policy.rules import Policy
from tools.refusal import Refusal
from tools.registry import Request, Scope, tool
from tools.table import SMALLEST_GROUP, Schema, Upload

FEWEST_CLUSTERS = 2

Doubt = tuple[str, bool]  # a warning, and whether it undoes the test


class ReadoutRequest(Request, frozen=True):
    policy_id: str | None = None
    holdout_share: float | None = Field(
        default=None, ge=0, lt=1, description="What share was to be held out?"
    )
    blank_outcome: Literal["drop", "zero"] | None = Field(
        default=None, description="Is a blank outcome unknown, or a no or a zero?"
    )


@tool("Read the test", causal=False, then=("export", "check_guardrails", "apply_policy"))
def read_test(scope: Scope, request: ReadoutRequest) -> Readout:
    """Read a finished test from its list and outcomes, against the plan's forecast."""
    schema, upload = scope.schema, scope.upload
    check(scope.conditions, schema, causal=True)
    if upload is None:
        raise Refusal(
            f"A readout needs the test’s list with “{schema.outcome}” added. Attach that file."
        )
    require(upload, filter(None, [schema.outcome, schema.cluster]), "a readout needs")
    policy = plan_in_scope(scope, request.policy_id) if request.policy_id else None
    own = scope.policies[request.policy_id].conditions if request.policy_id else []
    further = [each for each in scope.conditions if each not in own]
    require(upload, {each.column for each in further}, "the conditions use")
    tested, held = trial.read_groups(upload)
    tested = tested & select(upload.typed, further)
    planned_rows = tested & ~held
    frame, held = upload.typed[tested], held[tested]
    clusters = unit_codes(frame[schema.cluster]) if schema.cluster and len(frame) else None
    outcome = _outcomes(frame, scope, request)
    known = ~np.isnan(outcome)
    _check_sizes(held, known, clusters, schema)

    planned = trial.stated_share(upload) or request.holdout_share or None
    as_planned = trial.is_planned_split(held, clusters, planned) if planned else None
    doubts = _split_doubts(frame, held, clusters, planned, schema)
    doubts += _blank_doubts(outcome, held, clusters, schema)
    outcome, clusters = outcome[known], None if clusters is None else clusters[known]
    measured: dict[str, Any] = {}
    if policy is None:
        doubts.append(("No plan was named, so there is no forecast to compare with.", False))
    elif not _is_list_of(policy, upload, planned_rows):
        doubts.append(("This list was not made from this plan, so I left its forecast out.", False))
    else:
        conduct = Conduct(scope.study, policy, frame[known], held[known])
        measured = _against_plan(conduct, outcome, clusters)
        doubts += [(text, False) for text in _conduct_notes(conduct)]
    effect = trial.difference(outcome, held[known], clusters)
    blanks = int((~known).sum())
    return Readout(
        rows=covered_rows(scope, policy) if policy else scope.rows,
        plan_rows=(known & ~held).sum(),
        holdout_rows=(known & held).sum(),
        blank_outcomes=None if 0 < blanks < SMALLEST_GROUP else blanks,
        value=outcome[~held[known]].mean(),
        holdout_value=outcome[held[known]].mean(),
        effect=effect.value,
        effect_interval=effect.interval,
        error=effect.error,
        holdout_share=held.mean(),
        planned_share=planned,
        split_as_planned=as_planned,
        sound=not any(fatal for _, fatal in doubts),
        warnings=[text for text, _ in sorted(doubts, key=lambda doubt: not doubt[1])],
        **measured,
    )


def _outcomes(frame: pd.DataFrame, scope: Scope, request: ReadoutRequest) -> Array:
    name = scope.schema.outcome
    outcome: Array = frame[name].to_numpy(float)
    blank = np.isnan(outcome)
    if request.blank_outcome == "zero":
        return np.nan_to_num(outcome)
    only_wins = not (outcome == 0).any() and (scope.study.outcome == 0).mean() > 0.05
    if request.blank_outcome is None and only_wins and 0 < blank.sum() < len(blank):
        nothing = "no" if scope.schema.binary_outcome else "0"
        raise Refusal(
            f"“{name}” is blank in {headcount(blank.sum())} and never {nothing}, so a blank may "
            f"mean {nothing}. If it does, fill the blanks in and send the file again."
        )
    return outcome


def _check_sizes(held: Mask, known: Mask, clusters: Array | None, schema: Schema) -> None:
    for name, rows in (("plan’s group", known & ~held), ("holdout", known & held)):
        if rows.sum() < SMALLEST_GROUP:
            raise Refusal(
                f"Fewer than {SMALLEST_GROUP} rows of the {name} have “{schema.outcome}” filled "
                "in, which is too few to read. Send the whole list, with its outcomes."
            )
        if trial.count_units(rows, clusters) < FEWEST_CLUSTERS:
            raise Refusal(
                f"The {name} is all one {schema.cluster}, so the plan cannot be told from that "
                f"{schema.cluster}’s own luck. Test with several in each group."
            )


def _split_doubts(
    frame: pd.DataFrame, held: Mask, clusters: Array | None, planned: float | None, schema: Schema
) -> list[Doubt]:
    doubts = []
    if planned is None:
        doubts.append(("The planned holdout is not known, so its size was not checked.", False))
    elif not trial.is_planned_split(held, clusters, planned):
        out, kept = (trial.count_units(rows, clusters) for rows in (held, ~held))
        text = (
            f"The split is not as planned: {share(out / (out + kept))} are in the holdout, not "
            f"{share(planned)}. Rows may have been lost or moved, which biases the result."
        )
        doubts.append((text, True))
    # A few whole clusters can differ by luck alone, which the interval already allows for.
    if clusters is None and (
        found := shifts(sample(frame, ~held), sample(frame, held), schema.covariates)
    ):
        names = listing([shift.column for shift in found], most=6)
        doubts.append((f"The two groups differ in {names} more than a random draw would.", True))
    return doubts


def _blank_doubts(
    outcome: Array, held: Mask, clusters: Array | None, schema: Schema
) -> list[Doubt]:
    blank = np.isnan(outcome)
    if not blank.any():
        return []
    text = f"Left out for a blank “{schema.outcome}”: {headcount(blank.sum())}."
    if blank.sum() >= SMALLEST_GROUP:
        zeroed = trial.difference(np.nan_to_num(outcome), held, clusters)
        nothing = "no" if schema.binary_outcome else "0"
        change = ranged(zeroed.value, zeroed.interval, schema)
        text += f" If a blank means {nothing}, the gap is {change}."
    gap = trial.difference(blank * 1.0, held, clusters)
    uneven = abs(gap.value) > Z99 * gap.error
    if uneven:
        where = "plan’s group" if gap.value > 0 else "holdout"
        text += f" Blanks are commoner in the {where}, which can bias the result."
    return [(text, uneven)]


def _is_list_of(policy: Policy, upload: Upload, rows: Mask) -> bool:
    """False where the file's recommended actions are plainly another plan's."""
    cells = trial.column_of(upload, ACTION)
    if cells is None or any(name not in upload.typed for name in plan_columns(policy)):
        return True
    rule = rule_of(policy, upload.typed)[rows]
    codes, spellings = pd.factorize(cells[rows])
    said = np.array([_spelling(text) for text in spellings])[codes]
    actions = np.array([*(_spelling(plain(each.action)) for each in policy.rules), ""])
    return bool((said == actions[rule]).mean() >= NEARLY_ALL)


def _spelling(action: str) -> str:
    """An action, whatever a spreadsheet has done to it."""
    text = action.strip().lstrip("'").casefold()
    try:
        return plain(float(text.replace(",", ".")))
    except ValueError:
        return text


def _against_plan(conduct: Conduct, outcome: Array, clusters: Array | None) -> dict[str, Any]:
    terms = conduct.policy.terms
    return {
        "forecast": Figure.of(conduct.expected.change),
        "money": Figure.of(conduct.earnings(outcome, clusters) if terms.in_money else None),
        "against_control": conduct.against_control,
        "terms": terms,
    }


def _conduct_notes(conduct: Conduct) -> list[str]:
    table, policy, notes = conduct.study.table, conduct.policy, []
    if conduct.followed is not None and conduct.followed < NEARLY_ALL:
        notes.append(
            f"By “{table.schema.action}”, only {share(conduct.followed)} of the plan’s group got "
            "the plan’s action. If so, the test understates what the plan would do."
        )
    if not policy.terms.spends and not conduct.shows_actions:
        notes.append(
            f"The plan aims at {policy.terms.name}. To read that, add the “{table.schema.action}” "
            "that each row really had."
        )
    if all(name in conduct.frame for name in plan_columns(policy)):
        notes += drift_warnings(table, policy, conduct.frame)[1]
    return notes
