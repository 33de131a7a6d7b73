"""What a line would mean if it were a heading. Whether it is one depends on the rest of the book."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

from core.manuscript.importing.blocks import LONGEST_TITLE
from core.text.layout import is_finished, one_line
from core.text.numerals import read_numeral
from core.text.words import unspaced_count


class Kind(Enum):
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
    kind: Kind
    number: int | None = None
    name: str = ""
    """The series of a NUMBER, or the word that makes an EXTRA."""
    words: str = ""
    """The title after the number."""
    doubtful: bool = False
    """It may be a sentence."""


_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_TENS = "(?:twen|thir|for|fif|six|seven|eigh|nine)t"
_FIRSTS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_ORDINAL = rf"(?:{_TENS}y[- ])?(?:{_FIRSTS})|{_TENS}ieth|eleventh|twelfth|tenth|[a-z]{{3,5}}teenth"
_SMALL = rf"{_TENS}y(?:[- ]?(?:{_UNITS}))?|{_TEENS}|{_UNITS}"
_SPELLED = rf"(?:(?:{_UNITS})[- ])?hundred(?:[- ](?:and[- ])?(?:{_SMALL}))?|{_SMALL}|zero"
_ROMAN = "(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?<=[ivxlc])"
_HAN = "[零〇一二两兩三四五六七八九十百千廿卅壹贰叁肆伍陆柒捌玖拾]{1,8}"
_UNCOUNTED = r"last|tk|tbd|\?+"
_ANY = (
    rf"(?P<number>\d{{1,5}}(?:\.\d\b)?|{_ORDINAL}|{_SPELLED}|{_ROMAN}|premier|{_UNCOUNTED})(?:(?<=\d)[a-f])?(?![\w'’])"
)
_HAN_VARIANTS = str.maketrans(
    {"廿": "二十", "卅": "三十"} | dict(zip("兩壹贰叁肆伍陆柒捌玖拾", "两一二三四五六七八九十", strict=True))
)
_IRREGULAR = {"first": "one", "second": "two", "third": "three", "fifth": "five", "eighth": "eight"}
_IRREGULAR |= {"ninth": "nine", "twelfth": "twelve", "premier": "one"}

_CHAPTER_WORDS = (
    "chapters?|chap|ch|stave|canto|episode|ep|chapitre|cap[ií]tulo|capitolo|kapitel|hoofdstuk|rozdział|глава"
)
_PART_WORDS = "part|book|volume|vol|act|partie|livre|tome|parte|libro|teil|buch|часть|книга"
_WORD = rf"(?:(?P<chapter>{_CHAPTER_WORDS})|(?P<part>{_PART_WORDS})|(?P<series>letter|section|day))"
_WORD_FIRST = re.compile(rf"{_WORD}(?:[.:_-]? ?#?(?=\d)|[.:]? (?:the |no\. ?)?){_ANY}", re.I)
_WORD_LAST = re.compile(rf"(?:the )?(?P<number>{_ORDINAL}|\d+(?:st|nd|rd|th)) {_WORD}\b", re.I)
_CHINESE = re.compile(
    rf"(?:(?:正文卷?|(?i:vip)(?:章节|卷)|《[^》]{{1,30}}》|\d{{1,5}}[.、]) ?)?[第제] ?(?P<number>\d{{1,5}}|{_HAN}) ?"
    r"(?:(?P<chapter>[章回话話장화])|(?P<part>部分|[卷部篇集幕册])|(?P<series>[节節]))"
)
_CHINESE_FIRST = re.compile(rf"章(?P<number>\d{{1,4}}|{_HAN})(?= |$|[:、])")
_CHINESE_PART = re.compile(rf"(?:卷之?(?P<number>\d{{1,3}}|{_HAN})|[上中下][卷部篇册])(?= |$|[:、])")
_BARE = re.compile(
    rf"(?:[-–—~(\[§#] ?)?(?:(?P<arabic>\d{{1,4}})|(?P<roman>{_ROMAN})|(?P<spelled>{_SPELLED})|(?P<han>{_HAN}))"
    r"(?![\w'’]|[.,:-]\w)(?: ?[-–—~)\]]$)?",
    re.I,
)
_EXTRA = re.compile(
    r"(?:the |an? )?(prologue|prolog|pr[oó]logo|prelude|[eé]pilogue|epilog|ep[ií]logo|interlude|intermezzo|coda"
    r"|(?:final|last|bonus) chapter|extra(?=:)|conclusion|пролог|эпилог)\b(?: (?:\d+|[ivx]+|one|two|three)\b)?"
    r"|(楔子|序章|序幕|引子|尾声|尾聲|终章|終章|大结局|番外)(?:(?<=番外)之|(?:篇|\d+|[一二三四五六七八九十]+)?(?!\w))",
    re.I,
)
_CONTENTS = re.compile(
    r"(?:table of )?contents|toc|目 ?[录錄次]|table des matières|inhalt(?:sverzeichnis)?|índice", re.I
)
_MATTER = re.compile(
    r"(?:(?:an? |the )?(?:author|translator|editor|transcriber|publisher)(?:['’]?s|s['’]) )?"
    r"(?:(?:preface|foreword|afterword|introduction)(?: (?:to the .{1,30} edition|by .{1,40}))?|notes?)"
    r"|dedication|epigraph|acknowledge?ments?|copyright(?: page| notice)?|(?:half[- ]?title|title ?page)|cover|imprint"
    r"|colophon|uncopyright|licen[cs]e|glossary|bibliography|index|(?:end|foot)notes|(?:front|back) ?matter|readme"
    r"|about (?:the|this) (?:authors?|translator|publisher|book|type)|(?:a )?note (?:from|on|to) the \w+"
    r"|(?:also|other (?:books|works)|books|more) by .{1,40}|by the same author|praise for .{1,60}|synopsis"
    r"|appendix(?: \w{1,4}\b)?(?:[.:] .{1,60})?|(?:list of )?illustrations|dramatis personae|cast of characters"
    r"|[自代原译譯]?序言?|前言|[后後][记記]|跋|致[谢謝]|献词|附[录錄].{0,20}|版[权權](?:信息|声明|页)?|封面|扉页"
    r"|(?:内容|作者|作品)?[简簡]介|内容提要|关于作者|(?:完本|上架)感言",
    re.I,
)
_END = re.compile(
    r"THE END|The End|END|FINIS|Finis|FIN|ENDE|[(\[【—-]*(?:全[书書文剧]完|全[书書文]终|完|完结|本章完)[)\]】—-]*"
    r"|(?:THE END|END|End) (?:OF|of) (?i:(?:the )?(?:\w+ )?(?:vol|volume|book|part|chapter)\b\.?(?: [\w-]+)?)"
)
_SEPARATORS = " .:-–—―、·|)"
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(\*{1,3})(?=[^\s*])([^*]+)\1")
_FRAME = re.compile(r"^[☆★◆◇●]、? ?(?=\w)|^[*=~_-]{2,} +| +[*=~_-]{2,}$|^~ | ~$|^={2,}|={2,}$")
_FLANKED = re.compile(r"([-–—•·❦❧✦✧◆◇☆★]) (.+) \1|<<(.+)>>")
_BRACKETED = re.compile(r"^(?:【(第[^】]+)】|\[((?i:chapter) [^\]]+)\]) ?")
_DRAFT_NOTE = re.compile(r" ?(?:\?{2,}|[(\[](?:cont|rev|ver)\w*\.?[)\]])", re.I)
_LONG_WORD = re.compile(r"[^\W\d_][\w'’]{4,}")


def heading_text(text: str) -> str:
    """One line, without the emphasis, links and frames that only dress a heading."""
    text = one_line(text)
    plain = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text))
    if flanked := _FLANKED.fullmatch(plain):
        plain = flanked[2] or flanked[3]
    return _BRACKETED.sub(r"\1\2 ", _FRAME.sub("", plain)).strip() or text


def is_title_cased(text: str) -> bool:
    """Whether the long words have capitals, as they seldom all do in a sentence."""
    words = _LONG_WORD.findall(text) or text.strip("\"'“‘").split()[-1:]
    return bool(words) and sum(word[0].isupper() for word in words) > 0.7 * len(words)


def is_title_like(text: str) -> bool:
    """Whether a line has the shape of a title, and not of a sentence."""
    if unspaced_count(text[:20]):
        return len(text) <= 40 and not is_finished(text) and not text.endswith(tuple("，,：:；;"))
    if text.isupper():
        return len(text) <= LONGEST_TITLE and text[0] not in "\"“‘'"
    return 0 < len(text) <= 120 and not is_finished(text) and not text.rstrip("\"”’'").endswith(tuple(",:;-"))


def read_label(text: str) -> Label | None:
    if len(text) > LONGEST_TITLE or text.startswith(('"', "“")):
        return None
    text = unicodedata.normalize("NFKC", heading_text(text))
    if match := _WORD_FIRST.match(text) or _WORD_LAST.match(text) or _CHINESE.match(text):
        return _worded(match)
    if match := _CHINESE_FIRST.match(text):
        return _label(Kind.CHAPTER, _value(match["number"]), "", text[match.end() :])
    if match := _CHINESE_PART.match(text):
        return _label(Kind.PART, _value(match["number"] or "last"), "", text[match.end() :])
    if match := _BARE.match(text):
        return _bare(match)
    if match := _EXTRA.match(text):
        rest = " " * match[0].endswith("之") + text[match.end() :]
        if match[1] and (text[0].islower() or rest[:2].strip().isalpha()):
            return None
        return _label(Kind.EXTRA, None, (match[1] or match[2]).lower(), rest)
    if len(text) > 80:
        return None
    if _END.fullmatch(text.rstrip(".。!")):
        return Label(Kind.END)
    if _CONTENTS.fullmatch(text.rstrip(".:")):
        return Label(Kind.CONTENTS)
    name = text.rstrip(".") if text.isupper() else text
    return Label(Kind.MATTER) if _MATTER.fullmatch(name) and is_title_like(name) else None


def _worded(match: re.Match[str]) -> Label | None:
    rest = match.string[match.end() :]
    if match["chapter"] and _DRAFT_NOTE.fullmatch(rest):
        rest = ""
    if rest.startswith(", ") and rest[2].isupper() and is_title_like(rest):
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
    numeral = numeral.lower().partition(".")[0].translate(_HAN_VARIANTS)
    if re.fullmatch(_UNCOUNTED, numeral):
        return None
    if counted := re.match(r"\d+", numeral):
        return int(counted[0])
    hundreds, found, rest = numeral.partition("hundred")
    if found:
        return 100 * (_value(hundreds.strip("- ") or "one") or 1) + (_value(rest.strip("- ") or "zero") or 0)
    words = re.split(r"[- ]|(?<=ty)(?=[a-z])", numeral)
    return sum(read_numeral(_IRREGULAR.get(word) or re.sub("ieth$", "y", word).removesuffix("th")) for word in words)
