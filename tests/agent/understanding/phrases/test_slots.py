import pytest


@pytest.mark.parametrize(
    ("marked", "columns"),
    [
        ("by [loyalty status]", ["tier"]),
        ("by [profession]", ["job"]),
        ("by [tenrue]", ["ten_m"]),
        ("drop [the students]", ["job"]),
        ("drop [over 60]", ["age"]),
        ("by [station]", ["origin", "destination"]),
        ("by [shoe size]", []),
        ("by [ethnicity]", []),
    ],
)
def test_a_span_names_its_columns(rail, marked, columns):
    message, (span,) = rail.read(marked)
    assert message.columns(span) == columns


@pytest.mark.parametrize(
    ("marked", "levels"),
    [
        ("send [coupons]", ["voucher"]),
        ("[the upgrade against the voucher]", ["free upgrade", "voucher"]),
        ("send [nothing]", ["no_offer"]),
        ("[no voucher]", ["no_offer"]),
        ("send [an offer]", []),
    ],
)
def test_a_span_names_its_levels(rail, marked, levels):
    message, (span,) = rail.read(marked)
    assert message.levels(span) == levels


@pytest.mark.parametrize(
    ("marked", "level"), [("call [twice]", 2), ("[three calls]", 3), ("stop at [the second]", 2)]
)
def test_a_count_is_a_level(calls, marked, level):
    message, (span,) = calls.read(marked)
    assert message.levels(span) == [level]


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
    message, (span,) = rail.read(f"make it [{said}]")
    assert message.number(span) == number


def test_contrasted_values_name_their_column(rail):
    assert rail.read("web versus kiosk for students")[0].contrasted() == "booked_on"
    assert rail.read("web or kiosk students")[0].contrasted() is None


def test_mentions_keep_their_places_in_the_text(rail):
    text = "“Gold” riders’ rebooked rate with a voucher, by age, over 1,200"
    found = [(m.kind, text[slice(*m.span)]) for m in rail.read(text)[0].mentions if m.sure]
    assert found == [
        ("value", "Gold"),
        ("outcome", "rebooked"),
        ("level", "voucher"),
        ("column", "age"),
        ("number", "1,200"),
    ]


@pytest.mark.parametrize(
    ("marked", "roles", "repaired"),
    [
        ("effect by [job] for [gold riders]", "by by", [("by", "job"), ("filter", "gold riders")]),
        ("effect for income over [$100]", "level", [("filter", "$100")]),
        ("[gold] vs [silver]", "filter by", [("by", "gold vs silver")]),
        ("does [being retired] matter?", "column", [("column", "being retired")]),
        ("[retirees twice]", "filter", [("filter", "retirees "), ("level", "twice")]),
    ],
)
def test_a_taggers_slips_are_repaired(calls, marked, roles, repaired):
    message, spans = calls.read(marked)
    text = marked.replace("[", "").replace("]", "")
    slots = message.repair([(role, *span) for role, span in zip(roles.split(), spans, strict=True)])
    assert [(role, text[start:end]) for role, start, end in slots] == repaired


def test_a_message_may_be_nothing_but_a_filter(rail):
    assert rail.read("leave out trips from Leeds")[0].is_only_filters()
    assert not rail.read("never send students a voucher")[0].is_only_filters()
    assert not rail.read("how many students?")[0].is_only_filters()
