"""The English words in a manuscript's headings, file names and planning notes, as pieces of regular expressions."""

from core.languages.en.numerals import TEENS, UNITS

CHAPTER = "chapters?|chap|ch|stave|canto|episode|ep"
PART = "part|book|volume|vol|act"
OPENING = "prologue|prelude"
CLOSING = "epilogue|coda|conclusion|(?:final|last|bonus) chapter"
CONTENTS = "(?:table of )?contents|toc"

_WHOSE = "(?:an? |the )?(?:author|translator|editor|publisher)(?:['’]?s|s['’]) "
FOR_READERS = (
    rf"(?:{_WHOSE})?(?:preface|foreword|afterword|introduction)(?: (?:to the .{{1,30}} edition|by .{{1,40}}))?"
    rf"|(?:{_WHOSE}|(?:an? )?historical )notes?|(?:a )?note (?:from|on|to) the \w+"
    r"|dedication|epigraph|acknowledge?ments?(?: and \w+)?|glossary|pronunciation guide|(?:content|trigger) warnings?"
    r"|(?:about|meet) the authors?|about (?:the|this) (?:authors?|translator|publisher|book|type)"
    r"|(?:also|other (?:books|works)|books|more) by .{1,40}|by the same author|further reading"
    r"|(?:reading group|reader['’]?s) guide|(?:discussion|book club) questions"
    r"|appendix(?: \w{1,4}\b)?(?:[.:] .{1,60})?|dramatis personae|cast of characters"
)
APPARATUS = (
    r"(?:(?:an? |the )?transcriber(?:['’]?s|s['’]) )?notes?|(?:end|foot)notes|copyright(?: page| notice)?|disclaimer"
    r"|half[- ]?title|title ?page|cover|imprint|colophon|uncopyright|licen[cs]e|bibliography|index"
    r"|(?:front|back) ?matter|readme|praise for .{1,60}|synopsis|(?:list of )?illustrations"
    r"|also available|sneak peek|thank(?:s| you) for reading"
)
END = (
    r"THE END|The End|END|FINIS|Finis"
    r"|(?:THE END|END|End) (?:OF|of) (?i:(?:the )?(?:\w+ )?(?:vol|volume|book|part|chapter)\b\.?(?: [\w-]+)?)"
)

_UNITS, _TEENS = "|".join(UNITS), "|".join(TEENS)
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)t"
_FIRSTS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_SMALL = rf"{_TENS}y(?:[- ]?(?:{_UNITS}))?|{_TEENS}|{_UNITS}"
CARDINAL = rf"(?:(?:{_UNITS})[- ])?hundred(?:[- ](?:and[- ])?(?:{_SMALL}))?|{_SMALL}|zero"
ORDINAL = rf"(?:{_TENS}y[- ])?(?:{_FIRSTS})|{_TENS}ieth|eleventh|twelfth|tenth|[a-z]{{3,5}}teenth"
IRREGULAR_ORDINALS = {
    "first": "one",
    "second": "two",
    "third": "three",
    "fifth": "five",
    "eighth": "eight",
    "ninth": "nine",
    "twelfth": "twelve",
}

NOTES_FILE = (
    r"outlines?|notes|synopsis|beats?(?: sheets?)?|characters?(?: (?:list|sheets?))?|timelines?|research|to ?dos?|ideas"
    r"|bible|world ?building|planning|summaries|(?:deleted|cut) scenes|outtakes|scraps"
)
SUPERSEDED = r"old(?:er)?|previous|back ?ups?|bak|copy|archived?s?|trash|unused|discarded|deleted"
VERSION = r"drafts?|versions?|v|rev(?:ised|ision)?s?|edit(?:ed|s)?|final|new|orig(?:inal)?"
NOTES_ABOUT = r"story|book|novel|plot|chapters?|scenes?|characters?|world|my|and"
"""Words that go with those above in a name, as in "story notes"."""
CHAPTERS_FOLDER = r"chapters?|manuscript"
HOUSEKEEPING = (
    r"readme|licen[cs]e|copying|changelog|contributing|code of conduct|requirements|cmakelists|robots"
    r"|(?:gnu)?(?:make|docker|rake|gem|just|proc)file"
)
OUTLINE_HEADING = r"outlines?|synops[ie]s|summar(?:y|ies)|beat sheet|(?:chapter|plot|story) (?:plan|notes|beats)"

CAST_SECTION = r"(?:the |main )?(?:cast(?: of characters)?|characters|people)|dramatis personae"
OUTLINE_SECTION = r"(?:the |chapter |plot )?(?:outline|chapters|plot)|(?:act|part) \w+\b.{0,60}"
CHARACTER_FIELD = "age|role|wants?|goal|voice|arc|appearance|looks|description|personality"
BOOK_FIELDS = {
    "title": "title",
    "premise": "premise|logline",
    "genre": "genre",
    "style": "style",
    "point_of_view": "point of view|pov",
    "tense": "tense",
    "synopsis": "synopsis",
    "language": "language",
}
