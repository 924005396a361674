from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.metadata import ColumnMetadata
from onboarding.reading.columns import type_column
from onboarding.reading.style import Style
from tools.refusal import Refusal


def typed(cells, name="x", decimal=".", day_first=None, **keys):
    cells = pd.Series(cells, dtype="str")
    return type_column(name, cells, ColumnMetadata(**keys), Style(decimal, day_first))


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["$1,200.50", "($30)", "-$4", "$(2.5)", " $ 7 "], [1200.5, -30, -4, -2.5, 7], "$"),
        (["(30)", "−2", "5-", "+3", "1e3", ".5"], [-30, -2, -5, 3, 1000, 0.5], ""),
        (["12%", "0", "0.5 %", "-3%"], [12, 0, 0.5, -3], "%"),
        (["1.234,5 €", "12,5 €", "1.200 €"], [1234.5, 12.5, 1200], "€"),
        (["1\u00a0234,5", "1'000", "１２"], [1234.5, 1000, 12], ""),
        (["1,234", "12,34,567"], [1234, 1234567], ""),
        (["3", "", " ", "n/a", "#DIV/0!", "NaN", "inf"], [3, *[np.nan] * 6], ""),
        ([f"{n} kg" for n in range(20)], list(range(20)), "kg"),
    ],
)
def test_numbers_as_people_write_them(cells, numbers, unit):
    found = typed(cells)
    assert (found.type, found.unit) == ("number", unit)
    np.testing.assert_array_equal(found.values, numbers)


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "${}", "{} €", "{}%"]),
    st.sampled_from(["-{}", "({})"]),
)
def test_any_amount_comes_back(cents, marks, unit, negative):
    def write(value):
        text = unit.format(f"{abs(value) / 100:,.2f}".translate(str.maketrans(",.", marks)))
        return negative.format(text) if value < 0 else text

    found = typed(list(map(write, cents)), decimal=None, type="number")
    assert found.values.tolist() == [value / 100 for value in cents]


DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y"]
DATES += ["%Y/%m/%d", "%Y-%m-%dT23:30:00-05:00", "%m/%d/%Y 1:05 PM", "%a, %d %b %Y", "%Y%m%d"]


@given(st.lists(st.dates(date(1960, 1, 1), date(2040, 1, 1))), st.sampled_from(DATES))
def test_any_date_comes_back(days, spelling):
    days = [*days, date(2024, 1, 31)]
    found = typed([day.strftime(spelling) for day in days], name="signup_date")
    assert found.values.dt.date.tolist() == days


@pytest.mark.parametrize("cell", ["45322", "1706702400", "1706702400000", "Jan 31st, 2024"])
def test_a_declared_date_may_be_a_number(cell):
    assert typed([cell], type="date").values[0] == pd.Timestamp("2024-01-31")


def test_what_could_be_read_two_ways_is_asked_about():
    with pytest.raises(Refusal, match=r"“01/02/2024” in data row 2.*Set day_first"):
        typed(["03/03/2024", "01/02/2024"])
    assert typed(["01/02/2024"], day_first=True).values[0].month == 2
    with pytest.raises(Refusal, match=r"“1\.234” in data row 2.*Set decimal"):
        typed(["7", "1.234"], decimal=None)
    assert typed(["7", "1.234"], decimal=",").values[1] == 1234


MANY = [str(n) for n in range(30)]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([*MANY, "about 5"], "“about 5” in data row 31"),
        ([*MANY, "1.2k"], "“1.2k” in data row 31"),
        ([*MANY, "1.5", "2.5", "3,5"], "“3,5” in data row 33"),
        ([f"{n}%" for n in MANY] + ["0.5"], "“0.5” in data row 31"),
        (["$5", "€6"], "mixes"),
        (["2024-01-31"] * 30 + ["2024-02-31"], "“2024-02-31” in data row 31"),
    ],
)
def test_an_odd_cell_is_never_guessed_at(cells, cause):
    with pytest.raises(Refusal, match=cause):
        typed(cells)


def test_declared_blanks_are_blank():
    assert typed(["999", "3", "tbd"], blanks=[999, "TBD"]).values.isna().tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("name", "cells", "kind", "levels"),
    [
        ("x", ["Yes", "yes ", "TRUE", "Yes", "no", ""], "boolean", ["Yes", "no"]),
        ("x", ["gold", "Gold ", "Gold", "GOLD.", "NA", "None"], "category", ["Gold", "NA", "None"]),
        ("x", ["Zu\u0308rich", "Zürich"], "category", ["Zürich"]),
        ("x", ["yes", "no", "unknown"], "category", ["no", "unknown", "yes"]),
        ("id", ["2", "2.0", "2"], "category", ["2"]),
        ("x", ["F", "M"], "category", ["F", "M"]),
        ("x", ["01234", "98765"], "category", ["01234", "98765"]),
        ("x", ["1", "2", "3+"], "category", ["1", "2", "3+"]),
        ("x", ["1 year", "2 years"], "category", ["1 year", "2 years"]),
        ("x", ["None", "10%"], "category", ["10%", "None"]),
        ("x", ["1.2.3", "1.10.4"], "category", ["1.10.4", "1.2.3"]),
        ("store_id", ["7", "12"], "category", ["12", "7"]),
    ],
)
def test_categories(name, cells, kind, levels):
    found = typed(cells, name)
    assert (found.type, list(found.values.cat.categories)) == (kind, levels)
