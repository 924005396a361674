import pytest


@pytest.mark.parametrize(
    ("marked", "columns"),
    [
        ("by {loyalty status}", {"tier"}),
        ("by {profession}", {"job"}),
        ("by {tenrue}", {"ten_m"}),
        ("by {how long they have been a customer}", {"ten_m"}),
        ("{web} versus {kiosk}", {"booked_on"}),
        ("by {station}", {"origin", "destination"}),
        ("by {star sign}", set()),
        ("by {gender}", set()),
    ],
)
def test_phrases_name_their_column(rail, marked, columns):
    linked, spans = rail.read(marked)
    assert set(linked.columns(spans, [*rail.schema.columns])) == columns


def test_a_hidden_column_cannot_be_named(rail):
    linked, spans = rail.read("by {ethnicity}")
    assert "ethnicity" not in linked.columns(spans, [*rail.schema.columns])


def test_an_action_may_be_named_in_other_words(rail):
    linked, (span,) = rail.read("what if we {telephoned} them")
    assert linked.levels(span) == ["phone"]


@pytest.mark.parametrize(
    ("marked", "levels"),
    [
        ("send {coupons}", ["voucher"]),
        ("{the upgrade against the voucher}", ["free upgrade", "voucher"]),
        ("send {nothing}", ["no_offer"]),
        ("{no voucher}", ["no_offer"]),
        ("send {an offer}", []),
    ],
)
def test_a_span_names_its_levels(rail, marked, levels):
    linked, (span,) = rail.read(marked)
    assert linked.message.levels(span) == levels


@pytest.mark.parametrize(
    ("marked", "level"), [("call {twice}", 2), ("{three calls}", 3), ("stop at {the second}", 2)]
)
def test_a_count_is_a_level(calls, marked, level):
    linked, (span,) = calls.read(marked)
    assert linked.message.levels(span) == [level]


@pytest.mark.parametrize(
    ("said", "number"),
    [
        ("50 cents", 0.5),
        ("$1.5m", 1.5e6),
        ("20,000", 20_000),
        ("10%", 0.1),
        ("two hundred and fifty", 250),
        ("half a million", 500_000),
        ("two and a half", 2.5),
        ("lots", None),
    ],
)
def test_a_span_names_its_number(rail, said, number):
    linked, (span,) = rail.read(f"make it {{{said}}}")
    assert linked.message.number(span) == number


def test_mentions_keep_their_places_in_the_text(rail):
    text = "“Gold” riders’ rebooked rate with a voucher, by age, over 1,200"
    found = [(m.kind, text[slice(*m.span)]) for m in rail.read(text)[0].message.mentions if m.sure]
    assert found == [
        ("value", "Gold"),
        ("outcome", "rebooked"),
        ("level", "voucher"),
        ("column", "age"),
        ("number", "1,200"),
    ]
