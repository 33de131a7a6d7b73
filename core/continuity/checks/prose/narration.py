"""Separate the narrator's own words from speech, italics, verse and the documents that a scene shows."""

import re
from collections.abc import Sequence

from core.text.dialogue import narration
from core.text.lazy_pattern import LazyPattern

_ITALIC = re.compile(r"\*[^*\n]+\*|_[^_]+_")
_SET_APART = re.compile(r"[>—―–#|\[]|--? ")
_OPENS_SPEECH = re.compile("[\"“‘„«»‹＂「『]|'(?<![a-z]')")
_STRAY_CLOSER = re.compile(r"[^\"“]*[.,!?—-][\"”](?:\s|$)")
_SALUTATION = re.compile(
    r"\W*(?:(?:(?:my )?(?:own )?(?:dear(?:est)?|darling)|to my|to whom)\b[\w .']{0,40}(?:[,:!—]|--|\W*$)"
    r"|(?:sir|madam|gentlemen)(?:[,:]\W*$|[,:]?(?:—|--))|亲爱的|敬启者)",
    re.IGNORECASE,
)
_SIGN_OFF = LazyPattern(
    r"^(?:(?:I (?:am|remain)|Believe me|Ever|With|All my)[\w ,]* )?"
    r"(?:[Yy]ours?\b[\w ,]{0,40}|[Ss]incerely|[Ll]ove|[Tt]hine)(?:[,.]|$)|^—?(?:[A-Z][A-Za-z]*\.? ?){1,3}$"
    r"|此致|敬上|顿首"
)
_POSTSCRIPT = re.compile(r"\W*(?:P\. ?(?:P\. ?)?S\b|P?PS\b|Postscript|又及)")
_DOCUMENT = LazyPattern(
    r"(?i)\b(?:letters?|note(?:book)?|diary|journal|log(?:book)?|entry|telegram|message|e-?mail|postcard|manuscript|"
    r"inscription|epitaph|pages?|statement|confession|deposition|essay|voicemail|recording|wrote|writes|written|"
    r"handwriting|typed|scribbled|scrawled|dictated|read|reads|unfolded|envelope|the seal|ballad|scrolled|as follows"
    r"|sang|singing|song|verses?|poem|"
    r"recited|rehearsed|(?:began|told|continued|resumed) (?:his|her|the) (?:tale|story))\b"
    r"|[信诗书歌]|日记|写[道着]|曰"
)
_LEADS_IN = re.compile(r"[:：,，][-—\s]*$")
_LONGEST_LETTER = 25
_LINE = 76


def own_words(paragraph: str) -> str:
    """Blank all but the narrator's words in a paragraph. Every offset stays as it was."""
    if _SET_APART.match(paragraph) or is_verse(paragraph):
        return " " * len(paragraph)
    # A speech that began in an earlier paragraph may have only its closing mark here.
    unpaired = paragraph.count('"') % 2 or paragraph.count("”") > paragraph.count("“")
    if unpaired and (stray := _STRAY_CLOSER.match(paragraph)):
        paragraph = " " * stray.end() + paragraph[stray.end() :]
    if _OPENS_SPEECH.search(paragraph):
        paragraph = narration(paragraph)
    if "*" in paragraph or "_" in paragraph:
        paragraph = _ITALIC.sub(lambda italic: " " * len(italic[0]), paragraph)
    return paragraph


def quoted_paragraphs(paragraphs: Sequence[str]) -> set[int]:
    """List the indexes of the paragraphs that belong to a letter, or that the one before introduces as a quotation."""
    # Lines that are broken by hand, in a scene whose prose is not wrapped, are a block set apart.
    found = {index for index, paragraph in enumerate(paragraphs) if "\n" in paragraph and _has_short_lines(paragraph)}
    if (
        found
        and len(found) >= sum(len(paragraph) > 2 * _LINE and "\n" not in paragraph for paragraph in paragraphs) * 4
    ):
        found.clear()
    for index, paragraph in enumerate(paragraphs):
        if (index and leads_in(paragraphs[index - 1])) or _POSTSCRIPT.match(paragraph):
            found.add(index)
        if _SALUTATION.match(paragraph) and paragraph[0] not in "\"'“‘":
            end = index + _letter_length(paragraphs[index + 1 : index + _LONGEST_LETTER])
            dateline = index and len(paragraphs[index - 1]) < _LINE
            found.update(range(index - bool(dateline), end + 1))
    return found


def leads_in(paragraph: str) -> bool:
    return bool(_LEADS_IN.search(paragraph[-6:]))


def opens_a_document(paragraph: str) -> bool:
    """Whether what follows may be somebody else's words: the paragraph ends on a text, or in mid-speech."""
    unclosed = paragraph.count('"') % 2 or paragraph.count("“") > paragraph.count("”")
    if leads_in(paragraph) or _SALUTATION.match(paragraph) or (unclosed and paragraph[-1] not in '"”'):
        return True
    return ends_on_a_text(own_words(paragraph))


def ends_on_a_text(narrated: str) -> bool:
    return bool(_DOCUMENT.search(narrated[-120:]))


def _letter_length(following: Sequence[str]) -> int:
    """Count a letter's paragraphs, up to its signature and any postscripts. An unsigned one is taken to be short."""
    length = 0
    for count, paragraph in enumerate(following, 1):
        if _POSTSCRIPT.match(paragraph) or (len(paragraph) < _LINE and _SIGN_OFF.search(paragraph)):
            length = count
        elif length and count > length + 1:
            break
    return length or 1


def is_verse(paragraph: str) -> bool:
    """Tell verse by its short lines that start with a capital. Hard-wrapped lines start anyhow."""
    if "\n" not in paragraph:
        return False
    lines = [line.strip() for line in paragraph.split("\n")]
    return _has_short_lines(paragraph) and sum(line[:1].islower() for line in lines) * 3 < len(lines) - 1


def _has_short_lines(paragraph: str) -> bool:
    return all(len(line) < _LINE for line in paragraph.split("\n"))
