"""What is asked about words that could not be tied to the table, and what is offered."""

from agent.understanding.phrases.linking.terms import Stretch
from agent.understanding.phrases.rules.scene import Claim, Reading, Scene
from agent.understanding.phrases.rules.vague import thresholds
from agent.understanding.phrases.table.profiles import among

MOST_CHOICES, MOST_VALUES = 6, 12


def fixed_values(scene: Scene, words: Stretch, column: str) -> Claim:
    doubt = f"“{column}” comes in fixed values. Which do you mean?"
    return Claim(words.start, words.end, _values(scene, column)[:MOST_VALUES], doubt)


def unknown(scene: Scene, words: Stretch, likely: list[Reading]) -> Claim:
    start, end = words.start, words.end
    phrase = scene.sentence.quote(start, end)
    if cuts := thresholds(scene, start, end):
        return Claim(start, end, cuts, f"Where should I draw the line for “{phrase}”?")
    # For “the Ultimate plan”, the plans that there are.
    named = [
        name for at in range(start, end + 1) for name, cue in scene.cues[at].items() if cue > 0.5
    ]
    listed = (_values(scene, name) for name in named if scene.can_filter(name))
    readings = next((values for values in listed if 0 < len(values) <= MOST_CHOICES), []) + likely
    offered = [each for at, each in enumerate(readings) if each not in readings[:at]]
    doubt = f"I can’t find “{phrase}” in this data. What do you mean?"
    return Claim(start, end, offered[:MOST_CHOICES], doubt)


def _values(scene: Scene, column: str) -> list[Reading]:
    return [[among(column, [level])] for level in scene.profiles[column].column.levels]
