import re

from hypothesis import given
from hypothesis import strategies as st

from bot.workspace.markup import pinged_by
from handlers.slack.text import decode, fit, safe

PIECES = ["<", ">", "&", "!here", "@", "channel", "*", "_", "`", "~", "\n", " ", "a", "&lt;", "|"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.integers(2, 40))
def test_safe_text_fits_and_holds_no_markup(text, most):
    encoded = fit(text, most, safe)
    assert len(encoded) <= most
    assert not re.search(r"[<>*`~]|&(?!amp;|lt;|gt;)|^&gt;|(?<!\w)_", encoded, re.MULTILINE)
    assert pinged_by(encoded, [], link_names=True) == []


def test_ordinary_names_and_figures_are_untouched():
    assert safe("months_away is 12:30:45, $5 (4%)") == "months_away is 12:30:45, $5 (4%)"


def test_links_are_read_by_their_label():
    assert decode("<@U1>: <mailto:a@b.example|a@b.example> <#C1|ads>") == "a@b.example ads"
