"""Small talk that happens to hold a value: “our Lisbon manager asked”, “I'm off to Leeds”."""

from agent.understanding.phrases.rules.scene import Claim, Scene

BREAKS = "stop comma but equal"
REQUEST = "wishes request asking"
TURNS = f"{BREAKS} {REQUEST} setting only if"  # from here on, it is the request


def is_chatter(scene: Scene, claim: Claim) -> bool:
    sentence, start, end = scene.sentence, claim.start, claim.end
    if sentence.any(end, len(sentence), "there_too"):
        return False  # “I run the Leeds club. What works there?”
    if _is_who_asks(scene, claim):
        return True
    led = sentence.has(sentence.back(start, "article"), "opener except")
    if led or sentence.any(start - 2, end + 1, "row"):
        return False
    meeting = sentence.has(start - 1, "on") and _is_colleague(scene, start - 2)
    deadline = sentence.word(start - 1) == "by" and sentence.has(start - 2, "it object")
    owned = sentence.word(start - 1) in ("my", "your") and not scene.is_hinted(start, end)
    return meeting or deadline or owned or _is_about_speaker(scene, claim)


def _is_colleague(scene: Scene, index: int) -> bool:
    """Someone or something at work, unless the table is about such things."""
    named = scene.cues[index] or index in scene.used or scene.sentence.has(index, "row")
    return scene.sentence.has(index, "colleague") and not named


def _is_who_asks(scene: Scene, claim: Claim) -> bool:
    """“Our Lisbon manager wants …”, but not “for the Lisbon team” or “Lisbon office only”."""
    sentence = scene.sentence
    before = sentence.back(claim.start, "article filler and")
    role = claim.end - (not sentence.has(claim.end, "colleague"))
    verb = sentence.ahead(role + 1, "be have filler")
    if not sentence.has(role, "colleague") or not (before < 0 or sentence.has(before, BREAKS)):
        return False
    owned = sentence.word(claim.start - 1) in ("our", "my")
    asks = sentence.any(verb, verb + 2, "speaks")
    return asks and (owned or _is_colleague(scene, role))


def _is_about_speaker(scene: Scene, claim: Claim) -> bool:
    """Whether its clause opens with “I” or “my boss”, and the request comes only after it."""
    sentence, start, end = scene.sentence, claim.start, claim.end
    before = range(start - 1, -1, -1)
    turn = next((i for i in before if sentence.has(i, TURNS) or sentence.dashed(i + 1)), -1)
    opens = turn < 0 or sentence.has(turn, BREAKS) or sentence.dashed(turn + 1)
    subject = sentence.ahead(turn + 1, "filler and")
    personal = sentence.has(subject, "speaker") or (
        sentence.has(subject, "article") and _is_colleague(scene, subject + 1)
    )
    close = next((i for i in range(end, len(sentence)) if sentence.has(i, TURNS)), len(sentence))
    inside = [mention for mention in scene.mentions if turn < mention.start < close]
    acts = any(one.kind in ("action", "level") for one in inside)  # “I'm e-mailing Leeds”
    group = sentence.word(end - 1).endswith("s") and not sentence.is_capitalised(end - 1)
    group = group or sentence.any(start, end, "< <= > >= or_more or_less between")
    later = sentence.any(end, len(sentence), REQUEST) and not sentence.any(
        end, len(sentence), "them"
    )
    return opens and personal and later and not acts and not group
