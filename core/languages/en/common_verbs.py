"""Common English verbs, and the words around them that show their tense."""

from core.text.words import word_set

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
PLAINLY_PAST = word_set("was were had did said wasn weren hadn didn")
PAST = PLAINLY_PAST | {"could", "couldn", *_IRREGULAR.values()}
DEEDS = frozenset(_IRREGULAR) - word_set("say know think tell find see feel hear write understand forget") | word_set(
    "walk look turn open close step reach pull push lift pick pour nod smile laugh shrug sigh ask answer whisper "
    "cross climb stop wait watch listen stare glance follow lean press touch carry drop move try grab slip fold "
    "knock enter pause count wipe check call shout hurry start set put shut peer mutter reply cry raise lower tie "
    "bark creak flicker settle arrive return appear vanish roll drift crawl jump leap snap tug frown grin stumble"
)
"""Verbs whose plain form after "I" tells an action, and not a narrator's opinion."""
DOES = frozenset(
    verb[:-1] + "ies"
    if verb[-1] == "y" and verb[-2] not in "aeo"
    else verb + "e" * verb.endswith(("s", "ch", "sh", "o")) + "s"
    for verb in (*DEEDS, *_IRREGULAR)
)
STATES = word_set("is are am has isn aren hasn")
ONE = word_set("he she it nobody somebody someone everyone everybody")
SEVERAL = word_set("i we they you")
_DETERMINERS = word_set("the a an his her their my our your its")
BEFORE_NOUNS = _DETERMINERS | word_set(
    "of in on at by for from with to into these those some many few two three all no other such own s"
)
BEFORE_PARTICIPLES = BEFORE_NOUNS | STATES | word_set("have be been being having gets get looks seems feels")
AFTER_VERBS = _DETERMINERS | word_set("him them me it himself herself itself up down out back away off again")
NOT_VERBS = word_set(
    "as his its this us thus perhaps always sometimes towards afterwards besides across unless whereas yes was "
    "eyes hands arms days years minutes hours times red bed shed hundred sacred naked wicked"
)
DENSE = 40
"""With a plainly past verb in so many words, a paragraph needs no closer look."""
