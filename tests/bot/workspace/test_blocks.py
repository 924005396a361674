import pytest

from bot.workspace.blocks import accept_message_blocks, accept_view
from bot.workspace.records import SlackError
from tests.bot.workspace.kit import actions, button, field, menu, modal, plain, section


def labels(count):
    return [f"Option {number}" for number in range(count)]


@pytest.mark.parametrize(
    ("limit", "build"),
    [
        (50, lambda n: [section("x") for _ in range(n)]),
        (3000, lambda n: [section("x" * n)]),
        (150, lambda n: [{"type": "header", "text": plain("x" * n)}]),
        (10, lambda n: [{"type": "context", "elements": [plain("x")] * n}]),
        (25, lambda n: [actions(*(button("x", label) for label in labels(n)))]),
        (75, lambda n: [actions(button("x" * n))]),
        (2000, lambda n: [actions(button("x", value="x" * n))]),
        (255, lambda n: [actions(button("x", "x" * n))]),
        (100, lambda n: [actions(menu("static_select", *labels(n)))]),
        (75, lambda n: [actions(menu("static_select", "x" * n))]),
        (10, lambda n: [actions(menu("checkboxes", *labels(n)))]),
        (4, lambda n: [section("x" * 3000) for _ in range(n)]),
    ],
)
def test_a_message_may_reach_a_limit_but_not_pass_it(limit, build):
    assert accept_message_blocks(build(limit))
    with pytest.raises(SlackError):
        accept_message_blocks(build(limit + 1))


@pytest.mark.parametrize(
    "blocks",
    [
        [section("")],
        [actions()],
        [section("a", block_id="same"), section("b", block_id="same")],
        [actions(button("a"), button("b"))],
        [actions(button("a", value=""))],
        [actions(button("a", value=3))],
        [actions(button("a") | {"text": {"type": "mrkdwn", "text": "a"}})],
        [actions(menu("static_select"))],
        [actions(menu("radio_buttons", "A", initial_option={"text": plain("B"), "value": "b"}))],
        [{"type": "image", "slack_file": {"id": "F12345678"}}],
        [{"type": "made_up"}],
        [actions(button("a", url="https://example.com"))],
        [field("File", {"type": "file_input"})],
    ],
)
def test_malformed_blocks_are_refused(blocks):
    with pytest.raises(SlackError, match="invalid_blocks"):
        accept_message_blocks(blocks)


@pytest.mark.parametrize(
    "view",
    [
        modal("x" * 25),
        modal("Form", private_metadata="x" * 3001),
        modal("Form", *[section("x") for _ in range(101)]),
        modal("Form", {"type": "markdown", "text": "x"}),
        {"type": "modal", "title": plain("x"), "blocks": [field("A", {"type": "file_input"})]},
    ],
)
def test_malformed_modals_are_refused(view):
    with pytest.raises(SlackError, match="invalid_arguments"):
        accept_view(view, "modal")
