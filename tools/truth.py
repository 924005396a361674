"""How tables spell yes and no."""

from collections.abc import Iterable

YES = ("yes", "y", "true", "t", "1")
NO = ("no", "n", "false", "f", "0")
TRUTH = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)


def by_truth(levels: Iterable[str]) -> dict[bool, str]:
    """A column's own words. A letter counts only beside its opposite: F may be for female."""
    found = {TRUTH[level.casefold()]: level for level in levels if level.casefold() in TRUTH}
    return {
        truth: level
        for truth, level in found.items()
        if len(found) == 2 or len(level) > 1 or level.isdigit()
    }
