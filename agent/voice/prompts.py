"""What a model is asked. An instruction from Nextbest is a thought, injected after the message."""

from collections.abc import Sequence
from random import Random

from agent.thread import Exchange
from agent.voice.draft import Draft

Chat = list[dict[str, str]]

LONGEST_LINE = 500  # characters; anything bulkier stays out of the model's context
MOST_SHOWN = 8

SITUATIONS = {
    "running": "I am starting a tool.",
    "question": "I need a missing parameter.",
    "result": "The tool has given its result.",
    "off_topic": "The message is about something else.",
}
PICK = (
    "I am unsure what this message asks for. If one of the tools answers it, I call that tool. "
    "If none does, I call none."
)


def conversation(system: str, exchanges: Sequence[Exchange], message: str, thought: str) -> Chat:
    chat = [{"role": "system", "content": system}]
    for exchange in exchanges:
        chat.append({"role": "user", "content": exchange.message[:LONGEST_LINE] or "(a button)"})
        chat.append({"role": "assistant", "content": exchange.reply[:LONGEST_LINE]})
    return [*chat, {"role": "user", "content": f"{message}\n\n[Your thought] {thought}".strip()}]


def to_word(draft: Draft) -> str:
    lines = [
        f"{SITUATIONS[draft.kind]} I reply in {draft.language} with the sentence below and nothing "
        "else. I keep its order, its punctuation and each placeholder in braces. I change only "
        "the phrases listed, in order, each to the choice that reads best here.",
        *(f"“{phrase.text}”: {_menu(phrase.choices)}" for phrase in draft.phrases),
        *([f"I may begin with: {_menu(draft.openers)}"] if draft.openers else []),
        *(f"{name} will be: {fact}" for name, fact in draft.facts.items()),
        f"Sentence: {draft.template}",
        f"One good reply: {draft.example(Random(draft.template))}",
    ]
    return "\n".join(lines)


def to_explain(facts: Sequence[str], most: int) -> str:
    return "\n".join(
        [
            f"The message asks for an explanation. I choose up to {most} of these statements that "
            "together answer it, and reply with only their numbers, in the best order, as in 2, 5.",
            *(f"[{number}] {fact}" for number, fact in enumerate(facts, 1)),
        ]
    )


def _menu(choices: Sequence[str]) -> str:
    return " | ".join(choices[:: -(-len(choices) // MOST_SHOWN)])
