"""Tell an "I" who is in the scene from a teller's remark or a character's unquoted thought.

These tests only ever withhold a warning. A paragraph in which "I" moves about the scene passes none of them.
"""

from core.languages.en.narration import (
    ADVERBS,
    ASKS_ONESELF,
    IN_THE_SCENE,
    OF_AN_AUTHOR,
    SOMEONE_PRESENT,
    TELLS,
    THE_TELLING,
)
from core.languages.zh.narration import CHINESE_DEED, CHINESE_MIND, CHINESE_SENTENCE, CHINESE_UNREAL
from core.text.lazy_pattern import LazyPattern

_I_VERB = LazyPattern(rf"\bI {ADVERBS}([a-z]+)")
_DEEDS_IN_A_SCENE = 2


def is_aside(narrated: str) -> bool:
    """Whether an English paragraph remarks on the telling, or asks or exclaims as a thought does."""
    deeds = len(IN_THE_SCENE.findall(narrated))
    if deeds >= _DEEDS_IN_A_SCENE:
        return False
    if any(pattern.search(narrated) for pattern in (THE_TELLING, TELLS, ASKS_ONESELF)):
        return True
    verbs = [found[1] for found in _I_VERB.finditer(narrated)]
    at_a_desk = 2 * sum(verb in OF_AN_AUTHOR for verb in verbs) >= max(len(verbs), 1)
    return at_a_desk and not deeds and not SOMEONE_PRESENT.search(narrated)


def is_chinese_aside(narrated: str, before: str) -> bool:
    """Whether the 我 of a paragraph is a thinker's or the teller's. `before` is the paragraph before it.

    Chinese prose seldom marks a thought, so it takes a narrated deed to show a slip, and two if anything suggests one.
    """
    sentences = CHINESE_SENTENCE.findall(narrated)
    stated = [sentence for sentence in sentences if not CHINESE_UNREAL.search(sentence)]
    deeds = sum(len(CHINESE_DEED.findall(sentence)) for sentence in stated)
    suggested = len(stated) < len(sentences) or CHINESE_MIND.search(before[-30:] + narrated)
    return deeds < (_DEEDS_IN_A_SCENE if suggested else 1)
