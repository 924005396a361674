"""Columns that name a person rather than describe one."""

import re
from typing import Any

import numpy as np
import pandas as pd

from onboarding.reading.columns import Typed
from onboarding.spelling import words

PERSON = (
    "customer|cust|client|user|member|account|acct|contact|lead|person|subscriber|patient|visitor"
    "|household|buyer|shopper|donor|guest|student|policyholder|prospect|recipient"
)
RECORD = f"{PERSON}|order|transaction|invoice|session|record|row|ticket|policy|card|loyalty|device"
ID_NAME = re.compile(
    rf"(({RECORD}) ?)?(id|uuid|guid|uid)|(\w+ )?({RECORD}) ?(id|no|nr|num|number|key|ref|code)"
    r"|(\w+ )?(ssn|iban|passport)( \w+)?"
)
ANY_ID_NAME = re.compile(r"(.* )?(id|key|index|no|ref|reference|row)|unnamed 0|column 1")
CONTACT_NAME = re.compile(
    rf"(({PERSON}|home|work|billing|shipping|mailing|primary) )?"
    r"(e ?mail|(tele|mobile |cell )?phone|mobile|cell|tel|fax|msisdn|ip|street|address)"
    r"( (address|number|no|line)( ?\d)?| \d)?"
)
PERSON_NAME = re.compile(
    rf"(({PERSON}) )?((first|last|full|given|family|middle|sur|fore|nick|user) ?)?name|{PERSON}"
)
NOTE_NAME = re.compile(r"\b(note|comment|remark|feedback|message|review|transcript)s?$")
MEASURE_NAME = re.compile(
    r"\b(day|week|month|year|time|period|rank|score|age|income|revenue|sales|value|amount|balance"
    r"|spend|price|salary|population|cents|total|count)s?\b"
)
EMAIL = r"[^\s@]@[\w-]+\.\w"
PHONE = r"\+\d[\d ().-]{7,}|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}( ?x\d+)?|\(?0\d{1,4}\)?[ -][\d -]{7,}"
FULL_NAME = r"[A-Z][^\s\d]+,? (\w\.? )?[A-Z][^\s\d]+"
FEW = 25  # a column with no more values than this sorts people into groups


def why_private(name: str, typed: Typed, *, vouched: bool = False) -> str | None:
    """What the column holds, if that rules it out. `vouched` sets aside what only its name says."""
    header = "" if vouched else words(name)
    if typed.type == "category":
        return _private_text(header, typed.values.dropna())
    if typed.type == "number" and not (vouched or typed.unit):
        return _private_number(header, typed.values.dropna().to_numpy())
    return None


def _private_text(header: str, values: "pd.Series[Any]") -> str | None:
    levels = values.cat.categories
    sample = levels[:: 1 + len(levels) // 2000].to_series()
    variety = len(levels) / max(1, len(values))
    many = len(levels) > FEW or (variety > 0.5 and len(levels) > 5)
    if sample.str.contains(EMAIL).mean() > 0.1:
        return "holds e-mail addresses"
    if sample.str.fullmatch(PHONE).mean() > 0.5:
        return "holds phone numbers"
    if not many:
        return None
    wordy = sample.str.count(" ").mean() >= 4
    reasons = {
        "holds contact details": CONTACT_NAME.fullmatch(header),
        "holds names": (PERSON_NAME.fullmatch(header) and header.endswith("name"))
        or (variety > 0.5 and sample.str.fullmatch(FULL_NAME).mean() > 0.8),
        "holds free text": NOTE_NAME.search(header) or (wordy and variety > 0.2),
        "is an identifier": ID_NAME.fullmatch(header)
        or PERSON_NAME.fullmatch(header)
        or variety > 0.9,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _private_number(header: str, values: Any) -> str | None:
    if not len(values) or (values != np.round(values)).any() or values.min() < 0:
        return None
    distinct = len(pd.unique(values))
    if distinct <= min(FEW, len(values) - 1):
        return None
    if CONTACT_NAME.fullmatch(header) and values.min() >= 1e6:
        return "holds phone numbers"
    nearly_unique = distinct > 0.95 * len(values)
    # No measure is so evenly spread that its values, packed this closely, never repeat.
    span = values.max() - values.min() + 1
    serial = nearly_unique and 1 - distinct / len(values) < 0.1 * len(values) / span
    serial = serial and len(values) ** 2 > 20 * span
    one_length = values.min() >= 1e7 and len(f"{values.min():.0f}") == len(f"{values.max():.0f}")
    if ID_NAME.fullmatch(header) or (nearly_unique and ANY_ID_NAME.fullmatch(header)):
        return "is an identifier"
    if PERSON_NAME.fullmatch(header) or (
        (serial or (nearly_unique and one_length)) and not MEASURE_NAME.search(header)
    ):
        return "is an identifier"
    return None
