"""Take off what a model wraps around its answer: reasoning, code fences, greetings and remarks."""

import re

from core.text.paragraphs import join_paragraphs
from core.text.printable import printable

_THINK = r"(?:think|thinking|thought|reasoning)"
_THOUGHT = re.compile(rf"<{_THINK}>.*?(?:</{_THINK}>|\Z)", re.DOTALL | re.IGNORECASE)
_UNOPENED_THOUGHT = re.compile(rf"\A.*</{_THINK}>", re.DOTALL | re.IGNORECASE)
_FENCED = re.compile(r"\A(.*?)^[ \t]*(```+|~~~+)[\w-]*[ \t]*\n(.*?)\2[ \t]*$(.*)\Z", re.DOTALL | re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*(?:```+|~~~+)[\w-]*[ \t]*$|```+", re.MULTILINE)
_WRAP = re.compile(r"\n(?<=[\w,;]\n)(?=[a-z])")
_SPECIAL_TOKEN = re.compile(r"<\|\w+\|>")
_PIECE = r"(?:scene|chapter|passage|paragraph|draft|version|continuation|revision|rewrite)"
_ASSENT = r"(?:sure|certainly|of\ course|okay|ok|absolutely|alright)"
_HERE_IS = r"(?:here(?:['’]s|\ is|\ are)|below\ is)"
# A story can open with "Here is the house…" or close on a note, so each pattern needs a word about the writing itself.
_GREETING = re.compile(
    rf"""\A[*_\s]*(?:
        (?:{_ASSENT}\b[^\n:]{{0,60}}?[,.!—-]\s*)?{_HERE_IS}\b[^\n:.]{{0,80}}?
            \b(?:{_PIECE}s?\b[^\n:.]{{0,160}}:|(?:text|story|prose):
              | {_PIECE}(?:,?\ (?:as\ requested|you\ (?:asked\ for|requested)))?[.!][*_]*(?=\n))
      | {_ASSENT}[.!](?=\s+here)
      | (?:revised|expanded|shortened|rewritten|corrected)\ {_PIECE}:
      | (?:(?:好的|当然)[，,！!。]?\s*(?:以下|下面|这)|以下|下面)是[^\n：:]{{0,40}}
            (?:场景|章节|正文|内容|版本|段落)[^\n：:]{{0,20}}[：:]
    )[*_]*""",
    re.IGNORECASE | re.VERBOSE,
)
_LABEL = re.compile(
    r"""\#{1,6}\s.* | (?:[-*_=~•]\s*){3,} | </?\w+> | \*\*[^*]{1,40}(?::\*\*|\*\*:)
      | [*_\[(]*(?:scene|chapter)(?:\s+(?:\d+|[ivx]+|one|two|three|four|five)[*_]*\s*(?:[:—–-].{0,80})?
          | :.{0,80})[*_\])]*
      | [*_-]*\s*(?:title|viewpoint|point\ of\ view|turning\ point|what\ happens|premise|genre)[*_]*:.*
      | [*_\[(]*(?:the\ end|end\ of\ (?:the\ )?(?:scene|chapter)[\s\d]*|to\ be\ continued)[.…]*[*_\])]*
      | 第[一二三四五六七八九十百\d]+[章场幕](?:[：:\s].{0,30})?""",
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = re.compile(
    rf"""[*_\[(（]*(?:word\ count|字数|(?:about\ |approx\w*\.?\ |~)?[\d,]+\ words\W*$
      | (?:(?:author['’]s\ )?note:|let\ me\ know|would\ you\ like|i\ hope\ this
            | i(?:['’]ve|\ have)\ (?:expanded|shortened|revised))
            .*\b(?:{_PIECE}|word\ count|any\ (?:changes|adjustments)|me\ to\ continue)\b
      | i\ hope\ this\ helps[.!]$
      | (?:this|the\ (?:revised|shortened|expanded))\ (?:\w+\ )?(?:scene|version|revision|draft)
            \ (?:sets|establishes|introduces|captures|maintains|focuses|aims|is\ (?:about|approximately)\ \d))""",
    re.IGNORECASE | re.VERBOSE,
)
_REFUSAL = re.compile(
    r"""\A(?:(?:i['’]m|i\ am)\ (?:\w+\ )?(?:sorry|afraid)|sorry|i\ apologi[sz]e|unfortunately|as\ an\ ai[^,.]*)?
        [,.]?\s*(?:but\ )?i(?:\ must\ (?:\w+\ )?decline\ (?:this|that|your|to\ write)
          | (?:\ can['’]?t|\ cannot|\ won['’]t|\ will\ not|\ don['’]t\ feel\ comfortable
              | (?:['’]m|\ am)\ (?:unable\ to|not\ (?:able\ to|comfortable|going\ to)))\s
            (?:help(?:ing)?\ (?:you\ )?with|assist|comply|fulfil|provid|generat|do\ (?:this|that)\.
              | (?:writ|creat|produc|continu)(?:e|ing)\ (?:with\ )?
                (?:this|that|such|content|explicit|(?:a|the)\ scene)))
      | \A(?:很|非常)?(?:抱歉|对不起)[，,。].{0,20}(?:无法|不能).{0,12}(?:请求|内容|协助|生成|创作)""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_REFUSAL = 600
_LONGEST_WRAPPER = 300


def without_thoughts(text: str) -> str:
    """Remove a model's reasoning, such as `<think>…</think>`.

    Reasoning that is never closed runs to the end. Reasoning that was never opened starts at the top.
    """
    return _UNOPENED_THOUGHT.sub("", _THOUGHT.sub("", text)).strip()


def clean_prose(reply: str) -> str:
    """Return only the story's text, in paragraphs parted by blank lines, with no heading or scene break."""
    text = without_thoughts(_SPECIAL_TOKEN.sub("", printable(reply)))
    if "```" in text or "~~~" in text:
        text = _unfenced(text)
    while greeting := _GREETING.match(text):
        text = text[greeting.end() :]
    blocks = [block for block in _blocks(text) if not _LABEL.fullmatch(block)]
    while blocks and _REMARK.match(blocks[-1]):
        blocks.pop()
    return join_paragraphs(blocks)


def is_refusal(text: str) -> bool:
    """Whether a reply is a short refusal to do the task."""
    return len(text) < _LONGEST_REFUSAL and bool(_REFUSAL.match(text))


def _unfenced(text: str) -> str:
    """Remove code fences, and the few words of the model's own around a fenced story."""
    fenced = _FENCED.match(text)
    if fenced and len(fenced[1] + fenced[4]) < min(_LONGEST_WRAPPER, 3 * len(fenced[3])):
        text = fenced[3]
    return _FENCE.sub("", text).strip()


def _blocks(text: str) -> list[str]:
    """Split a reply into paragraphs: one for each line, unless the line carries on a wrapped sentence."""
    lines = _WRAP.sub(" ", "\n".join(line.strip() for line in text.split("\n")))
    return list(filter(None, lines.split("\n")))
