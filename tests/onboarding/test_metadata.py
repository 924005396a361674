import pytest

from onboarding.metadata import load_metadata
from tools.refusal import Refusal

NEEDED = "path: t.csv\naction: offer\noutcome: y\n"


@pytest.fixture
def load(tmp_path):
    def load(text, **options):
        (tmp_path / "t.yml").write_text(text, encoding="utf-8-sig")
        return load_metadata(tmp_path / "t.yml", **options)

    return load


def test_words_and_numbers_stay_as_written(load):
    metadata = load(
        NEEDED + "control: No\nsuccess: on\nblank_action: None\nrandomised: yes\ngoal: Minimise\n"
        "costs: {No: 0, off: 1, None: 2, 010: 3, 1.50: 4, null: 5}\ncluster:\n"
        "columns:\n  2024: &a {type: number, aliases: last}\n  no: {<<: *a, unit: $}\n  bare:\n"
    )
    assert (metadata.control, metadata.success, metadata.blank_action) == ("No", "on", "None")
    assert list(metadata.costs) == ["No", "off", "None", "010", "1.50", "null"]
    assert (metadata.randomised, metadata.goal, metadata.cluster) == (True, "minimize", None)
    assert metadata.columns["2024"].aliases == metadata.columns["no"].aliases == ["last"]


def test_the_path_is_beside_the_file_unless_one_is_handed_over(load, tmp_path):
    assert load(NEEDED).path == tmp_path / "t.csv"
    assert load(NEEDED, table=tmp_path / "upload").path == tmp_path / "upload"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NEEDED + "randomized: true", "no key “randomized”. Try “randomised”"),
        (NEEDED + "columns: {age: {after: true}}", "columns.age: there is no key “after”"),
        (NEEDED + "columns: {age: {type: integer}}", "columns.age.type"),
        (NEEDED + "columns: {age: number}", "columns.age"),
        (NEEDED + "goal: most", "goal"),
        (NEEDED + "costs: {call: -1}", "costs.call"),
        (NEEDED + "outcome_value: nan", "outcome_value"),
        (NEEDED + "action: other", "line 4: “action” is given twice"),
        (NEEDED + "title: [open", "not valid YAML at line"),
        (NEEDED + "title: !!python/object:os.PathLike {}", "not valid YAML at line 4"),
        ("path: t.csv\naction: offer", "outcome"),
        ("action: a\noutcome: b", "no path"),
        ("", "holds no keys"),
    ],
)
def test_a_mistake_is_named(load, text, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        load(text)
    assert "\n" not in str(refused.value)
