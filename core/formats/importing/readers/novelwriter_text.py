"""Read the markup of one novelWriter document. It looks like Markdown, but has its own comments, tags and codes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from core.formats.importing.blocks import Block, clean_text, is_rule, scene_break
from core.formats.importing.readers.rich_text import paragraph_blocks
from core.formats.markup import Run, read_runs

TITLE_LEVEL = 9
"""Stands for `#!`, which heads a title page."""

_HEADER = re.compile(r"\+\+\+\n(?:\w+ = .*\n){1,50}\+\+\+(?:\n|$)|(?:%%~.*(?:\n|$)){1,50}")
_HEADING = re.compile(r"(#{1,4})(!?) +\*?(.*)")
_FOOTNOTE = re.compile(r"% *footnote\.\w+ *:(.*)", re.I)
_KEYWORD = re.compile(r"@(\w+) *:(.*)")
_SPACING = re.compile(r"\[(?:new ?page|vspace(?::\d*)?)\]", re.I)
_ALIGNMENT = re.compile(r"^>{1,2} ?| ?(?<!\\)<{1,2}$")
_REPLACED = re.compile(r"<([^<>\n]{1,80})>")
_CODE = re.compile(r"(?<!\\)\[(?:(/?)(b|i|s|u|m|sup|sub|br)|(?:footnote|field):\w{1,40})\]\n?", re.I)
_PAIRED = re.compile(r"(?<![\w\\])(~~|==)(?![\s~=])((?:(?!\1).)++)(?<![\s\\])\1(?!\w)|\[s\]((?:(?!\[/?s\]).)++)\[/s\]")
_ESCAPED = re.compile(r"\\([~=\[\]#@%<>])")
_LONGEST_REPLACEMENT = 200


@dataclass
class NovelWriterText:
    """A document's blocks, and the lines that are not part of its text."""

    blocks: list[Block] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    struck: list[str] = field(default_factory=list)
    tags: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """The names that `@tag` gives, by the place of their heading among the blocks, which is -1 if there is none."""


def without_header(source: str) -> str:
    """Remove the header that repeats what the project file says: TOML in new releases, and `%%~` lines in old ones."""
    header = _HEADER.match(source)
    return source[header.end() :] if header else source


def parse_text(source: str, replacements: Mapping[str, str]) -> NovelWriterText:
    """Split a document into blocks. `replacements` are the project's own, which the text calls as `<key>`."""

    def replaced(match: re.Match[str]) -> str:
        value = replacements.get(match[1], "")
        return value if 0 < len(value) <= _LONGEST_REPLACEMENT else match[0]

    text, heading = NovelWriterText(), -1
    lines: list[str] = []
    for line in [*_REPLACED.sub(replaced, source).split("\n"), ""]:
        if footnote := _FOOTNOTE.match(line):
            text.footnotes.append(footnote[1])
        elif line.startswith("%"):
            text.comments.append(line.lstrip("%~ "))
        elif keyword := _KEYWORD.match(line):
            text.keywords.append(line)
            if keyword[1] == "tag":
                text.tags[heading] = tuple(name.strip() for name in keyword[2].split("|"))
        elif (marked := _HEADING.match(line)) or not line.strip() or _SPACING.fullmatch(line.strip()):
            text.blocks += _paragraph(lines, text.struck)
            lines = []
            if marked:
                heading, level = len(text.blocks), TITLE_LEVEL if marked[1] + marked[2] == "#!" else len(marked[1])
                title = clean_text("".join(run.text for run in _runs(marked[3], text.struck))).strip()
                text.blocks.append(scene_break() if level > 2 and is_rule(title) else Block(title, level=level))
        else:
            lines.append(_ALIGNMENT.sub("", line.strip()))
    return text


def _paragraph(lines: list[str], struck: list[str]) -> list[Block]:
    if not lines:
        return []
    source = "\n".join(lines)
    if is_rule(source.strip()):
        return [scene_break()]
    blocks = paragraph_blocks(list(_runs(source, struck)), Block(""))
    return [block for block in blocks if block != Block("")]


def _runs(source: str, struck: list[str]) -> Iterator[Run]:
    """Resolve emphasis and short codes. Highlighting, underlining and raised text become plain."""

    def unpaired(match: re.Match[str]) -> str:
        if match[1] == "==":
            return match[2]
        struck.append(match[2] or match[3])
        return ""

    opened = {"i": False, "b": False}
    for run in read_runs(_PAIRED.sub(unpaired, source)):
        done = 0
        for code in [*_CODE.finditer(run.text), None]:
            words = _ESCAPED.sub(r"\1", run.text[done : code.start() if code else None])
            yield Run(words, run.italic or opened["i"], run.bold or opened["b"])
            if code:
                name, done = (code[2] or "").lower(), code.end()
                opened[name] = not code[1]
                if name == "br" or code[0].endswith("\n"):
                    yield Run("\n")
