"""Count English verbs by tense, from word lists and the words on either side."""

from collections.abc import Sequence

from core.continuity.checks.prose.vocabulary import word_set

_IRREGULAR = {
    "say": "said", "go": "went", "come": "came", "take": "took", "see": "saw", "stand": "stood", "sit": "sat",
    "run": "ran", "hold": "held", "feel": "felt", "hear": "heard", "find": "found", "give": "gave", "get": "got",
    "make": "made", "know": "knew", "think": "thought", "tell": "told", "leave": "left", "keep": "kept",
    "begin": "began", "rise": "rose", "fall": "fell", "draw": "drew", "throw": "threw", "shake": "shook",
    "speak": "spoke", "catch": "caught", "bring": "brought", "kneel": "knelt", "lie": "lay", "lay": "laid",
    "write": "wrote", "eat": "ate", "drink": "drank", "wake": "woke", "sleep": "slept", "ride": "rode",
    "drive": "drove", "break": "broke", "bend": "bent", "light": "lit", "meet": "met", "lead": "led",
    "creep": "crept", "slide": "slid", "swing": "swung", "hang": "hung", "hide": "hid", "tear": "tore",
    "wear": "wore", "send": "sent", "lose": "lost", "grow": "grew", "become": "became", "strike": "struck",
    "spring": "sprang", "sink": "sank", "blow": "blew", "sweep": "swept", "pay": "paid", "sing": "sang",
    "understand": "understood", "forget": "forgot", "fling": "flung", "stride": "strode", "spend": "spent",
}  # fmt: skip

_PLAINLY_PAST = word_set("was were had did said wasn weren hadn didn")
PAST = _PLAINLY_PAST | {"could", "couldn", *_IRREGULAR.values()}
DEEDS = frozenset(_IRREGULAR) - word_set("say know think tell find see feel hear write understand forget") | word_set(
    "walk look turn open close step reach pull push lift pick pour nod smile laugh shrug sigh ask answer whisper "
    "cross climb stop wait watch listen stare glance follow lean press touch carry drop move try grab slip fold "
    "knock enter pause count wipe check call shout hurry start set put shut peer mutter reply cry raise lower tie "
    "bark creak flicker settle arrive return appear vanish roll drift crawl jump leap snap tug frown grin stumble"
)
"""Verbs whose plain form after "I" tells an action, and not a narrator's opinion."""

_DOES = frozenset(
    verb[:-1] + "ies"
    if verb[-1] == "y" and verb[-2] not in "aeo"
    else verb + "e" * verb.endswith(("s", "ch", "sh", "o")) + "s"
    for verb in (*DEEDS, *_IRREGULAR)
)
_STATES = word_set("is are am has isn aren hasn")
_ONE = word_set("he she it nobody somebody someone everyone everybody")
_SEVERAL = word_set("i we they you")
_DETERMINERS = word_set("the a an his her their my our your its")
_BEFORE_NOUNS = _DETERMINERS | word_set(
    "of in on at by for from with to into these those some many few two three all no other such own s"
)
_BEFORE_PARTICIPLES = _BEFORE_NOUNS | _STATES | word_set("have be been being having gets get looks seems feels")
_AFTER_VERBS = _DETERMINERS | word_set("him them me it himself herself itself up down out back away off again")
_NOT_VERBS = word_set(
    "as his its this us thus perhaps always sometimes towards afterwards besides across unless whereas yes was "
    "eyes hands arms days years minutes hours times red bed shed hundred sacred naked wicked"
)
_DENSE = 40
"""With a plainly past verb in so many words, a paragraph needs no closer look."""


def count_verbs(words: Sequence[str]) -> tuple[int, int]:
    """Verbs in the past and in the present. "Is" and "has" count for half, since any narrator may state what is so."""
    plain = sum(map(_PLAINLY_PAST.__contains__, words))
    if plain * _DENSE >= len(words) and "is" not in words and "says" not in words:
        return sum(map(PAST.__contains__, words)), 0
    past = present = 0
    for before, word, after in zip(("", *words), words, (*words[1:], ""), strict=False):
        if word in PAST or (word[-2:] == "ed" and word[-3:] != "eed" and word not in _NOT_VERBS):
            past += word in _PLAINLY_PAST or (before not in _BEFORE_PARTICIPLES and after != "by")
        elif word in _STATES:
            present += 1
        elif word[-1] == "s" and before not in _BEFORE_NOUNS and word not in _NOT_VERBS:
            guessed = before in _ONE or (after in _AFTER_VERBS and not word.endswith(("ss", "us", "ings")))
            present += 2 * (word in _DOES or word == "does" or guessed)
        elif before in _SEVERAL:
            present += 2 * (word in DEEDS and word not in ("put", "set", "shut"))
    return past, present // 2
