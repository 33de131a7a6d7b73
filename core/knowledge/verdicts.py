"""Every outcome of weighing a fact: its confidence, and the checks that it passed and failed."""

from dataclasses import dataclass

SURE, PLAUSIBLE = 0.9, 0.6
"""What the default thresholds approve, and what they send for review."""


@dataclass(frozen=True)
class Verdict:
    """`reason` is what decided the confidence, after the checks that `passed`."""

    confidence: float
    reason: str
    passed: tuple[str, ...] = ()

    @property
    def reasons(self) -> tuple[str, ...]:
        return ("the quote is in the text", *self.passed, self.reason)


_FIT = ("the types fit",)
_NAMED = (*_FIT, "the names resolve and occur there")
_WORDED = (*_NAMED, "the quote has the words for the relation")
_NARRATED = (*_FIT, "the quote states the relation", "it is narration, and not a claim, wish or denial")

NAMED = Verdict(0.98, "the name occurs in the quote")
STATED = Verdict(0.98, "it is narration, and not a claim, wish or denial", (*_NAMED, "the quote states the relation"))
LIKELY = Verdict(
    0.9, "a pronoun or short name stands for one of them, and the model and the rules read it alike", _NARRATED
)
GUESSED = Verdict(0.75, "but a pronoun or short name in it could mean someone or something else", _NARRATED)
SPOKEN = Verdict(0.7, "but it is what someone says or believes, and not the narrator's word", _WORDED)
HEDGED = Verdict(0.7, "but the rest of the sentence may deny it, suppose it or put it in another time", _WORDED)
FRAMED = Verdict(0.7, "but the sentences around it suggest a dream, a thought or a lie", _WORDED)
SUGGESTED = Verdict(0.65, "but the quote is only on the topic: no rule finds it stated outright", _NAMED)
AMBIGUOUS = Verdict(0.6, "but the name fits more than one person or thing", _FIT)
NEARBY = Verdict(0.6, "but the quote is only on the topic, and one of them is named in the sentence before it", _FIT)
REWORDED = Verdict(0.6, "but the quote has the object only in other words", _FIT)
UNSUPPORTED = Verdict(0.4, "but nothing in the quote speaks of the relation", _NAMED)
UNREAL = Verdict(0.3, "but the quote denies, wishes, supposes or asks it", _NAMED)
FIGURATIVE = Verdict(0.3, "but the words are a figure of speech, or are about something else", _NAMED)
OTHERWISE = Verdict(0.3, "but the quote states it of someone or something else, or states the reverse", _FIT)
NO_VALUE = Verdict(0.15, "but the value does not occur in the quote", _NAMED)
ABSENT = Verdict(0.1, "but a name does not occur in the quote", _FIT)
UNRESOLVED = Verdict(0.1, "but a name is neither known nor used as a name in the scene")
MISFIT = Verdict(0.05, "but the relation does not take things of these types, or this value")

BY_MOOD = {"hedged": HEDGED, "reported": SPOKEN, "unreal": UNREAL}

BY_RULE = Verdict(0.95, "one name is a fuller form of the other, and fits nobody else", _FIT)
BY_BOTH = Verdict(0.92, "the forms of the names fit nobody else, and the model takes them for one", _FIT)
ALIKE = Verdict(0.65, "but the names could be a relative's or a namesake's as well as one person's", _FIT)
BY_MODEL = Verdict(0.6, "but only the model takes them for one: the text does not say so plainly", _FIT)
DIFFERENT = Verdict(0.1, "but the titles or given names tell them apart", _FIT)
