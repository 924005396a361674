"""Small talk that happens to hold a value: “our Lisbon manager asked”, “I'm off to Leeds”."""

from agent.understanding.phrases.rules.scene import Claim, Scene

BREAKS = "stop comma but equal"
TURNS = f"{BREAKS} wishes request asking setting only if"  # from here on, it is the request


def is_chatter(scene: Scene, claim: Claim) -> bool:
    sentence = scene.sentence
    if sentence.any(claim.end, len(sentence), "there_too"):
        return False  # “I run the Leeds club. What works there?”
    placed = sentence.has(claim.start - 1, "on") and _is_colleague(scene, claim.start - 2)
    if placed or _is_colleague(scene, claim.end) or _speaks(scene, claim):
        return True
    led = sentence.has(sentence.back(claim.start, "article"), "opener except")
    if led or sentence.any(claim.start - 2, claim.end + 1, "row"):
        return False
    deadline = sentence.word(claim.start - 1) == "by" and sentence.has(claim.start - 2, "it object")
    if deadline or (
        sentence.word(claim.start - 1) in ("my", "your")
        and not scene.is_hinted(claim.start, claim.end)
    ):
        return True  # “I need this by Friday”, “on my phone”
    return _is_about_speaker(scene, claim) and not sentence.any(claim.end, len(sentence), "them")


def _is_colleague(scene: Scene, index: int) -> bool:
    """Someone at work, unless the table is about such people."""
    sentence = scene.sentence
    named = scene.cues[index] or index in scene.used or sentence.has(index, "row")
    return sentence.has(index, "colleague") and not named and not sentence.gap(index).strip()


def _speaks(scene: Scene, claim: Claim) -> bool:
    """“Our Lisbon manager wants”, where managers are in the table too."""
    sentence = scene.sentence
    role = claim.end - (not sentence.has(claim.end, "colleague"))
    verb = sentence.ahead(role + 1, "be have filler")
    owned = sentence.word(claim.start - 1) in ("our", "my")
    return owned and sentence.has(role, "colleague") and sentence.has(verb, "speaks")


def _is_about_speaker(scene: Scene, claim: Claim) -> bool:
    """Whether its clause opens with “I” or “my boss”, and the request comes only after it."""
    sentence = scene.sentence
    before = range(claim.start - 1, -1, -1)
    turn = next((i for i in before if sentence.has(i, TURNS) or sentence.dashed(i + 1)), -1)
    opens = turn < 0 or sentence.has(turn, BREAKS) or sentence.dashed(turn + 1)
    subject = sentence.ahead(turn + 1, "filler and")
    personal = sentence.has(subject, "speaker") or (
        sentence.has(subject, "article") and _is_colleague(scene, subject + 1)
    )
    return opens and personal and sentence.any(claim.end, len(sentence), "wishes request asking")
