"""Say what a line would mean as a heading. Whether it is one depends on the rest of the book."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from core.formats.importing.blocks import LONGEST_TITLE
from core.languages import headings
from core.languages.en import headings as en
from core.languages.european_numbers import numbers_to_digits
from core.languages.numerals import read_numeral
from core.languages.zh import headings as zh
from core.text.paragraphs import is_finished, one_line
from core.text.words import unspaced_count


class Kind(Enum):
    """What a heading would start or end."""

    CHAPTER = auto()
    """A number with a word for "chapter"."""
    NUMBER = auto()
    """A number that heads chapters only where it is one of a series."""
    PART = auto()
    EXTRA = auto()
    """Story outside the numbering, such as a prologue."""
    CONTENTS = auto()
    MATTER = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class Label:
    """The meaning of a line as a heading: its kind, number and title."""

    kind: Kind
    number: int | None = None
    name: str = ""
    """The series of a NUMBER, or the word that makes an EXTRA."""
    words: str = ""
    """The title after the number."""
    doubtful: bool = False
    """It may be a sentence."""
    for_readers: bool = False
    """Whether MATTER is of a kind that an export keeps."""

    @property
    def opens(self) -> bool:
        """Whether an EXTRA belongs before the first chapter."""
        return bool(re.fullmatch(f"{headings.OPENING_WORDS}|{zh.OPENING}", self.name))

    @property
    def closes(self) -> bool:
        """Whether an EXTRA belongs after the last."""
        return bool(re.fullmatch(f"{headings.CLOSING_WORDS}|{zh.CLOSING}", self.name))


Labels = dict[int, Label]
"""By the places of their blocks."""
NOT_STORY = (Kind.CONTENTS, Kind.MATTER, Kind.END)

_ROMAN = "(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?<=[ivxlc])"
_UNCOUNTED = r"last|tk|tbd|\?+"
_ANY = (
    rf"(?P<number>\d{{1,5}}(?:\.\d\b)?|{en.ORDINAL}|{en.CARDINAL}|{_ROMAN}|{_UNCOUNTED})"
    r"(?:(?<=\d)[a-f])?(?![\w'’])"
)

ORDER_PREFIX = re.compile(r"^\d+[ ._-]+(?=[^\W\d])")
"""A number before the name of a file or a document, which only puts it in order."""
_WORD = rf"(?:(?P<chapter>{headings.CHAPTER_WORDS})|(?P<part>{headings.PART_WORDS})|(?P<series>letter|section|day))"
_WORD_FIRST = re.compile(rf"{_WORD}(?:[.:_-]? ?#?(?=\d)|[.:]? (?:the |no\. ?)?){_ANY}", re.I)
_WORD_LAST = re.compile(rf"(?:the )?(?P<number>{en.ORDINAL}|\d+(?:st|nd|rd|th)) {_WORD}\b", re.I)
_CHINESE = re.compile(
    rf"(?:(?:正文卷?|(?i:vip)(?:章节|卷)|《[^》]{{1,30}}》|\d{{1,5}}[.、]) ?)?[第제] ?"
    rf"(?P<number>\d{{1,5}}|{zh.CARDINAL}) ?"
    r"(?:(?P<chapter>[章回话話장화])|(?P<part>部分|[卷部篇集幕册])|(?P<series>[节節]))"
)
_CHINESE_FIRST = re.compile(rf"章(?P<number>\d{{1,4}}|{zh.CARDINAL})(?= |$|[:、])")
_CHINESE_PART = re.compile(rf"(?:卷之?(?P<number>\d{{1,3}}|{zh.CARDINAL})|[上中下][卷部篇册])(?= |$|[:、])")
_BARE = re.compile(
    rf"(?:[-–—~(\[§#] ?)?(?:(?P<arabic>\d{{1,4}})|(?P<roman>{_ROMAN})"
    rf"|(?P<spelled>{en.CARDINAL})|(?P<han>{zh.CARDINAL}))"
    r"(?![\w'’]|[.,:-]\w)(?: ?[-–—~)\]]$)?",
    re.I,
)
_EXTRA = re.compile(
    rf"(?:the |an? |author['’]s )?({headings.OPENING_WORDS}|{headings.CLOSING_WORDS}"
    r"|interlude|intermezzo|extra(?=:))\b(?: (?:\d+|[ivx]+|one|two|three)\b)?"
    rf"|({zh.OPENING}|{zh.CLOSING})"
    r"(?:(?<=番外)之|(?:篇|\d+|[一二三四五六七八九十]+)?(?!\w))",
    re.I,
)
_TITLED_EXTRA = re.compile(r"(?i:(?:pro|epi)logue (?!(?:to|of|in) ))[A-Z]")
_CONTENTS = re.compile(headings.CONTENTS, re.I)
_MATTER = re.compile(f"(?P<readers>{headings.FOR_READERS})|{headings.APPARATUS}", re.I)
_END = re.compile(headings.END)
_SEPARATORS = " .:-–—―、·|)"
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(\*{1,3})(?=[^\s*])([^*]+)\1")
_FRAME = re.compile(r"^[☆★◆◇●]、? ?(?=\w)|^[*=~_-]{2,} +| +[*=~_-]{2,}$|^~ | ~$|^={2,}|={2,}$")
_FLANKED = re.compile(r"([-–—*•·❦❧✦✧◆◇☆★]) (.+) \1|<<(.+)>>")
_BRACKETED = re.compile(r"^(?:【(第[^】]+)】|\[((?i:chapter) [^\]]+)\]) ?")
_UNADORNED = re.compile(r"(?:[^\W_]|['‘(])[^\[*]*(?<![=~_-])")
"""Most lines have none of those, and one look at them is enough."""
_DRAFT_NOTE = re.compile(r" ?(?:\?{2,}|[(\[](?:cont|rev|ver)\w*\.?[)\]])", re.I)
_ANY_WORD = re.compile(r"[^\W\d_]\S*")
_LONG_WORD = re.compile(r"[^\W\d_][\w'’]{4,}")


def heading_text(text: str) -> str:
    """Return a heading on one line, without the emphasis, links and frames around it."""
    text = one_line(text)
    if _UNADORNED.fullmatch(text):
        return text
    plain = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text))
    if flanked := _FLANKED.fullmatch(plain):
        plain = flanked[2] or flanked[3]
    return _BRACKETED.sub(r"\1\2 ", _FRAME.sub("", plain)).strip() or text


def is_title_cased(text: str) -> bool:
    """Whether the long words have capitals, as they seldom all do in a sentence."""
    words = _LONG_WORD.findall(text) or _ANY_WORD.findall(text)[-1:]
    return bool(words) and sum(word[0].isupper() for word in words) > 0.7 * len(words)


def is_title_like(text: str) -> bool:
    """Whether a line has the shape of a title, and not of a sentence."""
    if unspaced_count(text[:20]):
        return len(text) <= 40 and not is_finished(text) and not text.endswith(tuple("，,：:；;"))
    if text.isupper():
        return len(text) <= LONGEST_TITLE and text[0] not in "\"“‘'"
    return 0 < len(text) <= 120 and not is_finished(text) and not text.rstrip("\"”’'").endswith(tuple(",:;-"))


def read_label(text: str) -> Label | None:
    """Read a line such as "Chapter 2: Dawn", "Prologue" or "THE END". Return None for an ordinary line."""
    return None if len(text) > LONGEST_TITLE or text.startswith(('"', "“")) else _short_label(text)


def is_surely(text: str, *kinds: Kind) -> bool:
    """Whether a line is a label of one of these kinds, and not a doubtful one."""
    label = read_label(text)
    return bool(label and label.kind in kinds and not label.doubtful)


@lru_cache(maxsize=8_192)  # Several steps of detection each ask about every block.
def _short_label(text: str) -> Label | None:
    text = numbers_to_digits(unicodedata.normalize("NFKC", heading_text(text)))
    if match := _WORD_FIRST.match(text) or _WORD_LAST.match(text) or _CHINESE.match(text):
        return _worded(match)
    if match := _CHINESE_FIRST.match(text):
        return _label(Kind.CHAPTER, _value(match["number"]), "", text[match.end() :])
    if match := _CHINESE_PART.match(text):
        return _label(Kind.PART, _value(match["number"] or "last"), "", text[match.end() :])
    if match := _BARE.match(text):
        return _bare(match)
    if match := _EXTRA.match(text):
        return _extra(match)
    if len(text) > 80:
        return None
    if _END.fullmatch(text.rstrip(".。!")):
        return Label(Kind.END)
    if _CONTENTS.fullmatch(text.rstrip(".:")):
        return Label(Kind.CONTENTS)
    name = text.rstrip(".") if text.isupper() else text
    match = _MATTER.fullmatch(name)
    return Label(Kind.MATTER, for_readers=bool(match["readers"])) if match and is_title_like(name) else None


def _worded(match: re.Match[str]) -> Label | None:
    rest = match.string[match.end() :]
    if match["chapter"] and _DRAFT_NOTE.fullmatch(rest):
        rest = ""
    if rest.startswith(", ") and is_title_like(rest) and (rest[2].isupper() or match["chapter"]):
        rest = f":{rest[1:]}"
    if match["part"] and (inner := read_label(rest.lstrip(_SEPARATORS + ","))) and inner.kind is Kind.CHAPTER:
        return inner
    if match["part"] and (later := _CHINESE.search(rest) or _WORD_FIRST.search(rest)) and later["chapter"]:
        return None if is_finished(rest) else _worded(later)
    kind = Kind.CHAPTER if match["chapter"] else Kind.PART if match["part"] else Kind.NUMBER
    label = _label(kind, _value(match["number"]), (match["series"] or "").lower(), rest)
    if label and match.re is _WORD_LAST and (match.string[-1] == "." or label.words) and not match[0].isupper():
        return label if match[0].istitle() else None
    return label


def _bare(match: re.Match[str]) -> Label | None:
    series = match.lastgroup or ""
    rest = match.string[match.end() :]
    if series in ("roman", "spelled"):
        # "I Am Born" and "One Summer" are titles, and "One." is more often speech than a heading.
        if rest[:2].strip().isalnum() or (series == "spelled" and rest == "." and not match[0].isupper()):
            return None
        if series == "roman" and not (match[series].isupper() or match[series].islower()):
            return None
    label = _label(Kind.NUMBER, _value(match[series]), series, rest)
    return label if label and (not label.words or len(label.words) <= 120 or label.words.isupper()) else None


def _extra(match: re.Match[str]) -> Label | None:
    text = match.string
    rest = " " * match[0].endswith("之") + text[match.end() :]
    # "Epilogue Five Years Later" is one, and "Prelude in Grey" is a title.
    runs_on = rest[:2].strip().isalpha() and not (_TITLED_EXTRA.match(text) and is_title_like(rest))
    if match[1] and (text[0].islower() or runs_on):
        return None
    return _label(Kind.EXTRA, None, (match[1] or match[2]).lower(), rest)


def _label(kind: Kind, number: int | None, name: str, rest: str) -> Label | None:
    words = rest.lstrip(_SEPARATORS)
    if not words:
        return Label(kind, number, name)
    if words[0] in ",;!?。…":
        return None
    parted = rest[: len(rest) - len(words)]
    if unspaced_count(words[:4]):
        if not parted and (words.endswith(("。", "”")) or len(words) > (20 if "," in words else 30)):
            return None
        return Label(kind, number, name, words, not parted or words.endswith("。") or len(words) > 50)
    if not parted.strip() and is_finished(words) and not (words.isupper() or is_title_cased(words)):
        return None
    is_cased = is_title_cased(words) and not (words[0].islower() and is_finished(words))
    firm = is_cased or (is_title_like(words) and not words[0].islower())
    return Label(kind, number, name, words, not firm)


def _value(numeral: str) -> int | None:
    numeral = numeral.lower().partition(".")[0].translate(zh.DIGIT_VARIANTS)
    if re.fullmatch(_UNCOUNTED, numeral):
        return None
    if counted := re.match(r"\d+", numeral):
        return int(counted[0])
    hundreds, found, rest = numeral.partition("hundred")
    if found:
        return 100 * (_value(hundreds.strip("- ") or "one") or 1) + (_value(rest.strip("- ") or "zero") or 0)
    words = re.split(r"[- ]|(?<=ty)(?=[a-z])", numeral)
    return sum(
        read_numeral(en.IRREGULAR_ORDINALS.get(word) or re.sub("ieth$", "y", word).removesuffix("th")) for word in words
    )
