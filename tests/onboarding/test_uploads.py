import numpy as np
import pytest

from onboarding.uploads import read_upload
from tools.campaign.listing import require
from tools.refusal import Refusal


@pytest.fixture
def upload(customers, prepare, tmp_path):
    def upload(text, **keys):
        frame = customers.assign(zip=np.resize(["01234", "98765"], 4000))
        frame = frame.assign(rate=np.resize([0.1, 0.3], 4000), off=np.resize(["5%", "20%"], 4000))
        if keys:
            frame["bought"] = frame["bought"].map({0: "Lost", 1: "Won"})
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        return read_upload(tmp_path / "list.csv", prepare(frame, **keys).table.schema)

    return upload


def test_cells_stay_as_they_came_and_known_columns_are_typed(upload):
    found = upload(
        "id, Region ,MEMBER,age,zip,bought\n"
        '007,emea ,TRUE,"1,040",1234,yes\n'
        "12345678901234567890,Mars,no,,98765,0\n"
        " x ,NA,,33,55555,\n"
    )
    assert list(found.cells.columns) == ["id", " Region ", "MEMBER", "age", "zip", "bought"]
    assert found.cells["id"].tolist() == ["007", "12345678901234567890", " x "]
    assert found.typed.astype(object).fillna("blank").to_dict("list") == {
        "age": [1040, "blank", 33],
        "region": ["EMEA", "Mars", "NA"],
        "member": ["Yes", "No", "blank"],
        "bought": [1, 0, "blank"],
        "zip": ["01234", "98765", "55555"],
    }


def test_a_list_may_have_one_column(upload):
    assert upload("age\n30\n41\n").typed["age"].tolist() == [30, 41]


def test_a_percentage_takes_the_datasets_scale(upload):
    assert upload("rate,off\n12%,12%\n").typed.loc[0].tolist() == [0.12, 12]


def test_results_count_the_datasets_word_for_success(upload):
    found = upload("id,bought\n1,won\n2,Lost\n3,Open\n", success="Won")
    assert found.typed["bought"].tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,age\n1,30\n2,forty\n", "“age” holds “forty” in data row 2, .* Mend it"),
        ("id,bought\n1,1\n2,maybe\n", "“maybe” in data row 2"),
        ("id,off\n1,0.12\n", "holds fractions"),
        ("age,age\n1,2\n", "Several columns"),
        ("id;score\n1;1.234\n", "decimals or thousands"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_row(upload, text, cause):
    with pytest.raises(Refusal, match=cause):
        require(upload(text), text.replace(";", ",").split()[0].split(",")[1:], "the plan uses")


def test_a_bad_cell_in_an_unused_column_does_no_harm(upload):
    found = upload("age,bought\n30,TBD\n")
    require(found, ["age"], "the plan uses")
    assert list(found.typed) == ["age"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("age,region\n30,NA\n,\n\n41,NA\n,\n", 3),
        ('age\n30\n""\n41\n', 3),
        ("id,age\n1,30\n,\n2,41\n", 2),
    ],
)
def test_an_empty_row_keeps_its_place_only_where_nothing_else_names_rows(upload, text, rows):
    assert len(upload(text).cells) == rows
