"""English words and patterns by which the voice check tells narration from asides, thoughts and documents."""

import re

from core.text.lazy_pattern import LazyPattern
from core.text.words import any_of, word_set

ADVERBS = r"(?:(?:[a-z]+ly|then|now|still|just|never|only|also|once|already|had|have|did|not) )*"
_MOVED = any_of(
    """walked ran stood sat knelt lay rose climbed crossed stepped waded swam rode drove crept leaned bent entered
    reached pulled pushed lifted picked poured carried dropped grabbed held threw caught touched wiped knocked opened
    shut locked unlocked folded followed hurried slipped nodded smiled laughed shrugged sighed stared glanced looked
    watched waited counted handed gripped paid bought gave_(?:him|her|my) ate drank slept woke
    took_off put_on turned_(?:a?round|away|the|my) went_(?:in|out|up|down|home|back)"""
)
_BODY = any_of(
    """hands? fingers? arms? feet foot legs? knees? face eyes throat chest back shoulders? hair mouth lips skin stomach
    boots? shoes? coat hat pockets? sleeves?"""
)
IN_THE_SCENE = LazyPattern(rf"\b(?:I|and) {ADVERBS}{_MOVED}\b(?! (?:it )?(?:out of|over) (?:th|my))|\b[Mm]y {_BODY}\b")
THE_TELLING = LazyPattern(
    r"(?i)\b(?:(?:this|these|my|our|the (?:present|foregoing|following)) (?:\w+ )?"
    r"(?:stor(?:y|ies)|history|account|book|pages?|record|volume|hero(?:ine)?|sources?|informants?)"
    r"|foregoing|tales?|narratives?|chronicles?|chapters?|paragraphs?|readers?|outset|digress\w+"
    r"|the (?:story|telling))\b"
)
_TOLD = any_of(
    """warned promised omitted skipped spared invented exaggerated digressed mentioned described related recorded
    hinted claimed implied quoted reported explained narrated shortened embellished left_out passed_over glossed_over
    set_(?:\\w+_)?down made_(?:\\w+_)?up forgot_to_(?:say|mention|tell) ought_to_have_(?:said|mentioned)
    told_you (?:said|wrote|noted)_(?:above|earlier|before|at_the_(?:start|beginning))
    (?:had|got|heard|learned|learnt)_(?:all_)?(?:this|these|the_rest)(?:_\\w+)?_(?:from|at|long|years)"""
)
TELLS = LazyPattern(rf"\bI {ADVERBS}{_TOLD}\b(?! (?:him|her|them|myself|[A-Z][a-z]))")
OF_AN_AUTHOR = word_set(
    """knew learned learnt guessed supposed assumed gathered pieced inquired searched consulted checked verified wrote
    began meant intended chose decided wanted hoped regretted doubted believed forgot said added changed altered"""
)
"""What an author does at a desk."""
SOMEONE_PRESENT = LazyPattern(r"\b(?:[Hh]e|[Ss]he|him|me|[Ww]e)\b")
ASKS_ONESELF = LazyPattern(r"\b(?:I|my|me)\b[^.!?]*\?|(?:^|[.!?] )(?:Oh|God|Damn|Stupid|Idiot|Please|No, no)\b")

I_DO = re.compile(
    r"\b(?:I|[Ww]e)(?:['’]d)? (?:(?:[a-z]+ly|then|now|still|just|never|only) )?([a-z]+(?: (?:him|her|them)\b)?)"
)
AUTHORIAL = word_set("said told wrote mentioned described related remarked observed stated promised were")
WORDS_FOLLOW = LazyPattern(
    r":\s*$|\b(?:ran|went|began|said),$|\b(?:words|thoughts?|(?:had|did) \w+ (?:said|say))\b[^.!?]*[.!?]\s*$"
)
ADDRESSED = LazyPattern(r"\b[Yy]our\b|\b(?:for|to|of|with) you\b")
OPENS_IN_THE_THIRD = LazyPattern(
    r"(?=[^.!?\"]*\b(?:[Ss]?[Hh]e|[Hh]is|[Hh]er)\b)(?:(?!\b(?:I|[Mm]y|me|[Ww]e|us)\b)[^.!?])*[.!?]"
)
ONESELF = LazyPattern(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|us)\b")
NARRATOR_LOOKS_BACK = LazyPattern(
    r"\b(?:is|am|are|has|have|say|know|must|shall|will|may|can|remember|I do|[Yy]ou|sir)\b(?<!to have)(?<!d have)"
    r"(?<!not have)"
    r"(?<!to say)(?<!to know)(?<!not know)|\bI['’](?:m|ve|ll)\b|\b[Ii]t was I\b|\b"
    r"(?:those days|that time|years|seasons|[Ww]hat follows)\b"
    r"|\bI (?:was|had been) (?:only |then |but |just )?"
    r"(?:the|an?|their|his|her|[A-Z]\w+|\w+(?:er|or|man|maid) (?:to|at|in|there))\b"
)
"""The teller's present, a listener, or a summing up of who they were."""

PAST_TIME = LazyPattern(
    r"(?i)\b(?:ago|once|yesterday|earlier|used to|back then|remember\w*|recall\w*|memor(?:y|ies)|"
    r"thinks? (?:back|of|about)|"
    r"last (?:night|time|week|month|year|spring|summer|autumn|fall|winter)|that (?:day|night|year|summer|winter)|"
    r"when (?:I|he|she|we|they) (?:was|were)|as a (?:child|boy|girl)|the (?:first|last) time|years)\b"
)
GENERAL_TRUTH = LazyPattern(
    r"(?i)\b(?:reader|always|often|seldom|usually|generally|sometimes|whenever|whoever|nowadays|to this day|"
    r"(?:an?|every|any|no) (?:\w+ )?(?:man|woman|person|child) (?:who|is|has|may|can|will))\b"
)

CALLED_BY_NAME = re.compile(r", (?:my dear |(?:Mr|Mrs|Ms|Dr)\.? |Miss |Master )?([A-Z][a-z]+)(?=[,.!?;])")
NO_NAMES = frozenset(("God", "Heaven", "Mother", "Father", "Mamma", "Papa", "Mum", "Mom", "Dad", "Mr", "Mrs"))
