import pytest

from tests.support.insight import ask, customers, marked, study_of, where
from tools.refusal import Refusal


@pytest.fixture(scope="module")
def study():
    frame, luck = customers(1500)
    frame["spend"] = luck.normal(50, 5, 1500) + 10 * (frame.tier == "gold")
    frame["email"] = [f"person{at}@example.com" for at in range(1500)]
    frame.loc[0, ["region", "income"]] = "Atlantis", 987_654
    return study_of(frame)


def test_the_overview_shows_nothing_about_one_person_or_a_hidden_column(study):
    result, finding, seen = ask(marked(study, "age", hidden=True), "describe_data")

    assert [column.name for column in result.columns] == "offer spend income tier region".split()  # noqa: SIM905
    assert "1,500 rows" in finding.verdict
    assert not any(secret in seen for secret in ("Atlantis", "987", "example.com"))


@pytest.mark.parametrize("by", ["tier", "offer"])
def test_a_breakdown_is_the_plain_mean_and_says_so(study, by):
    result, finding, _ = ask(study, "describe_data", where("age", "<", 50), by=by)

    means = study.table.frame.query("age < 50").groupby(by).spend.mean()
    assert {part.label: part.value for part in result.groups} == pytest.approx(means.to_dict())
    assert "not an effect" in finding.caveats[0]


def test_a_column_alone_gives_its_values(study):
    _, finding, seen = ask(study, "describe_data", column="region")
    assert "all others" in finding.verdict
    assert "Atlantis" not in seen


@pytest.mark.parametrize("by", ["email", "age", "nothing"])
def test_only_visible_columns_break_it_down(study, by):
    with pytest.raises(Refusal, match=by):
        ask(marked(study, "age", hidden=True), "describe_data", by=by)


def test_another_number_can_be_averaged_by_a_column(study):
    result, finding, _ = ask(study, "describe_data", by="tier", column="age")

    means = study.table.frame.groupby("tier").age.mean()
    assert {part.label: part.value for part in result.groups} == pytest.approx(means.to_dict())
    assert finding.verdict.startswith("By tier, the average age is highest for")
    with pytest.raises(Refusal, match="age"):
        ask(marked(study, "age", hidden=True), "describe_data", by="tier", column="age")
