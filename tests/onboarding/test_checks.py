import numpy as np
import pytest

random = np.random.default_rng(3)
N = 4000
noise, chance = random.normal(size=N), random.random(N)
serial = random.permutation(N)
few = random.integers(0, 300, N)


def texts(form, numbers):
    return [form.format(number) for number in numbers]


def letters(numbers):
    return ["".join("abcdefghij"[int(digit)] for digit in f"{n:04}").title() for n in numbers]


def flipped(values, share):
    return np.where(chance < share, 1 - values, values)


def verdict(prepare, frame, name, **keys):
    prepared = prepare(frame, **keys)
    column = prepared.table.schema.columns[name]
    if column.role == "ignored":
        assert not column.levels and column.low is None and name not in prepared.table.frame
    return column.role, " ".join(text for text in prepared.warnings if f"“{name}”" in text)


LEFT_OUT = [
    ("x", "identifier", lambda f: texts("C-{}", serial)),
    ("x", "identifier", lambda f: serial + 1000),
    ("x", "identifier", lambda f: random.integers(10**9, 10**10, N)),
    ("CustomerID", "set cluster", lambda f: few),
    ("x", "e-mail", lambda f: texts("user{}@example.com", few)),
    ("x", "phone", lambda f: texts("+44 20 7946 {:04}", few)),
    ("x", "phone", lambda f: texts("(212) 555-{:04}", few)),
    ("mobile", "phone", lambda f: 7_700_900_000 + few),
    ("first_name", "names", lambda f: letters(few)),
    ("x", "names", lambda f: texts("Ann {}", letters(serial // 3 * 2 + serial % 2))),
    ("x", "free text", lambda f: texts("rang twice and asked about order {}", serial // 2)),
    ("x", "same in every row", lambda f: "2026"),
    ("x", "blank in every row", lambda f: ""),
    ("x", "copy of the outcome", lambda f: f["bought"].map({0: "lost", 1: "won"})),
    ("x", "copy of the outcome", lambda f: 400 - f["bought"] * 400),
    ("x", "copy of the outcome", lambda f: flipped(f["bought"], 0.02)),
    ("x", "the outcome", lambda f: f["bought"] + noise / 100),
    ("x", "the outcome", lambda f: f["bought"] + noise / 6),
    ("x", "the outcome", lambda f: f["bought"] * 2 + (chance < 0.5)),
    ("x", "copy of the action", lambda f: f["offer"].map({"credit": 15, "None": 0, "phone": 60})),
    ("x", "copy of the action", lambda f: f["offer"].where(chance > 0.005, "None").str[0]),
    ("x", "restates the action", lambda f: f["offer"] != "None"),
]


@pytest.mark.parametrize(("name", "reason", "make"), LEFT_OUT)
def test_left_out_with_the_reason(customers, prepare, name, reason, make):
    role, warning = verdict(prepare, customers.assign(**{name: make(customers)}), name)
    assert role == "ignored"
    assert reason in warning


KEPT = [
    ("x", lambda f: noise),
    ("x", lambda f: np.exp(11 + noise).round()),
    ("x", lambda f: random.integers(20_000, 200_000, N)),
    ("revenue", lambda f: random.integers(10**7, 10**8, N)),
    ("x", lambda f: np.datetime64("2015-01-01") + serial),
    ("x", lambda f: texts("P{}", random.integers(0, 2000, N))),
    ("store_id", lambda f: random.integers(0, 2000, N)),
    ("product_name", lambda f: texts("Big {}", letters(few))),
    ("email", lambda f: chance < 0.5),
    ("x", lambda f: flipped(f["bought"], 0.08)),
    ("x", lambda f: f["bought"] + noise / 2),
    ("x", lambda f: flipped(f["offer"] == "None", 0.04)),
    ("x", lambda f: (f["bought"] == 0) & (chance < 0.1)),
    ("x", lambda f: np.arange(N) == 5),
    ("last_year_bought", lambda f: flipped(f["bought"], 0.02)),
]


@pytest.mark.parametrize(("name", "make"), KEPT)
def test_a_real_covariate_is_kept_in_silence(customers, prepare, name, make):
    frame = customers.assign(**{name: make(customers)})
    assert verdict(prepare, frame, name) == ("covariate", "")


@pytest.mark.parametrize(
    ("make", "role"),
    [
        (lambda y: y * 0.92 + 3, "ignored"),
        (lambda y: np.log(y), "ignored"),
        (lambda y: (y / 10).round(), "ignored"),
        (lambda y: y * (1 + noise / 50), "ignored"),
        (lambda y: y > 150, "ignored"),
        (lambda y: y * np.exp(noise / 5), "covariate"),
    ],
)
def test_copies_of_an_amount(customers, prepare, make, role):
    spend = np.exp(5 + customers["score"] / 3 + np.random.default_rng(1).normal(size=N))
    assert verdict(prepare, customers.assign(bought=spend, x=make(spend)), "x")[0] == role


@pytest.mark.parametrize(
    "make",
    [
        lambda f: f["bought"] * np.exp(noise),
        lambda f: np.where(f["bought"] & (chance < 0.3), "card", ""),
        lambda f: np.where(f["bought"], "", np.where(chance < 0.5, "price", "timing")),
        lambda f: np.where(f["offer"] == "None", np.nan, noise),
        lambda f: (f["offer"] != "None") * (few % 5),
    ],
)
def test_a_column_filled_in_afterwards_is_not_adjusted_for(customers, prepare, make):
    frame = customers.assign(x=make(customers))
    role, warning = verdict(prepare, frame, "x")
    assert role == "after_action"
    assert "filled in only" in warning
    assert verdict(prepare, frame, "x", columns={"x": {"after_action": False}})[0] == "covariate"


@pytest.mark.parametrize("rows", [20, 30, 60, 200])
def test_a_small_table_keeps_its_covariates(customers, prepare, rows):
    frame = customers.assign(bought=noise, offer=chance).head(rows)
    assert prepare(frame).warnings == []


def test_a_name_alone_warns_but_proves_nothing(customers, prepare):
    role, warning = verdict(prepare, customers.assign(visits_after=few), "visits_after")
    assert role == "covariate"
    assert "columns.visits_after.after_action" in warning


def test_a_flag_that_only_treated_rows_have_is_named_and_kept(customers, prepare):
    frame = customers.assign(x=(customers["offer"] != "None") & (chance < 0.3))
    role, warning = verdict(prepare, frame, "x")
    assert role == "covariate"
    assert "columns.x.after_action" in warning


@pytest.mark.parametrize("effect", [0, 1])
def test_a_noisy_copy_is_told_from_an_earlier_measure(customers, prepare, effect):
    errors = np.random.default_rng(2).normal(size=(2, N))
    offer = 4 * noise + 2 * np.random.default_rng(4).normal(size=N) > 0
    spend = 4 * noise + effect * offer + errors[0] / 2
    frame = customers.assign(offer=offer, bought=spend, x=noise, copy=spend + errors[1])
    assert verdict(prepare, frame, "copy")[0] == "ignored"
    assert verdict(prepare, frame, "x")[0] == "covariate"


def test_a_list_price_is_no_copy_of_the_price(customers, prepare):
    listed = 20 * np.exp(noise)
    price = listed * (0.95 + chance / 10)
    frame = customers.assign(offer=price, x=listed, euros=(0.9 * price).round(2))
    assert verdict(prepare, frame, "x")[0] == "covariate"
    assert verdict(prepare, frame, "euros")[0] == "ignored"


def test_a_column_moved_by_a_randomised_action(customers, prepare):
    frame = customers.assign(x=noise + 0.5 * (customers["offer"] == "phone"))
    assert verdict(prepare, frame, "x", randomised=True)[0] == "after_action"
    assert verdict(prepare, frame, "x") == ("covariate", "")
    assert prepare(customers, randomised=True).warnings == []


def test_a_split_that_was_not_random_is_named_and_still_adjusted_for(customers, prepare):
    frame = customers.assign(offer=customers["age"] + 20 * noise > 50)
    role, warning = verdict(prepare, frame, "age", randomised=True)
    assert role == "covariate"
    assert "not balanced" in warning


def test_randomising_whole_stores_is_not_taken_for_imbalance(customers, prepare):
    store = few % 30
    frame = customers.assign(store=store, offer=store % 2, size=noise[store])
    assert prepare(frame, randomised=True, cluster="store").warnings == []


def test_include(customers, prepare):
    frame = customers.assign(user=few, mail=texts("u{}@example.com", few))
    columns = {"age": {"include": False}, "user": {"include": True}, "mail": {"include": True}}
    found = prepare(frame, columns=columns).table.schema.columns
    assert [found[name].role for name in columns] == ["ignored", "covariate", "ignored"]
    assert found["user"].pinned


def test_an_identifier_can_still_group_the_rows(customers, prepare):
    table = prepare(customers.assign(customer_id=few), cluster="customer_id").table
    assert table.schema.columns["customer_id"].levels == []
    assert table.frame["customer_id"].nunique() == 300
