"""Whom an age describes: the subject of its verb, the name beside it, or the subject of its sentence."""

from typing import Literal

from core.checks.patterns import Pattern
from core.checks.time.age_words import ADJECTIVES, ADVERB, ADVERBS, ASIDE, LASTING, STATES, words

Standing = Literal["now", "once"] | None
"""Whether it is Ⓢ's age now, may be one that they have left behind, or is not theirs."""

# "Ⓢ was tall and", "Ⓢ had just turned"
_IS = Pattern(
    rf"(?:(?P<earlier>had {ADVERBS}been)|(?:ha[sd] {ADVERBS})?(?:turned|reached|attained|arrived at|got to)"
    rf"|turns|was|is|has {ADVERBS}been),? {ADVERBS}(?:{ADJECTIVES}and {ADVERBS})?$"
)
_THE_AGE = rf"(?:Ⓢ's (?:\w+ )?age|\bage of Ⓢ)(?:{ASIDE}| (?:on|in|to|for) the \w+)?"
_HOLDINGS = (
    r"\b(?:put|set|listed|entered|recorded|gave|knew|described) Ⓢ (?:down )?as",
    r"\b(?:knew|known|showed|proved|found) Ⓢ to be",
    r"\b(?:made|makes|making) Ⓢ",
    rf"Ⓢ {ADVERBS}(?:owned|admitted|confessed) {ADVERBS}to(?: being)?",
    rf"{_THE_AGE}(?:,? (?:which )?(?:was|is|as|stood at|being)|[,:])",
    rf"{_THE_AGE} (?:was|is) (?:given|stated|recorded|entered|put down)(?: \w+){{0,3}} as",
    r"Ⓢ,? (?:\w+ )?age:",
)
HELD_TO_BE = Pattern(rf"(?:{'|'.join(_HOLDINGS)}) {ADVERBS}$")

_UNGOVERNED = r"(?<!\bof )(?<!\bto )(?<!\bwith )(?<!\bbeside )(?<!\bbehind )(?<!\bfrom )(?<!Ⓧ and )"
_SUBJECT = Pattern(rf"(?:{_UNGOVERNED}Ⓢ{ASIDE}?|, Ⓢ,|(?<!\bof )Ⓢ,? who,?) ?{ADVERBS}$")
_JOINED = Pattern(rf"\b(?:and|but|yet|though),? {ADVERBS}$")
_OPENS_THE_CLAUSE = Pattern(r"(?:^\W*|[,;] |\b(?:and|but|that|though) )Ⓢ(?!'s)(?P<rest>[^;Ⓧ]*)$")
_ANOTHER_SUBJECT = Pattern(
    r"\b(?:who|which|whose|that|where|it|they)\b|(?:\b(?:the|an?)|'s) (?:[\w-]+ ){1,2}(?:was|is|had)\b"
)
_NAMES_A_THING = Pattern(r"\b(?:the|an?|his|her|their)\b|'s")
_WHERE = Pattern(r"\b(?:in|on|into|through|across) (?:the|Ⓢ's) \w+")

_AT = Pattern(rf"(?:\b(?:even|and|but) )?{ADVERBS}\bat $")
_OPENER = words("being having turned reached attained though although for as")
_OPENS_A_PHRASE = Pattern(rf"(?:(?:{_OPENER}|{ADVERB}) )*$")
# "Ⓢ, forty,", "Ⓢ (aged forty)", "Ⓢ, tall and forty,"
_BESIDE_THE_NAME = Pattern(rf"(?<!\bof )Ⓢ(?:,? who,? |, | ?— ?| \(| $)(?:{ADJECTIVES}and )?$")
# "Tall, stooped and forty, Ⓢ"
_NOBODY_YET = Pattern(
    r"(?:^\W*|; |\b(?:that|and|but|for|yet),? (?=$)|^[^Ⓧ,]{1,30}, (?=$))(?:[a-z-]+(?:,| and|, and) ){0,3}$"
)
_THEN_THE_PERSON = Pattern(
    r"(?:(?:,? (?:and|but|with|in|though|yet)\b[^,;Ⓧ]{1,50}|(?:, [a-z -]{1,25}){1,2})?,| ?—)? ?Ⓢ(?P<rest>.*)"
)
# "The youngest, at forty, was Ⓢ"
_NAMED_LAST = Pattern(r", (?:was|is) Ⓢ(?!'s)")
# "Ⓢ was, at forty,", "Ⓢ, hale at forty,"
_AS_THEY_ARE = Pattern(rf"Ⓢ (?:was|is), $|Ⓢ, (?!\w+(?:ed|ing|orn|ead) ){ADJECTIVES}$")
# "Ⓢ ought to know better at forty"
_BY_NOW = Pattern(r"\b(?:(?:was|is) (?:already|too)|ought|should|still)\b")
_PASSIVE = (
    r" (?:\w+ly )?(?:sent|taken|made|put|left|sold|given|(?!tired|used|resigned|inclined|consider|reckon)\w+ed)\b"
)
_AS_THINGS_STAND = Pattern(
    rf"(?:'s \w+)?,? (?:(?:had |has )?{LASTING}|{STATES}(?!{_PASSIVE})|[a-z]+[^su\W]s\b|had \w+(?:s|th|ir)\b|to )|\."
)


def standing(lead: str, after: str) -> Standing:
    """For the age that comes between `lead` and `after`."""
    if HELD_TO_BE.search(lead):
        return "now"
    if (verb := _IS.search(lead)) and not lead.endswith("having ", 0, verb.start()):
        earlier = verb["earlier"] and not after.startswith((" since", " for "))
        return ("once" if earlier else "now") if is_subject(lead[: verb.start()]) else None
    if at := _AT.search(lead):
        return _after_at(lead[: at.start()], after, now="now" in at[0])
    opener = _OPENS_A_PHRASE.search(lead)
    head = lead[: opener.start()] if opener else lead
    return "now" if _describes(head, lead[len(head) :], after) else None


def is_subject(head: str) -> bool:
    """Whether Ⓢ is the subject of the verb that follows, at first hand or after an "and"."""
    if _SUBJECT.search(head):
        return True
    subject = _JOINED.search(head) and _OPENS_THE_CLAUSE.search(head)
    return bool(subject and not _ANOTHER_SUBJECT.search(subject["rest"]))


def is_about(head: str) -> bool:
    """Whether Ⓢ opens the clause, and nobody else has come into it."""
    subject = _OPENS_THE_CLAUSE.search(head)
    return bool(subject and not _ANOTHER_SUBJECT.search(subject["rest"]) and not _NAMES_A_THING.search(subject["rest"]))


def _after_at(head: str, after: str, *, now: bool) -> Standing:
    if _BESIDE_THE_NAME.search(head) and not (head.endswith("Ⓢ ") and after[0] in ",."):
        return "now" if _AS_THINGS_STAND.match(after) else "once"
    if _NOBODY_YET.search(head) and (person := _THEN_THE_PERSON.match(after)):
        return "now" if now or _AS_THINGS_STAND.match(person["rest"]) else "once"
    if (head.endswith(", ") and _NAMED_LAST.match(after)) or (_AS_THEY_ARE.search(head) and after.startswith(",")):
        return "now"
    return "now" if is_about(head) and _BY_NOW.search(head.rpartition("Ⓢ")[2]) else None


def _describes(head: str, opener: str, after: str) -> bool:
    """For an age with no verb of its own, such as "a man of forty" or "being only forty"."""
    if head.endswith("Ⓢ "):
        return False  # "They offered Ⓢ forty."
    if _BESIDE_THE_NAME.search(head) or (head.endswith(", ") and _NAMED_LAST.match(after)):
        return True
    if _NOBODY_YET.search(head) and (person := _THEN_THE_PERSON.match(after)):
        return not person["rest"].startswith("'s")
    subject = _OPENS_THE_CLAUSE.search(head)
    if not subject or not head.endswith((", ", ", and ", ": ", "—")):
        return False
    # A participle belongs to the subject, whatever comes between. So does more of "Ⓢ was a saddler,".
    if opener.startswith(("being", "having")):
        return True
    rest = subject["rest"]
    goes_on = rest.startswith((" was a", " is a", ", a ", ", an ", ", the "))
    return not _ANOTHER_SUBJECT.search(rest) and (goes_on or not _NAMES_A_THING.search(_WHERE.sub("", rest)))
